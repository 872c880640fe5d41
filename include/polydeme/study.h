/* Describing an optimisation. docs/study.md lists the keys. */
#ifndef POLYDEME_STUDY_H
#define POLYDEME_STUDY_H

#include <polydeme/base.h>
#include <polydeme/population.h>

/** Settings as the user gave them. */
typedef struct pdeme_study pdeme_study;

/** A study that has been checked, with every default filled in. It never changes. */
typedef struct pdeme_plan pdeme_plan;

/** Describes a study key. The library owns it, and later releases may append fields. */
typedef struct pdeme_key {
    const char *name;    /**< "section.key" */
    const char *initial; /**< the default, as a study would spell it; NULL if there is none */
    const char *help;
} pdeme_key;

/** The keys in turn, and NULL after the last. */
PDEME_API const pdeme_key *pdeme_key_at(size_t index);

/** Says in words which values a key takes, cut to fit `size` bytes. */
PDEME_API void pdeme_key_describe_values(const pdeme_key *key, char *text, size_t size);

/** Creates a study with nothing set. Its paths are relative to the working directory. */
PDEME_API pdeme_status pdeme_study_create(pdeme_study **out, pdeme_error *err);

/** Creates a study from a file. Its paths are relative to that file. */
PDEME_API pdeme_status pdeme_study_read(const char *path, pdeme_study **out, pdeme_error *err);

/** Creates a study from the text of such a file. Its paths are relative to the working directory.
 */
PDEME_API pdeme_status pdeme_study_parse(const char *text, pdeme_study **out, pdeme_error *err);

/** Sets or replaces `key`, such as "stop.evaluations" or "variables.width". An unknown key is
 *  refused here, and a wrong value when the study is resolved. */
PDEME_API pdeme_status pdeme_study_set(pdeme_study *study, const char *key, const char *value,
                                       pdeme_error *err);

/** Adds a known design to the first generation, as a row of algorithm.start would. A choice is
 *  given as its place in the list. It is checked when the study is resolved. */
PDEME_API pdeme_status pdeme_study_add_design(pdeme_study *study, const double *variables,
                                              size_t count, pdeme_error *err);

/** The same for a packed genome of your own. */
PDEME_API pdeme_status pdeme_study_add_genome(pdeme_study *study, const void *bytes, size_t size,
                                              pdeme_error *err);

/** Accepts NULL. */
PDEME_API void pdeme_study_destroy(pdeme_study *study);

/** Checks a study and resolves it. `ranks` is what "islands.count = ranks" stands for. */
PDEME_API pdeme_status pdeme_plan_create(const pdeme_study *study, int ranks, pdeme_plan **out,
                                         pdeme_error *err);

/** Accepts NULL. */
PDEME_API void pdeme_plan_destroy(pdeme_plan *plan);

/** The plan as a study file. */
PDEME_API const char *pdeme_plan_text(const pdeme_plan *plan);

/** The cores that one evaluation takes, or 0 for a built-in problem, which needs no simulator. */
PDEME_API size_t pdeme_plan_cores(const pdeme_plan *plan);

/** The name of a variable, objective, constraint or behaviour, and NULL after the field's last. */
PDEME_API const char *pdeme_plan_name(const pdeme_plan *plan, pdeme_field field, size_t index);

/** A choice variable's value is its place in the list, from 0. This is the name at that place, or
 *  NULL if there is none, as for every other kind of variable. */
PDEME_API const char *pdeme_plan_choice(const pdeme_plan *plan, size_t variable, double value);

/** Evaluates the design in the middle of the bounds, in this process, and returns it as a new
 *  population of one. `seconds`, unless it is NULL, gets the time that this took, less the start of
 *  a simulator that is started only once. */
PDEME_API pdeme_status pdeme_plan_try(const pdeme_plan *plan, pdeme_population **out,
                                      double *seconds, pdeme_error *err);

#endif
