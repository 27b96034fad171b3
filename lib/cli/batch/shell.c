#include "cli/batch/shell.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef __GLIBC__
extern char **environ;
#endif

bool wg_shell_start(wg_context *context, const char *script, const char *argument,
                    const char *output, const char *errors, wg_shell *shell)
{
    /* Debian's sh has no pipefail, without which only a pipeline's last command counts. */
    const char *program = access("/bin/bash", X_OK) == 0 ? "/bin/bash" : "/bin/sh";
    const char *words[] = {"sh", "-c", script, "sh", argument, NULL};
    const int writing = O_WRONLY | O_CREAT | O_TRUNC | O_APPEND;
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    sigset_t ignored_here;
    pid_t child = 0;
    if (wg_failed(context))
        return false;
    sigemptyset(&ignored_here);
    sigaddset(&ignored_here, SIGPIPE);
    sigaddset(&ignored_here, SIGXFSZ);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &ignored_here);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    posix_spawn_file_actions_init(&files);
    bool arranged =
        !posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0) &&
        !posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output, writing, 0666) &&
        !posix_spawn_file_actions_addopen(&files, STDERR_FILENO, errors, writing, 0666);
    int problem = arranged
                      ? posix_spawn(&child, program, &files, &attributes, (char **)words, environ)
                      : ENOMEM;
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
    *shell = (wg_shell){child};
    return !problem || wg_fail_io(context, "cannot start a shell that writes %s: %s", output,
                                  strerror(problem));
}

bool wg_shell_check(wg_context *context, wg_shell *shell, bool wait)
{
    int status = 0;
    pid_t found = waitpid((pid_t)shell->process, &status, wait ? 0 : WNOHANG);
    if (found < 0)
        return wg_fail(context, "lost track of a shell: %s", strerror(errno));
    shell->ended = found > 0;
    shell->status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    shell->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    return true;
}
