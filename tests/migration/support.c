#include "tests/migration/support.h"

#include "tests/support/harness.h"

#include <string.h>

static size_t index_of(const char *(*name_at)(size_t), const char *name)
{
    size_t index = 0;
    while (name_at(index) && strcmp(name_at(index), name) != 0) {
        index++;
    }
    EXPECT(name_at(index), "no policy is called %s", name);
    return index;
}

pdeme_migration *migration_for(const colony *home, size_t migrants, const char *emigration,
                               const char *replacement)
{
    const pdeme_migration_rules rules = {migrants, index_of(pdeme_emigration_name, emigration),
                                         index_of(pdeme_replacement_name, replacement)};
    pdeme_migration *migration = pdeme_migration_create(home->kind, &home->setup, rules);
    EXPECT(migration, "no memory");
    return migration;
}

pdeme_population line_of(colony *home, size_t count)
{
    pdeme_population line = colony_designs(home, count);
    for (size_t i = 0; i < count; i++) {
        pdeme_row(&line, PDEME_OBJECTIVES, i)[0] = (double)i;
        pdeme_row(&line, PDEME_OBJECTIVES, i)[1] = (double)(count - 1 - i);
    }
    return line;
}

static void maybe_repeat(colony *home, const pdeme_population *from, size_t among,
                         pdeme_population *to)
{
    if (among > 0 && pdeme_rng_below(&home->rng, 3) == 0) {
        append_copy(to, from, pdeme_rng_below(&home->rng, (uint32_t)among));
        pdeme_row(to, PDEME_OBJECTIVES, to->count - 1)[0] -= 1.0;
        to->column[PDEME_ID][to->count - 1] = (double)++home->designs_made;
    }
}

pdeme_population with_repeats(colony *home, const pdeme_population *designs,
                              const pdeme_population *residents)
{
    pdeme_population mixed = pdeme_population_like(designs);
    maybe_repeat(home, residents, residents->count, &mixed);
    for (size_t i = 0; i < designs->count; i++) {
        append_copy(&mixed, designs, i);
        maybe_repeat(home, designs, i + 1, &mixed);
        maybe_repeat(home, residents, residents->count, &mixed);
    }
    return mixed;
}
