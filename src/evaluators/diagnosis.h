#ifndef PDEME_EVALUATORS_DIAGNOSIS_H
#define PDEME_EVALUATORS_DIAGNOSIS_H

#include <polydeme/base.h>

#include <stdbool.h>

/* After a command failed to start: whether its syntax is wrong or its script is missing, for which
 * there are no exit codes. If so, `err` says which. */
bool pdeme_command_is_wrong(const char *command, const char *directory, pdeme_error *err);

#endif
