/* The statuses, the messages, and what a world hands out. */
#include "../unit/test.h"
#include "wgen.h"

#include <string.h>

#define OPTIONS(...) ((const char *const[]){"seed", "7", __VA_ARGS__, NULL})

static wgen_world *make(wgen_context *context, const char *stage, const char *const *options,
                        const wgen_world *input)
{
    wgen_world *made = NULL;
    EXPECT(wgen_run(context, stage, options, input, &made) == WGEN_OK && !*wgen_message(context));
    return made;
}

static void expect_refusal(wgen_context *context, wgen_status due, const char *words,
                           const char *stage, const char *const *options, const wgen_world *input)
{
    wgen_world *made = NULL;
    wgen_status status = wgen_run(context, stage, options, input, &made);
    const char *message = wgen_message(context);
    fprintf(stderr, "%d: %s\n", (int)status, message);
    EXPECT(status == due && !made && strstr(message, words));
    EXPECT(!strstr(message, "--") && !strstr(message, "wgen-"));
}

static int refuse_bytes(void *user, const void *bytes, size_t size)
{
    (void)user;
    (void)bytes;
    return size > 0;
}

static void statuses_differ(wgen_context *context)
{
    static const char huge[] = "wgen 1\nseed 1\nspace grid 900000 900000\n";
    wgen_world *places = make(context, "nodes", OPTIONS("count", "9"), NULL), *made = NULL;
    expect_refusal(context, WGEN_USAGE, "this build has sphere", "globe", NULL, NULL);
    expect_refusal(context, WGEN_USAGE, "colour", "sphere", OPTIONS("colour", "red"), NULL);
    expect_refusal(context, WGEN_USAGE, "'size'", "sphere", OPTIONS("size", "0"), NULL);
    expect_refusal(context, WGEN_BAD_INPUT, "planet", "plates", NULL, places);
    expect_refusal(context, WGEN_UNMET, "", "nodes", OPTIONS("count", "900", "spacing", "90"),
                   NULL);
    expect_refusal(context, WGEN_IO, "absent.kit", "tiles", OPTIONS("kit", "./absent.kit"), NULL);
    EXPECT(wgen_read(context, huge, strlen(huge), &made) == WGEN_LIMIT);
    EXPECT(wgen_read(context, "x,y\n", 4, &made) == WGEN_BAD_INPUT);
    EXPECT(wgen_write(context, places, "text", NULL, refuse_bytes, NULL) == WGEN_IO);
    EXPECT(wgen_check(context, places, NULL, "connected") == WGEN_BROKEN);
    wgen_release(places);
}

static void worlds_share_what_is_unchanged(wgen_context *context)
{
    wgen_world *bare = make(context, "sphere", OPTIONS("size", "8"), NULL);
    wgen_world *warm = make(context, "climate", NULL, bare);
    wgen_type type = WGEN_U8;
    size_t count = 0;
    const void *heights = wgen_layer(bare, "height", &type, &count);
    EXPECT(heights && type == WGEN_F32 && count == (size_t)6 * 8 * 8);
    EXPECT(wgen_layer(warm, "height", NULL, NULL) == heights);
    EXPECT(wgen_layer(warm, "rain", NULL, NULL) && !wgen_layer(bare, "rain", NULL, NULL));
    wgen_release(bare);
    EXPECT(wgen_check(context, warm, NULL, NULL) == WGEN_OK);
    EXPECT(wgen_suits(warm, "rivers") && wgen_suits(warm, "export geotiff"));
    EXPECT(!wgen_suits(warm, "coast") && !wgen_suits(warm, "plan") && !wgen_suits(warm, "?"));
    EXPECT(strcmp(wgen_seed(warm), "7") == 0 && strcmp(wgen_space(warm, NULL, NULL), "cube") == 0);
    wgen_release(warm);
}

static void tables_come_from_memory(wgen_context *context)
{
    static const char points[] = "name,x,y\nHome,1.5,2\nAway,30,40\n";
    wgen_world *world = NULL;
    wgen_type type = WGEN_U8;
    size_t count = 0;
    EXPECT(wgen_import(context, "points", NULL, "a.csv", points, strlen(points), &world) == 0);
    const int64_t *across = wgen_column(world, "node", "x", &type, &count);
    EXPECT(type == WGEN_FIX && count == 2 && across[0] == 1500000);
    const uint32_t *names = wgen_column(world, "node", "name", &type, NULL);
    EXPECT(type == WGEN_STR && strcmp(wgen_texts(world, NULL)[names[1]], "Away") == 0);
    wgen_release(world);
}

static void files_keep_their_names(wgen_context *context)
{
    static const char kept[] = "x,y\n1,2\n", given[] = "x,y\n1,2\n3,4\n";
    wgen_world *world = NULL;
    size_t count = 0;
    EXPECT(wgen_add_file(context, "b.csv", kept, strlen(kept)) == WGEN_OK);
    EXPECT(wgen_import(context, "points", NULL, "b.csv", given, strlen(given), &world) == WGEN_OK);
    EXPECT(wgen_column(world, "node", "x", NULL, &count) && count == 2);
    wgen_release(world);
    world = NULL;
    const char *again[] = {"file", "b.csv", NULL}, *missing[] = {"kit", "wgen-my.kit", NULL};
    EXPECT(wgen_run(context, "import points", again, NULL, &world) == WGEN_OK);
    EXPECT(wgen_column(world, "node", "x", NULL, &count) && count == 1);
    wgen_release(world);
    EXPECT(wgen_run(context, "tiles", missing, NULL, &world) == WGEN_IO);
    EXPECT(strstr(wgen_message(context), "wgen-my.kit"));
    const char *text[] = {"kit", "kit mine\ntile . floor floor\n", NULL};
    expect_refusal(context, WGEN_USAGE, "not its text", "tiles", text, NULL);
}

int main(void)
{
    wgen_context *context = wgen_open(NULL);
    EXPECT(context);
    statuses_differ(context);
    worlds_share_what_is_unchanged(context);
    tables_come_from_memory(context);
    files_keep_their_names(context);
    wgen_close(context);
    return 0;
}
