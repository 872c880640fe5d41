#include "src/algorithms/auto/gauge.h"

#include <stdlib.h>

static const double weight_of_covering = 0.8;

bool pdeme_gauge_init(pdeme_gauge *gauge, size_t objectives)
{
    *gauge = (pdeme_gauge){
        .scale = {objectives},
        .landmarks = calloc(objectives * PDEME_MOST_LANDMARKS, sizeof(double)),
    };
    return gauge->landmarks != NULL;
}

void pdeme_gauge_release(pdeme_gauge *gauge)
{
    free(gauge->landmarks);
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
        pdeme_scale_place(&gauge->scale,
                          pdeme_row(members, PDEME_OBJECTIVES, ranking->order[place]), placed);
        for (size_t d = 0; d < gauge->scale.objectives; d++) {
            gauge->landmarks[d * PDEME_MOST_LANDMARKS + i] = placed[d];
        }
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
    for (size_t d = 1; d < gauge->scale.objectives; d++) {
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
