/* The combinatorial multi-objective evolutionary algorithm (Huizinga and Clune, 2022). A design is
 * stored once, in however many bins it sits. */
#include "src/algorithms/brood.h"
#include "src/algorithms/cmoea/bins.h"
#include "src/algorithms/cmoea/contest.h"

#include <stdlib.h>

enum { MOST_SUBTASKS_UNSAMPLED = 16, MOST_RIVALS = 20000, WORKING_NUMBERS = 16 };

#define UNSEATED UINT32_MAX

typedef struct cmoea {
    pdeme_algorithm_setup setup;
    pdeme_breeder breeder;
    pdeme_population members;
    pdeme_bins bins;
    pdeme_contest contest;
    uint32_t *places;  /* of each entrant, among the next members */
    uint32_t *parents; /* room for a population and one more */
} cmoea;

static size_t capacity(const pdeme_algorithm_setup *setup)
{
    return pdeme_most_bins(setup) * setup->tuning.bin_size;
}

static const char *objection_to_subtasks(const pdeme_algorithm_setup *setup)
{
    const pdeme_tuning *tuning = &setup->tuning;
    if (tuning->auxiliaries >= setup->shape.width[PDEME_OBJECTIVES]) {
        return "needs an objective that is a subtask; lower algorithm.auxiliaries";
    }
    const size_t subtasks = pdeme_subtask_count(setup);
    if (tuning->bins == 0 && subtasks > MOST_SUBTASKS_UNSAMPLED) {
        return "has a bin for every combination of at most 16 subtasks; to sample the "
               "combinations, set algorithm.bins to a number such as 1000";
    }
    if (tuning->bins > 0 && tuning->bins <= subtasks) {
        return "needs a bin for each subtask and one for all of them; raise algorithm.bins";
    }
    for (size_t i = 0; tuning->combination == PDEME_PRODUCT && i < subtasks; i++) {
        if (setup->signs[i] > 0) {
            return "multiplies scores, so it must maximize every subtask; set "
                   "algorithm.combination = mean, or put costs last and count them in "
                   "algorithm.auxiliaries";
        }
    }
    return NULL;
}

static const char *objection(const pdeme_algorithm_setup *setup)
{
    const char *to_subtasks = objection_to_subtasks(setup);
    if (to_subtasks) {
        return to_subtasks;
    }
    const pdeme_tuning *tuning = &setup->tuning;
    if (tuning->distance > PDEME_NO_DISTANCE && !pdeme_keeps_diversity(setup)) {
        return "has no behaviours for algorithm.distance to compare; declare some under "
               "[behaviours]";
    }
    if ((pdeme_keeps_diversity(setup) || tuning->auxiliaries > 0) &&
        pdeme_intake(setup) + tuning->bin_size > MOST_RIVALS) {
        return "compares at most 20000 rivals in a bin with diversity or auxiliaries, since its "
               "time grows with the square; lower algorithm.population or islands.count";
    }
    const size_t working = WORKING_NUMBERS + setup->shape.width[PDEME_OBJECTIVES];
    return pdeme_outgrows_memory(setup, capacity(setup),
                                 (capacity(setup) + pdeme_intake(setup)) * working)
               ? "would hold over 500 million numbers; lower algorithm.bins, algorithm.bin_size, "
                 "algorithm.population or islands.count"
               : NULL;
}

static void destroy(pdeme_algorithm *algorithm)
{
    cmoea *self = (cmoea *)algorithm;
    pdeme_breeder_release(&self->breeder);
    pdeme_population_release(&self->members);
    pdeme_bins_release(&self->bins);
    pdeme_contest_release(&self->contest);
    free(self->places);
    free(self->parents);
    free(self);
}

static pdeme_algorithm *create(const pdeme_algorithm_setup *setup)
{
    cmoea *self = malloc(sizeof *self);
    if (!self) {
        return NULL;
    }
    *self = (cmoea){
        .setup = *setup,
        .members = setup->shape,
        .places = calloc(capacity(setup) + pdeme_intake(setup), sizeof *self->places),
        .parents = calloc(setup->population + 1, sizeof *self->parents),
    };
    if (!pdeme_breeder_init(&self->breeder, &setup->breeding) ||
        !pdeme_population_reserve(&self->members, capacity(setup)) ||
        !pdeme_bins_init(&self->bins, &self->setup) ||
        !pdeme_contest_init(&self->contest, &self->setup, &self->members) || !self->places ||
        !self->parents) {
        destroy((pdeme_algorithm *)self);
        return NULL;
    }
    return (pdeme_algorithm *)self;
}

static void settle(pdeme_algorithm *algorithm, uint64_t seed, uint32_t island)
{
    pdeme_bins_deal(&((cmoea *)algorithm)->bins, seed, island);
}

static void ask(pdeme_algorithm *algorithm, pdeme_stream_key key, pdeme_population *batch)
{
    cmoea *self = (cmoea *)algorithm;
    const pdeme_bins *bins = &self->bins;
    batch->count = self->setup.population;
    if (bins->filled < self->setup.tuning.bin_size) {
        pdeme_sample_children(&self->breeder, key, batch);
        return;
    }
    pdeme_rng rng = pdeme_rng_open(key, PDEME_FOR_SELECTION);
    for (size_t i = 0; i < pdeme_parent_count(batch); i++) {
        const uint32_t *seats = pdeme_seats_of(bins, pdeme_rng_below(&rng, (uint32_t)bins->count));
        self->parents[i] = seats[pdeme_rng_below(&rng, (uint32_t)bins->filled)];
    }
    pdeme_breed_children(&self->breeder, key, &self->members, self->parents, batch);
}

/* Gives each entrant with a seat its own number as its place. Returns how many they are. */
static size_t mark_seated(cmoea *self, size_t entrants)
{
    for (size_t i = 0; i < entrants; i++) {
        self->places[i] = UNSEATED;
    }
    size_t seated = 0;
    for (size_t bin = 0; bin < self->bins.count; bin++) {
        const uint32_t *seats = pdeme_seats_of(&self->bins, bin);
        for (size_t i = 0; i < self->bins.filled; i++) {
            seated += self->places[seats[i]] == UNSEATED;
            self->places[seats[i]] = seats[i];
        }
    }
    return seated;
}

/* The seated become the members. As few as possible are moved, since a genome may be large. */
static void keep_seated(cmoea *self, const pdeme_population *newcomers)
{
    pdeme_population *members = &self->members;
    const size_t before = members->count;
    const size_t after = mark_seated(self, before + newcomers->count);
    const size_t unmoved = before < after ? before : after;
    for (size_t place = 0, mover = unmoved; place < after; place++) {
        if (place < unmoved && self->places[place] != UNSEATED) {
            continue;
        }
        while (self->places[mover] == UNSEATED) {
            mover++;
        }
        pdeme_population_copy_member(members, place, mover < before ? members : newcomers,
                                     mover < before ? mover : mover - before);
        self->places[mover++] = (uint32_t)place;
    }
    members->count = after;
    for (size_t bin = 0; bin < self->bins.count; bin++) {
        uint32_t *seats = pdeme_seats_of(&self->bins, bin);
        for (size_t i = 0; i < self->bins.filled; i++) {
            seats[i] = self->places[seats[i]];
        }
    }
}

static void admit(pdeme_algorithm *algorithm, const pdeme_population *newcomers)
{
    cmoea *self = (cmoea *)algorithm;
    pdeme_bins *bins = &self->bins;
    const size_t seated = bins->filled;
    pdeme_contest_open(&self->contest, newcomers);
    for (size_t bin = 0; bin < bins->count; bin++) {
        bins->filled = pdeme_contest_hold(&self->contest, bins->subsets[bin],
                                          pdeme_seats_of(bins, bin), seated);
    }
    keep_seated(self, newcomers);
}

static void tell(pdeme_algorithm *algorithm, const pdeme_population *batch)
{
    admit(algorithm, batch);
    pdeme_bins_advance(&((cmoea *)algorithm)->bins);
}

static void adopt(pdeme_algorithm *algorithm, const pdeme_population *successors)
{
    cmoea *self = (cmoea *)algorithm;
    const size_t intake = pdeme_intake(&self->setup);
    self->members.count = self->bins.filled = 0;
    for (size_t first = 0; first < successors->count; first += intake) {
        const size_t left = successors->count - first;
        const pdeme_population turn =
            pdeme_population_view(successors, first, left < intake ? left : intake);
        admit(algorithm, &turn);
    }
}

static const pdeme_population *members(const pdeme_algorithm *algorithm)
{
    return &((const cmoea *)algorithm)->members;
}

static void copy_best(pdeme_algorithm *algorithm, size_t count, pdeme_population *out)
{
    cmoea *self = (cmoea *)algorithm;
    pdeme_contest_rank_members(&self->contest);
    pdeme_copy_ranked(&self->members, &self->contest.ranking, count, out);
}

static size_t memory_size(const pdeme_algorithm *algorithm)
{
    return pdeme_bins_memory_size(&((const cmoea *)algorithm)->bins);
}

static void save(const pdeme_algorithm *algorithm, double *memory)
{
    pdeme_bins_save(&((const cmoea *)algorithm)->bins, memory);
}

static void restore(pdeme_algorithm *algorithm, const pdeme_population *saved, const double *memory)
{
    cmoea *self = (cmoea *)algorithm;
    pdeme_population_assign(&self->members, saved);
    pdeme_bins_restore(&self->bins, saved->count, memory);
}

const pdeme_algorithm_kind pdeme_cmoea = {
    .name = "cmoea",
    .summary = "Seeks one design that is good at all subtasks, with a bin for each combination.",
    .keys = "bins, bin_size, bin_redraw, combination, auxiliaries, distance",
    .objection = objection,
    .capacity = capacity,
    .gathers = true,
    .create = create,
    .settle = settle,
    .destroy = destroy,
    .ask = ask,
    .tell = tell,
    .admit = admit,
    .adopt = adopt,
    .members = members,
    .copy_best = copy_best,
    .memory_size = memory_size,
    .save = save,
    .restore = restore,
};
