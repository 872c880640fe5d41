/* polydeme generate. Its flags are its own, and it needs no MPI. */
#ifndef PDEME_CLI_GENERATE_H
#define PDEME_CLI_GENERATE_H

#include "help.h"

void print_generator_flags(FILE *out, entry_printer *print);

bool asks_to_generate(int argc, char **argv);

/* Leaves standard output to be flushed. */
pdeme_status generate(int argc, char **argv, pdeme_error *err);

#endif
