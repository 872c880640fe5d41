/* A key's value, between text and pdeme_settings. */
#ifndef PDEME_STUDY_VALUES_H
#define PDEME_STUDY_VALUES_H

#include "src/study/keys.h"

#include <stdio.h>

/* On PDEME_BAD_INPUT the message gives the cause, and leaves the key and its place to the caller.
 */
pdeme_status pdeme_value_parse(pdeme_settings *settings, pdeme_key_id id, const char *text,
                               pdeme_error *err);

/* Tells a path from a keyword or a list of links, which hold neither a dot nor a slash. */
bool pdeme_value_is_path(const char *text);

/* Writes the value so that a study file reads it back. */
void pdeme_value_write(const pdeme_settings *settings, pdeme_key_id id, FILE *out);

/* The same as a new string, or NULL if memory runs out. */
char *pdeme_value_text(const pdeme_settings *settings, pdeme_key_id id);

#endif
