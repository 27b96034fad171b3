/* Everything that a tool says on stderr: errors, warnings, notes and progress. */
#include "cli/inside.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define PROGRESS_AFTER_SECONDS 1.0
#define PROGRESS_EVERY_SECONDS 0.1

typedef struct wg_report {
    const wg_cli *cli;
    pthread_mutex_t lock;
    double next_progress; /* seconds on the monotonic clock */
    bool progress_shown;
} wg_report;

static double seconds_now(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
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
    pthread_mutex_lock(&report->lock);
    print_line(report->cli, warning ? "warning: " : "", message);
    pthread_mutex_unlock(&report->lock);
}

static bool show_progress(void *user, const char *activity, uint64_t done, uint64_t total)
{
    wg_report *report = user;
    if (!activity)
        return true;
    double now = seconds_now();
    pthread_mutex_lock(&report->lock);
    if (now >= report->next_progress) {
        fprintf(stderr, "\r\033[K%s: %s %llu", report->cli->command->name, activity,
                (unsigned long long)done);
        if (total > 0)
            fprintf(stderr, " of %llu", (unsigned long long)total);
        report->progress_shown = true;
        report->next_progress = now + PROGRESS_EVERY_SECONDS;
    }
    pthread_mutex_unlock(&report->lock);
    return true;
}

bool wg_report_open(wg_cli *cli)
{
    wg_report *report = cli->report = WG_NEW(cli->context, wg_report, 1);
    if (!report)
        return false;
    *report =
        (wg_report){cli, PTHREAD_MUTEX_INITIALIZER, seconds_now() + PROGRESS_AFTER_SECONDS, false};
    if (!cli->quiet)
        cli->context->host.observer =
            (wg_observer){show_line, isatty(STDERR_FILENO) ? show_progress : NULL, report};
    return true;
}

void wg_say(const wg_cli *cli, const char *format, ...)
{
    char message[WG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (!cli->quiet)
        print_line(cli, "", message);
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
