/* Names for the land, its towns, and their realms and rulers. Every node is given one, and others
 * are made from that, even where the user's own hides it. */
#include "graph/realms/history/history.h"

#include <string.h>

#define NAMED_FOR_RIVER 70 /* percent of the towns on one */

const char *wg_node_called(const wg_history *history, uint32_t node)
{
    return history->own[node] ? history->own[node] : history->called[node].name;
}

const char *wg_town_called(const wg_history *history, uint32_t town)
{
    return wg_node_called(history, history->provinces->at[town].node);
}

void wg_rename_node(wg_history *history, uint32_t node, wg_coinage name)
{
    bool is_first = !history->called[node].name;
    uint32_t town = history->provinces->of_node[node];
    history->called[node] = name;
    if (is_first || !history->own[node])
        wg_table_append(history->context, history->toponyms, 5, history->network->id[node],
                        history->year, wg_node_called(history, node),
                        history->own[node] ? "" : name.meaning, history->towns[town].culture + 1);
}

const char *wg_setting_of(const wg_history *history, uint32_t town)
{
    const wg_province *province = &history->provinces->at[town];
    if (province->at_mouth)
        return "mouth";
    if (province->island)
        return "island";
    if (province->port)
        return "port";
    if (province->on_river)
        return "ford";
    return province->by_lake ? "shore" : wg_cover_names[province->cover];
}

static void name_feature(wg_history *history, wg_named_feature *feature)
{
    const char *kind = wg_landscape_kinds[feature->kind];
    uint32_t cell = history->provinces->at[feature->province].cell;
    feature->culture = history->towns[feature->province].culture;
    wg_random random =
        wg_year_luck(history, WG_FOR_NAME, (uint64_t)(feature->kind + 1) << 32 | cell);
    const char *setting = wg_format_text(history->context, "the-%s", kind);
    wg_coinage word = wg_coin_word(
        &history->speech, (wg_name_request){feature->culture, wg_random_bits(&random),
                                            .setting = setting ? setting : "", .apt = true});
    feature->name =
        wg_copy_text(history->context,
                     wg_phrase_for(&history->phrases, kind, &(wg_slots){.name = word.name}, false));
    feature->stem = word.stem;
    feature->meaning = word.meaning;
}

static void name_node(wg_history *history, uint32_t node)
{
    uint32_t town = history->provinces->of_node[node], river = history->provinces->at[town].river;
    wg_random random = wg_year_luck(history, WG_FOR_NAME, history->network->id[node]);
    wg_name_request request = {history->towns[town].culture, wg_random_bits(&random),
                               .setting = wg_setting_of(history, town), .claimant = node + 1};
    if (river != WG_NONE && wg_random_chance(&random, NAMED_FOR_RIVER)) {
        const wg_named_feature *feature = &history->features->items[river];
        request.stem_means = wg_format_text(history->context, "the %s", feature->name);
        request.stem = request.stem_means ? feature->stem : NULL;
    }
    wg_rename_node(history, node, wg_coin_word(&history->speech, request));
}

bool wg_name_the_land(wg_history *history)
{
    wg_context *context = history->context;
    for (size_t index = 0; index < history->features->count && !wg_failed(context); index++)
        name_feature(history, &history->features->items[index]);
    for (uint32_t node = 0; node < history->network->node_count && !wg_failed(context); node++)
        if (history->provinces->of_node[node] != WG_NONE &&
            wg_keep_going(context, 4 * (size_t)node + 3))
            name_node(history, node);
    return !wg_failed(context);
}

const char *wg_name_realm(wg_history *history, uint32_t capital)
{
    const wg_province *province = &history->provinces->at[capital];
    const wg_town_state *town = &history->towns[capital];
    wg_random random = wg_town_luck(history, WG_FOR_NAME, capital);
    const char *stem = town->seat_of ? NULL : history->called[province->node].stem;
    return wg_coin_word(&history->speech, (wg_name_request){town->culture, wg_random_bits(&random),
                                                            stem, .ending = "land"})
        .name;
}

/* The entries of a part run from the lowest rank to the highest, `each` to a rank. */
static const char *by_rank(const wg_history *history, const wg_realm_state *realm, const char *part,
                           size_t each, size_t which)
{
    const wg_vocabulary *list = wg_speech_list(
        &history->speech, history->speech.languages.items[realm->culture].family, part);
    return list->items[WG_MIN((size_t)realm->rank * each + which, list->count - 1)];
}

const char *wg_realm_title(const wg_history *history, const wg_realm_state *realm)
{
    return by_rank(history, realm, "title", 1, 0);
}

const char *wg_ruler_styled(const wg_history *history, const wg_realm_state *realm)
{
    const char *text =
        wg_format_text(history->context, "%s %s",
                       by_rank(history, realm, "ruler", 2, realm->ruler.woman), realm->ruler.name);
    return text ? text : "";
}
