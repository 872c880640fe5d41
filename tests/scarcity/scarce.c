#include "tests/scarcity/scarce.h"

#include <dirent.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PATH_DEPTH = 7, PATH_SLOTS = 1 << 18 };

scarcity scarce;

static bool is_new_path(void)
{
    static bool seen[PATH_SLOTS];
    void *callers[PATH_DEPTH];
    uint64_t hash = 0;
    for (int i = backtrace(callers, PATH_DEPTH); i-- > 0;) {
        hash = (hash + (uintptr_t)callers[i] - (uintptr_t)&scarce) * 0x9e3779b97f4a7c15;
    }
    bool *slot = &seen[(hash >> 32) % PATH_SLOTS];
    const bool is_new = !*slot;
    *slot = true;
    return is_new;
}

static bool lacks(scarce_good good)
{
    if (good != scarce.good) {
        return false;
    }
    const size_t call = ++scarce.calls;
    if (scarce.on_new_path && is_new_path()) {
        scarce.on_new_path(call);
    }
    if (scarce.failing == 0 || call < scarce.failing || (call > scarce.failing && !scarce.lasts)) {
        return false;
    }
    errno = good == SCARCE_MEMORY ? ENOMEM : ENOSPC;
    return true;
}

#define WRAP(type, name, parameters, arguments, fails, failure)                                    \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters                                                                  \
    {                                                                                              \
        return (fails) ? (failure) : __real_##name arguments;                                      \
    }
#define ALLOCATES(type, name, parameters, arguments)                                               \
    WRAP(type, name, parameters, arguments, lacks(SCARCE_MEMORY), NULL)
#define WRITES(name, parameters, arguments)                                                        \
    WRAP(int, name, parameters, arguments, lacks(SCARCE_DISK), -1)

ALLOCATES(void *, malloc, (size_t size), (size))
ALLOCATES(void *, calloc, (size_t count, size_t size), (count, size))
ALLOCATES(void *, realloc, (void *old, size_t size), (old, size))
ALLOCATES(void *, reallocarray, (void *old, size_t count, size_t size), (old, count, size))
ALLOCATES(void *, aligned_alloc, (size_t alignment, size_t size), (alignment, size))
ALLOCATES(char *, strdup, (const char *text), (text))
ALLOCATES(char *, strndup, (const char *text, size_t size), (text, size))
ALLOCATES(char *, realpath, (const char *path, char *room), (path, room))
ALLOCATES(DIR *, opendir, (const char *path), (path))
ALLOCATES(FILE *, open_memstream, (char **text, size_t *size), (text, size))
ALLOCATES(FILE *, fdopen, (int descriptor, const char *mode), (descriptor, mode))
WRAP(FILE *, fopen64, (const char *path, const char *mode), (path, mode),
     lacks(SCARCE_MEMORY) || (*mode != 'r' && lacks(SCARCE_DISK)), NULL)
WRAP(int, vasprintf, (char **text, const char *format, va_list values), (text, format, values),
     lacks(SCARCE_MEMORY), -1)
WRAP(int, mkdir, (const char *path, mode_t mode), (path, mode),
     access(path, F_OK) != 0 && lacks(SCARCE_DISK), -1)
WRITES(rename, (const char *from, const char *to), (from, to))
WRITES(ftruncate64, (int descriptor, off_t size), (descriptor, size))

int __wrap_asprintf(char **text, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const int length = __wrap_vasprintf(text, format, values);
    va_end(values);
    return length;
}

/* Nothing here outlives the machine, and waiting for the disk would take most of the time. */
int __wrap_fsync(int descriptor)
{
    (void)descriptor;
    return lacks(SCARCE_DISK) ? -1 : 0;
}

int __wrap_fdatasync(int descriptor)
{
    return __wrap_fsync(descriptor);
}

/* stdio writes by calls that cannot be wrapped, so the stream is put on a device that is full. */
static FILE *filled(FILE *stream)
{
    const int descriptor = stream ? fileno(stream) : -1;
    if (descriptor > STDERR_FILENO && (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY &&
        lacks(SCARCE_DISK)) {
        const int full = open("/dev/full", O_WRONLY | O_CLOEXEC);
        dup3(full, descriptor, O_CLOEXEC);
        close(full);
    }
    return stream;
}

WRAP(int, fflush, (FILE * stream), (filled(stream)), false, 0)
WRAP(int, fclose, (FILE * stream), (filled(stream)), false, 0)
