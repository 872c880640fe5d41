#include "src/migration/migration.h"

#include "src/migration/policy.h"

#include <stdlib.h>

struct pdeme_migration {
    size_t migrants;
    const pdeme_emigration *emigration;
    const pdeme_replacement *replacement;
    pdeme_policy_room room;
};

const char *pdeme_emigration_name(size_t index)
{
    const pdeme_emigration *policy = pdeme_emigration_at(index);
    return policy ? policy->name : NULL;
}

const char *pdeme_replacement_name(size_t index)
{
    const pdeme_replacement *policy = pdeme_replacement_at(index);
    return policy ? policy->name : NULL;
}

pdeme_migration *pdeme_migration_create(const pdeme_algorithm_kind *kind,
                                        const pdeme_algorithm_setup *setup,
                                        pdeme_migration_rules rules)
{
    pdeme_migration *migration = malloc(sizeof *migration);
    if (!migration) {
        return NULL;
    }
    const size_t capacity = pdeme_capacity_of(kind, setup);
    const size_t size = capacity > setup->population ? capacity : setup->population;
    migration->migrants = rules.migrants;
    migration->emigration = pdeme_emigration_at(rules.emigration);
    migration->replacement = pdeme_replacement_at(rules.replacement);
    pdeme_policy_room *room = &migration->room;
    *room = (pdeme_policy_room){
        .kind = kind,
        .population = setup->population,
        .capacity = capacity,
        .roster = setup->shape,
        .places = calloc(size, sizeof *room->places),
        .violation = calloc(size, sizeof *room->violation),
        .spread = calloc(size * (setup->shape.width[PDEME_OBJECTIVES] + 1), sizeof *room->spread),
    };
    if (!pdeme_sieve_reserve(&room->sieve, &setup->shape, size) ||
        !pdeme_population_reserve(&room->roster, size) || !room->places || !room->violation ||
        !room->spread) {
        pdeme_migration_destroy(migration);
        return NULL;
    }
    return migration;
}

void pdeme_migration_destroy(pdeme_migration *migration)
{
    if (migration) {
        pdeme_sieve_release(&migration->room.sieve);
        pdeme_population_release(&migration->room.roster);
        free(migration->room.places);
        free(migration->room.violation);
        free(migration->room.spread);
        free(migration);
    }
}

void pdeme_migration_choose(pdeme_migration *migration, pdeme_algorithm *algorithm,
                            pdeme_stream_key key, pdeme_population *out)
{
    const size_t members = migration->room.kind->members(algorithm)->count;
    const size_t count = migration->migrants < members ? migration->migrants : members;
    migration->emigration->choose(&migration->room, algorithm, key, count, out);
}

bool pdeme_migration_admit(pdeme_migration *migration, pdeme_algorithm *algorithm,
                           pdeme_stream_key key, pdeme_population *immigrants)
{
    if (immigrants->count == 0) {
        return true;
    }
    pdeme_policy_room *room = &migration->room;
    const pdeme_population *members = room->kind->members(algorithm);
    if (!pdeme_sieve_reserve(&room->sieve, members, members->count + immigrants->count)) {
        return false;
    }
    pdeme_sieve_keep_new(&room->sieve, members, immigrants);
    if (immigrants->count > 0) {
        migration->replacement->admit(room, algorithm, key, immigrants);
    }
    return true;
}

bool pdeme_migration_merge(pdeme_migration *migration, pdeme_population *batches)
{
    pdeme_sieve *sieve = &migration->room.sieve;
    if (!pdeme_sieve_reserve(sieve, batches, batches->count)) {
        return false;
    }
    const pdeme_population nobody = pdeme_population_like(batches);
    pdeme_sieve_keep_new(sieve, &nobody, batches);
    pdeme_sieve_keep_best(sieve, migration->migrants, batches);
    return true;
}
