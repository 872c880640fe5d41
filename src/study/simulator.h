/* The keys that describe the user's own simulator. */
#ifndef PDEME_STUDY_SIMULATOR_H
#define PDEME_STUDY_SIMULATOR_H

#include "src/study/plan.h"
#include "src/study/template.h"

/* Settles problem.mode, on which it depends which other keys apply. */
void pdeme_plan_choose_mode(pdeme_settings *settings, const pdeme_study *study);

/* Makes problem.directory absolute, and checks the command and the files that the study names. */
pdeme_status pdeme_plan_find_simulator(pdeme_plan *plan, const pdeme_study *study,
                                       pdeme_error *err);

/* The two parts of problem.python. */
typedef struct pdeme_python_entry {
    const char *file;
    int file_length;
    const char *function;
} pdeme_python_entry;

pdeme_python_entry pdeme_python_entry_of(const pdeme_settings *settings);

/* `name` as seen from `directory`: a new string, or NULL if memory runs out. */
char *pdeme_path_from(const char *directory, const char *name);

/* A new string, or NULL unless that is a regular text file of at most so many bytes. */
char *pdeme_text_of_file(const char *directory, const char *name, size_t most_bytes);

/* Whether the command, or a template in `directory`, has {{seed}}. */
bool pdeme_fills_in_seed(const pdeme_settings *settings, const char *directory);

/* Whether a name stays within the folder that it is seen from. */
bool pdeme_path_is_inside(const char *name);

/* problem.command as it was written. The template must be released even if this fails. */
pdeme_status pdeme_plan_compile_command(const pdeme_plan *plan, pdeme_template *out,
                                        pdeme_error *err);

/* Fills in the defaults that shape a design, and the layout. */
pdeme_status pdeme_plan_declare_simulator(pdeme_plan *plan, const pdeme_study *study,
                                          pdeme_error *err);

#endif
