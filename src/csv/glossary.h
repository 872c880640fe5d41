/* Finding names in any letter case, in O(log n). */
#ifndef PDEME_CSV_GLOSSARY_H
#define PDEME_CSV_GLOSSARY_H

#include <stdbool.h>
#include <stddef.h>

typedef struct pdeme_term {
    const char *name; /* borrowed */
    size_t place;     /* in the list that it came from */
} pdeme_term;

typedef struct pdeme_glossary {
    pdeme_term *terms; /* the caller free()s it */
    size_t count;
} pdeme_glossary;

/* Returns false if memory runs out. */
bool pdeme_glossary_init(pdeme_glossary *glossary, char *const *names, size_t count);

/* The terms that spell `name` in any letter case, as a part of the glossary. */
pdeme_glossary pdeme_glossary_find(const pdeme_glossary *glossary, const char *name);

#endif
