/* Where a value stands in a JSON text. Jansson keeps no lines, so the text is walked again. */
#ifndef PDEME_SCHEDULING_PLACE_H
#define PDEME_SCHEDULING_PLACE_H

#include <stddef.h>

/* A member of the root, a member of that, and an item of that. Each may be left out. */
typedef struct pdeme_json_place {
    const char *part;
    const char *key;
    size_t item; /* from 1 */
} pdeme_json_place;

/* From 1. Of a value that is missing, it is the line of what should hold it. `text` must be valid
 * JSON. */
size_t pdeme_json_line_of(const char *text, pdeme_json_place place);

#endif
