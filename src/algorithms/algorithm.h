/* An algorithm is ask and tell over one population. It knows nothing of ranks, files, evaluators
 * or limits, and draws only from the streams that it is given. */
#ifndef PDEME_ALGORITHMS_ALGORITHM_H
#define PDEME_ALGORITHMS_ALGORITHM_H

#include "internal/population.h"
#include "src/algorithms/names.h" /* made by meson.build */
#include "src/breeding/breeder.h"

/* Each kind defines its own state, and these are pointers to it. */
typedef struct pdeme_algorithm pdeme_algorithm;

/* The keys that only some algorithms read. */
typedef struct pdeme_tuning {
    uint64_t neighbours;
    double differential_weight;
    double differential_rate;
    double initial_step;
    uint64_t bins; /* 0 for one for each combination of subtasks */
    uint64_t bin_size;
    double bin_redraw;
    size_t combination;
    uint64_t auxiliaries;
    size_t distance;
    uint64_t candidates;
} pdeme_tuning;

enum { PDEME_PRODUCT, PDEME_MEAN };
enum { PDEME_DISTANCE_AUTO, PDEME_NO_DISTANCE, PDEME_L1, PDEME_L2, PDEME_HAMMING };

/* How a behaviour's range is cut. It has 0 cells if it is not a part of the grid. */
typedef struct pdeme_grid_axis {
    double lower;
    double upper;
    size_t cells;
} pdeme_grid_axis;

/* A constraint holds while its sign times its excess over the value is at most 0. */
typedef struct pdeme_limit {
    double value;
    double sign;
} pdeme_limit;

typedef struct pdeme_algorithm_setup {
    pdeme_population shape; /* empty */
    size_t population;
    pdeme_breeding breeding;
    pdeme_tuning tuning;
    size_t islands;
    bool saves_parts;            /* it may be saved after it was told only a part of a batch */
    const double *signs;         /* of each objective: -1 if the user maximises it, otherwise 1 */
    const pdeme_grid_axis *grid; /* of each behaviour */
    const pdeme_limit *limits;   /* of each constraint; NULL if all are at most 0 */
} pdeme_algorithm_setup;

typedef struct pdeme_algorithm_kind {
    const char *name;
    const char *summary; /* one sentence */
    const char *keys;    /* under [algorithm], that it reads besides the operators'; may be NULL */
    /* Its own defaults, for a study that has no other algorithm. NULL and 0 are the usual ones. */
    size_t (*population_for)(size_t variables);
    size_t (*population_within)(uint64_t evaluations); /* of an island, by algorithm.horizon */
    double crossover_rate;
    double crossover_eta;
    /* Returns NULL, or else why it cannot serve and what to use instead, to follow its name. The
     * pointer may be NULL. */
    const char *(*objection)(const pdeme_algorithm_setup *setup);

    /* The most members that an island holds. If this is NULL, it is a population. */
    size_t (*capacity)(const pdeme_algorithm_setup *setup);
    /* Then it is told the batches of all islands together, in the order of their ids, and there is
     * no migration. Such an algorithm mixes with no other. */
    bool gathers;

    /* Returns NULL if memory runs out. Nothing else allocates. */
    pdeme_algorithm *(*create)(const pdeme_algorithm_setup *setup);
    /* Tells a new one which island it serves. The pointer may be NULL. */
    void (*settle)(pdeme_algorithm *self, uint64_t seed, uint32_t island);
    void (*destroy)(pdeme_algorithm *self);

    /* Fills in the variables of a whole generation. `batch` has room for one member more. It may be
     * asked again with another `key.attempt`, and then be told each place from either answer. */
    void (*ask)(pdeme_algorithm *self, pdeme_stream_key key, pdeme_population *batch);
    /* Takes the evaluated batch, or the first part of it. */
    void (*tell)(pdeme_algorithm *self, const pdeme_population *batch);
    /* Lets evaluated members from elsewhere compete, no more than a population of them. */
    void (*admit)(pdeme_algorithm *self, const pdeme_population *immigrants);
    /* Gives up its members for these, which are a copy, and within its capacity. One that has
     * bins or cells keeps only those that win a place. */
    void (*adopt)(pdeme_algorithm *self, const pdeme_population *members);

    const pdeme_population *(*members)(const pdeme_algorithm *self);
    /* Replaces `out`, which has the room, by the best `count` members or all there are. */
    void (*copy_best)(pdeme_algorithm *self, size_t count, pdeme_population *out);

    /* Its memory is all that it holds between generations besides its members, as so many numbers.
     * Checkpoints store it, so its layout is a part of their format. */
    size_t (*memory_size)(const pdeme_algorithm *self);
    void (*save)(const pdeme_algorithm *self, double *memory);
    /* Becomes the algorithm that had these members, within its capacity, and this memory. */
    void (*restore)(pdeme_algorithm *self, const pdeme_population *members, const double *memory);
} pdeme_algorithm_kind;

static inline size_t pdeme_capacity_of(const pdeme_algorithm_kind *kind,
                                       const pdeme_algorithm_setup *setup)
{
    return kind->capacity ? kind->capacity(setup) : setup->population;
}

/* The algorithms in turn, and NULL after the last. */
const pdeme_algorithm_kind *pdeme_algorithm_at(size_t index);

#define PDEME_DECLARE_ALGORITHM(name) extern const pdeme_algorithm_kind pdeme_##name;
PDEME_EACH_ALGORITHM(PDEME_DECLARE_ALGORITHM)

#endif
