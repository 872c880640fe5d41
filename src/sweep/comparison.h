/* Comparing the settings of each problem over their seeds. */
#ifndef PDEME_SWEEP_COMPARISON_H
#define PDEME_SWEEP_COMPARISON_H

#include "src/sweep/findings.h"

/* Renews each problem's measure, pairs and notes, and its settings' figures, from the cells that
 * have finished. Returns false if memory runs out. */
bool sweep_compare(sweep_findings *findings);

#endif
