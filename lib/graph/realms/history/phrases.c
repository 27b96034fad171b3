#include "graph/realms/history/phrases.h"

#include "base/random.h"
#include "base/source.h"

#include <string.h>

enum { OWN_WORDS = 4, MEMORY = 1000 /* phrases; one that was used longer ago is as good as new */ };

#define SLOT_NAME(name) #name,
static const char *const slot_names[] = {WG_SLOTS(SLOT_NAME)};

/* A phrase is compiled in place: each {slot} becomes one of these and then the slot's number. */
enum { SAY = 1, IF_SO, IF_NOT };

static int find_slot(const char *name, size_t size)
{
    for (size_t slot = 0; slot < WG_COUNT(slot_names); slot++)
        if (strncmp(slot_names[slot], name, size) == 0 && !slot_names[slot][size])
            return (int)slot;
    return -1;
}

static const char *slot_at(const wg_slots *slots, char code)
{
    const char *text;
    memcpy((void *)&text, (const char *)slots + (size_t)(code - ' ') * sizeof text, sizeof text);
    return text;
}

static void compile(char *text)
{
    char *out = text;
    while (*text) {
        int test = *text != '{' ? 0 : text[1] == '?' ? IF_SO : text[1] == '!' ? IF_NOT : SAY;
        const char *name = text + 1 + (test > SAY);
        size_t size = test ? strcspn(name, "}") : 0;
        int slot = test ? find_slot(name, size) : -1;
        if (slot < 0) {
            *out++ = (char)(*text == '_' ? ' ' : *text);
            text++;
            continue;
        }
        text += name + size + 1 - text;
        *out++ = (char)test;
        *out++ = (char)(' ' + slot);
    }
    *out = '\0';
}

bool wg_phrases_open(wg_context *context, uint64_t seed, wg_phrases *phrases)
{
    wg_source source = wg_shared("realms", "chronicle");
    wg_lines lines;
    *phrases = (wg_phrases){context, seed, MEMORY, .text = wg_sink_to_memory(context)};
    if (!wg_lines_read(context, &source, &lines))
        return false;
    for (size_t line = 0; line < lines.count; line++) {
        char *rest = lines.line[line], *part = wg_next_word(&rest);
        if (!part || *part == '#')
            continue;
        uint64_t key = wg_digest_of(part, strlen(part));
        rest = wg_trim(rest);
        compile(rest);
        if (!WG_PUSH(context, phrases->all, (wg_phrase){rest, wg_map_get(&phrases->first, key)}) ||
            !wg_map_put(context, &phrases->first, key, (uint32_t)phrases->all.count - 1))
            return false;
    }
    return true;
}

/* How many facts it rests on, or -1 if the slots cannot fill it. */
static int fitness(const char *text, const wg_slots *slots)
{
    int facts = 0;
    for (; *text; text++)
        if (*text >= SAY && *text <= IF_NOT) {
            int test = (unsigned char)*text++;
            if ((slot_at(slots, *text) == NULL) != (test == IF_NOT))
                return -1;
            facts += test == IF_SO;
        }
    return facts;
}

/* The phrase that has rested longest, with some luck, and with favour to the more particular. */
static uint32_t choose(const wg_phrases *phrases, const char *part, size_t size,
                       const wg_slots *slots)
{
    uint32_t best = WG_NONE;
    double most = -1;
    for (uint32_t index = wg_map_get(&phrases->first, wg_digest_of(part, size)); index != WG_NONE;
         index = phrases->all.items[index].next) {
        const wg_phrase *phrase = &phrases->all.items[index];
        int facts = fitness(phrase->text, slots);
        if (facts < 0)
            continue;
        double luck = wg_unit_from_bits(wg_seed_item(phrases->seed + phrases->clock, index));
        double score = WG_MIN(phrases->clock - phrase->used, MEMORY) * (1 + luck) * (2 + facts);
        if (score > most) {
            most = score;
            best = index;
        }
    }
    return best;
}

bool wg_can_phrase(const wg_phrases *phrases, const char *part, const wg_slots *slots)
{
    return choose(phrases, part, strlen(part), slots) != WG_NONE;
}

/* `opening` says that a sentence starts here. */
static void put_words(wg_sink *sink, const char *text, size_t size, bool *opening)
{
    for (size_t at = 0; at < size; at++) {
        bool small = text[at] >= 'a' && text[at] <= 'z';
        wg_put_char(sink, (char)(*opening && small ? text[at] - 'a' + 'A' : text[at]));
        *opening = text[at] == '.' || (*opening && text[at] == ' ');
    }
}

static void put_part(wg_phrases *phrases, const char *part, size_t size, const wg_slots *slots,
                     bool *opening)
{
    uint32_t index = choose(phrases, part, size, slots);
    if (index == WG_NONE)
        return;
    phrases->all.items[index].used = phrases->clock++;
    for (const char *at = phrases->all.items[index].text; *at;) {
        if (*at == '{') {
            put_part(phrases, at + 1, strcspn(at + 1, "}"), slots, opening);
            at += strcspn(at, "}") + 1;
        } else if (*at == SAY) {
            const char *text = slot_at(slots, at[1]);
            if (at[1] - ' ' < OWN_WORDS)
                put_words(&phrases->text, text, strlen(text), opening);
            else
                wg_put_text(&phrases->text, text);
            *opening = false;
            at += 2;
        } else if (*at == IF_SO || *at == IF_NOT) {
            at += 2;
        } else {
            put_words(&phrases->text, at++, 1, opening);
        }
    }
}

const char *wg_phrase_for(wg_phrases *phrases, const char *part, const wg_slots *slots,
                          bool is_sentence)
{
    phrases->text.size = 0;
    put_part(phrases, part, strlen(part), slots, &is_sentence);
    const char *text = wg_sink_text(&phrases->text);
    return text ? text : "";
}
