/* Writing text values so that the study reader gives them back unchanged. */
#ifndef PDEME_STUDY_INI_H
#define PDEME_STUDY_INI_H

#include <stdio.h>

void pdeme_ini_write_path(const char *path, FILE *out);

/* A command that would lose a part to a comment is wrapped in the shell's `eval`. */
void pdeme_ini_write_command(const char *command, FILE *out);

#endif
