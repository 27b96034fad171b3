/* Everything that a tool says on stderr: errors, warnings, notes and progress. */
#include "base/random.h"
#include "cli/inside.h"
#include "cli/system.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define PROGRESS_AFTER_SECONDS 1.0
#define PROGRESS_EVERY_SECONDS 0.1

enum { REMEMBERED_WARNINGS = 64 };

typedef struct wg_report {
    const wg_cli *cli;
    atomic_flag busy;
    double next_progress; /* by wg_seconds() */
    bool progress_shown;
    uint64_t warned[REMEMBERED_WARNINGS]; /* digests, so that many worlds give a warning once */
} wg_report;

static void take_turn(wg_report *report)
{
    while (atomic_flag_test_and_set(&report->busy))
        wg_sleep(1);
}

static void clear_progress(wg_report *report)
{
    if (report && report->progress_shown) {
        fputs("\r\033[K", stderr);
        report->progress_shown = false;
    }
}

/* One line, whatever control characters the user's text has brought into the message. */
static void print_line(const wg_cli *cli, const char *kind, const char *message)
{
    char line[2 * WG_MESSAGE_SIZE];
    const char *name = cli->command->name;
    snprintf(line, sizeof line, "%.*s: %s%s", (int)strcspn(name, " "), name, kind, message);
    for (char *at = line; *at; at++)
        if ((unsigned char)*at < ' ' || *at == 0x7f)
            *at = '?';
    clear_progress(cli->report);
    fprintf(stderr, "%s\n", line);
}

static void show_line(void *user, bool warning, const char *message)
{
    wg_report *report = user;
    uint64_t digest = wg_digest_of(message, strlen(message));
    uint64_t *remembered = &report->warned[digest % REMEMBERED_WARNINGS];
    take_turn(report);
    if (!warning || *remembered != digest)
        print_line(report->cli, warning ? "warning: " : "", message);
    *remembered = digest;
    atomic_flag_clear(&report->busy);
}

static bool show_progress(void *user, const char *activity, uint64_t done, uint64_t total)
{
    wg_report *report = user;
    if (!activity)
        return true;
    double now = wg_seconds();
    take_turn(report);
    if (now >= report->next_progress) {
        fprintf(stderr, "\r\033[K%s: %s %llu", report->cli->command->name, activity,
                (unsigned long long)done);
        if (total > 0)
            fprintf(stderr, " of %llu", (unsigned long long)total);
        report->progress_shown = true;
        report->next_progress = now + PROGRESS_EVERY_SECONDS;
    }
    atomic_flag_clear(&report->busy);
    return true;
}

bool wg_report_open(wg_cli *cli)
{
    wg_report *report = cli->report = WG_NEW(cli->context, wg_report, 1);
    if (!report)
        return false;
    *report = (wg_report){cli, ATOMIC_FLAG_INIT, wg_seconds() + PROGRESS_AFTER_SECONDS, false};
    if (!cli->quiet)
        cli->context->host.observer =
            (wg_observer){show_line, wg_is_terminal(STDERR_FILENO) ? show_progress : NULL, report};
    return true;
}

int wg_report_close(wg_cli *cli)
{
    wg_status cause = cli->context->status;
    int status = cause == WG_OK || cause == WG_CLOSED ? 0
                 : cause == WG_USAGE                  ? 2
                 : cause == WG_BROKEN                 ? 3
                                                      : 1;
    clear_progress(cli->report);
    if (status != 0)
        print_line(cli, "", cli->context->message);
    return status;
}
