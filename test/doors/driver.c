/* The driver that tool.py describes, in the C that is also C++. It is as awkward a host as it can
 * be: it takes the user's locale, and rounds upwards. */
#include <fenv.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wgen.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

enum { MOST_BYTES = 1 << 26 };

static int put(void *file, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, (FILE *)file) != size;
}

static const char *after(const char *prefix, const char *text)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static void need(const wgen_context *context, wgen_status status)
{
    if (status != WGEN_OK) {
        fprintf(stderr, "driver: %s\n", wgen_message(context));
        exit(1);
    }
}

int main(int argc, char **argv)
{
    static char given[MOST_BYTES];
    if (argc < 3 || !setlocale(LC_ALL, "") || fesetround(FE_UPWARD) != 0)
        return 2;
#ifdef _WIN32
    _setmode(0, O_BINARY);
    _setmode(1, O_BINARY);
#endif
    const char *const *options = (const char *const *)argv + 3;
    const char *import = after("import ", argv[1]), *format = after("write ", argv[1]);
    size_t size = fread(given, 1, sizeof given, stdin), count = 0;
    wgen_context *context = wgen_open(NULL), *writer = wgen_open(NULL);
    wgen_world *world = NULL, *const *made = NULL;
    if (import)
        need(context, wgen_import(context, import, options, "stdin", given, size, &world));
    else if (size > 0)
        need(context, wgen_read(context, given, size, &world));
    if (import || format)
        need(writer, wgen_write(writer, world, format ? format : argv[2], format ? options : NULL,
                                put, stdout));
    else
        need(context, wgen_run_all(context, argv[1], options, world, &made, &count));
    for (size_t i = 0; i < count; i++) {
        need(writer, wgen_write(writer, made[i], argv[2], NULL, put, stdout));
        wgen_release(made[i]);
    }
    wgen_release(world);
    wgen_close(context);
    wgen_close(writer);
    return 0;
}
