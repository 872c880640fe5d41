/* Commands and paths in a study file, written so that the reader gives them back unchanged. */
#ifndef PDEME_STUDY_INI_H
#define PDEME_STUDY_INI_H

#include <stdbool.h>
#include <stdio.h>

/* The bytes that the shell takes together: a quoted text, an escaped byte, or else one byte. */
size_t pdeme_ini_piece_length(const char *text);

/* Strips the quotes around a value that only a comment follows, in place; within it, a doubled
 * quote is one. Returns false, having changed nothing, for any other value. */
bool pdeme_ini_unquote(char *value);

/* Says why the shell would not read a command as its author sees it, or returns NULL. */
const char *pdeme_ini_command_fault(const char *command);

void pdeme_ini_write_path(const char *path, FILE *out);

/* A command that would lose a part to a comment is wrapped in the shell's `eval`. */
void pdeme_ini_write_command(const char *command, FILE *out);

/* Why a list of files could not be read back from study.ini, or NULL. */
const char *pdeme_ini_list_fault(const char *list);

#endif
