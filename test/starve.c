/* Preloaded, lets no thread start and makes allocation number STARVE_AT fail; with 0, prints how
 * many there were. */
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the C library's names */
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static long made;

static long chosen(void)
{
    const char *number = getenv("STARVE_AT");
    return number ? strtol(number, NULL, 10) : -1;
}

void *calloc(size_t count, size_t size)
{
    return ++made == chosen() ? NULL : __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size)
{
    return ++made == chosen() ? NULL : __libc_realloc(memory, size);
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *),
                   void *argument)
{
    (void)thread;
    (void)attributes;
    (void)start;
    (void)argument;
    return EAGAIN;
}

__attribute__((destructor)) static void report(void)
{
    if (chosen() == 0)
        fprintf(stderr, "%ld\n", made);
}
