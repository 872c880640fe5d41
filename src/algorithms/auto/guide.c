#include "src/algorithms/auto/guide.h"

#include "internal/elementary.h"
#include "src/algorithms/cmaes/eigen.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { LOSERS, NEXT_LOSER, FIRST_ROW };
enum { MOST_SAMPLED_MEMBERS = 100, GENERATIONS_OF_LOSERS = 8 };
enum { DESCENT_ROUNDS = 10, TRIES_FOR_A_NEIGHBOUR = 4 };

/* A search leaps no farther than its samples reach, so the slide takes the leap's place. */
enum { SLIDE = PDEME_LEAP };

/* The model may miss a sample that is far behind the front, so as to be true near the front. */
static const double least_doubt = 1e-6;
static const double doubt_of_lag = 0.1;

static const double octaves_of_slides = 4.0;
static const double greatest_excess = 1e100;

static size_t results_of(const pdeme_algorithm_setup *setup)
{
    return setup->shape.width[PDEME_OBJECTIVES] + setup->shape.width[PDEME_CONSTRAINTS];
}

static size_t sampled_members(size_t members)
{
    return members < MOST_SAMPLED_MEMBERS ? members : MOST_SAMPLED_MEMBERS;
}

/* A tiny population has fewer, since its few children bear the cost of each fit. */
static size_t most_losers(const pdeme_algorithm_setup *setup)
{
    const size_t room = PDEME_MOST_SAMPLES - sampled_members(setup->population);
    const size_t wanted = GENERATIONS_OF_LOSERS * setup->population;
    return wanted < room ? wanted : room;
}

size_t pdeme_guide_memory_size(const pdeme_algorithm_setup *setup)
{
    const size_t width = pdeme_chart_width(&setup->breeding);
    const bool has_model = setup->tuning.candidates > 0 && width > 0 &&
                           results_of(setup) <= PDEME_MOST_MODELLED_RESULTS;
    return has_model ? FIRST_ROW + most_losers(setup) * (width + results_of(setup)) : 0;
}

static size_t most_samples(const pdeme_algorithm_setup *setup)
{
    return most_losers(setup) + sampled_members(setup->population);
}

size_t pdeme_guide_footprint(const pdeme_algorithm_setup *setup)
{
    const size_t memory = pdeme_guide_memory_size(setup);
    const size_t row =
        most_samples(setup) + 3 * pdeme_chart_width(&setup->breeding) + results_of(setup);
    return memory > 0 ? memory + most_samples(setup) * row : 0;
}

bool pdeme_guide_init(pdeme_guide *guide, const pdeme_algorithm_setup *setup,
                      const pdeme_mover *mover, double *memory)
{
    const size_t width = pdeme_chart_width(&setup->breeding);
    *guide = (pdeme_guide){
        .setup = setup,
        .mover = mover,
        .most_losers = most_losers(setup),
        .slopes = calloc(setup->shape.width[PDEME_OBJECTIVES] * width, sizeof(double)),
        .candidate = calloc(setup->shape.width[PDEME_VARIABLES], sizeof(double)),
    };
    guide->memory = memory;
    return pdeme_spline_init(&guide->spline, width, results_of(setup), most_samples(setup)) &&
           guide->slopes && guide->candidate;
}

void pdeme_guide_release(pdeme_guide *guide)
{
    pdeme_spline_release(&guide->spline);
    free(guide->slopes);
    free(guide->candidate);
}

static double *loser_at(const pdeme_guide *guide, size_t place)
{
    return guide->memory + FIRST_ROW + place * (guide->spline.width + guide->spline.results);
}

/* A NaN ends at the least. */
static double within(double value, double least, double most)
{
    return fmin(fmax(value, least), most);
}

void pdeme_guide_mend(pdeme_guide *guide)
{
    double *memory = guide->memory;
    memory[LOSERS] = floor(within(memory[LOSERS], 0.0, (double)guide->most_losers));
    memory[NEXT_LOSER] = floor(within(memory[NEXT_LOSER], 0.0, (double)guide->most_losers - 1));
    for (double *at = loser_at(guide, 0); at < loser_at(guide, guide->most_losers); at++) {
        *at = isfinite(*at) ? *at : 0.0;
    }
}

/* In the units of the violation, and below 0 where a constraint holds. */
static void measure_excesses(const pdeme_algorithm_setup *setup, const double *constraints,
                             double *excesses)
{
    for (size_t i = 0; i < setup->shape.width[PDEME_CONSTRAINTS]; i++) {
        const pdeme_limit limit = setup->limits ? setup->limits[i] : (pdeme_limit){0.0, 1.0};
        const double unit = limit.value != 0.0 ? fabs(limit.value) : 1.0;
        excesses[i] = within(limit.sign * (constraints[i] - limit.value) / unit, -greatest_excess,
                             greatest_excess);
    }
}

static void describe(const pdeme_guide *guide, const pdeme_population *designs, size_t design,
                     double *row)
{
    const size_t objectives = designs->width[PDEME_OBJECTIVES];
    double *results = row + guide->spline.width;
    pdeme_chart_locate(&guide->setup->breeding, pdeme_row(designs, PDEME_VARIABLES, design), row);
    memcpy(results, pdeme_row(designs, PDEME_OBJECTIVES, design), objectives * sizeof *row);
    measure_excesses(guide->setup, pdeme_row(designs, PDEME_CONSTRAINTS, design),
                     results + objectives);
}

void pdeme_guide_note_loser(pdeme_guide *guide, const pdeme_population *batch, size_t child)
{
    if (pdeme_has_failed(batch, child)) {
        return;
    }
    const size_t place = (size_t)guide->memory[NEXT_LOSER];
    describe(guide, batch, child, loser_at(guide, place));
    guide->memory[LOSERS] = fmax(guide->memory[LOSERS], (double)(place + 1));
    guide->memory[NEXT_LOSER] = place + 1 < guide->most_losers ? (double)(place + 1) : 0.0;
}

static void add_sample(pdeme_guide *guide, const double *row)
{
    const pdeme_gauge *gauge = &guide->mover->circles->gauge;
    double results[PDEME_MOST_MODELLED_RESULTS];
    memcpy(results, row + guide->spline.width, guide->spline.results * sizeof *row);
    pdeme_scale_place(&gauge->scale, results, results);
    const double lag = fmin(pdeme_gauge_margins(gauge, results).uncovered, 0.0);
    pdeme_spline_add(&guide->spline, row, results, least_doubt + doubt_of_lag * lag * lag);
}

bool pdeme_guide_fit(pdeme_guide *guide)
{
    const pdeme_circles *circles = guide->mover->circles;
    const size_t sampled = sampled_members(circles->size[0]);
    guide->spline.count = 0;
    for (size_t i = 0; i < sampled; i++) {
        const size_t member = circles->seated[i * circles->size[0] / sampled];
        if (!pdeme_has_failed(circles->members, member)) {
            double row[PDEME_MOST_COORDINATES + PDEME_MOST_MODELLED_RESULTS];
            describe(guide, circles->members, member, row);
            add_sample(guide, row);
        }
    }
    for (size_t place = 0; place < (size_t)guide->memory[LOSERS]; place++) {
        add_sample(guide, loser_at(guide, place));
    }
    if (guide->spline.count > 0) {
        pdeme_spline_fit(&guide->spline);
    }
    return guide->spline.count > 0;
}

static void normalise(double *vector, size_t width)
{
    const double factor = 1.0 / sqrt(pdeme_dot(vector, vector, width) + DBL_MIN);
    for (size_t c = 0; c < width; c++) {
        vector[c] *= factor;
    }
}

/* All objectives rise along the shortest blend of their gradients (Desideri, 2012). */
static void find_common_ascent(const pdeme_guide *guide, pdeme_rng *rng, const double *place,
                               double *ascent)
{
    const size_t width = guide->spline.width;
    const size_t objectives = guide->setup->shape.width[PDEME_OBJECTIVES];
    pdeme_spline_slopes(&guide->spline, place, objectives, guide->slopes);
    for (size_t d = 0; d < objectives; d++) {
        normalise(guide->slopes + d * width, width);
    }
    memcpy(ascent, guide->slopes + pdeme_rng_below(rng, (uint32_t)objectives) * width,
           width * sizeof *ascent);
    for (size_t round = 0; round < (objectives > 2 ? DESCENT_ROUNDS : objectives - 1); round++) {
        const double *neglected = guide->slopes;
        double least = INFINITY;
        for (size_t d = 0; d < objectives; d++) {
            const double rise = pdeme_dot(ascent, guide->slopes + d * width, width);
            if (rise < least) {
                least = rise;
                neglected = guide->slopes + d * width;
            }
        }
        const double square = pdeme_dot(ascent, ascent, width);
        const double share = within((square - least) / (square - 2.0 * least + 1.0), 0.0, 1.0);
        for (size_t c = 0; c < width; c++) {
            ascent[c] += share * (neglected[c] - ascent[c]);
        }
    }
    normalise(ascent, width);
}

/* Downhill on the model, by a part of the distance to a neighbour. */
static void slide(const pdeme_guide *guide, pdeme_rng *rng, size_t seat, double *design)
{
    const pdeme_breeding *breeding = &guide->setup->breeding;
    const pdeme_circles *circles = guide->mover->circles;
    double place[PDEME_MOST_COORDINATES];
    double gap[PDEME_MOST_COORDINATES];
    double ascent[PDEME_MOST_COORDINATES];
    const size_t neighbour = pdeme_circles_near(circles, rng, 0, seat, TRIES_FOR_A_NEIGHBOUR);
    pdeme_chart_locate(breeding, design, place);
    pdeme_chart_locate(breeding, pdeme_seated_row(circles, PDEME_VARIABLES, neighbour), gap);
    pdeme_add_multiple(gap, -1.0, place, guide->spline.width);
    const double length = sqrt(pdeme_dot(gap, gap, guide->spline.width)) *
                          pdeme_exp(-M_LN2 * octaves_of_slides * pdeme_rng_unit(rng));
    find_common_ascent(guide, rng, place, ascent);
    if (isfinite(pdeme_dot(ascent, ascent, guide->spline.width))) {
        pdeme_chart_travel(breeding, rng, ascent, -length, design);
    }
}

typedef struct prospect {
    double violation;
    double lead;
} prospect;

static bool is_better(prospect a, prospect b)
{
    return a.violation < b.violation || (a.violation == b.violation && a.lead > b.lead);
}

static prospect prospect_of(const pdeme_guide *guide, const double *results)
{
    const pdeme_gauge *gauge = &guide->mover->circles->gauge;
    prospect outlook = {0.0, pdeme_gauge_lead(gauge, results)};
    for (size_t r = gauge->scale.objectives; r < guide->spline.results; r++) {
        outlook.violation += results[r] > 0.0 ? results[r] : 0.0;
    }
    return outlook;
}

/* Sets `errors` to what the model misses at the parent, which it likely misses nearby too. */
static prospect judge_parent(const pdeme_guide *guide, size_t seat, double *errors)
{
    const pdeme_circles *circles = guide->mover->circles;
    double row[PDEME_MOST_COORDINATES + PDEME_MOST_MODELLED_RESULTS];
    double *results = row + guide->spline.width;
    describe(guide, circles->members, circles->seated[seat], row);
    pdeme_scale_place(&circles->gauge.scale, results, results);
    pdeme_spline_guess(&guide->spline, row, errors);
    for (size_t r = 0; r < guide->spline.results; r++) {
        errors[r] = results[r] - errors[r];
    }
    return prospect_of(guide, results);
}

/* A design whose results are known is the worst of all. */
static prospect judge(const pdeme_guide *guide, const double *design, const double *errors)
{
    double place[PDEME_MOST_COORDINATES];
    double results[PDEME_MOST_MODELLED_RESULTS];
    pdeme_chart_locate(&guide->setup->breeding, design, place);
    if (!pdeme_spline_guess(&guide->spline, place, results)) {
        return (prospect){INFINITY, 0.0};
    }
    pdeme_add_multiple(results, 1.0, errors, guide->spline.results);
    return prospect_of(guide, results);
}

static uint32_t draw_move(const pdeme_mover *mover, pdeme_rng *rng)
{
    for (;;) {
        const uint32_t move = pdeme_rng_below(rng, PDEME_MOVES);
        if (mover->suits[move == SLIDE ? PDEME_DIFFER : move]) {
            return move;
        }
    }
}

/* Each candidate stems from the best so far, and a move is made again while it gains. */
void pdeme_guide_breed(const pdeme_guide *guide, pdeme_rng *rng, pdeme_descent descent,
                       double *child)
{
    const size_t bytes = guide->mover->breeder->width * sizeof *child;
    double errors[PDEME_MOST_MODELLED_RESULTS];
    const prospect parent = judge_parent(guide, descent.seat, errors);
    const double *start = pdeme_seated_row(guide->mover->circles, PDEME_VARIABLES, descent.seat);
    prospect best = parent;
    uint32_t move = draw_move(guide->mover, rng);
    for (uint64_t i = 0; i < guide->setup->tuning.candidates; i++) {
        memcpy(guide->candidate, start, bytes);
        if (move == SLIDE) {
            slide(guide, rng, descent.seat, guide->candidate);
        } else {
            pdeme_mover_vary(guide->mover, rng, (pdeme_move)move, descent, guide->candidate);
        }
        const prospect outlook = judge(guide, guide->candidate, errors);
        const bool is_best = i == 0 || is_better(outlook, best);
        if (is_best) {
            best = outlook;
            memcpy(child, guide->candidate, bytes);
        }
        if (is_best && is_better(outlook, parent)) {
            start = child;
        } else {
            move = draw_move(guide->mover, rng);
        }
    }
}
