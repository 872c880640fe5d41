/* An algorithm with seeded members, and slow, plain ways to ask about groups of designs. */
#ifndef PDEME_TESTS_ALGORITHMS_COLONY_H
#define PDEME_TESTS_ALGORITHMS_COLONY_H

#include "src/algorithms/algorithm.h"

enum { COLONY_MOST_VARIABLES = 4 };

typedef struct colony {
    const pdeme_algorithm_kind *kind;
    pdeme_algorithm_setup setup;
    pdeme_algorithm *algorithm;
    uint64_t seed; /* also chooses its island */
    pdeme_rng rng;
    uint32_t levels; /* of each objective in new designs; few give ties */
    double infeasible_share;
    size_t designs_made;
} colony;

int algorithm_count(void);

/* Those whose members are a population come first. The others have bins or cells. */
int plain_algorithm_count(void);

int index_of_kind(const pdeme_algorithm_kind *kind);

/* Variables in [0, 1], and the default rates of a study. */
pdeme_algorithm_setup plain_setup(size_t population, size_t variables, size_t objectives);

/* Gives a kind with bins or cells two behaviours, and draws its own keys by the seed. */
pdeme_algorithm_setup fitted_setup(int kind, pdeme_algorithm_setup plain, uint64_t seed);

/* Whether the kind has no objection. */
bool serves(int kind, const pdeme_algorithm_setup *setup);

/* As many as are wanted, or 1 for a kind that objects to that. */
size_t objectives_for(int kind, size_t wanted);

/* Has no members yet. */
colony colony_create(int kind, pdeme_algorithm_setup setup, uint64_t seed);

/* Of a random size from 2, with 1 to 5 objectives if the kind takes them. Its members may be few or
 * none, tied, all at one point, or infeasible. */
colony colony_sample(int kind, uint64_t seed);

void colony_destroy(colony *self);

const pdeme_population *colony_members(const colony *self);

/* Evaluated designs, each with variables and an id of its own. The room is for a batch at least. */
pdeme_population colony_designs(colony *self, size_t count);

/* Release with free(). */
double *memory_of(const colony *self);

pdeme_population copy_of(const pdeme_population *group);
void append_copy(pdeme_population *to, const pdeme_population *from, size_t member);

/* Whether a member of `group` equals that of `from` in every column. */
bool holds(const pdeme_population *group, const pdeme_population *from, size_t member);

/* How many members of `from` the group holds. */
size_t count_held(const pdeme_population *group, const pdeme_population *from);

/* Whether one of the first `count` of `group` has these variables. */
bool has_variables(const pdeme_population *group, size_t count, const double *variables);

size_t count_distinct(const pdeme_population *group);
bool same_members_in_order(const pdeme_population *a, const pdeme_population *b);

/* Fails unless `chosen` are different members of `pool`, and none is on a later front of the pool,
 * by constraint domination, than one that is left. */
void expect_best_fronts(const pdeme_population *pool, const pdeme_population *chosen);

#endif
