#include "src/run/host.h"
#include "src/run/front.h"
#include "src/run/snapshot.h"
#include "src/study/algorithms.h"

static bool settle(pdeme_resident *resident, const pdeme_habitat *habitat, uint64_t number)
{
    return pdeme_island_init(&resident->island, habitat, (uint32_t)number) &&
           pdeme_harbour_init(&resident->harbour, &resident->island) &&
           pdeme_departures_init(&resident->departures, &resident->island);
}

static bool furnish(pdeme_habitat *quarter, const pdeme_habitat *common, size_t turn)
{
    const pdeme_settings *settings = &common->plan->settings;
    *quarter = *common;
    quarter->kind = pdeme_algorithm_at(settings->algorithms.at[turn]);
    const pdeme_migration_rules rules = {settings->migrants, settings->emigrants,
                                         settings->replace};
    /* A lone island may be very large, and needs no room for migrants. */
    const bool migrates = settings->islands > 1;
    quarter->migration =
        migrates ? pdeme_migration_create(quarter->kind, &quarter->setup, rules) : NULL;
    quarter->rebreeder =
        settings->rebreed ? pdeme_rebreeder_create(quarter->kind, &quarter->setup) : NULL;
    return (quarter->migration || !migrates) && (quarter->rebreeder || !settings->rebreed);
}

bool pdeme_host_init(pdeme_host *host, const pdeme_plan *plan, pdeme_marks *marks,
                     pdeme_sharing *sharing)
{
    const pdeme_settings *settings = &plan->settings;
    const pdeme_roster *roster = marks->roster;
    *host = (pdeme_host){
        .habitat = {plan, marks->schedule, roster, marks->post, .setup = pdeme_plan_setup(plan)},
        .marks = marks,
        .sharing = sharing,
    };
    host->paid = pdeme_replay_of(&host->habitat.setup.shape);
    host->gathering = pdeme_gathering_of(marks->post, roster, &host->habitat.setup.shape);
    const size_t kinds = settings->algorithms.count;
    host->residents = calloc(roster->island_count + 1, sizeof *host->residents);
    host->quarters = calloc(kinds, sizeof *host->quarters);
    bool ready = host->residents && host->quarters;
    while (ready && host->resident_count < roster->island_count) {
        const uint64_t number = roster->first_island + host->resident_count;
        pdeme_habitat *quarter = &host->quarters[number % kinds];
        ready = (quarter->kind || furnish(quarter, &host->habitat, number % kinds)) &&
                settle(&host->residents[host->resident_count++], quarter, number);
    }
    return ready;
}

void pdeme_host_release(pdeme_host *host)
{
    for (size_t i = 0; i < host->resident_count; i++) {
        pdeme_departures_release(&host->residents[i].departures);
        pdeme_harbour_release(&host->residents[i].harbour);
        pdeme_island_release(&host->residents[i].island);
    }
    free(host->residents);
    pdeme_replay_release(&host->paid);
    pdeme_gathering_release(&host->gathering);
    for (size_t i = 0; host->quarters && i < host->habitat.plan->settings.algorithms.count; i++) {
        pdeme_migration_destroy(host->quarters[i].migration);
        pdeme_rebreeder_destroy(host->quarters[i].rebreeder);
    }
    free(host->quarters);
}

pdeme_status pdeme_host_restore(pdeme_host *host, size_t resident, pdeme_bytes snapshot,
                                pdeme_bytes entries, pdeme_error *err)
{
    pdeme_resident *restored = &host->residents[resident];
    if (snapshot.size > 0) {
        PDEME_TRY(pdeme_snapshot_restore(snapshot, &restored->island, &restored->departures, err));
    }
    restored->reports = host->marks->judged;
    host->earlier_evaluations += restored->island.evaluations;
    const size_t count = entries.size / (host->paid.words * sizeof(uint64_t));
    return pdeme_replay_add(&host->paid, entries.data, count) ? PDEME_OK : PDEME_NO_MEMORY(err);
}

pdeme_status pdeme_host_begin(pdeme_host *host, pdeme_error *err)
{
    pdeme_replay_order(&host->paid);
    for (size_t i = 0; i < host->resident_count; i++) {
        pdeme_resident *resident = &host->residents[i];
        PDEME_TRY(pdeme_departures_resend(&resident->departures, &resident->island, err));
    }
    return pdeme_host_report(host, err);
}

static pdeme_resident *next_to_breed(pdeme_host *host)
{
    for (size_t tried = 0; tried < host->resident_count; tried++) {
        pdeme_resident *resident = &host->residents[host->turn];
        host->turn = host->turn + 1 < host->resident_count ? host->turn + 1 : 0;
        if (!resident->has_job &&
            pdeme_marks_allow(host->marks, resident->reports, resident->island.generation + 1) &&
            pdeme_harbour_is_ready(&resident->harbour, &resident->island)) {
            return resident;
        }
    }
    return NULL;
}

pdeme_status pdeme_host_breed(pdeme_host *host, bool *moved, pdeme_error *err)
{
    const bool has_stock = host->latest_job && pdeme_stock_of(host->latest_job) > 0;
    pdeme_resident *resident = has_stock ? NULL : next_to_breed(host);
    if (!resident) {
        return PDEME_OK;
    }
    pdeme_island *island = &resident->island;
    pdeme_workbench *bench = host->sharing->bench;
    pdeme_tally *tally = pdeme_marks_tally(host->marks, resident->reports);
    PDEME_TRY(pdeme_harbour_land(&resident->harbour, island,
                                 host->keeps_migrations ? &tally->passages : NULL, err));
    PDEME_TRY(pdeme_island_breed(island, err));
    const size_t known = pdeme_island_recall(island, &host->paid);
    host->earlier_evaluations += known;
    pdeme_charge(bench->stopwatch, PDEME_BREEDING);
    resident->job = (pdeme_job){
        .designs = island->batch, .generation = island->generation + 1, .evaluated = known};
    resident->has_job = *moved = true;
    host->latest_job = &resident->job;
    pdeme_workbench_add(bench, &resident->job);
    return pdeme_sharing_deal(host->sharing, &resident->job, err);
}

static pdeme_status send_snapshot(pdeme_host *host, const pdeme_resident *resident, uint64_t round,
                                  pdeme_error *err)
{
    pdeme_writer writer = pdeme_marks_begin_snapshot(host->marks, round);
    pdeme_write_snapshot(&writer, &resident->island, &resident->departures);
    return pdeme_post_send(host->habitat.post, 0, &writer, err);
}

static pdeme_status report_if_due(pdeme_host *host, pdeme_resident *resident, pdeme_error *err)
{
    const pdeme_island *island = &resident->island;
    /* Under async a stop may find it past the last generation, and its last report must be final.
     */
    const bool overruns = resident->has_job && island->generation >= host->marks->schedule->last;
    if (overruns || !pdeme_marks_expect(host->marks, resident->reports, island->generation)) {
        return PDEME_OK;
    }
    if (pdeme_marks_save_at(host->marks, resident->reports)) {
        PDEME_TRY(send_snapshot(host, resident, resident->reports, err));
    }
    pdeme_tally *tally = pdeme_marks_tally(host->marks, resident->reports++);
    const pdeme_population *members = pdeme_island_members(island);
    return pdeme_tally_add_island(tally, members, island->generation, island->evaluations) &&
                   (!host->names_members || pdeme_tally_add_ids(tally, members))
               ? PDEME_OK
               : PDEME_NO_MEMORY(err);
}

static pdeme_status complete(pdeme_host *host, pdeme_resident *resident,
                             const pdeme_population *offspring, pdeme_error *err)
{
    resident->has_job = false;
    PDEME_TRY(pdeme_island_select(&resident->island, offspring, err));
    pdeme_charge(host->sharing->bench->stopwatch, PDEME_BREEDING);
    PDEME_TRY(pdeme_departures_send(&resident->departures, &resident->island, err));
    return report_if_due(host, resident, err);
}

static pdeme_status gather(pdeme_host *host, pdeme_error *err)
{
    bool done = false;
    if (host->residents_waiting == host->resident_count) {
        PDEME_TRY(pdeme_gathering_step(&host->gathering, &done, err));
    }
    for (size_t i = 0; done && i < host->resident_count; i++) {
        host->residents_waiting--;
        PDEME_TRY(complete(host, &host->residents[i], &host->gathering.offspring, err));
    }
    return PDEME_OK;
}

static pdeme_status begin_to_gather(pdeme_host *host, pdeme_error *err)
{
    pdeme_population *offspring = &host->gathering.offspring;
    offspring->count = 0;
    for (size_t i = 0; i < host->resident_count; i++) {
        if (!pdeme_population_extend(offspring, &host->residents[i].island.batch)) {
            return PDEME_NO_MEMORY(err);
        }
    }
    return gather(host, err);
}

pdeme_status pdeme_host_select(pdeme_host *host, pdeme_job *job, pdeme_error *err)
{
    pdeme_resident *resident = (pdeme_resident *)job;
    pdeme_island *island = &resident->island;
    pdeme_island_score(island);
    pdeme_tally *tally = pdeme_marks_tally(host->marks, resident->reports);
    const bool has_room =
        host->keeps_evaluations
            ? pdeme_population_extend(&tally->evaluated, &island->batch)
            : host->habitat.plan->problem || pdeme_tally_add_failed(tally, &island->batch);
    if (!has_room) {
        return PDEME_NO_MEMORY(err);
    }
    if (!island->habitat->kind->gathers) {
        return complete(host, resident, &island->batch, err);
    }
    return ++host->residents_waiting == host->resident_count ? begin_to_gather(host, err)
                                                             : PDEME_OK;
}

pdeme_status pdeme_host_receive(pdeme_host *host, pdeme_message *message, pdeme_error *err)
{
    if (message->kind == PDEME_OFFSPRING) {
        PDEME_TRY(pdeme_gathering_receive(&host->gathering, message, err));
        return gather(host, err);
    }
    const uint64_t place = pdeme_read_count(&message->reader) - host->habitat.roster->first_island;
    if (place >= host->resident_count) {
        return PDEME_FAIL(err, PDEME_SYSTEM_FAILED, "rank %d wrote to an island at the wrong rank",
                          message->sender);
    }
    pdeme_resident *resident = &host->residents[place];
    return message->kind == PDEME_MIGRANTS
               ? pdeme_harbour_keep(&resident->harbour, &resident->island, message, err)
               : pdeme_departures_take_receipt(&resident->departures, &resident->island, message,
                                               err);
}

pdeme_status pdeme_host_report(pdeme_host *host, pdeme_error *err)
{
    for (size_t i = 0; i < host->resident_count; i++) {
        PDEME_TRY(report_if_due(host, &host->residents[i], err));
    }
    return PDEME_OK;
}

pdeme_status pdeme_host_hand_in(pdeme_host *host, pdeme_error *err)
{
    const pdeme_marks *marks = host->marks;
    const bool saves = pdeme_marks_over(marks) && pdeme_saves_at_end(marks->schedule);
    pdeme_population spare = host->habitat.setup.shape;
    pdeme_status status = PDEME_OK;
    for (size_t i = 0; i < host->resident_count && status == PDEME_OK; i++) {
        pdeme_resident *resident = &host->residents[i];
        pdeme_island *island = &resident->island;
        pdeme_population *room = resident->has_job ? &spare : &island->batch;
        status = pdeme_island_send_members(island, room, err);
        /* It breeds no more, and memory is now at its peak. */
        pdeme_population_release(room);
        if (status == PDEME_OK && saves) {
            status = send_snapshot(host, resident, marks->judged, err);
        }
    }
    return status;
}

bool pdeme_host_retire(pdeme_host *host, pdeme_population *fronts)
{
    bool has_room = true;
    for (size_t i = 0; i < host->resident_count; i++) {
        pdeme_island *island = &host->residents[i].island;
        has_room &= pdeme_front_append(fronts, pdeme_island_members(island));
        pdeme_island_release(island);
    }
    return has_room && (host->resident_count < 2 || pdeme_front_reduce(fronts));
}
