/* JSON values that Jansson's own builders would refuse. Like those, they give NULL without memory.
 */
#ifndef PDEME_STORE_JSON_H
#define PDEME_STORE_JSON_H

#include <jansson.h>

/* null unless it is finite. */
json_t *pdeme_json_number(double value);

/* null for NULL. JSON is UTF-8, which a path or an evaluator's last words need not be. */
json_t *pdeme_json_text(const char *text);

/* Takes over `item`, and gives NULL if either is NULL. */
json_t *pdeme_json_appended(json_t *array, json_t *item);

#endif
