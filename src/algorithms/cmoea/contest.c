#include "src/algorithms/cmoea/contest.h"
#include "operators/crowding.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

static size_t merit_count(const pdeme_algorithm_setup *setup)
{
    return 1 + setup->tuning.auxiliaries + pdeme_keeps_diversity(setup);
}

bool pdeme_contest_init(pdeme_contest *contest, const pdeme_algorithm_setup *setup,
                        const pdeme_population *members)
{
    const size_t intake = pdeme_intake(setup);
    const size_t entrants = members->capacity + intake;
    const size_t rivals = setup->tuning.bin_size + intake;
    *contest = (pdeme_contest){
        .setup = setup,
        .members = members,
        .terms = calloc(entrants * pdeme_subtask_count(setup), sizeof(double)),
        .newcomer_sums = calloc(intake, sizeof(double)),
        .entrants = calloc(rivals, sizeof(uint32_t)),
        .behaviours = calloc(rivals, sizeof *contest->behaviours),
        .sums = calloc(rivals, sizeof(double)),
        .merits = calloc(rivals * merit_count(setup) + members->capacity, sizeof(double)),
        .violation = calloc(rivals, sizeof(double)),
        .crowding = calloc(rivals, sizeof(double)),
    };
    return pdeme_ranking_init(&contest->ranking, entrants) && contest->terms &&
           contest->newcomer_sums && contest->entrants && contest->behaviours && contest->sums &&
           contest->merits && contest->violation && contest->crowding;
}

void pdeme_contest_release(pdeme_contest *contest)
{
    pdeme_ranking_release(&contest->ranking);
    free(contest->terms);
    free(contest->newcomer_sums);
    free(contest->entrants);
    free(contest->behaviours);
    free(contest->sums);
    free(contest->merits);
    free(contest->violation);
    free(contest->crowding);
}

static double distance_by_model(void *context, const double *first, const double *second,
                                size_t width)
{
    pdeme_binding *binding = context;
    const double distance = binding->model.distance(binding->context, first, second, width);
    if (isfinite(distance) && distance >= 0.0) {
        return distance;
    }
    binding->fault = "the model's distance function gave a number that is negative or not finite";
    return 0.0;
}

static pdeme_metric metric_of(const pdeme_algorithm_setup *setup)
{
    static pdeme_distance *const built_in[] = {
        [PDEME_DISTANCE_AUTO] = pdeme_l1_distance,
        [PDEME_L1] = pdeme_l1_distance,
        [PDEME_L2] = pdeme_l2_distance,
        [PDEME_HAMMING] = pdeme_hamming_distance,
    };
    if (!pdeme_keeps_diversity(setup)) {
        return (pdeme_metric){0};
    }
    pdeme_binding *binding = setup->breeding.binding;
    const size_t choice = setup->tuning.distance;
    const bool is_own = choice == PDEME_DISTANCE_AUTO && binding && binding->model.distance;
    return (pdeme_metric){is_own ? distance_by_model : built_in[choice], binding,
                          setup->shape.width[PDEME_BEHAVIOURS]};
}

static const double *row_of(const pdeme_contest *contest, int column, size_t entrant)
{
    const size_t members = contest->members->count;
    return entrant < members ? pdeme_row(contest->members, column, entrant)
                             : pdeme_row(contest->newcomers, column, entrant - members);
}

/* A failed evaluation has no behaviour. */
static void enter(pdeme_contest *contest, size_t rival, size_t entrant)
{
    const double violation = *row_of(contest, PDEME_VIOLATION, entrant);
    contest->entrants[rival] = (uint32_t)entrant;
    contest->violation[rival] = violation;
    contest->behaviours[rival] =
        isinf(violation) ? NULL : row_of(contest, PDEME_BEHAVIOURS, entrant);
    contest->sums[rival] = 0.0;
}

static pdeme_behaviours behaviours_of(const pdeme_contest *contest, size_t first, size_t count)
{
    return (pdeme_behaviours){contest->behaviours + first, contest->sums + first, count};
}

static double *terms_of(const pdeme_contest *contest, size_t entrant)
{
    return contest->terms + entrant * pdeme_subtask_count(contest->setup);
}

void pdeme_contest_open(pdeme_contest *contest, const pdeme_population *newcomers)
{
    const size_t members = contest->members->count;
    contest->newcomers = newcomers;
    /* The model is bound only once the run begins. */
    contest->metric = metric_of(contest->setup);
    pdeme_find_terms(contest->setup, contest->members, terms_of(contest, 0));
    pdeme_find_terms(contest->setup, newcomers, terms_of(contest, members));
    for (size_t i = 0; i < newcomers->count; i++) {
        enter(contest, i, members + i);
    }
    if (contest->metric.distance) {
        pdeme_add_distances_within(&contest->metric, behaviours_of(contest, 0, newcomers->count));
        memcpy(contest->newcomer_sums, contest->sums, newcomers->count * sizeof(double));
    }
}

static void sum_distances(pdeme_contest *contest, size_t seated)
{
    const size_t newcomers = contest->newcomers->count;
    const pdeme_behaviours sitting = behaviours_of(contest, newcomers, seated);
    memcpy(contest->sums, contest->newcomer_sums, newcomers * sizeof(double));
    pdeme_add_distances_between(&contest->metric, behaviours_of(contest, 0, newcomers), sitting);
    pdeme_add_distances_within(&contest->metric, sitting);
}

static double performance_of(const pdeme_contest *contest, const pdeme_subtasks *subtasks,
                             size_t entrant)
{
    return pdeme_performance(contest->setup, subtasks, row_of(contest, PDEME_OBJECTIVES, entrant),
                             terms_of(contest, entrant));
}

static pdeme_points find_merits(pdeme_contest *contest, pdeme_subset subset, size_t rivals)
{
    const pdeme_algorithm_setup *setup = contest->setup;
    const pdeme_subtasks subtasks = pdeme_subtasks_of(setup, subset);
    double *merit = contest->merits;
    for (size_t rival = 0; rival < rivals; rival++) {
        const size_t entrant = contest->entrants[rival];
        *merit++ = -performance_of(contest, &subtasks, entrant);
        for (size_t i = 0; i < setup->tuning.auxiliaries; i++) {
            *merit++ = row_of(contest, PDEME_OBJECTIVES, entrant)[pdeme_subtask_count(setup) + i];
        }
        if (contest->metric.distance) {
            const double sum = contest->sums[rival];
            *merit++ = -(isinf(sum) ? DBL_MAX : sum) / (double)rivals;
        }
    }
    return (pdeme_points){contest->merits, rivals, merit_count(setup)};
}

/* Crowding is measured once, as published. A front comes in the order of its performance, and the
 * sort is stable, so the best performer survives however many extremes there are. */
static void put_least_crowded_first(pdeme_contest *contest, pdeme_points merits, size_t front)
{
    pdeme_ranking *ranking = &contest->ranking;
    uint32_t *rivals = ranking->order + ranking->front_start[front];
    const size_t count = ranking->front_start[front + 1] - ranking->front_start[front];
    pdeme_crowd(ranking, merits, front, contest->crowding);
    for (size_t i = 0; i < count; i++) {
        ranking->sorter.items[i] = (pdeme_keyed){-contest->crowding[rivals[i]], rivals[i]};
    }
    pdeme_sort(&ranking->sorter, count);
    for (size_t i = 0; i < count; i++) {
        rivals[i] = ranking->sorter.items[i].index;
    }
}

size_t pdeme_contest_hold(pdeme_contest *contest, pdeme_subset subset, uint32_t *seats,
                          size_t seated)
{
    const size_t rivals = contest->newcomers->count + seated;
    for (size_t i = 0; i < seated; i++) {
        enter(contest, contest->newcomers->count + i, seats[i]);
    }
    if (contest->metric.distance) {
        sum_distances(contest, seated);
    }
    const pdeme_points merits = find_merits(contest, subset, rivals);
    pdeme_ranking *ranking = &contest->ranking;
    pdeme_rank(ranking, merits, contest->violation);
    const size_t size = contest->setup->tuning.bin_size;
    const size_t keep = rivals < size ? rivals : size;
    if (keep < rivals) {
        const size_t front = ranking->rank[ranking->order[keep]];
        if (ranking->front_start[front] < keep) {
            put_least_crowded_first(contest, merits, front);
        }
    }
    for (size_t i = 0; i < keep; i++) {
        seats[i] = contest->entrants[ranking->order[i]];
    }
    return keep;
}

void pdeme_contest_rank_members(pdeme_contest *contest)
{
    const pdeme_algorithm_setup *setup = contest->setup;
    const pdeme_population *members = contest->members;
    const pdeme_subtasks all = pdeme_subtasks_of(setup, pdeme_fixed_subset(setup, 0));
    pdeme_find_terms(setup, members, contest->terms);
    for (size_t i = 0; i < members->count; i++) {
        contest->merits[i] = -performance_of(contest, &all, i);
    }
    pdeme_rank(&contest->ranking, (pdeme_points){contest->merits, members->count, 1},
               members->column[PDEME_VIOLATION]);
}
