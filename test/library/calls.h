/* Every kind of call of the library, each on a small world, for a test to make in its own way. */
#ifndef WG_TEST_CALLS_H
#define WG_TEST_CALLS_H

#include "../unit/test.h"
#include "wgen.h"

#include <stdbool.h>
#include <string.h>

/* Steps are parted by commas. A step is a stage and its options; `keep FORMAT FILE` writes the
 * world for an importer; `show` has it checked, described, and written in every format. */
static const char *const pipelines[] = {
    "sphere size 8,plates,climate,rivers,nodes count 6,prune,connect locks 1,realms years 60,show",
    "sphere size 8,crop size 9 span 900,keep png16 land.png,show",
    "nodes count 12,prune,connect locks 1,show,keep csv places.csv,import-points file places.csv",
    "nodes count 12,prune,connect,realms cultures 2,show",
    "plan rooms 6 locks 1,show,keep dot plan.dot,tiles kit crypt,show",
    "tiles kit shore size 40,coast,tiles reroll 1,show",
    "tiles kit cavern size 32,keep tiled level.tmj",
    "nodes count 12,prune,connect locks 1,edit file world.edits,connect,tiles node 1 size 40",
    "sphere size 8,climate,rivers,nodes count 6,prune,connect,edit file ground.edits",
    "import-ascii file level.txt",
    "tiles kit town size 48",
    "import-heightmap file land.png,climate latitude 40,rivers",
    "import-mask file land.png globe yes size 8",
    "import-dot file plan.dot",
    "import-tiled file level.tmj"};

enum { MOST_WORDS = 16, LINE_SIZE = 256 };

typedef enum call_kind { RUN, WRITE, READ, CHECK, INFO } call_kind;

typedef struct call {
    call_kind kind;
    const char *name;
    const char *const *options;
    const wgen_world *input;
} call;

typedef struct kept_file {
    char name[LINE_SIZE];
    char *bytes;
    size_t size;
} kept_file;

/* The host's files, which `keep` adds to. */
static char typed_map[] = "####\n#..#\n####\n";
static char world_edits[] = "set node 1 name Home\nadd node 51 52\nadd link 1 12\nremove node 3\n"
                            "set node 1 kit cavern\nlevel 1 paint 20 20 2 2 floor\n";
static char ground_edits[] = "raise ground node 1 3000 4000\n";
enum { TYPED_FILES = 3 };
static kept_file kept[MOST_WORDS] = {{"level.txt", typed_map, sizeof typed_map - 1},
                                     {"world.edits", world_edits, sizeof world_edits - 1},
                                     {"ground.edits", ground_edits, sizeof ground_edits - 1}};
static size_t kept_count = TYPED_FILES;

static inline int read_kept(void *user, const char *name, wgen_sink *sink, void *sink_user)
{
    (void)user;
    name += strncmp(name, "./", 2) == 0 ? 2 : 0;
    for (size_t i = 0; i < kept_count; i++)
        if (strcmp(kept[i].name, name) == 0) {
            sink(sink_user, kept[i].bytes, kept[i].size);
            return 0;
        }
    return 1;
}

static inline uint64_t digest_of(const char *bytes, size_t size)
{
    uint64_t digest = size;
    for (size_t i = 0; i < size; i++)
        digest = digest * 1099511628211U + (unsigned char)bytes[i];
    return digest;
}

static inline uint64_t result_digest(const wgen_context *context)
{
    size_t size = 0;
    const char *bytes = wgen_result(context, 0, NULL, &size);
    return digest_of(bytes, size);
}

/* Of all its bytes, history among them. */
static inline uint64_t world_digest(const wgen_world *world)
{
    wgen_context *context = wgen_open(&(wgen_host){.threads = 1});
    EXPECT(context && wgen_write(context, world, "binary", NULL, NULL, NULL) == WGEN_OK);
    uint64_t digest = result_digest(context);
    wgen_close(context);
    return digest;
}

static inline wgen_status make_call(wgen_context *context, const call *asked, uint64_t *digest)
{
    wgen_world *made = NULL;
    wgen_status status = WGEN_OK;
    if (asked->kind == RUN)
        status = wgen_run(context, asked->name, asked->options, asked->input, &made);
    else if (asked->kind == CHECK)
        status = wgen_check(context, asked->input, NULL, NULL);
    else if (asked->kind == INFO)
        status = wgen_info(context, asked->input);
    else
        status = wgen_write(context, asked->input, asked->name, asked->options, NULL, NULL);
    if (asked->kind == READ && status == WGEN_OK) {
        size_t size = 0;
        const char *bytes = wgen_result(context, 0, NULL, &size);
        status = wgen_read(context, bytes, size, &made);
    }
    EXPECT(status == WGEN_OK || !made);
    *digest = made ? world_digest(made) : result_digest(context);
    wgen_release(made);
    return status;
}

/* `wanted` is the digest that the call gives to a plain host. */
typedef void call_visit(const call *asked, uint64_t wanted);

typedef struct tour {
    wgen_context *context;
    call_visit *visit;
    char *definitions;
    wgen_world *world;
} tour;

static inline bool visit_if_it_works(const tour *way, call asked)
{
    uint64_t wanted = 0;
    if (make_call(way->context, &asked, &wanted) != WGEN_OK)
        return false;
    if (way->visit) {
        fprintf(stderr, "%s\n", asked.name);
        way->visit(&asked, wanted);
    }
    return true;
}

static inline void show_world(const tour *way)
{
    static const char *const narrow[] = {"width", "64", NULL};
    static const char key[] = "\"command\":\"wgen-";
    EXPECT(visit_if_it_works(way, (call){CHECK, "check", NULL, way->world}));
    EXPECT(visit_if_it_works(way, (call){INFO, "info", NULL, way->world}));
    EXPECT(visit_if_it_works(way, (call){READ, "text", NULL, way->world}));
    EXPECT(visit_if_it_works(way, (call){READ, "binary", NULL, way->world}));
    for (const char *at = strstr(way->definitions, "\"exports\""); (at = strstr(at, key));) {
        char format[LINE_SIZE] = "";
        at = strchr(at, ' ') + 1;
        strncat(format, at, strcspn(at, "\""));
        if (!visit_if_it_works(way, (call){WRITE, format, narrow, way->world}))
            visit_if_it_works(way, (call){WRITE, format, NULL, way->world});
    }
}

static inline void keep_files(const tour *way, const char *format, const char *name)
{
    const char *options[] = {"output", name, NULL}, *bytes, *beside;
    size_t size = 0;
    wgen_write(way->context, way->world, format, options, NULL, NULL);
    fputs(wgen_message(way->context), stderr);
    EXPECT(!*wgen_message(way->context));
    for (size_t i = 0; (bytes = wgen_result(way->context, i, &beside, &size)); i++) {
        EXPECT(kept_count < MOST_WORDS);
        kept_file *file = &kept[kept_count++];
        *file = (kept_file){.bytes = malloc(size), .size = size};
        EXPECT(file->bytes);
        snprintf(file->name, sizeof file->name, "%s", i == 0 ? name : beside);
        memcpy(file->bytes, bytes, size);
    }
}

/* An importer starts afresh, and is passed over in a build that lacks it. */
static inline void run_step(tour *way, char *name, const char *const *options)
{
    char *dash = strchr(name, '-'), quoted[LINE_SIZE];
    if (dash)
        *dash = ' ';
    snprintf(quoted, sizeof quoted, "\"wgen-%s\"", name);
    if (dash && !strstr(way->definitions, quoted))
        return;
    wgen_world *input = dash ? NULL : way->world, *made = NULL;
    if (wgen_run(way->context, name, options, input, &made) != WGEN_OK)
        fprintf(stderr, "%s: %s\n", name, wgen_message(way->context));
    EXPECT(visit_if_it_works(way, (call){RUN, name, options, input}));
    wgen_release(way->world);
    way->world = made;
}

static inline void take_step(tour *way, char *step)
{
    char *rest = NULL, *name = strtok_r(step, " ", &rest);
    const char *words[MOST_WORDS] = {"seed", "7"};
    for (size_t count = 2; (words[count] = strtok_r(NULL, " ", &rest));)
        count++;
    if (strcmp(name, "keep") == 0)
        keep_files(way, words[2], words[3]);
    else if (strcmp(name, "show") != 0)
        run_step(way, name, way->world ? words + 2 : words);
    else if (way->visit)
        show_world(way);
}

static inline void expect_every_stage(const char *definitions)
{
    static const char key[] = "\n{\"name\":\"";
    const char *end = strstr(definitions, "\"imports\"");
    for (const char *at = definitions; (at = strstr(at, key)) && at < end;) {
        char name[LINE_SIZE] = "";
        bool found = false;
        at += strlen(key);
        strncat(name, at, strcspn(at, "\""));
        for (size_t i = 0; i < sizeof pipelines / sizeof *pipelines; i++)
            found |= strstr(pipelines[i], name) != NULL;
        if (!found)
            fprintf(stderr, "add the stage %s to the pipelines\n", name);
        EXPECT(found);
    }
}

static inline void each_call(call_visit *visit)
{
    tour way = {wgen_open(&(wgen_host){.threads = 1, .read_file = read_kept}), visit};
    EXPECT(way.context && wgen_describe(way.context) == WGEN_OK);
    way.definitions = strdup(wgen_result(way.context, 0, NULL, NULL));
    EXPECT(way.definitions);
    expect_every_stage(way.definitions);
    for (size_t i = 0; i < sizeof pipelines / sizeof *pipelines; i++) {
        char line[LINE_SIZE], *rest = line;
        snprintf(line, sizeof line, "%s", pipelines[i]);
        for (char *step; (step = strsep(&rest, ","));)
            take_step(&way, step);
        wgen_release(way.world);
        way.world = NULL;
    }
    while (kept_count > TYPED_FILES)
        free(kept[--kept_count].bytes);
    free(way.definitions);
    wgen_close(way.context);
}

#endif
