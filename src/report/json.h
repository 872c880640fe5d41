/* Building the page's data. As in Jansson, NULL stands for a lack of memory and spreads to whatever
 * holds it, and a call that is given a value takes it over. */
#ifndef PDEME_REPORT_JSON_H
#define PDEME_REPORT_JSON_H

#include "internal/error.h"
#include "src/store/json.h"

#include <jansson.h>
#include <stdbool.h>

json_t *report_count(size_t count);

/* NaN for anything but a number. */
double report_number_in(const json_t *object, const char *key);
bool report_text_is(const json_t *object, const char *key, const char *text);

void report_append(json_t **array, json_t *item);
pdeme_status report_set(json_t *object, const char *key, json_t *value, pdeme_error *err);

/* Reads FOLDER/NAME, an object of format 1 with a status. `*out` is NULL if there is no such file.
 */
pdeme_status report_load_json(const char *folder, const char *name, json_t **out, pdeme_error *err);

#endif
