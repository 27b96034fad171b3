/* Coins names from the kit's lists of words. */
#include "level/streets/town.h"

enum { LONGEST_NAME = 200, DRAWS = 24 };

typedef struct coiner {
    const wg_town *town;
    wg_spot at;
    wg_random random;
    char text[LONGEST_NAME + 1];
    size_t length;
    bool is_stuck; /* its people's own names are used up, and the kit's must serve */
} coiner;

static void add_word(coiner *job, const char *word, int depth);

/* What would not fit whole is left out. */
static void add_text(coiner *job, const char *text, size_t length)
{
    if (job->length + length > LONGEST_NAME)
        return;
    for (size_t i = 0; i < length; i++)
        job->text[job->length++] = (char)(text[i] == '_' ? ' ' : text[i]);
}

static bool is_called(const char *name, size_t length, const char *wanted)
{
    return length == strlen(wanted) && !memcmp(name, wanted, length);
}

/* A people with names of its own uses them the more. */
static const char *draw_word(coiner *job, const wg_words *list)
{
    enum { SECOND_THOUGHTS = 2 };
    for (int left = job->town->facts.name_count ? SECOND_THOUGHTS : 0;; left--) {
        const char *word =
            list->words.items[wg_random_below(&job->random, (uint32_t)list->words.count)];
        if (!left || strstr(word, "{name}"))
            return word;
    }
}

/* {way} is the side of the town that the thing lies on, or the word of list `way` for it. */
static void add_list(coiner *job, const char *name, size_t length, int depth)
{
    static const char *const ways[] = {"East", "South", "West", "North"};
    const wg_town_facts *facts = &job->town->facts;
    const wg_words *list = wg_find_words(job->town->kit, name, length);
    if (is_called(name, length, "way")) {
        int side = wg_side_towards(wg_pair_from(job->town->centre, wg_middle_of(job->at)));
        add_word(job, list ? list->words.items[(size_t)side % list->words.count] : ways[side],
                 depth);
    } else if (facts->name_count && !job->is_stuck && is_called(name, length, "name")) {
        const char *own = facts->names[wg_random_below(&job->random, facts->name_count)];
        add_text(job, own, strlen(own));
    } else if (list) {
        add_word(job, draw_word(job, list), depth);
    }
}

static void add_word(coiner *job, const char *word, int depth)
{
    while (*word && depth <= WG_NAME_DEPTH) {
        size_t length = strcspn(word, *word == '{' ? "}" : "{");
        if (*word == '{')
            add_list(job, word + 1, length - 1, depth + 1);
        else
            add_text(job, word, length);
        word += length + (*word == '{');
    }
}

const char *wg_coin(wg_town *town, const char *list, wg_spot at)
{
    coiner job;
    job.town = town, job.at = at;
    job.random = wg_random_from(
        wg_seed_name(wg_town_random(town, "name", wg_town_cell(town, at)).state, list));
    for (int draw = 1;; draw++) {
        job.length = 0;
        job.is_stuck = draw > DRAWS / 2;
        add_list(&job, list, strlen(list), 0);
        job.text[job.length] = 0;
        uint64_t digest = wg_digest_of(job.text, job.length);
        uint32_t namesakes = wg_map_get(&town->names, digest) + 1;
        if (!job.length)
            return "";
        if (namesakes && draw < DRAWS)
            continue;
        if (!wg_map_put(town->context, &town->names, digest, namesakes))
            return NULL;
        return namesakes ? wg_format_text(town->context, "%s %u", job.text, namesakes + 1)
                         : wg_copy_text(town->context, job.text);
    }
}
