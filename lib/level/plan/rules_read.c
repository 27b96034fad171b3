#include "level/plan/rules.h"

#include <string.h>

enum {
    LINE_WORDS = 2 * WG_RULE_DOORS + 1,
    MOST_WEIGHT = 1000,
    HARD_PERCENT = 140,
    EASY_PERCENT = 50
};

static const struct {
    const char *sign;
    wg_door_kind kind;
    wg_way way;
} links[] = {{"--", WG_DOOR_OPEN, WG_WAY_LOOPED},
             {"==", WG_DOOR_OPEN, WG_WAY_FIXED},
             {"->", WG_DOOR_ONEWAY, WG_WAY_FIXED},
             {"..", WG_DOOR_SECRET, WG_WAY_FIXED}};

typedef struct parser {
    wg_context *context;
    wg_plan_rule *rule; /* the one being read */
    const char *locks[WG_RULE_LOCKS + 1];
    const char *words[LINE_WORDS];
    size_t word_count;
} parser;

static size_t name_length(const char *text)
{
    size_t length = 0;
    while ((uint8_t)text[length] > 127 || text[length] == '_' ||
           (wg_lower(text[length]) >= 'a' && wg_lower(text[length]) <= 'z') ||
           (text[length] >= '0' && text[length] <= '9'))
        length++;
    return length;
}

/* Of the name or link at the start of the text; 0 if there is neither. */
static size_t word_length(const char *text)
{
    for (size_t i = 0; i < WG_COUNT(links); i++)
        if (strncmp(text, links[i].sign, 2) == 0)
            return 2;
    if (*text != '-')
        return name_length(text);
    size_t lock = name_length(text + 1);
    return lock && text[lock + 1] == '-' ? lock + 2 : 0;
}

/* Links need no blanks round them. A lock's word loses its last dash. */
static bool split_line(parser *parse, const char *line)
{
    parse->word_count = 0;
    for (size_t length; *(line += strspn(line, " \t")); line += length) {
        length = word_length(line);
        if (!length)
            return wg_fail(parse->context,
                           "'%.20s' is neither a name, of letters, digits and _, nor one of the "
                           "links -- == -> .. and -LOCK-",
                           line);
        if (parse->word_count == LINE_WORDS || length >= WG_NAME_SIZE)
            return wg_fail_limit(parse->context,
                                 "more than the limit of %d doors, or %d bytes in a name",
                                 WG_RULE_DOORS, WG_NAME_SIZE - 1);
        char *word = wg_format_text(parse->context, "%.*s",
                                    (int)length - (*line == '-' && length > 2), line);
        if (!word)
            return false;
        parse->words[parse->word_count++] = word;
    }
    return true;
}

static bool need_name(parser *parse, const char *word)
{
    return name_length(word) ||
           wg_fail(parse->context, "expected a name where the link '%s' is", word);
}

static bool find_room(parser *parse, const char *name, uint32_t *room)
{
    wg_plan *shape = &parse->rule->shape;
    if (!need_name(parse, name))
        return false;
    for (*room = 0; *room < shape->room_count; ++*room)
        if (wg_same_word(shape->rooms[*room].name, name))
            return true;
    if (*room == WG_RULE_ROOMS)
        return wg_fail_limit(parse->context, "more than the limit of %d rooms in a rule",
                             WG_RULE_ROOMS);
    shape->rooms[shape->room_count++] =
        (wg_plan_room){.id = *room + 1, .floor = 1, .name = name, .role = "", .group = ""};
    return true;
}

static bool find_lock(parser *parse, const char *name, uint32_t *lock)
{
    int known = wg_find_word(parse->locks, name);
    if (known < 0 && parse->rule->locks == WG_RULE_LOCKS)
        return wg_fail_limit(parse->context, "more than the limit of %d locks in a rule",
                             WG_RULE_LOCKS);
    if (known < 0)
        parse->locks[parse->rule->locks++] = name;
    *lock = known < 0 ? parse->rule->locks : (uint32_t)known + 1;
    return true;
}

static bool read_door(parser *parse, const char *const *words)
{
    wg_plan *shape = &parse->rule->shape;
    wg_plan_door door = {.id = shape->door_count + 1};
    size_t link = 0;
    while (link < WG_COUNT(links) && strcmp(words[1], links[link].sign) != 0)
        link++;
    if (link == WG_COUNT(links) && *words[1] != '-')
        return wg_fail(parse->context, "expected a link, 'is' or 'holds' after '%s', not '%s'",
                       words[0], words[1]);
    if (!find_room(parse, words[0], &door.a) || !find_room(parse, words[2], &door.b) ||
        (link == WG_COUNT(links) && !find_lock(parse, words[1] + 1, &door.lock)))
        return false;
    if (door.a == door.b)
        return wg_fail(parse->context, "a door joins '%s' to itself; remove it", words[0]);
    for (const wg_plan_door *other = shape->doors; other < shape->doors + door.id - 1; other++)
        if (other->a + other->b == door.a + door.b && (other->a == door.a || other->a == door.b))
            return wg_fail(parse->context, "'%s' and '%s' are joined twice; put a room in one way",
                           words[0], words[2]);
    if (shape->door_count == WG_RULE_DOORS)
        return wg_fail_limit(parse->context, "more than the limit of %d doors in a rule",
                             WG_RULE_DOORS);
    door.kind = door.lock ? WG_DOOR_OPEN : links[link].kind;
    parse->rule->way[shape->door_count] = door.lock ? WG_WAY_FIXED : links[link].way;
    shape->doors[shape->door_count++] = door;
    return true;
}

static bool read_quality(parser *parse, const char *word, wg_plan_room *room)
{
    char *role = need_name(parse, word) ? wg_copy_text(parse->context, word) : NULL;
    if (!role)
        return false;
    for (char *letter = role; *letter; letter++)
        *letter = wg_lower(*letter);
    if (strcmp(role, "hard") == 0 || strcmp(role, "easy") == 0)
        room->pace = *role == 'h' ? HARD_PERCENT : EASY_PERCENT;
    else if (strcmp(role, "start") == 0 || strcmp(role, "goal") == 0)
        return wg_fail(parse->context, "a plan has one %s, so no rule may add another", role);
    else if (*room->role)
        return wg_fail(parse->context, "'%s' already has the role %s", room->name, room->role);
    else
        room->role = role;
    return true;
}

/* ROOM is QUALITY..., or ROOM holds KEY. */
static bool read_room(parser *parse)
{
    uint32_t place;
    if (!find_room(parse, parse->words[0], &place))
        return false;
    wg_plan_room *room = &parse->rule->shape.rooms[place];
    if (place < WG_RULE_ENDS)
        return wg_fail(parse->context, "'%s' is there before the rule, which cannot change it",
                       room->name);
    if (wg_same_word(parse->words[1], "holds"))
        return parse->word_count == 3 && !room->key
                   ? need_name(parse, parse->words[2]) &&
                         find_lock(parse, parse->words[2], &room->key)
                   : wg_fail(parse->context, "'%s' can hold only one key", room->name);
    for (size_t i = 2; i < parse->word_count; i++)
        if (!read_quality(parse, parse->words[i], room))
            return false;
    return true;
}

static bool read_statement(parser *parse, const char *line)
{
    const char *const *words = parse->words;
    int weight = 0;
    if (!split_line(parse, line))
        return false;
    size_t count = parse->word_count;
    if (count == 2 && wg_same_word(words[0], "weight")) {
        if (!wg_parse_int(words[1], 0, MOST_WEIGHT, &weight))
            return wg_fail(parse->context, "a weight is a whole number from 0 to %d", MOST_WEIGHT);
        parse->rule->weight = (uint32_t)weight;
        return true;
    }
    if (count == 2 && wg_same_word(words[0], "at") && wg_same_word(words[1], "goal")) {
        parse->rule->at_goal = true;
        return true;
    }
    if (count >= 3 && (wg_same_word(words[1], "is") || wg_same_word(words[1], "holds")))
        return read_room(parse);
    if (count < 3 || count % 2 == 0)
        return wg_fail(parse->context, "expected 'ROOM -- ROOM ...', 'ROOM is ROLE', 'ROOM holds "
                                       "KEY', 'weight N' or 'at goal'");
    for (size_t i = 0; i + 2 < count; i += 2)
        if (!read_door(parse, words + i))
            return false;
    return true;
}

static bool need_paired_locks(const parser *parse)
{
    const wg_plan *shape = &parse->rule->shape;
    for (uint32_t lock = 1; lock <= parse->rule->locks; lock++) {
        uint32_t keys = 0, doors = 0;
        for (uint32_t room = 0; room < shape->room_count; room++)
            keys += shape->rooms[room].key == lock;
        for (uint32_t door = 0; door < shape->door_count; door++)
            doors += shape->doors[door].lock == lock;
        if (keys != 1 || !doors)
            return wg_fail(parse->context, "'%s' must lock a door, and be held by just one room",
                           parse->locks[lock - 1]);
    }
    return true;
}

static bool end_rule(const parser *parse, const wg_source *source)
{
    wg_plan_rule *rule = parse->rule;
    if (!rule || (need_paired_locks(parse) && wg_plan_rule_prove(parse->context, rule)))
        return true;
    wg_prefix_error(parse->context, "%s:%zu: rule %.60s", source->name, rule->line, rule->name);
    return false;
}

static bool begin_rule(parser *parse, const char *name, size_t line, wg_plan_rules *rules)
{
    wg_context *context = parse->context;
    wg_plan_rule rule = {.name = name, .line = line, .weight = 1};
    uint32_t end;
    if (rules->count == WG_MAX_RULES)
        return wg_fail_limit(context, "more than the limit of %d rules", WG_MAX_RULES);
    rule.shape.rooms = WG_NEW(context, wg_plan_room, WG_RULE_ROOMS);
    rule.shape.doors = WG_NEW(context, wg_plan_door, WG_RULE_DOORS + 1); /* one for the proof */
    if (!rule.shape.rooms || !rule.shape.doors || !WG_PUSH(context, *rules, rule))
        return false;
    parse->rule = &rules->items[rules->count - 1];
    memset((void *)parse->locks, 0, sizeof parse->locks);
    return find_room(parse, "in", &end) && find_room(parse, "out", &end);
}

bool wg_plan_rules_read(wg_context *context, const wg_source *source, wg_plan_rules *rules)
{
    parser parse = {context};
    wg_lines lines;
    *rules = (wg_plan_rules){0};
    if (!wg_lines_read(context, source, &lines))
        return false;
    for (size_t i = 0; i < lines.count; i++) {
        lines.line[i][strcspn(lines.line[i], "#")] = '\0';
        char *line = wg_trim(lines.line[i]), *rest = wg_copy_text(context, line);
        const char *first = rest ? wg_next_word(&rest) : NULL;
        bool opens = first && wg_same_word(first, "rule");
        if (!first)
            continue;
        if (opens && !end_rule(&parse, source))
            return false;
        if (!(opens        ? begin_rule(&parse, wg_trim(rest), i + 1, rules)
              : parse.rule ? read_statement(&parse, line)
                           : wg_fail(context, "expected 'rule NAME', or a comment after a #"))) {
            wg_prefix_error(context, "%s:%zu", source->name, i + 1);
            return false;
        }
    }
    return !wg_failed(context) && end_rule(&parse, source) &&
           (rules->count || wg_fail(context, "%s has no rule; see wgen-plan(5)", source->name));
}
