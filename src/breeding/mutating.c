/* A gene that mutates changes, unless it has only one value. The gaps between such genes are drawn
 * from a geometric distribution, so the others cost nothing. */
#include "internal/elementary.h"
#include "src/breeding/parts.h"

static double mutate_ordered(const pdeme_breeding *how, pdeme_rng *rng, const pdeme_gene *gene,
                             double value)
{
    const pdeme_line line = pdeme_line_of(gene);
    /* Two bounds may have one logarithm. */
    if (line.from == line.to) {
        return value;
    }
    const double place = pdeme_place_on_line(gene, value);
    const double end = pdeme_mutations[how->methods.mutation].step(how, rng, line, place);
    const double mutant = pdeme_value_at(gene, end);
    if (mutant != value || pdeme_is_continuous(gene)) {
        return mutant;
    }
    const bool rises = value == gene->lower || (end > place && value < gene->upper);
    return rises ? value + 1 : value - 1;
}

static size_t draw_other(pdeme_rng *rng, size_t count, size_t present)
{
    const size_t other = pdeme_rng_below(rng, (uint32_t)count - 1);
    return other + (other >= present);
}

static void move_item(const pdeme_breeding *how, pdeme_rng *rng, double *genome, size_t index)
{
    const pdeme_gene *gene = &how->genes[index];
    const size_t chosen = how->methods.permutation_mutation;
    const size_t move =
        chosen == PDEME_ANY_MOVE ? PDEME_SWAP + pdeme_rng_below(rng, PDEME_INVERT) : chosen;
    pdeme_permutation_mutations[move].move(genome + index - gene->offset, gene->offset,
                                           draw_other(rng, gene->length, gene->offset));
}

static void mutate_gene(const pdeme_breeding *how, pdeme_rng *rng, double *genome, size_t index)
{
    const pdeme_gene gene = pdeme_gene_at(how, index);
    if (gene.lower == gene.upper) {
        return;
    }
    if (pdeme_is_ordered(&gene)) {
        genome[index] = mutate_ordered(how, rng, &gene, genome[index]);
    } else if (gene.kind == PDEME_PERMUTATION_GENE) {
        move_item(how, rng, genome, index);
    } else {
        genome[index] = (double)draw_other(rng, (size_t)gene.upper + 1, (size_t)genome[index]);
    }
}

void pdeme_mutate_genes(const pdeme_breeder *breeder, pdeme_rng *rng, double *genes, size_t rows,
                        bool spares_reals)
{
    const pdeme_breeding *how = &breeder->how;
    const double log_spared = pdeme_log_of(1.0 - how->mutation.rate);
    const size_t total = log_spared < 0.0 ? rows * breeder->width : 0;
    for (size_t at = 0; at < total; at++) {
        const double gap = pdeme_log_of(1.0 - pdeme_rng_unit(rng)) / log_spared;
        if (gap >= (double)(total - at)) {
            break;
        }
        at += (size_t)gap;
        const size_t index = at % breeder->width;
        const pdeme_gene gene = pdeme_gene_at(how, index);
        if (!spares_reals || !pdeme_is_continuous(&gene)) {
            mutate_gene(how, rng, genes + (at - index), index);
        }
    }
}

void pdeme_breeder_mutate(const pdeme_breeder *breeder, pdeme_rng rng, double *genes, size_t rows)
{
    if (breeder->how.genome_room > 0) {
        pdeme_own_mutate(breeder, rng, genes, rows);
    } else if (!breeder->how.genes && breeder->how.methods.mutation == PDEME_POLYNOMIAL) {
        pdeme_polynomial_mutation(&breeder->how.mutation, rng, genes, rows);
    } else {
        pdeme_mutate_genes(breeder, &rng, genes, rows, false);
    }
}
