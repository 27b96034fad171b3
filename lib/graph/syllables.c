/* A style is a set of parts, and a part is a deck of words that is dealt out and shuffled again.
 * The parts named for a kind hold patterns, whose {braces} draw from other parts. The style `*`
 * supplies each style with its own copy of the parts that it lacks. */
#include "graph/syllables.h"

#include "base/csv.h"
#include "base/random.h"
#include "base/sets.h"
#include "base/words.h"

#include <string.h>

#define NO_BREAK_SPACE "\xc2\xa0"

enum {
    MOST_STYLES = 256,
    MOST_PARTS = 64,
    MOST_PIECES = 8, /* in a pattern */
    LONGEST_WORD = 29,
    SHORT_WORD = 4, /* with its blank */
    COPY_SIZE = 32, /* bytes copied for any word, which is quicker than its own length */
    /* A taken name costs this much trust and a free one earns 1, so a kind is given up when
     * more than about a quarter of its names are taken. */
    TAKEN_COST = 3,
    FULL_TRUST = 48,
    CROWDED_FROM = 1 << 17,  /* items, by when the part `more` has many taken */
    UNNUMBERED_ATTEMPTS = 6, /* at a long name */
    STRANGER_PICKS = 1 /* a site that haunts anywhere waits this long behind one that is at home */
};

static const char *const kind_names[] = {"place", "port", "lair",    "boss", "land",
                                         "more",  "most", "grander", NULL};

typedef struct word {
    char text[COPY_SIZE - 1];
    uint8_t length;
} word;

/* A word of the pattern's own, or a draw from a part. */
typedef struct piece {
    word text;
    wg_word_list *part;
} piece;

typedef struct pattern {
    piece pieces[MOST_PIECES];
    size_t count;
} pattern;

typedef struct wg_word_list {
    const char *name;
    size_t line;
    WG_ARRAY(const char *) typed;
    word *words;
    pattern *patterns;
    uint32_t *deck, dealt;
    uint32_t *spelling; /* of each word, the same in every part; NULL once all have been dealt */
    int distrust;
    wg_random *random; /* its style's */
} part;

typedef struct style {
    const char *name;
    WG_ARRAY(part) parts;
    part *of_kind[WG_NAME_KINDS];
    wg_random random;
    const part *haunts; /* only a site has them */
    uint32_t picked;
} style;

struct wg_syllables {
    wg_source source;
    style common;
    WG_ARRAY(style) styles;
    WG_ARRAY(uint32_t) spare;
    wg_map spellings;                 /* by digest */
    WG_ARRAY(const part *) first_use; /* by spelling */
};

static part *find_part(const style *owner, const char *name)
{
    for (size_t index = 0; index < owner->parts.count; index++)
        if (wg_lower(*owner->parts.items[index].name) == wg_lower(*name) &&
            wg_same_word(owner->parts.items[index].name, name))
            return &owner->parts.items[index];
    return NULL;
}

static style *style_called(wg_context *context, wg_syllables *table, const char *name)
{
    if (strcmp(name, "*") == 0)
        return &table->common;
    for (size_t index = table->styles.count; index-- > 0;) /* its rows are usually together */
        if (wg_same_word(table->styles.items[index].name, name))
            return &table->styles.items[index];
    if (!WG_PUSH(context, table->styles, (style){.name = name}))
        return NULL;
    return &table->styles.items[table->styles.count - 1];
}

static bool read_row(wg_context *context, wg_syllables *table, const wg_csv *csv, size_t row)
{
    const char *style_name = wg_csv_cell(csv, row, wg_csv_column(csv, "style"));
    const char *part_name = wg_csv_cell(csv, row, wg_csv_column(csv, "part"));
    char *rest = wg_copy_text(context, wg_csv_cell(csv, row, wg_csv_column(csv, "words")));
    size_t line = csv->line[row];
    if (!rest)
        return false;
    if (!*style_name || !*part_name || !*rest)
        return wg_fail_at(context, &table->source, line, "a row needs a style, a part and words");
    style *owner = style_called(context, table, style_name);
    if (!owner || (!find_part(owner, part_name) &&
                   !WG_PUSH(context, owner->parts, (part){.name = part_name, .line = line})))
        return false;
    if (table->styles.count > MOST_STYLES || owner->parts.count > MOST_PARTS)
        return wg_fail_at(context, &table->source, line,
                          "a table has at most %d styles, of %d parts each", MOST_STYLES,
                          MOST_PARTS);
    part *list = find_part(owner, part_name);
    for (char *at = rest; (at = strstr(at, NO_BREAK_SPACE));)
        memset(at, ' ', strlen(NO_BREAK_SPACE));
    if (!WG_RESERVE(context, list->typed, list->typed.count + strlen(rest) / SHORT_WORD))
        return false;
    for (char *typed; (typed = wg_next_word(&rest));)
        if (!WG_PUSH(context, list->typed, typed))
            return false;
    return true;
}

static bool spell(wg_context *context, const wg_syllables *table, const part *list,
                  const char *typed, size_t length, word *spelt)
{
    if (length > LONGEST_WORD)
        return wg_fail_at(context, &table->source, list->line,
                          "a word of the part %s is over %d bytes; shorten it", list->name,
                          LONGEST_WORD);
    for (size_t index = 0; index < length; index++)
        spelt->text[index] = typed[index] == '_' ? ' ' : typed[index];
    spelt->length = (uint8_t)length;
    return true;
}

static bool shuffle_in(wg_context *context, part *list)
{
    list->deck = WG_NEW(context, uint32_t, list->typed.count);
    for (uint32_t index = 0; list->deck && index < list->typed.count; index++)
        list->deck[index] = index;
    return list->deck != NULL;
}

static bool number_spelling(wg_context *context, wg_syllables *table, const char *typed,
                            uint32_t *spelling)
{
    uint64_t digest = wg_digest_of(typed, strlen(typed));
    *spelling = wg_map_get(&table->spellings, digest);
    if (*spelling != WG_NONE)
        return true;
    *spelling = (uint32_t)table->first_use.count;
    return wg_map_put(context, &table->spellings, digest, *spelling) &&
           WG_PUSH(context, table->first_use, NULL);
}

static bool prepare_words(wg_context *context, wg_syllables *table, part *list)
{
    if (list->words)
        return true;
    list->words = WG_NEW(context, word, list->typed.count);
    list->spelling = WG_NEW(context, uint32_t, list->typed.count);
    if (!list->words || !list->spelling)
        return false;
    for (size_t index = 0; index < list->typed.count; index++) {
        const char *typed = list->typed.items[index];
        if (!spell(context, table, list, typed, strlen(typed), &list->words[index]) ||
            !number_spelling(context, table, typed, &list->spelling[index]))
            return false;
    }
    return shuffle_in(context, list);
}

static bool parse_pattern(wg_context *context, wg_syllables *table, const style *owner,
                          const part *list, const char *typed, pattern *parsed)
{
    for (const char *at = typed; *at;) {
        if (parsed->count == MOST_PIECES)
            return wg_fail_at(context, &table->source, list->line,
                              "the pattern %s has over %d pieces", typed, MOST_PIECES);
        piece *next = &parsed->pieces[parsed->count++];
        bool braced = *at == '{';
        size_t length = strcspn(at + braced, braced ? "}" : "{");
        if (braced && at[length + 1] != '}')
            return wg_fail_at(context, &table->source, list->line,
                              "the pattern %s lacks a }; write _ for a blank", typed);
        char name[LONGEST_WORD + 1] = "";
        if (!spell(context, table, list, at + braced, length, &next->text))
            return false;
        if (braced) {
            memcpy(name, at + 1, length);
            next->part = find_part(owner, name);
            if (!next->part || wg_find_word(kind_names, name) >= 0)
                return wg_fail_at(context, &table->source, list->line,
                                  "the style %s has no words for {%s}; add a row with that part",
                                  owner->name, name);
            if (!prepare_words(context, table, next->part))
                return false;
        }
        at += length + 2 * braced;
    }
    return true;
}

static bool prepare_style(wg_context *context, wg_syllables *table, style *owner)
{
    for (size_t index = 0; index < table->common.parts.count; index++) {
        const part *common = &table->common.parts.items[index];
        if (!find_part(owner, common->name) && !WG_PUSH(context, owner->parts, *common))
            return false;
    }
    owner->haunts = find_part(owner, "haunts");
    for (int kind = 0; kind < WG_NAME_KINDS; kind++) {
        bool of_boss = kind == WG_NAME_BOSS || kind == WG_NAME_GRANDER;
        part *list = owner->of_kind[kind] =
            of_boss || !owner->haunts ? find_part(owner, kind_names[kind]) : NULL;
        if (!list)
            continue;
        list->random = &owner->random;
        list->patterns = WG_NEW(context, pattern, list->typed.count);
        if (!list->patterns || !shuffle_in(context, list))
            return false;
        for (size_t index = 0; index < list->typed.count; index++)
            if (!parse_pattern(context, table, owner, list, list->typed.items[index],
                               &list->patterns[index]))
                return false;
    }
    wg_name_kind needed = owner->haunts ? WG_NAME_BOSS : WG_NAME_PLACE;
    if (!owner->of_kind[needed])
        return wg_fail(context, "%s: the style %s has no part %s; add one such as {head}{tail}",
                       table->source.name, owner->name, kind_names[needed]);
    return true;
}

static bool list_spare_styles(wg_context *context, wg_syllables *table)
{
    for (int any = 0; any <= 1 && table->spare.count == 0; any++)
        for (uint32_t index = 0; index < table->styles.count; index++)
            if (!table->styles.items[index].haunts &&
                (any || !find_part(&table->styles.items[index], "match")) &&
                !WG_PUSH(context, table->spare, index))
                return false;
    return true;
}

wg_syllables *wg_syllables_read(wg_context *context, const wg_source *source, uint64_t seed)
{
    wg_syllables *table = WG_NEW(context, wg_syllables, 1);
    if (!table)
        return NULL;
    table->source = source && source->bytes ? *source : wg_shared("names", "places");
    wg_csv csv;
    if (!wg_csv_read(context, &table->source, "style part words", &csv))
        return NULL;
    for (size_t row = 0; row < csv.rows; row++)
        if (!read_row(context, table, &csv, row))
            return NULL;
    bool only_sites = true;
    for (size_t index = 0; index < table->styles.count; index++)
        only_sites &= find_part(&table->styles.items[index], "haunts") != NULL;
    if (find_part(&table->common, "haunts")) {
        wg_set_error(context, WG_BAD_INPUT,
                     "%s: the style * cannot have haunts; give the site a name",
                     table->source.name);
        return NULL;
    }
    if (only_sites && !WG_PUSH(context, table->styles, (style){.name = "*"}))
        return NULL;
    for (size_t index = 0; index < table->styles.count; index++) {
        style *owner = &table->styles.items[index];
        owner->random = wg_random_from(wg_seed_item(seed, index));
        bool waits = !(source && source->bytes) && !find_part(owner, "haunts");
        if (!waits && !prepare_style(context, table, owner))
            return NULL;
    }
    return list_spare_styles(context, table) ? table : NULL;
}

bool wg_ready_style(wg_context *context, wg_syllables *table, uint32_t style_index)
{
    style *owner = &table->styles.items[style_index];
    return owner->of_kind[WG_NAME_PLACE] || prepare_style(context, table, owner);
}

uint32_t wg_style_matching(const wg_syllables *table, const char *env)
{
    uint32_t found = WG_NONE;
    for (uint32_t index = 0; index < table->styles.count; index++) {
        const style *owner = &table->styles.items[index];
        if (owner->haunts)
            continue;
        if (wg_same_word(owner->name, env))
            return index;
        const part *match = find_part(owner, "match");
        for (size_t at = 0; match && found == WG_NONE && at < match->typed.count; at++)
            if (wg_has_word(env, match->typed.items[at]))
                found = index;
    }
    return found;
}

uint32_t wg_spare_style_count(const wg_syllables *table)
{
    return (uint32_t)table->spare.count;
}

uint32_t wg_spare_style(const wg_syllables *table, uint64_t index)
{
    return table->spare.items[index % table->spare.count];
}

uint32_t wg_spare_style_index(const wg_syllables *table, const char *env)
{
    return (uint32_t)(wg_seed_name(0, env) % table->spare.count);
}

const char *wg_site_name(const wg_syllables *table, uint32_t site)
{
    return table->styles.items[site].name;
}

uint32_t wg_site_called(const wg_syllables *table, const char *name)
{
    for (uint32_t index = 0; index < table->styles.count; index++)
        if (table->styles.items[index].haunts &&
            wg_same_word(table->styles.items[index].name, name))
            return index;
    return WG_NONE;
}

/* How many times it counts as picked already, or WG_NONE if it does not haunt that country. */
static uint32_t site_rank(const style *site, const char *country)
{
    uint32_t rank = WG_NONE;
    for (size_t at = 0; site->haunts && at < site->haunts->typed.count; at++) {
        const char *haunt = site->haunts->typed.items[at];
        if (strcmp(haunt, "*") == 0)
            rank = site->picked + STRANGER_PICKS;
        else if (wg_has_word(country, haunt))
            return site->picked;
    }
    return rank;
}

uint32_t wg_pick_site(wg_syllables *table, const char *country, uint64_t luck)
{
    uint32_t best = WG_NONE;
    uint64_t least = (uint64_t)WG_NONE << 32;
    for (uint32_t index = 0; index < table->styles.count; index++) {
        uint64_t rank = site_rank(&table->styles.items[index], country);
        rank = rank << 32 | (uint32_t)wg_seed_item(luck, index);
        best = rank < least ? index : best;
        least = WG_MIN(least, rank);
    }
    if (best != WG_NONE)
        table->styles.items[best].picked++;
    return best;
}

/* From `pick` on, the first card left whose word no other part has used, or else that card. */
static uint32_t fresh_card(wg_syllables *table, const part *list, uint32_t pick)
{
    uint32_t left = (uint32_t)list->typed.count - list->dealt;
    for (uint32_t turn = 0; turn < left; turn++) {
        uint32_t place = list->dealt + (pick - list->dealt + turn) % left;
        const part **user = &table->first_use.items[list->spelling[list->deck[place]]];
        if (!*user || *user == list) {
            *user = list;
            return place;
        }
    }
    return pick;
}

/* Uses the top of `luck`, and stirs it for the next card. */
static inline uint32_t deal(wg_syllables *table, part *list, uint64_t *luck)
{
    uint32_t count = (uint32_t)list->typed.count;
    uint32_t top = list->dealt, pick = top + (uint32_t)((*luck >> 32) * (count - top) >> 32);
    *luck *= WG_GOLDEN_STEP;
    if (list->spelling)
        pick = fresh_card(table, list, pick);
    uint32_t card = list->deck[pick];
    list->deck[pick] = list->deck[top];
    list->deck[top] = card;
    list->dealt = top + 1 == count ? 0 : top + 1;
    list->spelling = list->dealt ? list->spelling : NULL;
    return card;
}

/* Where two pieces meet in the same vowel, or would make three of a letter, one goes. */
static inline __attribute__((always_inline)) bool elides(const char *name, size_t length,
                                                         char first)
{
    if (length < 2 || name[length - 1] != first || first < 'a' || first > 'z')
        return false;
    return name[length - 2] == first || first == 'a' || first == 'e' || first == 'h' ||
           first == 'i' || first == 'o' || first == 'u';
}

/* As in Fenfen. */
static inline __attribute__((always_inline)) bool echoes(const word *before, const word *after)
{
    return before &&
           ((int)(before->length == after->length) & (before->text[1] == after->text[1])) &&
           after->length > 1 && memcmp(before->text + 1, after->text + 1, after->length - 1U) == 0;
}

static bool is_trusted(const part *list)
{
    return list && list->distrust < FULL_TRUST;
}

wg_word_list *wg_name_patterns(const wg_syllables *table, uint32_t style_index, wg_name_kind kind)
{
    const style *owner = &table->styles.items[style_index];
    part *own = owner->of_kind[owner->haunts ? WG_NAME_BOSS : kind];
    part *next = owner->of_kind[owner->haunts ? WG_NAME_GRANDER : WG_NAME_PLACE];
    return is_trusted(own) ? own : is_trusted(next) ? next : NULL;
}

/* Without a dealer, a card is only looked at, and may come again at once. */
static inline uint32_t draw(wg_syllables *dealer, part *list, uint64_t *luck)
{
    if (dealer)
        return deal(dealer, list, luck);
    uint32_t card = (uint32_t)((*luck >> 32) * list->typed.count >> 32);
    *luck *= WG_GOLDEN_STEP;
    return card;
}

static inline __attribute__((always_inline)) size_t
spell_name(wg_syllables *dealer, const pattern *chosen, uint64_t luck, char *name)
{
    const word *before = NULL;
    size_t length = 0;
    for (size_t index = 0; index < chosen->count; index++) {
        part *from = chosen->pieces[index].part;
        const word *next = &chosen->pieces[index].text;
        if (from)
            next = &from->words[draw(dealer, from, &luck)];
        if (from && echoes(before, next))
            next = &from->words[draw(dealer, from, &luck)];
        length -= elides(name, length, next->text[0]);
        memcpy(name + length, next, COPY_SIZE);
        length += next->length;
        before = next;
    }
    name[length] = '\0';
    return length;
}

size_t wg_coin_name(wg_syllables *table, wg_word_list *patterns, char name[WG_LONGEST_NAME + 1])
{
    uint64_t luck = wg_random_bits(patterns->random);
    const pattern *chosen = &patterns->patterns[deal(table, patterns, &luck)];
    return spell_name(table, chosen, luck, name);
}

void wg_name_was_free(wg_word_list *patterns, bool was_free)
{
    if (is_trusted(patterns))
        patterns->distrust = WG_MAX(patterns->distrust + (was_free ? -1 : TAKEN_COST), 0);
}

size_t wg_coin_long_name(const wg_syllables *table, uint32_t style_index, uint64_t seed,
                         uint32_t item, uint32_t attempt, char name[WG_LONGEST_NAME + 1])
{
    _Static_assert(MOST_PIECES * LONGEST_WORD + 1 + 20 <= WG_LONGEST_NAME, "room for a number");
    const style *owner = &table->styles.items[style_index];
    part *more = owner->of_kind[WG_NAME_MORE], *most = owner->of_kind[WG_NAME_MOST];
    part *longer = more && ((attempt == 0 && item < CROWDED_FROM) || !most) ? more : most;
    bool numbered = !longer || attempt >= UNNUMBERED_ATTEMPTS;
    const part *list =
        numbered ? owner->of_kind[owner->haunts ? WG_NAME_BOSS : WG_NAME_PLACE] : longer;
    /* Items take the patterns in turn, which a processor can foresee. */
    size_t length =
        spell_name(NULL, &list->patterns[(item + attempt) % (uint32_t)list->typed.count],
                   wg_seed_item(seed, (uint64_t)attempt << 32 | item), name);
    if (!numbered)
        return length;
    char number[WG_NUMBER_SIZE];
    size_t digits = wg_format_integer(number, (int64_t)item + attempt + 2);
    name[length++] = ' ';
    memcpy(name + length, number, digits + 1);
    return length + digits;
}
