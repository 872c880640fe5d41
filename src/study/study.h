/* The inside of a study: each setting as typed, with the line that it came from. */
#ifndef PDEME_STUDY_STUDY_H
#define PDEME_STUDY_STUDY_H

#include "internal/error.h"
#include "internal/population.h"
#include "src/study/keys.h"

typedef struct pdeme_entry {
    const char *section; /* not owned */
    char *name;
    char *value; /* NULL if the key is not set */
    size_t line; /* 0 if it did not come from the file */
} pdeme_entry;

typedef struct pdeme_entries {
    pdeme_entry *items;
    size_t count;
    size_t capacity;
    size_t *slots; /* a hash table of 2 * capacity, by stem: an item's index + 1, or 0 */
} pdeme_entries;

/* A known design, as a call gave it. */
typedef struct pdeme_added_design {
    struct pdeme_added_design *earlier;
    size_t number; /* from 1 */
    bool is_genome;
    size_t size; /* in bytes */
    double contents[];
} pdeme_added_design;

enum { PDEME_MOST_SWEPT = 64 };

struct pdeme_study {
    char *path;                /* NULL without a file */
    bool is_resolved;          /* its paths were checked when it became a plan before */
    bool is_embedded;          /* then it names no problem */
    pdeme_added_design *added; /* the latest first */
    pdeme_entry keys[PDEME_KEY_COUNT];
    pdeme_entries declarations[PDEME_FIELD_COUNT];
    /* The lines of [sweep], which no plan reads: a key's full name, and its alternatives as typed.
     */
    pdeme_entry swept[PDEME_MOST_SWEPT];
    size_t swept_count;
};

/* Creates a study from the text of the file `path`. */
pdeme_status pdeme_study_parse_file(const char *path, const char *text, size_t size,
                                    pdeme_study **out, pdeme_error *err);

/* A setting from line 0 replaces an earlier one; from a file's line, a repeat is refused.
 * `value` is tidied in place. */
pdeme_status pdeme_study_put(pdeme_study *study, const char *section, const char *name, char *value,
                             size_t line, pdeme_error *err);

/* The setting that a line of [sweep] varies. NULL for a declaration that the study lacks. */
pdeme_entry *pdeme_study_find(pdeme_study *study, const char *full_name);

/* A path from the study, as a new string that works from the working directory. NULL: no memory. */
char *pdeme_study_locate(const pdeme_study *study, const char *path);

/* What to append to the message about a path that cannot be found, or "". */
const char *pdeme_path_advice(const char *path);

/* The length of a declared name without its "[10]". */
size_t pdeme_stem_length(const char *name);

/* Puts "file:line: section.key = value: " before the message. `entry` may be NULL. */
void pdeme_study_blame(const pdeme_study *study, const pdeme_entry *entry, pdeme_error *err);

/* As above, for a keyword or number that cannot be read. Points out what is hard to see in it. */
void pdeme_study_blame_spelling(const pdeme_study *study, const pdeme_entry *entry,
                                pdeme_error *err);

#define PDEME_REFUSE(study, entry, err, ...)                                                       \
    (pdeme_error_set((err), __VA_ARGS__), pdeme_study_blame((study), (entry), (err)),              \
     PDEME_BAD_INPUT)

#endif
