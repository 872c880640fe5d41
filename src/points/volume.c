/* The hypervolume of a table. */
#include "operators/hypervolume.h"
#include "operators/row_set.h"
#include "src/points/depth.h"
#include "src/points/origin.h"
#include "src/text/number.h"
#include "src/text/words.h"

#include <stdlib.h>

/* An estimate is the mean of so many independent ones, whose spread gives its error. */
enum { BATCHES = 20, LEAST_RAYS = 100, MOST_RAYS = 50000 };

/* Numbers that one batch looks at, unless it would then have too few rays. */
static const size_t batch_work = 200000000;

/* The largest front that takes up to about a minute, if it lies on a sphere. */
static size_t most_exact_points(size_t dimensions)
{
    static const size_t most[] = {
        [4] = 200000, [5] = 11000, [6] = 7000, [7] = 3000, [8] = 800, [9] = 350, [10] = 210,
        [11] = 125,   [12] = 85,   [13] = 70,  [14] = 60,  [15] = 54, [16] = 48};
    if (dimensions < sizeof most / sizeof most[0]) {
        return dimensions <= 3 ? SIZE_MAX : most[dimensions];
    }
    return dimensions <= 20 ? 39 : dimensions <= 30 ? 32 : dimensions <= 64 ? 27 : 26;
}

static bool take_recorded(const pdeme_point_set *set, double *reference)
{
    const pdeme_plan *plan = set->plan;
    if (!plan || plan->settings.reference.count == 0) {
        return false;
    }
    for (size_t d = 0; d < set->dimensions; d++) {
        const pdeme_quantity *declared = pdeme_origin_objective(plan, pdeme_point_set_name(set, d));
        if (!declared || declared->sign != set->signs[d]) {
            return false;
        }
        reference[d] =
            plan->settings.reference.values[declared - plan->layout.quantities[PDEME_OBJECTIVES]];
    }
    return true;
}

static pdeme_status read_reference(const pdeme_point_set *set, const char *text, double *reference,
                                   pdeme_error *err)
{
    const pdeme_number_list given = pdeme_parse_reals(text ? text : "", reference, set->dimensions);
    if (given.bad_word) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "the reference point holds \"%s\", which is not a finite number; write "
                          "it like 1.1,1.1",
                          pdeme_excerpt_of(given.bad_word, (size_t)given.bad_length).text);
    }
    if (text ? given.count != set->dimensions : !take_recorded(set, reference)) {
        pdeme_error_set(err, "%s has ", set->csv.sheet.name);
        pdeme_point_set_describe(set, err);
        if (text) {
            pdeme_error_append(err, ", but the reference point has %zu number%s", given.count,
                               pdeme_plural(given.count));
        } else {
            pdeme_error_append(err, "; give the worst value of interest in each, like --reference "
                                    "1.1,1.1");
        }
        return PDEME_BAD_INPUT;
    }
    for (size_t d = 0; d < set->dimensions; d++) {
        reference[d] *= set->signs[d];
    }
    return PDEME_OK;
}

typedef struct front {
    double *values;
    size_t count;
    size_t dimensions;
    double reference[PDEME_OBJECTIVE_LIMIT];
} front;

static pdeme_points points_of(const front *self)
{
    return (pdeme_points){self->values, self->count, self->dimensions};
}

/* Copies a point to the place after the first `kept`, and returns it there. */
static const double *move_up(front *self, size_t index, size_t kept)
{
    return memmove(self->values + kept * self->dimensions, self->values + index * self->dimensions,
                   self->dimensions * sizeof *self->values);
}

/* Keeps the points that add volume, since their number decides the cost. */
static bool sift(front *self)
{
    size_t kept = 0;
    for (size_t i = 0; i < self->count; i++) {
        kept += pdeme_is_inside(move_up(self, i, kept), self->reference, self->dimensions);
    }
    self->count = kept;
    uint32_t *ranks = calloc(self->count + 1, sizeof *ranks);
    pdeme_row_set seen = {0};
    const bool has_room = ranks && pdeme_rank_many(points_of(self), 1, ranks) &&
                          pdeme_row_set_init(&seen, self->dimensions, self->count + 1);
    if (has_room) {
        pdeme_row_set_start(&seen, self->count + 1);
        kept = 0;
        for (size_t i = 0; i < self->count; i++) {
            kept += ranks[i] == 0 && pdeme_row_set_add(&seen, move_up(self, i, kept));
        }
        self->count = kept;
    }
    pdeme_row_set_release(&seen);
    free(ranks);
    return has_room;
}

/* The caller free()s `out->values`, even after a failure. */
static pdeme_status find_front(const pdeme_point_set *set, const char *reference, front *out,
                               pdeme_error *err)
{
    *out = (front){.dimensions = set->dimensions};
    PDEME_TRY(read_reference(set, reference, out->reference, err));
    out->values = pdeme_point_set_feasible(set, &out->count);
    return out->values && sift(out) ? PDEME_OK : PDEME_NO_MEMORY(err);
}

static pdeme_status check_finite(const pdeme_point_set *set, double volume, pdeme_error *err)
{
    return isfinite(volume) ? PDEME_OK
                            : PDEME_FAIL(err, PDEME_BAD_INPUT,
                                         "%s: the hypervolume is too large for a double; use "
                                         "larger units, or a nearer reference point",
                                         set->csv.sheet.name);
}

static pdeme_status measure(const pdeme_point_set *set, const front *best, double *volume,
                            pdeme_error *err)
{
    if (best->count > most_exact_points(best->dimensions)) {
        return PDEME_FAIL(
            err, PDEME_BAD_INPUT,
            "%s: the exact hypervolume would take too long: the front has %zu points, "
            "and in %zu objectives the limit is %zu. Add --estimate for an estimate, "
            "which --seed repeats or varies",
            set->csv.sheet.name, best->count, best->dimensions,
            most_exact_points(best->dimensions));
    }
    return pdeme_hypervolume(points_of(best), best->reference, volume)
               ? check_finite(set, *volume, err)
               : PDEME_NO_MEMORY(err);
}

pdeme_status pdeme_point_set_hypervolume(const pdeme_point_set *set, const char *reference,
                                         double *volume, pdeme_error *err)
{
    front best;
    pdeme_status status = find_front(set, reference, &best, err);
    if (status == PDEME_OK) {
        status = measure(set, &best, volume, err);
    }
    free(best.values);
    return status;
}

static bool estimate(const front *best, uint64_t seed, double *volume, double *standard_error)
{
    size_t rays = batch_work / (best->count * best->dimensions + 1);
    rays = rays < LEAST_RAYS ? LEAST_RAYS : rays > MOST_RAYS ? MOST_RAYS : rays;
    double volumes[BATCHES];
    *volume = 0.0;
    for (uint64_t batch = 0; batch < BATCHES; batch++) {
        const pdeme_rng rng =
            pdeme_rng_open((pdeme_stream_key){seed, .generation = batch}, PDEME_FOR_ESTIMATE);
        if (!pdeme_hypervolume_estimate(points_of(best), best->reference, rng, rays,
                                        &volumes[batch])) {
            return false;
        }
        *volume += volumes[batch] / BATCHES;
    }
    double squares = 0.0; /* of shares, which cannot overflow */
    for (size_t batch = 0; batch<BATCHES && * volume> 0.0; batch++) {
        squares += (volumes[batch] / *volume - 1) * (volumes[batch] / *volume - 1);
    }
    *standard_error = *volume * sqrt(squares / (BATCHES * (BATCHES - 1)));
    return true;
}

pdeme_status pdeme_point_set_estimate(const pdeme_point_set *set, const char *reference,
                                      uint64_t seed, double *volume, double *standard_error,
                                      pdeme_error *err)
{
    front best;
    pdeme_status status = find_front(set, reference, &best, err);
    if (status == PDEME_OK) {
        status = estimate(&best, seed, volume, standard_error) ? check_finite(set, *volume, err)
                                                               : PDEME_NO_MEMORY(err);
    }
    free(best.values);
    return status;
}
