#include "src/study/network.h"
#include "src/study/edges.h"
#include "src/study/values.h"
#include "src/text/lines.h"
#include "src/text/words.h"

#include <inttypes.h>
#include <stdlib.h>

/* Each way counts, so every list of links fits. */
enum { LINK_LIMIT = 2 * PDEME_LISTED_LINK_LIMIT };

/* Numbers in the migrations that are under way: 40 GB. */
static const double traffic_limit = 5e9;

static const pdeme_topology *topology_named(const char *name)
{
    size_t index = 0;
    while (pdeme_topology_at(index) && !pdeme_same_word(name, pdeme_topology_at(index)->name)) {
        index++;
    }
    return pdeme_topology_at(index);
}

static pdeme_status read_file(pdeme_edges *edges, const char *given, const pdeme_study *study,
                              pdeme_error *err)
{
    char *path = pdeme_study_locate(study, given);
    if (!path) {
        return PDEME_NO_MEMORY(err);
    }
    char *text = NULL;
    pdeme_status status = pdeme_text_read(path, "topology", &text, err);
    if (status == PDEME_OK) {
        status = pdeme_edges_parse_file(edges, path, text, err);
    } else {
        pdeme_error_append(err, "%s", pdeme_path_advice(given));
        pdeme_study_blame(study, &study->keys[PDEME_KEY_TOPOLOGY], err);
    }
    free(text);
    free(path);
    return status;
}

static pdeme_status read_links(pdeme_edges *edges, char *value, const pdeme_study *study,
                               pdeme_error *err)
{
    if (pdeme_value_is_path(value)) {
        return read_file(edges, value, study, err);
    }
    const pdeme_status status = pdeme_edges_parse_list(edges, value, err);
    if (status != PDEME_OK) {
        pdeme_study_blame_spelling(study, &study->keys[PDEME_KEY_TOPOLOGY], err);
    }
    return status;
}

static pdeme_status resolve_links(pdeme_plan *plan, const pdeme_study *study, pdeme_error *err)
{
    pdeme_settings *settings = &plan->settings;
    pdeme_edges edges = {study->keys[PDEME_KEY_ISLANDS].value ? plan->network.islands : 0};
    pdeme_status status = read_links(&edges, settings->topology, study, err);
    if (status == PDEME_OK) {
        plan->network.islands = edges.islands > 0 ? edges.islands : edges.islands_named;
        settings->islands = plan->network.islands;
        free(settings->topology);
        settings->topology = pdeme_network_adopt(&plan->network, &edges.links)
                                 ? pdeme_edges_format_list(&plan->network.links)
                                 : NULL;
        status = settings->topology ? PDEME_OK : PDEME_NO_MEMORY(err);
    }
    free(edges.links.items);
    return status;
}

pdeme_status pdeme_plan_resolve_network(pdeme_plan *plan, const pdeme_study *study,
                                        pdeme_error *err)
{
    const pdeme_settings *settings = &plan->settings;
    const pdeme_topology *topology = topology_named(settings->topology);
    plan->network =
        (pdeme_network){topology, (uint32_t)settings->islands, settings->directed, settings->seed};
    if (!topology) {
        return resolve_links(plan, study, err);
    }
    if (topology->is_two_way && settings->directed) {
        return PDEME_REFUSE(study, &study->keys[PDEME_KEY_DIRECTED], err,
                            "the links of %s always go both ways; for one-way links take ring, "
                            "torus, random or an .edges file",
                            topology->name);
    }
    return PDEME_OK;
}

pdeme_status pdeme_plan_check_traffic(const pdeme_plan *plan, const pdeme_study *study,
                                      pdeme_error *err)
{
    const pdeme_entry *entry = &study->keys[PDEME_KEY_TOPOLOGY];
    const uint64_t links = pdeme_network_most_links(&plan->network);
    if (links > LINK_LIMIT) {
        return PDEME_REFUSE(study, entry, err,
                            "on %" PRIu32 " islands it has %" PRIu64
                            " links, counted each way, and the limit is %d; hypercube and random "
                            "give short paths with far fewer",
                            plan->network.islands, links, LINK_LIMIT);
    }
    const size_t numbers = pdeme_layout_numbers(&plan->layout);
    const pdeme_settings *settings = &plan->settings;
    const double traffic = (double)links * (double)settings->migrants * (double)numbers;
    if (traffic > traffic_limit) {
        return PDEME_REFUSE(study, entry, err,
                            "its %" PRIu64 " links times islands.migrants (%" PRIu64
                            ") times the %zu numbers of a design is past the limit of 5 billion",
                            links, settings->migrants, numbers);
    }
    const bool is_async = settings->mode == PDEME_ASYNC;
    const uint64_t batches = is_async
                                 ? settings->queue
                                 : (settings->delay + settings->interval - 1) / settings->interval;
    if (traffic * (double)batches > traffic_limit) {
        return PDEME_REFUSE(study, &study->keys[is_async ? PDEME_KEY_QUEUE : PDEME_KEY_DELAY], err,
                            "%" PRIu64 " migrations of %.0f numbers each would be under way at "
                            "once, which is past the limit of 5 billion",
                            batches, traffic);
    }
    return PDEME_OK;
}
