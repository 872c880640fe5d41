/* What the tests of migration share. */
#ifndef PDEME_TESTS_MIGRATION_SUPPORT_H
#define PDEME_TESTS_MIGRATION_SUPPORT_H

#include "src/migration/migration.h"
#include "tests/algorithms/colony.h"

enum { SEEDS = 600 };

pdeme_migration *migration_for(const colony *home, size_t migrants, const char *emigration,
                               const char *replacement);

/* Design i lies at (i, count - 1 - i), so all are on one front. */
pdeme_population line_of(colony *home, size_t count);

/* The designs in order, with repeats of earlier ones and of `residents` among them. A repeat has
 * the same variables, but better objectives and another id. */
pdeme_population with_repeats(colony *home, const pdeme_population *designs,
                              const pdeme_population *residents);

#endif
