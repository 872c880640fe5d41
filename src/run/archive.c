#include "src/run/archive.h"
#include "src/algorithms/grid.h"
#include "src/run/run.h"
#include "src/study/algorithms.h"
#include "src/text/number.h"

/* The best so far for one cell or bin. */
typedef struct claim {
    const pdeme_population *group; /* NULL if there is none */
    size_t member;
    double merit; /* higher is better */
} claim;

static double id_of(const claim *made)
{
    return made->group->column[PDEME_ID][made->member];
}

static void contend(claim *held, claim rival)
{
    if (pdeme_is_feasible(rival.group, rival.member) &&
        (!held->group || rival.merit > held->merit ||
         (rival.merit == held->merit && id_of(&rival) < id_of(held)))) {
        *held = rival;
    }
}

static bool claim_cells(claim *cells, const pdeme_algorithm_setup *setup,
                        const pdeme_population *group)
{
    for (size_t i = 0; i < group->count; i++) {
        contend(&cells[pdeme_cell_of(setup, pdeme_row(group, PDEME_BEHAVIOURS, i))],
                (claim){group, i, -group->column[PDEME_OBJECTIVES][i]});
    }
    return true;
}

static bool claim_bins(claim *bins, const pdeme_algorithm_setup *setup,
                       const pdeme_population *group)
{
    const size_t width = pdeme_subtask_count(setup);
    double *terms = calloc(group->count * width + 1, sizeof *terms);
    if (!terms) {
        return false;
    }
    pdeme_find_terms(setup, group, terms);
    for (size_t bin = 0; bin < pdeme_fixed_bin_count(setup); bin++) {
        const pdeme_subtasks subtasks = pdeme_subtasks_of(setup, pdeme_fixed_subset(setup, bin));
        for (size_t i = 0; i < group->count; i++) {
            const double performance = pdeme_performance(
                setup, &subtasks, pdeme_row(group, PDEME_OBJECTIVES, i), terms + i * width);
            contend(&bins[bin], (claim){group, i, performance});
        }
    }
    free(terms);
    return true;
}

static bool grant(pdeme_archive *archive, const pdeme_algorithm_setup *setup, const claim *claims,
                  size_t count)
{
    size_t granted = 0;
    for (size_t i = 0; i < count; i++) {
        granted += claims[i].group != NULL;
    }
    pdeme_population *designs = &archive->designs;
    archive->niches = calloc(granted + 1, sizeof *archive->niches);
    if (!archive->niches || !pdeme_population_reserve(designs, granted)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (claims[i].group) {
            archive->niches[designs->count] =
                archive->kind == PDEME_OF_BINS
                    ? (pdeme_niche){i, pdeme_fixed_subset(setup, i), claims[i].merit}
                    : (pdeme_niche){i};
            pdeme_population_copy_member(designs, designs->count++, claims[i].group,
                                         claims[i].member);
        }
    }
    return true;
}

static bool uses(const pdeme_plan *plan, const pdeme_algorithm_kind *kind)
{
    bool is_used = false;
    for (size_t i = 0; i < plan->settings.algorithms.count; i++) {
        is_used |= pdeme_algorithm_at(plan->settings.algorithms.at[i]) == kind;
    }
    return is_used;
}

size_t pdeme_archive_room(const pdeme_plan *plan)
{
    const pdeme_algorithm_setup setup = pdeme_plan_setup(plan);
    return uses(plan, &pdeme_cmoea)       ? pdeme_fixed_bin_count(&setup)
           : uses(plan, &pdeme_mapelites) ? pdeme_cell_count(&setup)
                                          : 0;
}

bool pdeme_archive_fill(pdeme_archive *archive, const pdeme_plan *plan,
                        const pdeme_population *islands, const pdeme_population *front)
{
    const size_t count = pdeme_archive_room(plan);
    if (count == 0) {
        return true;
    }
    const bool has_bins = uses(plan, &pdeme_cmoea);
    archive->kind = has_bins ? PDEME_OF_BINS : PDEME_OF_CELLS;
    const pdeme_algorithm_setup setup = pdeme_plan_setup(plan);
    claim *claims = calloc(count, sizeof *claims);
    bool has_room = claims != NULL;
    for (size_t i = 0; has_room && i <= setup.islands; i++) {
        const pdeme_population *group = i < setup.islands ? &islands[i] : front;
        has_room = (has_bins ? claim_bins : claim_cells)(claims, &setup, group);
    }
    has_room = has_room && grant(archive, &setup, claims, count);
    free(claims);
    return has_room;
}

void pdeme_archive_rescore(pdeme_archive *archive, const pdeme_plan *plan)
{
    const pdeme_algorithm_setup setup = pdeme_plan_setup(plan);
    for (size_t i = 0; archive->kind == PDEME_OF_BINS && i < archive->designs.count; i++) {
        const pdeme_population design = pdeme_population_view(&archive->designs, i, 1);
        const pdeme_subtasks subtasks = pdeme_subtasks_of(&setup, archive->niches[i].subset);
        double terms[PDEME_OBJECTIVE_LIMIT];
        pdeme_find_terms(&setup, &design, terms);
        archive->niches[i].performance =
            pdeme_has_failed(&design, 0)
                ? (double)NAN
                : pdeme_performance(&setup, &subtasks, design.column[PDEME_OBJECTIVES], terms);
    }
}

static void advise_on_axis(const pdeme_population *elites, const pdeme_quantity *behaviour,
                           size_t index, pdeme_listener listener, void *context)
{
    const pdeme_grid_axis *axis = &behaviour->axis;
    size_t outside = 0;
    double least = INFINITY;
    double most = -INFINITY;
    for (size_t i = 0; i < elites->count; i++) {
        const double value = pdeme_row(elites, PDEME_BEHAVIOURS, i)[index];
        outside += value < axis->lower || value > axis->upper;
        least = fmin(least, value);
        most = fmax(most, value);
    }
    /* Chance alone may put the elites of both edge cells beyond the bounds. */
    if (axis->cells > 2 && outside > 0 && outside == elites->count) {
        pdeme_error notice;
        pdeme_error_set(&notice,
                        "every elite's %s lies outside its grid, from %s to %s; change the bounds "
                        "under [behaviours]",
                        behaviour->name, pdeme_format_short(least).text,
                        pdeme_format_short(most).text);
        listener(context, notice.message);
    }
}

void pdeme_archive_advise(const pdeme_archive *archive, const pdeme_plan *plan,
                          pdeme_listener listener, void *context)
{
    const pdeme_layout *layout = &plan->layout;
    if (archive->kind == PDEME_OF_BINS && archive->designs.count > 0 &&
        plan->settings.tuning.combination == PDEME_PRODUCT && archive->niches[0].performance == 0) {
        listener(context, "no design scores above 0 on all subtasks, so their product has not "
                          "guided the search; shift the scores above 0, or set "
                          "algorithm.combination = mean");
    }
    for (size_t i = 0; archive->kind == PDEME_OF_CELLS && i < layout->width[PDEME_BEHAVIOURS];
         i++) {
        advise_on_axis(&archive->designs, &layout->quantities[PDEME_BEHAVIOURS][i], i, listener,
                       context);
    }
}

void pdeme_archive_measure(const pdeme_archive *archive, const pdeme_plan *plan,
                           const pdeme_reference *reference, pdeme_progress *progress)
{
    const pdeme_population *designs = &archive->designs;
    if (archive->kind == PDEME_OF_BINS && designs->count > 0) {
        progress->performance = archive->niches[0].performance;
    } else if (archive->kind == PDEME_OF_CELLS) {
        const pdeme_algorithm_setup setup = pdeme_plan_setup(plan);
        progress->coverage = (double)designs->count / (double)pdeme_cell_count(&setup);
        const double baseline = setup.signs[0] * reference->values[0];
        progress->qd_score = 0.0;
        for (size_t i = 0; reference->count > 0 && i < designs->count; i++) {
            progress->qd_score += fmax(baseline - designs->column[PDEME_OBJECTIVES][i], 0.0);
        }
    }
}

void pdeme_archive_release(pdeme_archive *archive)
{
    pdeme_population_release(&archive->designs);
    free(archive->niches);
}

const pdeme_population *pdeme_run_archive(const pdeme_run *run)
{
    static const pdeme_population nobody = {0};
    return run->chronicle ? &run->chronicle->archive.designs : &nobody;
}
