#include "src/report/json.h"
#include "src/report/folder.h"
#include "src/text/words.h"

#include <math.h>
#include <stdint.h>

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
    *array = pdeme_json_appended(*array, item);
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
