/* The island graph. A node is an island or, if there are many, a group of consecutive ones. */
#include "src/report/run.h"
#include "src/sweep/statistics.h"

#include <stdlib.h>

enum { MOST_NODES = 64 };

typedef struct passage {
    size_t links;
    size_t arrived;
    size_t unknown; /* to the island that they reached */
    size_t survived;
} passage;

typedef struct graph {
    size_t islands;
    size_t group; /* islands in a node */
    size_t nodes;
    bool has_migrations;
    bool has_holdings;
    size_t held[MOST_NODES];
    passage passages[MOST_NODES][MOST_NODES];
} graph;

static pdeme_status count_links(graph *self, const pdeme_network *network, pdeme_error *err)
{
    for (uint32_t from = 0; from < self->islands; from++) {
        pdeme_neighbours targets;
        if (!pdeme_network_targets(network, from, &targets)) {
            return PDEME_NO_MEMORY(err);
        }
        for (size_t i = 0; i < targets.count; i++) {
            self->passages[from / self->group][targets.list[i] / self->group].links++;
        }
        free(targets.list);
    }
    return PDEME_OK;
}

static pdeme_status count_migrants(graph *self, const char *folder, pdeme_error *err)
{
    report_table table;
    report_table_open_growing(&table, folder, "migrations.csv");
    self->has_migrations = table.stream != NULL;
    const size_t from = report_table_column(&table, "from");
    const size_t to = report_table_column(&table, "to");
    const size_t known = report_table_column(&table, "known");
    const size_t survived = report_table_column(&table, "survived");
    while (report_table_next(&table)) {
        const size_t source = report_table_index(&table, from, self->islands) / self->group;
        const size_t target = report_table_index(&table, to, self->islands) / self->group;
        const bool is_new = !report_table_index(&table, known, 2);
        passage *way = &self->passages[source][target];
        way->arrived++;
        way->unknown += is_new;
        way->survived += report_table_index(&table, survived, 2) && is_new;
    }
    return report_table_close(&table, PDEME_OK, err);
}

/* `holders` has, for each design, a bit for each node in which it was seen. */
static pdeme_status count_holders(graph *self, const report_run *run, const double *fingerprints,
                                  size_t count, uint64_t *holders, pdeme_error *err)
{
    report_designs members;
    report_open_result(run, REPORT_POPULATION, &members);
    self->has_holdings = members.table.stream != NULL;
    const size_t island = report_table_column(&members.table, "island");
    while (report_table_next(&members.table)) {
        const size_t node = report_table_index(&members.table, island, self->islands) / self->group;
        const double fingerprint = report_designs_fingerprint(&members);
        const double *found =
            bsearch(&fingerprint, fingerprints, count, sizeof *found, sweep_compare_doubles);
        if (found) {
            self->held[node] += !(holders[found - fingerprints] >> node & 1);
            holders[found - fingerprints] |= UINT64_C(1) << node;
        }
    }
    return report_designs_close(&members, PDEME_OK, err);
}

/* An archive, where there is one, is what the run was for. */
static pdeme_status count_holdings(graph *self, const report_run *run, pdeme_error *err)
{
    report_designs results;
    report_open_result(run, report_archive_name(run->plan) ? REPORT_ARCHIVE : REPORT_FRONT,
                       &results);
    report_designs_add_all(&results);
    const size_t count = results.rows.count;
    pdeme_status status = PDEME_OK;
    if (count > 0) {
        double *fingerprints = results.rows.column[REPORT_FINGERPRINT];
        qsort(fingerprints, count, sizeof *fingerprints, sweep_compare_doubles);
        uint64_t *holders = calloc(count, sizeof *holders);
        status = holders ? count_holders(self, run, fingerprints, count, holders, err)
                         : PDEME_NO_MEMORY(err);
        free(holders);
    }
    return report_designs_close(&results, status, err);
}

static json_t *json_of(const graph *self, const report_run *run)
{
    json_t *held = json_array();
    json_t *links = json_array();
    for (size_t from = 0; from < self->nodes; from++) {
        report_append(&held, self->has_holdings ? report_count(self->held[from]) : json_null());
        for (size_t to = 0; to < self->nodes; to++) {
            const passage *way = &self->passages[from][to];
            if (way->links > 0) {
                report_append(&links, json_pack("{si si so so so}", "from", (int)from, "to",
                                                (int)to, "arrived", report_count(way->arrived),
                                                "fresh", report_count(way->unknown), "survived",
                                                report_count(way->survived)));
            }
        }
    }
    const pdeme_topology *topology = run->plan->network.topology;
    return json_pack("{so so ss so so sb ss}", "count", report_count(self->islands), "group",
                     report_count(self->group), "topology", topology ? topology->name : "listed",
                     "held", held, "links", links, "hasMigrations", self->has_migrations, "source",
                     report_result_source(run));
}

static pdeme_status fill(graph *self, const report_run *run, json_t *data, pdeme_error *err)
{
    self->islands = run->plan->settings.islands;
    self->group = (self->islands + MOST_NODES - 1) / MOST_NODES;
    self->nodes = (self->islands + self->group - 1) / self->group;
    if (self->islands > 1) {
        PDEME_TRY(count_links(self, &run->plan->network, err));
        PDEME_TRY(count_migrants(self, run->folder, err));
        PDEME_TRY(count_holdings(self, run, err));
    }
    return report_set(data, "islands", json_of(self, run), err);
}

pdeme_status report_add_islands(const report_run *run, json_t *data, pdeme_error *err)
{
    graph *self = calloc(1, sizeof *self);
    const pdeme_status status = self ? fill(self, run, data, err) : PDEME_NO_MEMORY(err);
    free(self);
    return status;
}
