/* Run folders, as commands find them. */
#ifndef PDEME_CLI_FOLDER_H
#define PDEME_CLI_FOLDER_H

#include "options.h"

/* Makes the first of runs/STUDY-001, -002, ... that is free. If none can be made, the library will
 * say why when it is given the name. */
void make_default_folder(const char *study, char *folder, size_t size);

/* As load_study(), where the operand is a run folder. */
pdeme_status load_folder_study(const options *given, pdeme_study **out, pdeme_error *err);

/* runs/STUDY-sweep, which is the same each time, so that a second call finishes the first. */
void name_sweep_folder(const char *study, char *folder, size_t size);

/* Where launch has staged this node's copy of the simulator, or NULL. */
const char *staged_directory(void);

#endif
