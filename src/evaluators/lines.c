#include "src/evaluators/lines.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

void pdeme_lines_reset(pdeme_lines *lines)
{
    lines->start = lines->searched = lines->end = 0;
    lines->closed = lines->was_cut = false;
}

/* No measure that can reach a limit depends on where the reads fall. */
static void measure(pdeme_lines *lines, const char *fresh, size_t count)
{
    const size_t head = strcspn(fresh, "\r\n");
    lines->bytes += count;
    lines->unbroken += head;
    lines->longest = lines->unbroken > lines->longest ? lines->unbroken : lines->longest;
    if (head < count) {
        lines->unbroken = 0;
        while (!strchr("\r\n", fresh[count - 1 - lines->unbroken])) {
            lines->unbroken++;
        }
    }
}

bool pdeme_lines_fill(pdeme_lines *lines, int fd, FILE *copy)
{
    if (lines->start > 0) {
        memmove(lines->buffer, lines->buffer + lines->start, lines->end - lines->start);
        lines->searched -= lines->start;
        lines->end -= lines->start;
        lines->start = 0;
    }
    if (lines->closed || lines->end == PDEME_LINE_LIMIT) {
        return false;
    }
    const ssize_t count = read(fd, lines->buffer + lines->end, PDEME_LINE_LIMIT - lines->end);
    if (count <= 0) {
        lines->closed = count == 0 || (errno != EAGAIN && errno != EINTR);
        return false;
    }
    if (copy) {
        fwrite(lines->buffer + lines->end, 1, (size_t)count, copy);
    }
    char *fresh = lines->buffer + lines->end;
    /* A zero byte must not hide the rest of its line. */
    for (char *at = memchr(fresh, '\0', (size_t)count); at && at < fresh + count; at++) {
        if (*at == '\0') {
            *at = '?';
        }
    }
    lines->end += (size_t)count;
    lines->buffer[lines->end] = '\0';
    measure(lines, fresh, (size_t)count);
    return true;
}

char *pdeme_lines_next(pdeme_lines *lines)
{
    char *line = lines->buffer + lines->start;
    char *ending = memchr(lines->buffer + lines->searched, '\n', lines->end - lines->searched);
    lines->was_cut = !ending && lines->end - lines->start == PDEME_LINE_LIMIT;
    if (ending) {
        lines->start = (size_t)(ending - lines->buffer) + 1;
    } else if (lines->was_cut) {
        ending = lines->buffer + lines->end;
        lines->start = lines->end;
    } else {
        lines->searched = lines->end;
        return NULL;
    }
    lines->searched = lines->start;
    lines->count++;
    *ending = '\0';
    return line;
}

char *pdeme_lines_take_rest(pdeme_lines *lines)
{
    char *rest = lines->start < lines->end ? lines->buffer + lines->start : NULL;
    lines->buffer[lines->end] = '\0';
    lines->start = lines->searched = lines->end;
    return rest;
}
