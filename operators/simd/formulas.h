/* The bodies of the kernels, each a few short passes over the batch. */
#ifndef PDEME_OPERATORS_SIMD_FORMULAS_H
#define PDEME_OPERATORS_SIMD_FORMULAS_H

#include "operators/simd/powers.h"

/* Fills the last vector with a harmless gene. Returns the padded count. */
static size_t pad(pdeme_gene_batch *batch)
{
    size_t count = batch->count;
    for (; count % LANES != 0; count++) {
        batch->gene[count] = batch->lower[count] = batch->draw[count] = 0.0;
        batch->mate[count] = batch->upper[count] = 1.0;
    }
    return count;
}

/* Sets each spread at which a child would touch its bound to twice the chance of one short of that.
 * Beyond `far`, that rounds to 2, so a vector that is wholly there needs no power. */
static void weigh_spreads(double *spread, size_t count, double eta)
{
    _Alignas(32) double near[PDEME_BATCH];
    store(near, splat(54.0));
    take_exp2(near, LANES, 1.0 / (eta + 1.0));
    const lanes far = load(near);
    size_t home[PDEME_BATCH / LANES];
    size_t near_count = 0;
    for (size_t i = 0; i < count; i += LANES) {
        store(near + near_count, load(spread + i));
        home[near_count / LANES] = i;
        near_count += all_set(less(far, load(spread + i))) ? 0 : LANES;
        store(spread + i, splat(2.0));
    }
    raise_to(near, near_count, -(eta + 1.0));
    for (size_t i = 0; i < near_count; i += LANES) {
        store(spread + home[i / LANES], 2.0 - load(near + i));
    }
}

/* Turns the spread at which a child would touch its bound into a drawn spread short of that. */
static void draw_spread(double *spread, const double *draw, size_t count, double eta)
{
    weigh_spreads(spread, count, eta);
    for (size_t i = 0; i < count; i += LANES) {
        const lanes mass = load(draw + i) * load(spread + i);
        store(spread + i, choose(less(splat(1.0), mass), 1.0 / (2.0 - mass), mass));
    }
    raise_to(spread, count, 1.0 / (eta + 1.0));
}

static void sbx(pdeme_gene_batch *batch, double eta)
{
    const size_t count = pad(batch);
    _Alignas(32) double down[PDEME_BATCH];
    _Alignas(32) double up[PDEME_BATCH];
    for (size_t i = 0; i < count; i += LANES) {
        const lanes low = smaller(load(batch->gene + i), load(batch->mate + i));
        const lanes high = larger(load(batch->gene + i), load(batch->mate + i));
        store(batch->gene + i, low);
        store(batch->mate + i, high);
        store(down + i, 1.0 + 2.0 * (low - load(batch->lower + i)) / (high - low));
        store(up + i, 1.0 + 2.0 * (load(batch->upper + i) - high) / (high - low));
    }
    draw_spread(down, batch->draw, count, eta);
    draw_spread(up, batch->draw, count, eta);
    for (size_t i = 0; i < count; i += LANES) {
        const lanes half_gap = 0.5 * (load(batch->mate + i) - load(batch->gene + i));
        const lanes middle = load(batch->gene + i) + half_gap;
        store(batch->gene + i, larger(middle - load(down + i) * half_gap, load(batch->lower + i)));
        store(batch->mate + i, smaller(middle + load(up + i) * half_gap, load(batch->upper + i)));
    }
}

static void polynomial_mutation(pdeme_gene_batch *batch, double eta)
{
    const size_t count = pad(batch);
    _Alignas(32) double kept[PDEME_BATCH];
    for (size_t i = 0; i < count; i += LANES) {
        const lanes gene = load(batch->gene + i);
        const lanes lower = load(batch->lower + i);
        const lanes upper = load(batch->upper + i);
        const lane_bits falls = less(load(batch->draw + i), splat(0.5));
        store(kept + i, choose(falls, upper - gene, gene - lower) / (upper - lower));
    }
    raise_to(kept, count, eta + 1.0);
    for (size_t i = 0; i < count; i += LANES) {
        const lanes tail = 2.0 * smaller(load(batch->draw + i), 1.0 - load(batch->draw + i));
        store(kept + i, tail + (1.0 - tail) * load(kept + i));
    }
    raise_to(kept, count, 1.0 / (eta + 1.0));
    for (size_t i = 0; i < count; i += LANES) {
        const lanes lower = load(batch->lower + i);
        const lanes upper = load(batch->upper + i);
        const lanes step = (1.0 - load(kept + i)) * (upper - lower);
        const lane_bits falls = less(load(batch->draw + i), splat(0.5));
        const lanes moved = load(batch->gene + i) + choose(falls, -step, step);
        store(batch->gene + i, smaller(larger(moved, lower), upper));
    }
}

#endif
