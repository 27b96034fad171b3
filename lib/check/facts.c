/* A world's summary, as aligned lines or as one JSON object. */
#include "check/check.h"
#include "world/stream.h"

#include "base/format.h"
#include <math.h>

enum { KEY_WIDTH = 22 };

/* The seed comes first, so every other fact follows another. */
static void put_key(wg_facts *facts, const char *key)
{
    if (facts->json)
        wg_put_format(facts->sink, ",\"%s\":", key);
    else
        wg_put_format(facts->sink, "\n%-*s ", KEY_WIDTH, key);
}

static void put_value(wg_facts *facts, const char *text)
{
    (facts->json ? wg_put_json : wg_put_one_line)(facts->sink, text ? text : "");
}

void wg_fact_integer(wg_facts *facts, const char *key, int64_t value)
{
    put_key(facts, key);
    wg_put_integer(facts->sink, value);
}

void wg_fact_number(wg_facts *facts, const char *key, double value, int places)
{
    double scale = 1;
    for (; places > 0; places--)
        scale *= 10;
    put_key(facts, key);
    if (!isfinite(value))
        wg_put_text(facts->sink, facts->json ? "null" : "none");
    else if (fabs(value) < wg_fix_to_double(WG_FIX_LIMIT))
        wg_put_fix(facts->sink, wg_fix_from_double(rint(value * scale) / scale));
    else
        wg_put_format(facts->sink, "%.0f", value);
}

void wg_fact_text(wg_facts *facts, const char *key, const char *value)
{
    put_key(facts, key);
    put_value(facts, value);
}

void wg_fact_remark(wg_facts *facts, const char *format, ...)
{
    if (facts->json)
        return;
    va_list arguments;
    va_start(arguments, format);
    wg_put_text(facts->sink, "  ");
    wg_put_format_list(facts->sink, format, arguments);
    va_end(arguments);
}

/* Opens one member of a group of named values, which JSON holds as an object. */
static void put_member(wg_facts *facts, const char *group, size_t place, const char *name)
{
    if (place == 0)
        put_key(facts, group);
    if (facts->json)
        wg_put_format(facts->sink, "%c\"%s\":", place ? ',' : '{', name);
    else
        wg_put_format(facts->sink, "%s%s ", place ? ", " : "", name);
}

static void close_group(wg_facts *facts, const char *group, size_t count)
{
    if (facts->json && count == 0)
        put_key(facts, group);
    if (facts->json)
        wg_put_text(facts->sink, count ? "}" : "{}");
}

static void put_contents(wg_facts *facts, const wg_world *world)
{
    for (size_t i = 0; i < world->table_count; i++) {
        put_member(facts, "tables", i, world->tables[i]->name);
        wg_put_integer(facts->sink, (int64_t)world->tables[i]->rows);
    }
    close_group(facts, "tables", world->table_count);
    for (size_t i = 0; i < world->layer_count; i++) {
        put_member(facts, "layers", i, world->layers[i].name);
        put_value(facts, wg_type_names[world->layers[i].type]);
    }
    close_group(facts, "layers", world->layer_count);
    for (size_t i = 0; i < world->setting_count; i++) {
        put_member(facts, "settings", i, world->settings[i].name);
        put_value(facts, world->settings[i].value);
    }
    close_group(facts, "settings", world->setting_count);
}

bool wg_describe_world(wg_context *context, const wg_world *world, wg_facts *facts)
{
    uint64_t hash = 0;
    char digits[WG_NUMBER_SIZE];
    wg_sink space = wg_sink_to_memory(context);
    wg_put_space(&space, &world->space);
    if (!wg_world_hash(context, world, &hash))
        return false;
    wg_print(digits, sizeof digits, "%016llx", (unsigned long long)hash);

    if (facts->json)
        wg_put_text(facts->sink, "{\"seed\":");
    else
        wg_put_format(facts->sink, "%-*s ", KEY_WIDTH, "seed");
    put_value(facts, world->seed);
    wg_fact_text(facts, "space", wg_sink_text(&space));
    wg_fact_text(facts, "hash", digits);
    put_contents(facts, world);
    for (const wg_family *const *family = wg_families; *family; family++) {
        wg_scope scope = wg_scope_open(context);
        if ((*family)->describe && !(*family)->describe(context, world, facts))
            return false;
        wg_scope_close(context, scope);
    }

    return !wg_failed(context);
}
