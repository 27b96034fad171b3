/* Cleaning up when a signal ends the process. */
#ifndef WG_CLI_ENDINGS_H
#define WG_CLI_ENDINGS_H

/* `clean` runs in a signal handler. */
void wg_catch_endings(void (*clean)(void));
/* In between, a request to end waits. */
void wg_hold_endings(void);
void wg_release_endings(void);

#endif
