#include "src/algorithms/cmaes/search.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Every checkpoint has room for the samples of the largest update, so their growth ends. */
    MOST_SAMPLES = 1 << 10,
    MOST_SAMPLED_NUMBERS = 1 << 17,
    /* Idle updates that end a descent, besides 30 for each axis and sample. */
    PATIENCE_WHEN_LEVEL = 10,
    PATIENCE = 120,
    DESCENT_SIZE = sizeof(pdeme_descent) / sizeof(double),
};

/* It is relative, so that the objective's unit does not matter. */
static const double tolerance = 1e-12;
static const double widening_on_a_plateau = 1.5;

static size_t doublings_for(size_t population, size_t n)
{
    size_t doublings = 0;
    for (size_t samples = 2 * population;
         samples <= MOST_SAMPLES && samples * n <= MOST_SAMPLED_NUMBERS; samples *= 2) {
        doublings++;
    }
    return doublings;
}

static void start_scouting(pdeme_search *search, double restarts)
{
    *search->descent = (pdeme_descent){
        .restarts = restarts,
        .best_record = PDEME_NO_MERIT,
        .median_record = PDEME_NO_MERIT,
        .lead = PDEME_NO_MERIT,
    };
}

bool pdeme_search_init(pdeme_search *search, const pdeme_algorithm_setup *setup)
{
    const size_t variables = setup->shape.width[PDEME_VARIABLES];
    *search = (pdeme_search){setup->population, variables,
                             .axes = calloc(variables, sizeof *search->axes)};
    if (!search->axes) {
        return false;
    }
    const size_t n = pdeme_axes_of(setup, search->axes);
    search->most_doublings = doublings_for(setup->population, n);
    /* After a partial batch a whole one overshoots, and the lead needs a place too. */
    const size_t capacity = (setup->population << search->most_doublings) + setup->population;
    search->capacity = capacity;
    const size_t head = DESCENT_SIZE + pdeme_gaussian_memory_size(n) + variables;
    const size_t samples = capacity * (4 + n);
    /* A large population is never doubled, so a whole batch leaves no samples behind. */
    search->saves_samples = setup->population <= MOST_SAMPLES || setup->saves_parts;
    search->memory_size = head + (search->saves_samples ? samples : 0);
    search->memory = calloc(head + samples, sizeof(double));
    search->room = calloc(pdeme_gaussian_room_size(n) + 1, sizeof(double));
    search->lesson = (pdeme_lesson){
        .steps = calloc(capacity, sizeof(double *)),
        .is_foreign = calloc(capacity, sizeof(bool)),
        .weights = calloc(capacity, sizeof(double)),
    };
    if (!pdeme_sorter_init(&search->sorter, capacity) || !search->memory || !search->room ||
        !search->lesson.steps || !search->lesson.is_foreign || !search->lesson.weights) {
        return false;
    }
    search->descent = (pdeme_descent *)search->memory;
    search->gaussian =
        pdeme_gaussian_in(search->axes, n, search->memory + DESCENT_SIZE, search->room);
    search->lead = search->memory + DESCENT_SIZE + pdeme_gaussian_memory_size(n);
    search->merits = (pdeme_merit *)(search->lead + variables);
    search->is_foreign = (double *)(search->merits + capacity);
    search->steps = search->is_foreign + capacity;
    start_scouting(search, 0.0);
    return true;
}

void pdeme_search_release(pdeme_search *search)
{
    pdeme_sorter_release(&search->sorter);
    free(search->axes);
    free(search->memory);
    free(search->room);
    free(search->lesson.steps);
    free(search->lesson.is_foreign);
    free(search->lesson.weights);
}

static size_t samples_due(const pdeme_search *search)
{
    const double doublings =
        fmin(fmax(search->descent->restarts, 0.0), (double)search->most_doublings);
    return search->population << (pdeme_search_is_scouting(search) ? 0 : (size_t)doublings);
}

void pdeme_search_restore(pdeme_search *search, const double *memory)
{
    memcpy(search->memory, memory, search->memory_size * sizeof *memory);
    /* Whatever a file says, no index may leave its array, and no key of a sort be NaN. */
    pdeme_descent *descent = search->descent;
    const size_t most = search->saves_samples ? samples_due(search) - 1 : 0;
    descent->collected = fmin(fmax(descent->collected, 0.0), (double)most);
    for (size_t i = 0; i < search->capacity; i++) {
        if (isnan(search->merits[i].violation) || isnan(search->merits[i].objective)) {
            search->merits[i] = PDEME_NO_MERIT;
        }
    }
}

void pdeme_search_follow(pdeme_search *search, const double *design, pdeme_merit merit)
{
    if (isfinite(merit.violation) && pdeme_is_better(merit, search->descent->lead)) {
        search->descent->lead = merit;
        memcpy(search->lead, design, search->variables * sizeof *design);
    }
}

static bool has_lead(const pdeme_search *search)
{
    return isfinite(search->descent->lead.violation) && !isnan(search->descent->lead.objective);
}

void pdeme_search_collect(pdeme_search *search, const double *design, const double *step,
                          pdeme_merit merit)
{
    const size_t place = (size_t)search->descent->collected++;
    if (pdeme_search_is_scouting(search)) {
        pdeme_search_follow(search, design, merit);
        return;
    }
    const size_t width = pdeme_step_width(&search->gaussian);
    search->merits[place] = merit;
    search->is_foreign[place] = step == NULL;
    if (step) {
        memcpy(search->steps + place * width, step, width * sizeof *step);
    } else {
        pdeme_gaussian_step_to(&search->gaussian, design, search->steps + place * width);
    }
}

static bool is_clearly_better(pdeme_merit a, pdeme_merit b)
{
    return a.violation < (1.0 - tolerance) * b.violation ||
           (a.violation <= b.violation &&
            a.objective < b.objective - tolerance * fabs(b.objective));
}

static bool breaks_record(pdeme_merit merit, pdeme_merit *record)
{
    const bool breaks = is_clearly_better(merit, *record);
    *record = breaks ? merit : *record;
    return breaks;
}

static pdeme_merit merit_at_rank(const pdeme_search *search, size_t rank)
{
    return search->merits[search->sorter.items[rank].index];
}

/* The median counts too, because one lucky sample may hold the best for long. */
static bool has_stalled(pdeme_search *search, size_t count)
{
    pdeme_descent *descent = search->descent;
    const pdeme_merit best = merit_at_rank(search, 0);
    const pdeme_merit median = merit_at_rank(search, count / 2);
    const bool best_fell = breaks_record(best, &descent->best_record);
    const bool median_fell = breaks_record(median, &descent->median_record);
    descent->idle = best_fell || median_fell ? 0.0 : descent->idle + 1.0;
    const double patience = is_clearly_better(best, median) ? PATIENCE : PATIENCE_WHEN_LEVEL;
    return descent->idle > patience + 30.0 * (double)search->gaussian.n / (double)count;
}

/* Returns false if the descent has ended. */
static bool update(pdeme_search *search)
{
    pdeme_descent *descent = search->descent;
    pdeme_lesson *lesson = &search->lesson;
    pdeme_sort_merits(&search->sorter, search->merits, (size_t)descent->collected);
    lesson->sets_record = pdeme_is_better(merit_at_rank(search, 0), descent->best_record);
    if (has_stalled(search, (size_t)descent->collected)) {
        return false;
    }
    if (has_lead(search) && pdeme_is_better(descent->lead, merit_at_rank(search, 0))) {
        pdeme_search_collect(search, search->lead, NULL, descent->lead);
        pdeme_sort_merits(&search->sorter, search->merits, (size_t)descent->collected);
    } else {
        descent->lead = PDEME_NO_MERIT;
    }
    lesson->count = (size_t)descent->collected;
    lesson->worthy = 0;
    for (size_t rank = 0; rank < lesson->count; rank++) {
        const size_t place = search->sorter.items[rank].index;
        lesson->steps[rank] = search->steps + place * pdeme_step_width(&search->gaussian);
        lesson->is_foreign[rank] = search->is_foreign[place] != 0.0;
        lesson->worthy += isfinite(search->merits[place].violation) != 0;
    }
    if (lesson->worthy == 0 ||
        !pdeme_is_better(merit_at_rank(search, 0), merit_at_rank(search, lesson->count - 1))) {
        pdeme_gaussian_widen(&search->gaussian, widening_on_a_plateau);
        return true;
    }
    return pdeme_gaussian_learn(&search->gaussian, lesson);
}

void pdeme_search_advance(pdeme_search *search)
{
    pdeme_descent *descent = search->descent;
    if ((size_t)descent->collected < samples_due(search)) {
        return;
    }
    if (!pdeme_search_is_scouting(search)) {
        if (!update(search)) {
            start_scouting(search, descent->restarts + 1.0);
        }
    } else if (has_lead(search) && search->gaussian.n > 0) {
        pdeme_gaussian_start(&search->gaussian, search->lead);
        descent->lead = PDEME_NO_MERIT;
        descent->is_under_way = 1.0;
    }
    descent->collected = 0.0;
}
