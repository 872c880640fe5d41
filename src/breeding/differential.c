#include "src/breeding/parts.h"

#include <string.h>

/* A step past a bound ends half way from the base to that bound. */
static double within(pdeme_line line, double base, double stride)
{
    const double end = base + stride;
    return end < line.from || end > line.to ? 0.5 * (base + (end < line.from ? line.from : line.to))
                                            : end;
}

static double differ(const pdeme_gene *gene, pdeme_rng *rng, const pdeme_differential *step,
                     size_t index)
{
    double end = within(pdeme_line_of(gene), pdeme_place_on_line(gene, step->base[index]),
                        step->weight * (pdeme_place_on_line(gene, step->plus[index]) -
                                        pdeme_place_on_line(gene, step->minus[index])));
    /* Rounded at random, since halves are common and would all go one way. */
    end += pdeme_is_continuous(gene) ? 0.0 : pdeme_rng_unit(rng) - 0.5;
    return pdeme_value_at(gene, end);
}

/* The same for plain reals. Those that take part are listed first, since a branch on each draw
 * cannot be predicted. */
static void differ_reals(const pdeme_bounds *box, pdeme_rng *stream, const pdeme_differential *step,
                         size_t forced, double *child)
{
    enum { AT_ONCE = 64 };
    pdeme_rng rng = *stream;
    for (size_t first = 0; first < box->count; first += AT_ONCE) {
        uint64_t chosen = 0;
        for (size_t i = first; i < box->count && i < first + AT_ONCE; i++) {
            chosen |= (uint64_t)((pdeme_rng_unit(&rng) < step->rate) | (i == forced))
                      << (i - first);
        }
        for (; chosen; chosen &= chosen - 1) {
            const size_t i = first + (size_t)__builtin_ctzll(chosen);
            const double lower = box->lower[i];
            const double upper = box->upper[i];
            const double end = within((pdeme_line){lower, upper}, step->base[i],
                                      step->weight * (step->plus[i] - step->minus[i]));
            child[i] = end > lower ? (end < upper ? end : upper) : lower;
        }
    }
    *stream = rng;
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
    if (!breeder->how.genes) {
        differ_reals(&breeder->how.crossover.box, rng, step, forced, child);
        return;
    }
    for (size_t i = 0; i < breeder->width; i++) {
        const pdeme_gene gene = breeder->how.genes[i];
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
    pdeme_mutate_genes(breeder, rng, child, 1, true);
}
