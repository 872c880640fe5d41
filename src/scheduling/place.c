#include "src/scheduling/place.h"

#include <jansson.h>
#include <stdbool.h>
#include <string.h>

#define BLANKS " \t\r\n"

/* Moves past one value, and the comma or colon after it. Returns whether it is the string `word`,
 * which may be NULL. */
static bool pass_value(const char **at, const char *end, const char *word)
{
    json_error_t progress;
    json_t *value =
        json_loadb(*at, (size_t)(end - *at),
                   JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL, &progress);
    const bool is_word = word && json_is_string(value) && !strcmp(json_string_value(value), word);
    *at = value ? *at + progress.position : end;
    *at += strspn(*at, BLANKS ",:");
    json_decref(value);
    return is_word;
}

/* Moves from an object to its member, if it has one of that name. */
static bool enter(const char **object, const char *end, const char *key)
{
    if (!key || **object != '{') {
        return false;
    }
    for (const char *at = *object + 1 + strspn(*object + 1, BLANKS); *at == '"';) {
        if (pass_value(&at, end, key)) {
            *object = at;
            return true;
        }
        pass_value(&at, end, NULL);
    }
    return false;
}

size_t pdeme_json_line_of(const char *text, pdeme_json_place place)
{
    const char *end = text + strlen(text);
    const char *at = text + strspn(text, BLANKS);
    if (enter(&at, end, place.part) && enter(&at, end, place.key) && place.item > 0 && *at == '[') {
        at += 1 + strspn(at + 1, BLANKS);
        for (size_t item = 1; item < place.item; item++) {
            pass_value(&at, end, NULL);
        }
    }
    size_t line = 1;
    for (; text < at; text++) {
        line += *text == '\n';
    }
    return line;
}
