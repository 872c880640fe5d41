/* Children of mixed genomes: always valid, and spread as the keys say. */
#include "src/breeding/breeder.h"
#include "tests/operators/samples.h"
#include "tests/support/harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDEST = 40, ROWS = 16, DRAWS = 20000 };

typedef struct nursery {
    pdeme_gene genes[WIDEST];
    double lower[WIDEST];
    double upper[WIDEST];
    size_t width;
    pdeme_breeder breeder;
} nursery;

static void add(nursery *self, pdeme_gene gene, size_t count)
{
    for (size_t i = 0; i < count; i++, self->width++) {
        self->genes[self->width] = gene;
        self->genes[self->width].offset = gene.length > 0 ? i : 0;
        self->lower[self->width] = gene.lower;
        self->upper[self->width] = gene.upper;
    }
}

static void open_nursery(nursery *self, const pdeme_kernels *kernels, pdeme_methods methods,
                         double mutation_rate)
{
    const pdeme_bounds box = {self->width, self->lower, self->upper};
    const pdeme_breeding how = {
        {kernels, box, 1.0, 15}, {kernels, box, mutation_rate, 20}, self->genes, methods};
    HOLDS(pdeme_breeder_init(&self->breeder, &how));
}

static void add_any(nursery *self, pdeme_rng *rng)
{
    static const pdeme_gene kinds[] = {
        {PDEME_REAL_GENE, -1, 2},
        {PDEME_REAL_GENE, 3, 3},
        {PDEME_REAL_GENE, -1e300, 1e300},
        {PDEME_REAL_GENE, 0, 1, 1, 1e6},
        {PDEME_LOG_GENE, 1e-300, 1e300},
        {PDEME_LOG_GENE, 0.1, 0.1},
        {PDEME_LOG_GENE, 1e10, 1.0000000000000002e10},
        {PDEME_INTEGER_GENE, 4, 4},
        {PDEME_INTEGER_GENE, -1, 1},
        {PDEME_INTEGER_GENE, -1e12, 1e12},
        {PDEME_CHOICE_GENE, 0, 0},
        {PDEME_CHOICE_GENE, 0, 4},
        {PDEME_BINARY_GENE, 0, 1},
    };
    const size_t count = 1 + pdeme_rng_below(rng, 6);
    const pdeme_gene order = {PDEME_PERMUTATION_GENE, 0, (double)count - 1, .length = count};
    add(self, pdeme_rng_below(rng, 4) ? kinds[pdeme_rng_below(rng, COUNT_OF(kinds))] : order,
        count);
}

static void expect_valid(const nursery *self, const double *rows, size_t count)
{
    for (size_t at = 0; at < count * self->width; at++) {
        const pdeme_gene *gene = &self->genes[at % self->width];
        const double value = rows[at];
        EXPECT(value >= gene->lower && value <= gene->upper, "%g of kind %d", value, gene->kind);
        HOLDS(pdeme_is_continuous(gene) ||
              (value == floor(value) && (value != 0 || !signbit(value))));
        for (size_t back = 1; back <= gene->offset; back++) {
            HOLDS(rows[at - back] != value);
        }
    }
}

static void evolve(nursery *self, uint64_t seed, double *members)
{
    const size_t width = self->width;
    double children[ROWS * WIDEST];
    uint32_t parents[ROWS];
    pdeme_rng rng = seeded(seed);
    pdeme_breeder_sample(&self->breeder, rng, members, ROWS);
    for (uint64_t round = 0; round < 6; round++) {
        expect_valid(self, members, ROWS);
        for (size_t i = 0; i < ROWS; i++) {
            parents[i] = pdeme_rng_below(&rng, ROWS);
        }
        pdeme_breeder_cross(&self->breeder, seeded(~round), members, parents, ROWS / 2, children);
        expect_valid(self, children, ROWS);
        pdeme_breeder_mutate(&self->breeder, seeded(round), children, ROWS);
        expect_valid(self, children, ROWS);
        for (size_t i = 0; i < ROWS; i++) {
            const pdeme_differential step = {children + i * width,
                                             children + parents[i] * width,
                                             children,
                                             children + width,
                                             2.0,
                                             0.5};
            pdeme_breeder_differ(&self->breeder, &rng, &step, members + i * width);
        }
    }
    pdeme_breeder_release(&self->breeder);
}

START_TEST(any_mixture_stays_valid_and_is_the_same_on_each_processor)
{
    for (uint64_t seed = 0; seed < 600; seed++) {
        pdeme_rng rng = seeded(seed);
        nursery self = {0};
        for (uint32_t left = 1 + pdeme_rng_below(&rng, 6); left > 0; left--) {
            add_any(&self, &rng);
        }
        const pdeme_methods methods = {seed % 2, seed / 2 % 2, 1.0,
                                       seed % 3, seed / 3 % 3, seed / 9 % 4};
        const double rate = (double[]){0.0, 0.1, 1.0}[pdeme_rng_below(&rng, 3)];
        double portable[ROWS * WIDEST];
        double best[ROWS * WIDEST];
        open_nursery(&self, &pdeme_kernels_portable, methods, rate);
        evolve(&self, seed, portable);
        open_nursery(&self, pdeme_kernels_best(), methods, rate);
        evolve(&self, seed, best);
        ck_assert_mem_eq(portable, best, ROWS * self.width * sizeof *best);
    }
}
END_TEST

START_TEST(the_start_follows_each_declaration)
{
    nursery self = {0};
    add(&self, (pdeme_gene){PDEME_LOG_GENE, 1e-4, 1}, 1);
    add(&self, (pdeme_gene){PDEME_REAL_GENE, -9, 9, 1, 0.5}, 1);
    add(&self, (pdeme_gene){PDEME_INTEGER_GENE, -1, 1}, 1);
    add(&self, (pdeme_gene){PDEME_CHOICE_GENE, 0, 4}, 1);
    add(&self, (pdeme_gene){PDEME_PERMUTATION_GENE, 0, 2, .length = 3}, 3);
    size_t counts[6] = {0};
    pdeme_rng rng = seeded(1);
    for (int draw = 0; draw < DRAWS; draw++) {
        double x[WIDEST];
        pdeme_sample_genome(self.genes, self.width, &rng, x);
        counts[0] += x[0] < 1e-3;
        counts[1] += fabs(x[1] - 1) < 0.5;
        counts[2] += x[1] > 2;
        counts[3] += x[2] == 1;
        counts[4] += x[3] == 0;
        counts[5] += x[4] == 0 && x[5] == 1;
    }
    static const double shares[] = {0.25, 0.682689, 0.02275, 1.0 / 3, 0.2, 1.0 / 6};
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        expect_rate(counts[i], DRAWS, shares[i]);
    }
}
END_TEST

START_TEST(each_kind_changes_at_the_mutation_rate)
{
    nursery self = {0};
    add(&self, (pdeme_gene){PDEME_REAL_GENE, 0, 10}, 1);
    add(&self, (pdeme_gene){PDEME_LOG_GENE, 1e-5, 1e5}, 1);
    add(&self, (pdeme_gene){PDEME_INTEGER_GENE, 1, 3}, 1);
    add(&self, (pdeme_gene){PDEME_CHOICE_GENE, 0, 2}, 1);
    add(&self, (pdeme_gene){PDEME_BINARY_GENE, 0, 1}, 1);
    open_nursery(&self, &pdeme_kernels_portable, (pdeme_methods){0, (size_t)_i, 0.01}, 0.3);
    const double parent[] = {5, 1, 3, 2, 0};
    size_t changes[5] = {0};
    size_t long_steps[2] = {0};
    for (uint64_t draw = 0; draw < DRAWS; draw++) {
        double child[5];
        memcpy(child, parent, sizeof child);
        pdeme_breeder_mutate(&self.breeder, seeded(draw), child, 1);
        for (size_t i = 0; i < self.width; i++) {
            changes[i] += child[i] != parent[i];
        }
        long_steps[0] += fabs(child[0] - 5) > 0.1;
        long_steps[1] += fabs(log10(child[1])) > 0.1;
    }
    for (size_t i = 0; i < self.width; i++) {
        expect_rate(changes[i], DRAWS, 0.3);
    }
    /* Past a hundredth of the range: one deviation, or the polynomial's tail. */
    const double tail = _i == PDEME_POLYNOMIAL ? pow(0.99, 21) : 0.317311;
    expect_rate(long_steps[0], DRAWS, 0.3 * tail);
    expect_rate(long_steps[1], DRAWS, 0.3 * tail);
    pdeme_breeder_release(&self.breeder);
}
END_TEST

START_TEST(integers_beside_reals_are_exchanged)
{
    nursery self = {0};
    add(&self, (pdeme_gene){PDEME_REAL_GENE, 0, 1}, 2);
    add(&self, (pdeme_gene){PDEME_INTEGER_GENE, 0, 100}, 2);
    open_nursery(&self, &pdeme_kernels_portable, (pdeme_methods){(size_t)_i}, 0.0);
    const double parents[] = {0.2, 0.2, 20, 20, 0.8, 0.8, 80, 80};
    size_t exchanged = 0;
    for (uint64_t draw = 0; draw < DRAWS; draw++) {
        double pair[8];
        pdeme_breeder_cross(&self.breeder, seeded(draw), parents, (uint32_t[]){0, 1}, 1, pair);
        expect_valid(&self, pair, 2);
        exchanged += pair[3] > pair[7];
    }
    expect_rate(exchanged, DRAWS, _i == PDEME_SBX ? 0.25 : 0.5);
    pdeme_breeder_release(&self.breeder);
}
END_TEST

START_TEST(a_string_of_bits_is_cut_as_often_as_asked)
{
    enum { BITS = 8 };
    nursery self = {0};
    add(&self, (pdeme_gene){PDEME_BINARY_GENE, 0, 1}, BITS);
    open_nursery(&self, &pdeme_kernels_portable, (pdeme_methods){.discrete_crossover = (size_t)_i},
                 0);
    const double parents[2 * BITS] = {1, 1, 1, 1, 1, 1, 1, 1};
    size_t most_cuts = 0;
    for (uint64_t draw = 0; draw < 2000; draw++) {
        double pair[2 * BITS];
        pdeme_breeder_cross(&self.breeder, seeded(draw), parents, (uint32_t[]){0, 1}, 1, pair);
        size_t cuts = 0;
        for (size_t i = 0; i < BITS; i++) {
            HOLDS(pair[i] + pair[BITS + i] == 1);
            cuts += i > 0 && pair[i] != pair[i - 1];
        }
        most_cuts = cuts > most_cuts ? cuts : most_cuts;
    }
    ck_assert_uint_eq(most_cuts, pdeme_discrete_crossovers[_i].cut ? (size_t)_i : BITS - 1);
    pdeme_breeder_release(&self.breeder);
}
END_TEST

START_TEST(a_differential_step_is_taken_on_each_line)
{
    nursery self = {0};
    add(&self, (pdeme_gene){PDEME_REAL_GENE, 0, 10}, 2);
    add(&self, (pdeme_gene){PDEME_LOG_GENE, 1e-9, 1e9}, 1);
    add(&self, (pdeme_gene){PDEME_INTEGER_GENE, 0, 99}, 1);
    add(&self, (pdeme_gene){PDEME_CHOICE_GENE, 0, 4}, 1);
    open_nursery(&self, &pdeme_kernels_portable, (pdeme_methods){0}, 0);
    pdeme_differential step = {(double[]){0, 0, 1, 0, 0},
                               (double[]){3, 8, 5, 7, 4},
                               (double[]){6, 9, 400, 30, 1},
                               (double[]){2, 1, 4, 10, 2},
                               0.5,
                               1.0};
    pdeme_rng rng = seeded(1);
    double child[5];
    pdeme_breeder_differ(&self.breeder, &rng, &step, child);
    static const double expected[] = {5, 9, 50, 17, 4};
    for (size_t i = 0; i < self.width; i++) {
        ck_assert_double_eq_tol(child[i], expected[i], 1e-12);
    }
    step.rate = 0.0;
    pdeme_breeder_differ(&self.breeder, &rng, &step, child);
    size_t changed = 0;
    for (size_t i = 0; i < self.width; i++) {
        changed += child[i] != step.target[i];
    }
    ck_assert_uint_eq(changed, 1);
    pdeme_breeder_release(&self.breeder);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("breeder");
    tcase_set_timeout(tests, 60);
    tcase_add_test(tests, any_mixture_stays_valid_and_is_the_same_on_each_processor);
    tcase_add_test(tests, the_start_follows_each_declaration);
    tcase_add_loop_test(tests, each_kind_changes_at_the_mutation_rate, 0, 2);
    tcase_add_loop_test(tests, integers_beside_reals_are_exchanged, 0, 2);
    tcase_add_loop_test(tests, a_string_of_bits_is_cut_as_often_as_asked, 0, 3);
    tcase_add_test(tests, a_differential_step_is_taken_on_each_line);
    return run_suite("breeder", tests);
}
