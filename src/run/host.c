#include "src/run/host.h"
#include "src/run/front.h"

static pdeme_algorithm_setup setup_of(const pdeme_plan *plan)
{
    const pdeme_settings *settings = &plan->settings;
    const pdeme_layout *layout = &plan->layout;
    const pdeme_bounds box = {layout->width[PDEME_VARIABLES], layout->lower, layout->upper};
    const pdeme_kernels *kernels =
        settings->simd == PDEME_SIMD_PORTABLE ? &pdeme_kernels_portable : pdeme_kernels_best();
    return (pdeme_algorithm_setup){
        .shape = pdeme_layout_population(layout),
        .population = settings->population,
        .crossover = {kernels, box, settings->crossover_rate, settings->crossover_eta},
        .mutation = {kernels, box, settings->mutation_rate, settings->mutation_eta},
    };
}

pdeme_status pdeme_host_init(pdeme_host *host, const pdeme_plan *plan, pdeme_schedule *schedule,
                             pdeme_post *post, pdeme_log *log, pdeme_error *err)
{
    const pdeme_settings *settings = &plan->settings;
    const uint64_t first = pdeme_first_island(schedule, post->comm->rank);
    const uint64_t count = pdeme_first_island(schedule, post->comm->rank + 1) - first;
    *host = (pdeme_host){
        .habitat = {plan, schedule, pdeme_algorithm_at(settings->algorithm), setup_of(plan),
                    .post = post},
        .evaluator = pdeme_evaluator_create(plan, log),
        .islands = calloc(count + 1, sizeof *host->islands),
    };
    host->marks = pdeme_marks_of(post, schedule, &host->habitat.setup.shape);
    bool ready = host->evaluator && host->islands;
    for (; ready && host->island_count < count; host->island_count++) {
        ready = pdeme_island_init(&host->islands[host->island_count], &host->habitat,
                                  (uint32_t)(first + host->island_count));
    }
    return ready ? PDEME_OK : PDEME_NO_MEMORY(err);
}

void pdeme_host_release(pdeme_host *host)
{
    pdeme_evaluator_destroy(host->evaluator);
    for (size_t i = 0; i < host->island_count; i++) {
        pdeme_island_release(&host->islands[i]);
    }
    free(host->islands);
    pdeme_marks_release(&host->marks);
    *host = (pdeme_host){0};
}

pdeme_status pdeme_host_receive_migrants(pdeme_host *host, pdeme_message *message, pdeme_error *err)
{
    const uint64_t place = pdeme_read_count(&message->reader) - host->islands[0].number;
    if (place >= host->island_count) {
        return PDEME_FAIL(err, PDEME_SYSTEM_FAILED, "rank %d sent migrants to the wrong rank",
                          message->sender);
    }
    return pdeme_island_harbour(&host->islands[place], message, err);
}

static void pass_turn(pdeme_host *host)
{
    host->turn = host->turn + 1 < host->island_count ? host->turn + 1 : 0;
}

/* Gives the turn to the next island that can go on, if there is one, and breeds its children. */
static pdeme_status begin_generation(pdeme_host *host, pdeme_error *err)
{
    for (size_t tried = 0; tried < host->island_count; tried++, pass_turn(host)) {
        pdeme_island *island = &host->islands[host->turn];
        if (pdeme_marks_allow(&host->marks, island->generation + 1)) {
            PDEME_TRY(pdeme_island_admit(island, &host->evaluating, err));
        }
        if (host->evaluating) {
            pdeme_island_breed(island);
            host->evaluated = 0;
            break;
        }
    }
    return PDEME_OK;
}

static pdeme_status report_generation(pdeme_host *host, pdeme_island *island, pdeme_error *err)
{
    const pdeme_schedule *schedule = host->habitat.schedule;
    const uint64_t generation = island->generation;
    const bool at_mark =
        pdeme_generation_of(schedule, pdeme_mark_of(schedule, generation)) == generation;
    pdeme_tally *tally = pdeme_marks_tally(&host->marks, generation);
    if ((host->keeps_evaluations && !pdeme_population_extend(&tally->evaluated, &island->batch)) ||
        (at_mark && !pdeme_tally_add_island(tally, pdeme_island_members(island)))) {
        return PDEME_NO_MEMORY(err);
    }
    return pdeme_island_emigrate(island, err);
}

pdeme_status pdeme_host_step(pdeme_host *host, pdeme_stopwatch *stopwatch, bool *moved,
                             pdeme_error *err)
{
    if (!host->evaluating) {
        PDEME_TRY(begin_generation(host, err));
        if (!host->evaluating) {
            pdeme_skip(stopwatch);
            return PDEME_OK;
        }
        pdeme_charge(stopwatch, PDEME_BREEDING);
    }
    pdeme_island *island = &host->islands[host->turn];
    const size_t before = host->evaluated;
    PDEME_TRY(
        host->evaluator->kind->advance(host->evaluator, &island->batch, &host->evaluated, err));
    pdeme_charge(stopwatch, PDEME_EVALUATING);
    host->evaluations += host->evaluated - before;
    *moved |= host->evaluated > before;
    if (host->evaluated < island->batch.count) {
        return PDEME_OK;
    }
    pdeme_island_select(island);
    pdeme_charge(stopwatch, PDEME_BREEDING);
    *moved = true;
    host->evaluating = false;
    pass_turn(host);
    return report_generation(host, island, err);
}

void pdeme_host_abandon(pdeme_host *host)
{
    if (host->evaluating && host->keeps_evaluations) {
        pdeme_island *island = &host->islands[host->turn];
        island->batch.count = host->evaluated;
        pdeme_island_score(island);
        pdeme_population_extend(&pdeme_marks_tally(&host->marks, island->generation + 1)->evaluated,
                                &island->batch);
    }
    host->evaluating = false;
}

pdeme_status pdeme_host_hand_in(pdeme_host *host, pdeme_population *fronts, pdeme_error *err)
{
    for (size_t i = 0; i < host->island_count; i++) {
        PDEME_TRY(pdeme_island_send_members(&host->islands[i], err));
        if (!pdeme_front_append(fronts, pdeme_island_members(&host->islands[i]))) {
            return PDEME_NO_MEMORY(err);
        }
    }
    return PDEME_OK;
}
