#include "src/breeding/parts.h"

static void exchange(pdeme_rng *rng, const pdeme_gene *gene, double *first, double *second)
{
    (void)rng, (void)gene;
    const double value = *first;
    *first = *second;
    *second = value;
}

const pdeme_method pdeme_crossovers[] = {
    {"sbx", "Simulated binary: reals and integers land near the parents' values.", "crossover_eta"},
    {"uniform", "Each real or integer comes from either parent.", .blend = exchange},
    {0},
};

static double polynomial(const pdeme_breeding *how, pdeme_rng *rng, pdeme_line line, double place)
{
    pdeme_gene_batch batch;
    batch.count = 1;
    batch.gene[0] = place;
    batch.lower[0] = line.from;
    batch.upper[0] = line.to;
    batch.draw[0] = pdeme_rng_unit(rng);
    how->mutation.kernels->polynomial_mutation(&batch, how->mutation.eta);
    return batch.gene[0];
}

static double gaussian(const pdeme_breeding *how, pdeme_rng *rng, pdeme_line line, double place)
{
    const double end = place + how->methods.sigma * (line.to - line.from) * pdeme_rng_normal(rng);
    /* Mirrored, so that children do not pile up on a bound. */
    return end < line.from ? 2 * line.from - end : end > line.to ? 2 * line.to - end : end;
}

const pdeme_method pdeme_mutations[] = {
    {"polynomial", "Mostly small steps, within the bounds.", "mutation_eta", .step = polynomial},
    {"gaussian", "Normal steps, mirrored at the bounds.", "mutation_sigma", .step = gaussian},
    {0},
};

static pdeme_splice cut_once(const pdeme_breeder *breeder, pdeme_rng *rng, size_t length)
{
    (void)breeder;
    return (pdeme_splice){.from = pdeme_rng_below(rng, (uint32_t)length), .to = length};
}

const pdeme_method pdeme_discrete_crossovers[] = {
    {"uniform", "Each choice or binary comes from either parent."},
    {"one_point", "Swaps all that follows one cut.", .cut = cut_once},
    {"two_point", "Swaps all that lies between two cuts.", .cut = pdeme_draw_splice},
    {0},
};

const pdeme_method pdeme_permutation_crossovers[] = {
    {"order", "Keeps sequences, as a tour needs.", .splice = pdeme_order_crossover},
    {"pmx", "Keeps most places, as an assignment needs.", .splice = pdeme_mapped_crossover},
    {"cycle", "Gives each item its place in one of the parents.", .splice = pdeme_cycle_crossover},
    {0},
};

const pdeme_method pdeme_permutation_mutations[] = {
    {"mixed", "Draws swap, insert or invert each time."},
    {"swap", "Exchanges two items.", .move = pdeme_swap_items},
    {"insert", "Moves an item to another place.", .move = pdeme_insert_item},
    {"invert", "Reverses a stretch.", .move = pdeme_invert_items},
    {0},
};

const char *pdeme_crossover_name(size_t index)
{
    return pdeme_crossovers[index].name;
}

const char *pdeme_mutation_name(size_t index)
{
    return pdeme_mutations[index].name;
}

const char *pdeme_discrete_crossover_name(size_t index)
{
    return pdeme_discrete_crossovers[index].name;
}

const char *pdeme_permutation_crossover_name(size_t index)
{
    return pdeme_permutation_crossovers[index].name;
}

const char *pdeme_permutation_mutation_name(size_t index)
{
    return pdeme_permutation_mutations[index].name;
}
