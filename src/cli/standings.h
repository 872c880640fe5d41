/* What polydeme sweep prints. */
#ifndef PDEME_CLI_STANDINGS_H
#define PDEME_CLI_STANDINGS_H

#include "../sweep/findings.h"

/* For a dry run: each cell, and the evaluations of all. */
void print_cells(const sweep_findings *findings, const char *folder);

/* How the sweep went, and a table for each problem. */
void print_standings(const sweep_findings *findings, const char *folder);

#endif
