#include "graph/realms/realms.h"

typedef struct tally {
    uint32_t places;
    double people, area;
} tally;

typedef struct recorder {
    wg_history *history;
    const wg_land *land;
    const char **colours;
    size_t colour_count;
    tally *of_realm, *of_culture;
} recorder;

static wg_table *new_table(const recorder *work, const char *name, const char *schema)
{
    return wg_table_new(work->history->context, work->history->world, name, schema, 0);
}

static uint32_t node_id_of(const wg_history *history, uint32_t town)
{
    return history->network->id[history->provinces->at[town].node];
}

static uint32_t whole(double people)
{
    return (uint32_t)WG_MIN(people, UINT32_MAX);
}

static bool count_up(recorder *work)
{
    wg_history *history = work->history;
    const wg_provinces *provinces = history->provinces;
    uint32_t *people = WG_NEW(history->context, uint32_t, provinces->count);
    work->of_realm = WG_NEW(history->context, tally, history->realm_count);
    work->of_culture = WG_NEW(history->context, tally, history->cultures.count);
    if (wg_failed(history->context) || !wg_record_nodes(history, people))
        return false;
    for (uint32_t town = 0; town < provinces->count; town++) {
        tally *tallies[] = {&work->of_realm[history->towns[town].realm],
                            &work->of_culture[history->towns[town].culture]};
        for (size_t index = 0; index < WG_COUNT(tallies); index++) {
            tallies[index]->people += people[town];
            tallies[index]->area += provinces->at[town].area;
            for (uint32_t node = provinces->at[town].node; node != WG_NONE;
                 node = provinces->next_node[node])
                tallies[index]->places++;
        }
    }
    return true;
}

/* Areas on the ground are in thousands of square kilometres, which keeps them within a fix. */
static bool record_realms(const recorder *work)
{
    const wg_history *history = work->history;
    wg_context *context = history->context;
    wg_table *realms = new_table(work, "realm", WG_REALM_SCHEMA);
    wg_table *fallen = new_table(work, "fallen", WG_FALLEN_SCHEMA);
    for (uint32_t id = 1;
         id < history->realm_count && wg_keep_going(context, id) && !wg_failed(context); id++) {
        const wg_realm_state *realm = &history->realms[id];
        const tally *own = &work->of_realm[id];
        uint32_t capital = node_id_of(history, realm->capital);
        if (realm->ended)
            wg_table_append(context, fallen, 6, id, realm->name, realm->culture + 1, capital,
                            realm->founded, realm->ended);
        else
            wg_table_append(
                context, realms, 11, id, realm->name, realm->culture + 1, capital,
                work->colours[realm->colour], wg_realm_title(history, realm),
                wg_ruler_styled(history, realm), realm->founded, own->places, whole(own->people),
                wg_fix_from_double(work->land->ground ? round(own->area) / 1000 : own->area));
    }
    return !wg_failed(context);
}

static bool record_cultures(const recorder *work)
{
    const wg_history *history = work->history;
    const wg_speech *speech = &history->speech;
    wg_context *context = history->context;
    wg_table *cultures = new_table(work, "culture", WG_CULTURE_SCHEMA);
    wg_table *words = new_table(work, "word", WG_WORD_SCHEMA);
    for (uint32_t index = 0; index < history->cultures.count && wg_progress(context, NULL, 0, 0);
         index++) {
        const wg_culture *culture = &history->cultures.items[index];
        const wg_language *language = &speech->languages.items[index];
        wg_table_append(context, cultures, 8, index + 1, culture->name.name, culture->parent + 1,
                        node_id_of(history, culture->hearth),
                        work->colours[index % work->colour_count], language->family,
                        work->of_culture[index].places, whole(work->of_culture[index].people));
        for (size_t meaning = 0; meaning < speech->meanings.count; meaning++)
            wg_table_append(context, words, 3, index + 1, speech->meanings.items[meaning],
                            language->words[meaning].text);
        for (uint32_t name = 0; name < WG_GIVEN_NAMES; name++)
            wg_table_append(context, words, 3, index + 1, WG_GIVEN_NAME,
                            wg_given_name(speech, index, name).text);
    }
    return !wg_failed(context);
}

static bool record_features(const recorder *work)
{
    wg_context *context = work->history->context;
    wg_table *features = new_table(work, "feature", WG_FEATURE_SCHEMA);
    wg_table *spines = new_table(work, "spine", WG_SPINE_SCHEMA);
    for (uint32_t index = 0; index < work->history->features->count && !wg_failed(context);
         index++) {
        const wg_named_feature *feature = &work->history->features->items[index];
        wg_fix x, y;
        for (size_t step = 0; step < feature->spine.count; step++) {
            wg_land_position(work->land, feature->spine.items[step], &x, &y);
            wg_table_append(context, spines, 3, index + 1, x, y);
        }
        wg_land_position(work->land, feature->spine.items[feature->spine.count / 2], &x, &y);
        wg_table_append(
            context, features, 8, index + 1, wg_landscape_kinds[feature->kind], feature->name,
            feature->meaning, feature->culture + 1, x, y,
            wg_fix_from_double(work->land->ground ? round(feature->size) : feature->size));
    }
    return !wg_failed(context);
}

static bool record_map(const recorder *work)
{
    const wg_history *history = work->history;
    const wg_provinces *provinces = history->provinces;
    wg_context *context = history->context;
    uint32_t *realm = WG_NEW(context, uint32_t, (size_t)provinces->count + 1);
    uint32_t *culture = WG_NEW(context, uint32_t, (size_t)provinces->count + 1);
    if (!realm || !culture)
        return false;
    for (uint32_t town = 0; town < provinces->count; town++) {
        realm[town + 1] = history->towns[town].realm;
        culture[town + 1] = history->towns[town].culture + 1;
    }
    if (!work->land->ground) {
        wg_table *outlines = new_table(work, "frontier", WG_FRONTIER_SCHEMA);
        return outlines &&
               wg_land_outline(context, work->land, provinces, realm, "realm", outlines) &&
               wg_land_outline(context, work->land, provinces, culture, "culture", outlines);
    }
    uint16_t *cultures = wg_layer_new(context, history->world, "culture", WG_U16);
    for (uint32_t row = 0;
         cultures && row < work->land->terrain.rows && wg_progress(context, NULL, 0, 0); row++)
        WG_EACH_LAND_RUN (run, work->land, row, row + 1)
            for (uint32_t cell = run->first, end = run[1].first; cell < end; cell++) {
                uint32_t province = provinces->of_cell[cell];
                work->land->label[cell] = realm[province];
                cultures[cell] = (uint16_t)culture[province];
            }
    return !wg_failed(context);
}

bool wg_record_realms(wg_history *history, const wg_land *land)
{
    wg_context *context = history->context;
    recorder work = {history, land};
    work.colours = wg_colour_realms(history, &work.colour_count);
    return work.colours && count_up(&work) && record_realms(&work) && record_cultures(&work) &&
           record_features(&work) && record_map(&work) &&
           wg_set_number(context, history->world, "promise.realms", history->standing) &&
           wg_set_number(context, history->world, "promise.cultures",
                         (double)history->cultures.count) &&
           wg_set_number(context, history->world, "promise.history", history->year);
}
