#include "src/breeding/parts.h"

#include <string.h>

/* A step past a bound ends half way from the base to that bound. */
static double differ(const pdeme_gene *gene, pdeme_rng *rng, const pdeme_differential *step,
                     size_t index)
{
    const pdeme_line line = pdeme_line_of(gene);
    const double base = pdeme_place_on_line(gene, step->base[index]);
    double end = base + step->weight * (pdeme_place_on_line(gene, step->plus[index]) -
                                        pdeme_place_on_line(gene, step->minus[index]));
    if (end < line.from || end > line.to) {
        end = 0.5 * (base + (end < line.from ? line.from : line.to));
    }
    /* Rounded at random, since halves are common and would all go one way. */
    end += pdeme_is_continuous(gene) ? 0.0 : pdeme_rng_unit(rng) - 0.5;
    return pdeme_value_at(gene, end);
}

void pdeme_breeder_differ(const pdeme_breeder *breeder, pdeme_rng *rng,
                          const pdeme_differential *step, double *child)
{
    memcpy(child, step->target, breeder->width * sizeof *child);
    if (breeder->how.genome_room > 0) {
        pdeme_own_differ(breeder, rng, step->base, child);
        return;
    }
    const size_t forced = pdeme_rng_below(rng, (uint32_t)breeder->width);
    for (size_t i = 0; i < breeder->width; i++) {
        const pdeme_gene gene = pdeme_gene_at(&breeder->how, i);
        const size_t length = gene.kind == PDEME_PERMUTATION_GENE ? gene.length : 1;
        const bool takes_part = pdeme_rng_unit(rng) < step->rate || forced - i < length;
        if (takes_part && gene.kind == PDEME_PERMUTATION_GENE) {
            pdeme_splice splice = pdeme_draw_splice(breeder, rng, length);
            splice.donor = step->base + i;
            splice.other = step->target + i;
            pdeme_cross_permutations(breeder, &splice, child + i);
        } else if (takes_part) {
            child[i] = pdeme_is_ordered(&gene) ? differ(&gene, rng, step, i) : step->base[i];
        }
        i += length - 1;
    }
    if (breeder->how.genes) {
        pdeme_mutate_genes(breeder, rng, child, 1, true);
    }
}
