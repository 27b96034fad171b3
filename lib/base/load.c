/* Users' files, by way of the host. */
#include "base/memory.h"
#include "base/random.h"
#include "base/source.h"
#include "base/system.h"

#include <errno.h>
#include <string.h>

enum { HASH_DIGITS = 16, READ_BYTES = 1 << 16 };

bool wg_fill_source(wg_context *context, wg_fill *fill, void *user, uint64_t expected,
                    wg_source *source)
{
    WG_ARRAY(char) bytes = {0};
    for (size_t got = 1; got > 0; bytes.count += got) {
        expected = WG_MAX(expected, bytes.count);
        if (expected > (uint64_t)WG_MAX_FILE_GIB << 30)
            return wg_fail_limit(context, "%s: the file is past the limit of %d GiB", source->name,
                                 WG_MAX_FILE_GIB);
        if (!WG_RESERVE(context, bytes, (size_t)expected + READ_BYTES))
            return false;
        if (!fill(context, user, bytes.items + bytes.count, bytes.capacity - bytes.count, &got)) {
            wg_prefix_error(context, "%s", source->name);
            return false;
        }
    }
    bytes.items[bytes.count] = '\0';
    source->bytes = bytes.items;
    source->size = bytes.count;
    return true;
}

static bool fill_from_file(wg_context *context, void *file, void *bytes, size_t size, size_t *got)
{
    *got = fread(bytes, 1, size, file);
    return !ferror(file) || wg_fail_io(context, "cannot read: %s", strerror(errno));
}

bool wg_read_from_disk(wg_context *context, void *user, wg_source *source)
{
    (void)user;
    FILE *file = wg_open_to_read(source->name);
    if (!file)
        return wg_fail_io(context, "cannot open %s: %s", source->name, strerror(errno));
    long size = 0;
    int first = getc(file); /* a folder fails here, and has no size to speak of */
    if (first != EOF && fseek(file, 0, SEEK_END) == 0) {
        size = ftell(file);
        rewind(file);
    } else {
        ungetc(first, file);
    }
    bool read = wg_fill_source(context, fill_from_file, file, (uint64_t)WG_MAX(size, 0), source);
    fclose(file);
    return read;
}

const char *wg_rooted_path(wg_context *context, const char *path)
{
    if (strcmp(path, ".") == 0)
        return "/";
    return wg_format_text(context, "%s%s", wg_is_rooted(path) ? "" : "/", path);
}

const char *wg_locate_file(wg_context *context, const char *path)
{
    const wg_files *files = &context->host.files;
    return files->locate ? files->locate(context, files->user, path) : NULL;
}

static const char *hash_of_source(wg_context *context, const wg_source *source)
{
    return wg_format_text(context, "@%0*llx", HASH_DIGITS,
                          (unsigned long long)wg_digest_of(source->bytes, source->size));
}

const char *wg_source_label(wg_context *context, const wg_source *source)
{
    if (source->built_in)
        return source->name;
    const char *slash = strrchr(source->name, '/'), *hash = hash_of_source(context, source);
    char *label =
        hash ? wg_format_text(context, "%s%s", slash ? slash + 1 : source->name, hash) : NULL;
    if (label && !wg_is_utf8(label, strlen(label)))
        for (char *at = label; *at; at++)
            *at = (char)((unsigned char)*at < 0x80 ? *at : '_');
    return label;
}

bool wg_load_file(wg_context *context, const char *path, wg_source *source)
{
    const wg_files *files = &context->host.files;
    char *name = wg_use_slashes(wg_copy_text(context, path));
    if (!name)
        return false;
    const char *wanted = strrchr(path, '@');
    if (wanted && (strlen(wanted) != HASH_DIGITS + 1 || wg_locate_file(context, path)))
        wanted = NULL;
    if (wanted)
        name[wanted - path] = '\0';
    *source = (wg_source){.name = name};
    if (!files->read)
        return wg_fail_io(context, "cannot open %s: there are no files here", name);
    if (!files->read(context, files->user, source))
        return false;
    const char *hash = wanted ? hash_of_source(context, source) : NULL;
    if (hash && strcmp(hash, wanted) != 0)
        return wg_fail(context,
                       "%s: the file has changed since the world was made; leave out %s to use it "
                       "as it is",
                       source->name, wanted);
    return !wg_failed(context);
}
