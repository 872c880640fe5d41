/* What --help prints. */
#ifndef PDEME_CLI_HELP_H
#define PDEME_CLI_HELP_H

#include "options.h"

typedef void entry_printer(FILE *out, const char *term, const char *help);

/* A term, and beside it a text that is wrapped. */
entry_printer print_entry;

/* Here and below, `topic` may be NULL. */
void print_help(FILE *out, const command *topic);

void print_flags(FILE *out, const command *topic, entry_printer *print);
void print_keys(FILE *out, entry_printer *print);

#endif
