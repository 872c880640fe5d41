/* Whether stored members could have come from a study. A checksum shows only that a file is as it
 * was written, and the operators rely on more. */
#ifndef PDEME_RUN_VETTING_H
#define PDEME_RUN_VETTING_H

#include "comm/wire.h"
#include "src/study/layout.h"

/* Reads a population into `members`, in place of those that it has, and has the reader refuse one
 * with an impossible value. */
void pdeme_read_vetted(pdeme_reader *reader, const pdeme_layout *layout, pdeme_population *members);

#endif
