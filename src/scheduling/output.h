/* Schedules as files (docs/problems.md). */
#ifndef PDEME_SCHEDULING_OUTPUT_H
#define PDEME_SCHEDULING_OUTPUT_H

#include "internal/population.h"
#include "src/scheduling/decoder.h"

/* A row for each task of each member. */
void pdeme_write_schedules(FILE *out, pdeme_decoder *decoder, const pdeme_population *front);

/* An SVG chart of one genome's schedule. */
void pdeme_write_gantt(FILE *out, pdeme_decoder *decoder, const double *genes);

#endif
