#include "src/text/lines.h"
#include "internal/error.h"
#include "src/text/words.h"

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

pdeme_status pdeme_text_check(const char *path, const char *kind, const char *text, size_t size,
                              pdeme_error *err)
{
    if (memchr(text, '\0', size)) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "%s: this is UTF-16 or binary data; save the %s as UTF-8 text", path,
                          kind);
    }
    return PDEME_OK;
}

/* Reads to the end, or just past the limit, and leaves room for a final zero. Returns false if
 * memory runs out. */
static bool read_all(FILE *file, char **text, size_t *size)
{
    for (size_t room = BUFSIZ; *size <= PDEME_TEXT_LIMIT; room *= 2) {
        char *grown = realloc(*text, room + 1);
        if (!grown) {
            return false;
        }
        *text = grown;
        *size += fread(grown + *size, 1, room + 1 - *size, file);
        if (*size <= room) {
            break;
        }
    }
    return true;
}

pdeme_status pdeme_text_read(const char *path, const char *kind, char **text, pdeme_error *err)
{
    *text = NULL;
    size_t size = 0;
    FILE *file = fopen(path, "rbe");
    pdeme_status status = PDEME_BAD_INPUT;
    if (file && !read_all(file, text, &size)) {
        status = PDEME_NO_MEMORY(err);
    } else if (!file || ferror(file)) {
        pdeme_error_set(err, "cannot read the %s %s: %s", kind,
                        pdeme_excerpt_of(path, SIZE_MAX).text, strerror(errno));
    } else if (size > PDEME_TEXT_LIMIT) {
        pdeme_error_set(err, "%s: a %s file holds at most %d MiB", path, kind,
                        PDEME_TEXT_LIMIT >> 20);
    } else {
        (*text)[size] = '\0';
        status = pdeme_text_check(path, kind, *text, size, err);
    }
    if (file) {
        fclose(file);
    }
    return status;
}

pdeme_status pdeme_text_each_line(const char *path, char *text, pdeme_line_reader read_line,
                                  void *context, pdeme_error *err)
{
    for (size_t number = 1; *text; number++) {
        char *line = text;
        char *end = line + strcspn(line, "\r\n");
        text = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        const pdeme_status status = read_line(context, line, number, err);
        if (status != PDEME_OK) {
            return PDEME_FAIL(err, status, "%s:%zu: %s", path, number, err ? err->message : "");
        }
    }
    return PDEME_OK;
}
