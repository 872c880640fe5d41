/* Each kind of gene is crossed by its own operator, within one pair of parents. */
#include "src/breeding/parts.h"

#include <math.h>
#include <string.h>

/* As in pdeme_sbx(), whose formula divides by the parents' gap. */
static const double least_gap = 1e-14;

/* Genes on their way through the SBX kernel. */
typedef struct crossings {
    pdeme_gene_batch batch;
    size_t index[PDEME_BATCH];
    double *lower_child[PDEME_BATCH];
    double *upper_child[PDEME_BATCH];
} crossings;

static void flush(const pdeme_breeding *how, crossings *pending)
{
    how->crossover.kernels->sbx(&pending->batch, how->crossover.eta);
    for (size_t i = 0; i < pending->batch.count; i++) {
        const pdeme_gene gene = pdeme_gene_at(how, pending->index[i]);
        *pending->lower_child[i] = pdeme_value_at(&gene, pending->batch.gene[i]);
        *pending->upper_child[i] = pdeme_value_at(&gene, pending->batch.mate[i]);
    }
    pending->batch.count = 0;
}

static void queue(const pdeme_breeder *breeder, uint64_t bits, double *pair, size_t index,
                  crossings *pending)
{
    const pdeme_gene gene = pdeme_gene_at(&breeder->how, index);
    const pdeme_line line = pdeme_line_of(&gene);
    pdeme_gene_batch *batch = &pending->batch;
    const size_t slot = batch->count;
    const size_t side = (bits >> 1 & 1) * breeder->width;
    batch->gene[slot] = pdeme_place_on_line(&gene, pair[index]);
    batch->mate[slot] = pdeme_place_on_line(&gene, pair[breeder->width + index]);
    batch->lower[slot] = line.from;
    batch->upper[slot] = line.to;
    batch->draw[slot] = pdeme_unit_of(bits);
    pending->index[slot] = index;
    pending->lower_child[slot] = pair + side + index;
    pending->upper_child[slot] = pair + (breeder->width - side) + index;
    batch->count += fabs(batch->gene[slot] - batch->mate[slot]) > least_gap * (line.to - line.from);
    if (batch->count == PDEME_BATCH) {
        flush(&breeder->how, pending);
    }
}

pdeme_splice pdeme_draw_splice(const pdeme_breeder *breeder, pdeme_rng *rng, size_t length)
{
    const size_t a = pdeme_rng_below(rng, (uint32_t)length);
    const size_t b = pdeme_rng_below(rng, (uint32_t)length);
    return (pdeme_splice){
        .length = length, .from = a < b ? a : b, .to = (a < b ? b : a) + 1, .room = breeder->room};
}

void pdeme_cross_permutations(const pdeme_breeder *breeder, const pdeme_splice *splice,
                              double *child)
{
    pdeme_permutation_crossovers[breeder->how.methods.permutation_crossover].splice(splice, child);
}

static size_t count_discrete(const pdeme_breeder *breeder)
{
    size_t count = 0;
    for (size_t i = 0; breeder->how.genes && i < breeder->width; i++) {
        const pdeme_gene_kind kind = breeder->how.genes[i].kind;
        count += kind == PDEME_CHOICE_GENE || kind == PDEME_BINARY_GENE;
    }
    return count;
}

typedef struct couple {
    const double *parents[2];
    double *pair;     /* the children, which begin as their copies */
    pdeme_splice cut; /* through the choices and binaries, which count as one string */
} couple;

static void cross_couple(const pdeme_breeder *breeder, pdeme_rng *rng, const couple *mates,
                         crossings *pending)
{
    const pdeme_methods *methods = &breeder->how.methods;
    const size_t width = breeder->width;
    for (size_t i = 0, discrete = 0; i < width; i++) {
        const pdeme_gene gene = pdeme_gene_at(&breeder->how, i);
        if (gene.kind == PDEME_PERMUTATION_GENE) {
            pdeme_splice splice = pdeme_draw_splice(breeder, rng, gene.length);
            for (size_t side = 0; side < 2; side++) {
                splice.donor = mates->parents[side] + i;
                splice.other = mates->parents[!side] + i;
                pdeme_cross_permutations(breeder, &splice, mates->pair + side * width + i);
            }
            i += gene.length - 1;
            continue;
        }
        const uint64_t bits = pdeme_rng_bits(rng);
        bool takes_part = bits & 1;
        if (!pdeme_is_ordered(&gene) &&
            pdeme_discrete_crossovers[methods->discrete_crossover].cut) {
            takes_part = discrete >= mates->cut.from && discrete < mates->cut.to;
            discrete++;
        }
        if (takes_part && pdeme_is_ordered(&gene) && methods->crossover == PDEME_SBX) {
            queue(breeder, bits, mates->pair, i, pending);
        } else if (takes_part && pdeme_is_ordered(&gene)) {
            pdeme_crossovers[methods->crossover].blend(rng, &gene, &mates->pair[i],
                                                       &mates->pair[width + i]);
        } else if (takes_part) {
            pdeme_swap_items(mates->pair, i, width + i);
        }
    }
}

static pdeme_splice draw_cut(const pdeme_breeder *breeder, pdeme_rng *rng, size_t discrete)
{
    const pdeme_method *method =
        &pdeme_discrete_crossovers[breeder->how.methods.discrete_crossover];
    return method->cut && discrete > 0 ? method->cut(breeder, rng, discrete) : (pdeme_splice){0};
}

void pdeme_breeder_cross(const pdeme_breeder *breeder, pdeme_rng rng, const double *genes,
                         const uint32_t *parents, size_t pairs, double *children)
{
    const pdeme_breeding *how = &breeder->how;
    if (how->genome_room > 0) {
        pdeme_own_cross(breeder, rng, genes, parents, pairs, children);
        return;
    }
    if (!how->genes && how->methods.crossover == PDEME_SBX) {
        pdeme_sbx(&how->crossover, rng, genes, parents, pairs, children);
        return;
    }
    const size_t width = breeder->width;
    const size_t discrete = count_discrete(breeder);
    crossings pending;
    pending.batch.count = 0;
    for (size_t p = 0; p < pairs; p++) {
        couple mates = {{genes + parents[2 * p] * width, genes + parents[2 * p + 1] * width},
                        children + 2 * p * width};
        memcpy(mates.pair, mates.parents[0], width * sizeof *genes);
        memcpy(mates.pair + width, mates.parents[1], width * sizeof *genes);
        if (pdeme_rng_unit(&rng) < how->crossover.rate) {
            mates.cut = draw_cut(breeder, &rng, discrete);
            cross_couple(breeder, &rng, &mates, &pending);
        }
    }
    flush(how, &pending);
}
