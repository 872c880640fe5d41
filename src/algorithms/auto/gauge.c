#include "src/algorithms/auto/gauge.h"

#include <stdlib.h>

static const double farthest = 1e6;
static const double weight_of_covering = 0.8;

bool pdeme_gauge_init(pdeme_gauge *gauge, size_t objectives)
{
    *gauge = (pdeme_gauge){
        .objectives = objectives,
        .landmarks = calloc(objectives * PDEME_MOST_LANDMARKS, sizeof(double)),
    };
    return gauge->landmarks != NULL;
}

void pdeme_gauge_release(pdeme_gauge *gauge)
{
    free(gauge->landmarks);
}

/* Halved, so that the difference of two huge values stays finite. */
void pdeme_gauge_scale(pdeme_gauge *gauge, const pdeme_population *members, const uint32_t *chosen,
                       size_t count)
{
    for (size_t d = 0; d < gauge->objectives; d++) {
        double least = INFINITY;
        double most = -INFINITY;
        for (size_t i = 0; i < count; i++) {
            const double half = 0.5 * pdeme_row(members, PDEME_OBJECTIVES, chosen[i])[d];
            if (!pdeme_has_failed(members, chosen[i])) {
                least = half < least ? half : least;
                most = half > most ? half : most;
            }
        }
        least = isinf(least) ? 0.0 : least;
        gauge->half_least[d] = least;
        gauge->half_span[d] = most > least ? most - least : least != 0.0 ? fabs(least) : 1.0;
    }
}

void pdeme_gauge_survey(pdeme_gauge *gauge, const pdeme_population *members,
                        const pdeme_ranking *ranking)
{
    gauge->least_violation = members->column[PDEME_VIOLATION][ranking->order[0]];
    const size_t front = ranking->feasible_fronts > 0 ? ranking->front_start[1] : 0;
    gauge->count = front < PDEME_MOST_LANDMARKS ? front : PDEME_MOST_LANDMARKS;
    for (size_t i = 0; i < gauge->count; i++) {
        double placed[PDEME_OBJECTIVE_LIMIT];
        const size_t place = i > 0 ? i * (front - 1) / (gauge->count - 1) : 0;
        pdeme_gauge_place(gauge, pdeme_row(members, PDEME_OBJECTIVES, ranking->order[place]),
                          placed);
        for (size_t d = 0; d < gauge->objectives; d++) {
            gauge->landmarks[d * PDEME_MOST_LANDMARKS + i] = placed[d];
        }
    }
}

void pdeme_gauge_place(const pdeme_gauge *gauge, const double *objectives, double *placed)
{
    for (size_t d = 0; d < gauge->objectives; d++) {
        const double share = (0.5 * objectives[d] - gauge->half_least[d]) / gauge->half_span[d];
        placed[d] = share > -farthest ? (share < farthest ? share : farthest) : -farthest;
    }
}

pdeme_margins pdeme_gauge_margins(const pdeme_gauge *gauge, const double *placed)
{
    if (gauge->count == 0) {
        return (pdeme_margins){0};
    }
    double most[PDEME_MOST_LANDMARKS];
    double least[PDEME_MOST_LANDMARKS];
    for (size_t i = 0; i < gauge->count; i++) {
        most[i] = least[i] = gauge->landmarks[i] - placed[0];
    }
    for (size_t d = 1; d < gauge->objectives; d++) {
        for (size_t i = 0; i < gauge->count; i++) {
            const double gap = gauge->landmarks[d * PDEME_MOST_LANDMARKS + i] - placed[d];
            most[i] = gap > most[i] ? gap : most[i];
            least[i] = gap < least[i] ? gap : least[i];
        }
    }
    double uncovered = INFINITY;
    double covering = -INFINITY;
    for (size_t i = 0; i < gauge->count; i++) {
        uncovered = most[i] < uncovered ? most[i] : uncovered;
        covering = least[i] > covering ? least[i] : covering;
    }
    return (pdeme_margins){uncovered, covering};
}

double pdeme_gauge_lead(const pdeme_gauge *gauge, const double *placed)
{
    const pdeme_margins margins = pdeme_gauge_margins(gauge, placed);
    return margins.uncovered + weight_of_covering * margins.covering;
}
