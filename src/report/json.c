#include "src/report/json.h"
#include "src/report/folder.h"
#include "src/text/words.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#define REPLACEMENT "\xef\xbf\xbd"

enum { LONGEST_CHARACTER = 4 };

/* 0 if `text` starts with no valid character. */
static size_t character_length(const char *text)
{
    char start[LONGEST_CHARACTER + 1] = "";
    for (size_t i = 0; i < LONGEST_CHARACTER && text[i]; i++) {
        start[i] = text[i];
        if (pdeme_is_utf8(start)) {
            return i + 1;
        }
    }
    return 0;
}

json_t *report_text(const char *text)
{
    if (pdeme_is_utf8(text)) {
        return json_string_nocheck(text);
    }
    char *mended = malloc(strlen(text) * strlen(REPLACEMENT) + 1);
    if (!mended) {
        return NULL;
    }
    char *end = mended;
    while (*text) {
        const size_t length = character_length(text);
        end = length > 0 ? mempcpy(end, text, length) : stpcpy(end, REPLACEMENT);
        text += length > 0 ? length : 1;
    }
    json_t *value = json_stringn(mended, (size_t)(end - mended));
    free(mended);
    return value;
}

json_t *report_number(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *report_count(size_t count)
{
    return json_integer((json_int_t)count);
}

double report_number_in(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : (double)NAN;
}

bool report_text_is(const json_t *object, const char *key, const char *text)
{
    const char *value = json_string_value(json_object_get(object, key));
    return value && strcmp(value, text) == 0;
}

void report_append(json_t **array, json_t *item)
{
    if (json_array_append_new(*array, item) != 0) {
        json_decref(*array);
        *array = NULL;
    }
}

pdeme_status report_set(json_t *object, const char *key, json_t *value, pdeme_error *err)
{
    return json_object_set_new(object, key, value) == 0 ? PDEME_OK : PDEME_NO_MEMORY(err);
}

pdeme_status report_load_json(const char *folder, const char *name, json_t **out, pdeme_error *err)
{
    const report_path path = report_path_of(folder, name);
    FILE *stream = NULL;
    *out = NULL;
    PDEME_TRY(report_open(path.text, &stream, err));
    if (!stream) {
        return PDEME_OK;
    }
    json_error_t problem;
    *out = json_loadf(stream, 0, &problem);
    fclose(stream);
    if (!*out) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "%s:%d: %s", path.text, problem.line,
                          pdeme_excerpt_of(problem.text, SIZE_MAX).text);
    }
    if (report_number_in(*out, "format") != 1 || !json_is_string(json_object_get(*out, "status"))) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "%s lacks a status, or is not of format 1, which this release reads",
                          path.text);
    }
    return PDEME_OK;
}
