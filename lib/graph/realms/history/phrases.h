/* Sentences from share/realms/chronicle.txt, whose head explains them. */
#ifndef WG_GRAPH_REALMS_HISTORY_PHRASES_H
#define WG_GRAPH_REALMS_HISTORY_PHRASES_H

#include "base/sets.h"
#include "base/sink.h"

/* The first few are our own words, which take a capital at the start of a sentence. */
/* clang-format off */
#define WG_SLOTS(X)                                                                                \
    X(he) X(his) X(count) X(years) X(realm) X(title) X(ruler) X(folk) X(capital) X(other) X(foe)   \
    X(foefolk) X(place) X(townfolk) X(towns) X(river) X(wild) X(old) X(name) X(meaning) X(port)    \
    X(island) X(walled) X(rich) X(kin) X(stranger) X(oversea) X(again) X(seat) X(able) X(weak)     \
    X(great) X(far) X(sacked) X(guarded) X(cold) X(dry) X(high) X(late)
/* clang-format on */

#define WG_SLOT_FIELD(name) const char *name;

/* What a sentence may say. NULL where it does not apply; a plain fact that does is WG_SO. */
typedef struct wg_slots {
    WG_SLOTS(WG_SLOT_FIELD)
    uint32_t realm_id, other_id, node_id;
} wg_slots;

#define WG_SO(fact) ((fact) ? "" : NULL)

typedef struct wg_phrase {
    const char *text;
    uint32_t next; /* of its part, or WG_NONE */
    uint32_t used; /* when it last was */
} wg_phrase;

typedef struct wg_phrases {
    wg_context *context;
    uint64_t seed;
    uint32_t clock;
    wg_map first; /* by part */
    WG_ARRAY(wg_phrase) all;
    wg_sink text;
} wg_phrases;

bool wg_phrases_open(wg_context *context, uint64_t seed, wg_phrases *phrases);
/* Whether the part has a phrase that the slots can fill. */
bool wg_can_phrase(const wg_phrases *phrases, const char *part, const wg_slots *slots);
/* Valid until the next call. Empty if there is no such phrase, or on failure. */
const char *wg_phrase_for(wg_phrases *phrases, const char *part, const wg_slots *slots,
                          bool is_sentence);

#endif
