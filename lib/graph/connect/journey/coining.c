#include "graph/connect/journey/coining.h"

#include "base/errand.h"
#include "base/random.h"
#include "world/names.h"
#include "world/network.h"
#include "world/texts.h"

#include <string.h>

enum { BATCH = 256 }; /* names looked up at once */

typedef struct bidder {
    uint32_t node, long_attempts;
} bidder;

/* Who drew a name in the first round. */
typedef struct claim {
    uint32_t node_after; /* the node plus one, or 0 */
    uint32_t check;
} claim;

struct wg_coining {
    wg_world *world;
    wg_world *strings; /* where names go: the world, or for another thread one of its own */
    wg_syllables *table;
    uint64_t seed;
    wg_network network;
    const uint8_t *port;
    uint32_t *style; /* by the wg_str of an environment */
    wg_network_pins pins;
    claim *claims; /* by wg_str */

    wg_name_round round;
    wg_errand errand;
    uint32_t next_node;
    bidder batch[BATCH];
    size_t refused; /* the first of the batch, who draw again */
    char *text;
};

/* Environments with no style of their own get different spare ones, while those last. */
static bool choose_styles(wg_context *context, wg_coining *coining)
{
    wg_syllables *table = coining->table;
    uint32_t spares = wg_spare_style_count(table), lent = 0;
    uint32_t *style = coining->style = WG_NEW(context, uint32_t, coining->world->text_count);
    bool *met = WG_NEW(context, bool, coining->world->text_count);
    bool *in_use = WG_NEW(context, bool, spares);
    if (!style || !met || !in_use)
        return false;
    const wg_str *envs = coining->network.env;
    for (const wg_str *env = envs; env < envs + coining->network.node_count; env++) {
        if (met[*env])
            continue;
        met[*env] = true;
        const char *name = wg_text(coining->world, *env);
        style[*env] = wg_style_matching(table, name);
        if (style[*env] == WG_NONE) {
            uint32_t index = wg_spare_style_index(table, name);
            while (lent < spares && in_use[index])
                index = (index + 1) % spares;
            in_use[index] = true;
            lent++;
            style[*env] = wg_spare_style(table, index);
        }
        if (!wg_ready_style(context, table, style[*env]))
            return false;
    }
    return true;
}

wg_coining *wg_coining_open(wg_context *context, wg_world *world, const wg_source *names,
                            uint64_t seed)
{
    wg_coining *coining = WG_NEW(context, wg_coining, 1);
    if (!coining || !wg_network_open(context, world, &coining->network))
        return NULL;
    coining->world = coining->strings = world;
    coining->seed = seed;
    coining->table = wg_syllables_read(context, names, seed);
    coining->port = wg_cells(coining->network.nodes, "port", WG_U8);
    size_t batch = WG_MIN(coining->network.node_count, (size_t)BATCH);
    coining->text = WG_NEW(context, char, (WG_LONGEST_NAME + 1) * batch);
    return coining->table && coining->text && choose_styles(context, coining) &&
                   wg_network_pins_open(context, world, &coining->pins)
               ? coining
               : NULL;
}

void wg_coining_close(wg_context *context, wg_coining *coining)
{
    if (!coining)
        return;
    wg_errand_recall(context, &coining->errand);
    if (coining->strings != coining->world)
        wg_world_free(coining->strings);
    wg_share_release(coining->claims);
    coining->strings = coining->world;
    coining->claims = NULL;
}

wg_syllables *wg_coining_table(wg_context *context, wg_coining *coining)
{
    return wg_errand_recall(context, &coining->errand) ? coining->table : NULL;
}

wg_name_source wg_plain_source(const wg_coining *coining, uint32_t node)
{
    uint32_t style = coining->style[coining->network.env[node]];
    wg_name_kind kind = coining->port && coining->port[node] ? WG_NAME_PORT : WG_NAME_PLACE;
    return (wg_name_source){style, wg_name_patterns(coining->table, style, kind)};
}

bool wg_draws_last(const wg_coining *coining, uint32_t node)
{
    return coining->pins.added.count &&
           wg_map_get(&coining->pins.added, coining->network.id[node]) != WG_NONE;
}

/* Any round. */

/* Those who were refused come first. Gives their number with the rest. */
static size_t spell_batch(wg_coining *coining, wg_text_key *keys, wg_word_list **lists)
{
    const wg_name_round round = coining->round;
    uint64_t seed = wg_seed_name(coining->seed, round.title);
    char *text = coining->text;
    size_t count = 0;
    for (size_t again = 0; count < BATCH && (again < coining->refused ||
                                             coining->next_node < coining->network.node_count);) {
        bidder next =
            again < coining->refused ? coining->batch[again++] : (bidder){coining->next_node++};
        wg_name_source source;
        if (!round.source(round.user, next.node, &source))
            continue;
        size_t length = source.patterns ? wg_coin_name(coining->table, source.patterns, text)
                                        : wg_coin_long_name(coining->table, source.style, seed,
                                                            coining->network.id[next.node],
                                                            next.long_attempts++, text);
        keys[count] = (wg_text_key){text, (uint32_t)length};
        lists[count] = source.patterns;
        coining->batch[count++] = next;
        text += length + 1;
    }
    return count;
}

static bool draw_batch(wg_context *worker, void *argument, bool *finished)
{
    wg_coining *coining = argument;
    wg_text_key keys[BATCH];
    wg_word_list *lists[BATCH];
    wg_str names[BATCH];
    size_t count = spell_batch(coining, keys, lists), refused = 0;
    for (size_t i = 0; i < count; i++)
        keys[i] = wg_key_of_text(keys[i].text, keys[i].length);
    if (!wg_intern_keys(worker, coining->strings, keys, count, names))
        return false;
    for (size_t i = 0; i < count; i++) {
        wg_name_verdict verdict =
            coining->round.offer(coining->round.user, coining->batch[i].node, names[i],
                                 wg_name_check(keys[i].text, keys[i].length));
        if (lists[i])
            wg_name_was_free(lists[i], verdict != WG_NAME_WAS_DRAWN);
        if (verdict != WG_NAME_WILL_DO)
            coining->batch[refused++] = coining->batch[i];
    }
    coining->refused = refused;
    *finished = !refused && coining->next_node == coining->network.node_count;
    return true;
}

static void begin_round(wg_coining *coining, wg_name_round round)
{
    coining->round = round;
    coining->next_node = 0;
    coining->errand.step = draw_batch;
    coining->errand.argument = coining;
    coining->errand.finished = false;
}

bool wg_coin_round(wg_context *context, wg_coining *coining, wg_name_round round)
{
    begin_round(coining, round);
    return wg_errand_finish(context, &coining->errand);
}

/* The first round. */

static bool draw_as_place(void *coining, uint32_t node, wg_name_source *source)
{
    *source = wg_plain_source(coining, node);
    return !wg_draws_last(coining, node);
}

static wg_name_verdict claim_name(void *coining, uint32_t node, wg_str name, uint32_t check)
{
    claim *own = &((wg_coining *)coining)->claims[name];
    if (own->node_after)
        return WG_NAME_WAS_DRAWN;
    *own = (claim){node + 1, check};
    return WG_NAME_WILL_DO;
}

/* A name that is refused was there already, so each node adds at most one string. */
static bool begin_plain_round(wg_context *context, wg_coining *coining)
{
    size_t nodes = coining->network.node_count, known = coining->strings->text_count;
    begin_round(coining, (wg_name_round){"places", draw_as_place, claim_name, coining});
    coining->claims = wg_share_new(context, known + nodes, sizeof(claim));
    return coining->claims &&
           wg_texts_reserve(context, coining->strings, nodes > known ? nodes : 0);
}

bool wg_coining_hurry(wg_context *context, wg_coining *coining)
{
    wg_world *own = wg_world_new(context, coining->world->seed);
    if (!own)
        return false;
    coining->strings = own;
    if (!begin_plain_round(context, coining))
        return false;
    wg_errand_start(context, &coining->errand);
    return true;
}

static void swap_claims(void *coining, wg_str one, wg_str other)
{
    claim *claims = ((wg_coining *)coining)->claims, kept = claims[one];
    claims[one] = claims[other];
    claims[other] = kept;
}

static bool bring_names_home(wg_context *context, wg_coining *coining)
{
    size_t drawn = coining->strings->text_count, known = coining->world->text_count;
    claim *claims = wg_share_own(context, coining->claims, drawn, drawn + known, sizeof *claims);
    if (!claims)
        return false;
    coining->claims = claims;
    memset(claims + drawn, 0, known * sizeof *claims);
    return wg_texts_absorb(context, coining->world, coining->strings, swap_claims, coining);
}

bool wg_coin_plain_names(wg_context *context, wg_coining *coining, wg_name_offer *tell, void *user)
{
    bool hurried = coining->strings != coining->world;
    bool done = (hurried || begin_plain_round(context, coining)) &&
                wg_errand_finish(context, &coining->errand) &&
                (!hurried || bring_names_home(context, coining));
    const claim *claims = coining->claims;
    for (wg_str name = 0; done && name < coining->world->text_count; name++)
        if (claims[name].node_after)
            tell(user, claims[name].node_after - 1, name, claims[name].check);
    wg_coining_close(context, coining);
    return done;
}
