#include "src/store/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

json_t *pdeme_json_number(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *pdeme_json_text(const char *text)
{
    if (!text) {
        return json_null();
    }
    json_t *value = json_string(text);
    char *ascii = value ? NULL : strdup(text);
    if (ascii) {
        for (char *at = ascii; *at; at++) {
            *at = (char)((unsigned char)*at < 0x80 ? *at : '?');
        }
        value = json_string(ascii);
        free(ascii);
    }
    return value;
}

json_t *pdeme_json_appended(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) != 0) {
        json_decref(array);
        return NULL;
    }
    return array;
}
