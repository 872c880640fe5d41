/* Describing an optimisation. docs/study.md lists the keys. */
#ifndef POLYDEME_STUDY_H
#define POLYDEME_STUDY_H

#include <polydeme/base.h>
#include <polydeme/population.h>

/** Settings as the user gave them. */
typedef struct pdeme_study pdeme_study;

/** A study that has been checked, with every default filled in. It never changes. */
typedef struct pdeme_plan pdeme_plan;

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

/** The name of a variable, objective, constraint or behaviour, and NULL after the field's last. */
PDEME_API const char *pdeme_plan_name(const pdeme_plan *plan, pdeme_field field, size_t index);

/** A choice variable's value is its place in the list, from 0. This is the name at that place, or
 *  NULL if there is none, as for every other kind of variable. */
PDEME_API const char *pdeme_plan_choice(const pdeme_plan *plan, size_t variable, double value);

#endif
