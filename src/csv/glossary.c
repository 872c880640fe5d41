#include "src/csv/glossary.h"
#include "src/text/words.h"

#include <stdint.h>
#include <stdlib.h>

static int compare_terms(const void *left, const void *right)
{
    const pdeme_term *a = left;
    const pdeme_term *b = right;
    const int order = pdeme_compare_words(a->name, b->name, SIZE_MAX);
    return order != 0 ? order : (a->place > b->place) - (a->place < b->place);
}

bool pdeme_glossary_init(pdeme_glossary *glossary, char *const *names, size_t count)
{
    *glossary = (pdeme_glossary){calloc(count + 1, sizeof *glossary->terms), count};
    if (!glossary->terms) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        glossary->terms[i] = (pdeme_term){names[i], i};
    }
    qsort(glossary->terms, count, sizeof *glossary->terms, compare_terms);
    return true;
}

/* How many terms compare to `name` with a result below `bound`. */
static size_t count_below(const pdeme_glossary *glossary, const char *name, int bound)
{
    size_t first = 0;
    for (size_t end = glossary->count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (pdeme_compare_words(glossary->terms[middle].name, name, SIZE_MAX) < bound) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first;
}

pdeme_glossary pdeme_glossary_find(const pdeme_glossary *glossary, const char *name)
{
    const size_t first = count_below(glossary, name, 0);
    return (pdeme_glossary){glossary->terms + first, count_below(glossary, name, 1) - first};
}
