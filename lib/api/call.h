/* What the files of lib/api share. Each public call is wg_call_begin(), the work, wg_call_end(). */
#ifndef WG_API_CALL_H
#define WG_API_CALL_H

#include "base/arithmetic.h"
#include "base/shelf.h"
#include "stage/stage.h"
#include "wgen.h"

enum { WG_MOST_REMARKS = 32 };

/* A file in memory, followed by a zero. */
typedef struct wg_held_file {
    char *name;
    WG_ARRAY(char) bytes;
} wg_held_file;

typedef struct wg_remark {
    bool warning;
    char text[WG_MESSAGE_SIZE];
} wg_remark;

struct wgen_context {
    wgen_host host;
    wg_context work;    /* its scratch memory lasts until the next call */
    wg_context keeper;  /* of this struct and of `files` */
    wg_context writer;  /* of `results` */
    wg_pool earlier[2]; /* the last call's memory, while this one runs */
    wg_shelf shelf;
    WG_ARRAY(wg_held_file) files;
    wg_held_file lent; /* during wgen_import(), and ahead of those */
    WG_ARRAY(wg_held_file) results;
    wg_remark remarks[WG_MOST_REMARKS];
    _Atomic size_t remark_count; /* may pass the most */
    _Atomic bool cancelled;
    const char *activity; /* what progress last named */
    uint64_t done, total;
    wg_arithmetic hosts_arithmetic;
};

wg_context *wg_call_begin(wgen_context *context, const char *activity);
/* `done` is whether the work succeeded. */
wgen_status wg_call_end(wgen_context *context, bool done);

/* The files that the host added, then those that it reads, or else the disk's. */
wg_files wg_hosts_files(wgen_context *context);
/* Makes it `lent`, in the call's scratch memory. */
bool wg_lend_file(wgen_context *context, const char *name, const void *bytes, size_t size);

/* Starts result 0, and gives a sink to it, or to the host's sink if that is not NULL. */
wg_sink wg_result_sink(wgen_context *context, wgen_sink *sink, void *user);
/* Takes the further results. */
wg_folder wg_result_folder(wgen_context *context);

/* The stage or importer of that name. */
const wg_stage *wg_stage_named(wg_context *context, const char *name);

static inline const wg_world *wg_inner(const wgen_world *world)
{
    return (const wg_world *)world;
}

/* Fails if the world is NULL. */
static inline bool wg_need_world(wg_context *context, const wgen_world *world)
{
    return world || wg_fail_usage(context, "the world is NULL");
}

#endif
