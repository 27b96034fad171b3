#include "cli/endings.h"

#include "cli/system.h"

#include <signal.h>
#include <stdatomic.h>

/* A signal handler can find these nowhere but in globals. `ending` is HELD, or a signal that came
 * while it was, or 0. */
enum { HELD = -1 };
static _Atomic(void (*)(void)) cleaner;
static _Atomic int ending;

static void end_cleanly(int signal_number)
{
    int held = HELD;
    if (atomic_compare_exchange_strong(&ending, &held, signal_number) || held > 0)
        return;
    void (*clean)(void) = cleaner;
    clean();
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

void wg_catch_endings(void (*clean)(void))
{
    cleaner = clean;
    wg_catch_signals(end_cleanly);
}

void wg_hold_endings(void)
{
    ending = HELD;
}

void wg_release_endings(void)
{
    int waiting = atomic_exchange(&ending, 0);
    if (waiting > 0)
        raise(waiting);
}
