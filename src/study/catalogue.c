/* The names come from the lists that a study is checked against, so none can be left out. */
#include "command/catalogue.h"
#include "internal/error.h"
#include "src/migration/policy.h"
#include "src/problems/problem.h"
#include "src/study/keys.h"
#include "src/text/words.h"
#include "src/topologies/topology.h"

/* A message is as good as any buffer that can be appended to. */
typedef struct draft {
    const char *key;
    pdeme_error summary;
    pdeme_error keys;
} draft;

/* `names`, which may be NULL, are in the section of the offer's own key. */
static void add_keys(draft *offer, const char *names)
{
    const int section = (int)strcspn(offer->key, ".");
    while (names && *(names += strspn(names, ", "))) {
        const int length = (int)strcspn(names, ", ");
        pdeme_error_append(&offer->keys, "%s%.*s.%.*s", *offer->keys.message ? " " : "", section,
                           offer->key, length, names);
        names += length;
    }
}

static void describe_algorithm(size_t index, draft *offer)
{
    const pdeme_algorithm_kind *kind = pdeme_algorithm_at(index);
    pdeme_error_set(&offer->summary, "%s", kind->summary);
    add_keys(offer, kind->keys);
}

static void describe_problem(size_t index, draft *offer)
{
    const pdeme_problem *problem = pdeme_problem_at(index);
    pdeme_error_set(&offer->summary, "%s It has %zu variable%s and %zu objective%s",
                    problem->summary, problem->variables, pdeme_plural(problem->variables),
                    problem->objectives, pdeme_plural(problem->objectives));
    if (problem->constraints > 0) {
        pdeme_error_append(&offer->summary, ", under %zu constraint%s", problem->constraints,
                           pdeme_plural(problem->constraints));
    }
    pdeme_error_append(&offer->summary, ".");
    add_keys(offer, problem->scaling != PDEME_FIXED_SIZE ? "variables" : NULL);
    add_keys(offer, problem->scaling == PDEME_ANY_OBJECTIVES ? "objectives" : NULL);
}

static void describe_method(const pdeme_method *method, draft *offer)
{
    pdeme_error_set(&offer->summary, "%s", method->summary);
    add_keys(offer, method->keys);
}

static void describe_emigration(size_t index, draft *offer)
{
    pdeme_error_set(&offer->summary, "%s", pdeme_emigration_at(index)->summary);
}

static void describe_replacement(size_t index, draft *offer)
{
    pdeme_error_set(&offer->summary, "%s", pdeme_replacement_at(index)->summary);
}

static void describe_topology(size_t index, draft *offer)
{
    const pdeme_topology *topology = pdeme_topology_at(index);
    pdeme_error_set(&offer->summary, "%s", topology->summary);
    if (topology != &pdeme_topology_none) {
        add_keys(offer, topology->is_two_way ? "interval migrants" : "interval migrants directed");
    }
}

static const struct {
    const char *group;
    pdeme_key_id key;
    const char *keys;                             /* of all that the key offers; may be NULL */
    void (*describe)(size_t index, draft *offer); /* may be NULL */
    const pdeme_method *methods;                  /* likewise */
} shelves[] = {
    {"algorithms", PDEME_KEY_ALGORITHM, "population", describe_algorithm},
    {"problems", PDEME_KEY_PROBLEM, NULL, describe_problem},
    {"operators", PDEME_KEY_CROSSOVER, "crossover_rate", NULL, pdeme_crossovers},
    {"operators", PDEME_KEY_MUTATION, "mutation_rate", NULL, pdeme_mutations},
    {"operators", PDEME_KEY_DISCRETE_CROSSOVER, "crossover_rate", NULL, pdeme_discrete_crossovers},
    {"operators", PDEME_KEY_PERMUTATION_CROSSOVER, "crossover_rate", NULL,
     pdeme_permutation_crossovers},
    {"operators", PDEME_KEY_PERMUTATION_MUTATION, "mutation_rate", NULL,
     pdeme_permutation_mutations},
    {"operators", PDEME_KEY_EMIGRANTS, "migrants", describe_emigration},
    {"operators", PDEME_KEY_REPLACE, NULL, describe_replacement},
    {"topologies", PDEME_KEY_TOPOLOGY, "count", describe_topology},
};

static void describe_scheduling(draft *offer)
{
    pdeme_error_set(&offer->summary,
                    "Moldable tasks on cores and GPUs, for the least makespan and energy.");
    add_keys(offer, "instance core_power gpu_power");
}

void pdeme_catalogue_visit(pdeme_offer_visitor visitor, void *context)
{
    for (size_t s = 0; s < sizeof shelves / sizeof shelves[0]; s++) {
        const pdeme_key_rule *rule = &pdeme_key_rules[shelves[s].key];

        bool is_listed = true;
        for (size_t i = 0; is_listed; i++) {
            /* After its list, a key may take one more name, as problem.name does. */
            is_listed = rule->choice(i) != NULL;
            const char *name = is_listed ? rule->choice(i) : rule->word;
            if (!name) {
                break;
            }
            draft offer = {rule->key.name};
            add_keys(&offer, shelves[s].keys);
            if (!is_listed && shelves[s].key == PDEME_KEY_PROBLEM) {
                describe_scheduling(&offer);
            } else if (is_listed && shelves[s].describe) {
                shelves[s].describe(i, &offer);
            } else if (is_listed && shelves[s].methods) {
                describe_method(&shelves[s].methods[i], &offer);
            }
            visitor(context, &(pdeme_offer){shelves[s].group, offer.key, name,
                                            offer.summary.message, offer.keys.message});
        }
    }
}
