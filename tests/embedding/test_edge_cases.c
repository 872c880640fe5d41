/* Inputs that evolutionary frameworks are known to get wrong, as whole runs of every algorithm on
 * every kind of genome. The model checks each design that it is given. */
#include "src/algorithms/algorithm.h"
#include "src/run/run.h"
#include "tests/embedding/toys.h"
#include "tests/recovery/scratch.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_VARIABLES = 12, MOST_CALLS = 200, MOST_GIVEN = 6, WORD_ROOM = 40 };

typedef struct genome {
    const char *declarations;
    /* A letter for each variable: real, integer, choice, binary, permutation; or fixed at 4 or 0.
     */
    const char *kinds;
    const char *first_name;
} genome;

static const genome genomes[] = {
    {"variables.x[3]=real 0 1|variables.k=real 4 4", "rrr4", "x1"},
    {"variables.x[5]=integer 0 9|variables.k=integer 4 4", "iiiii4", "x1"},
    {"variables.x[9]=choice oak tin ash|variables.k=choice elm", "ccccccccc0", "x1"},
    {"variables.x[12]=binary", "bbbbbbbbbbbb", "x1"},
    {"variables.x[7]=permutation|variables.k[1]=permutation", "ppppppp0", "x1"},
    {"variables.x[2]=real 0 1|variables.n[2]=integer 0 9|variables.c=choice oak tin ash|"
     "variables.b=binary|variables.p[4]=permutation|variables.k=integer 4 4",
     "rriicbpppp4", "x1"},
    {"variables.word=genome 40", "", NULL},
};
enum { GENOMES = COUNT_OF(genomes) };

/* One algorithm on one genome, and what its model has seen. */
typedef struct trial {
    toy words; /* first, since it is the context of a genome of the user's own */
    const pdeme_algorithm_kind *kind;
    const genome *genome;
    size_t objectives;
    /* The results of evaluations 1, 2, ..., over and over. Without any, they follow the design. */
    const double (*given)[3];
    size_t given_count;
    const double *places; /* likewise, the behaviour */
    size_t size;          /* if not 0, that which a population must have after each generation */
    pdeme_run *run;
    double designs[MOST_CALLS][MOST_VARIABLES];
    double loads[MOST_CALLS];
    size_t calls;
    char name[200];
} trial;

static void check_design(const trial *self, const double *design)
{
    const char *kinds = self->genome->kinds;
    const double length = (double)strspn(kinds + strcspn(kinds, "p"), "p");
    unsigned seen = 0;
    for (size_t i = 0; kinds[i]; i++) {
        static const char letters[] = "ricbp40";
        const double highest[] = {1, 9, 2, 1, length - 1, 4, 0};
        const double value = design[i];
        EXPECT(value >= (kinds[i] == '4' ? 4 : 0) &&
                   value <= highest[strchr(letters, kinds[i]) - letters] &&
                   (kinds[i] == 'r' || value == floor(value)),
               "%s: variable %zu is %g", self->name, i, value);
        seen |= kinds[i] == 'p' ? 1U << (unsigned)value : 0;
    }
    EXPECT(seen == (1U << (unsigned)length) - 1, "%s: no permutation", self->name);
}

static void evaluate(void *context, pdeme_candidate *candidate)
{
    trial *self = context;
    const size_t place = candidate->evaluation - 1;
    HOLDS(place < MOST_CALLS);
    if (self->size > 0 && place >= self->size && !self->kind->capacity) {
        const size_t kept = self->kind->members(self->run->host.residents->island.algorithm)->count;
        EXPECT(kept == self->size, "%s: %zu members of %zu", self->name, kept, self->size);
    }
    double *design = self->designs[place];
    if (candidate->genome) {
        unsigned char letters[WORD_ROOM];
        const size_t size = word_toy.genome->pack(self, candidate->genome, letters, WORD_ROOM);
        EXPECT(size > 0 && size <= WORD_ROOM, "%s: %zu bytes", self->name, size);
        for (size_t i = 0; i < size; i++) {
            design[i % MOST_VARIABLES] += letters[i] / 256.0;
        }
    } else {
        check_design(self, candidate->variables);
        memcpy(design, candidate->variables, candidate->variable_count * sizeof *design);
    }
    double sums[3] = {0};
    for (size_t i = 0; i < MOST_VARIABLES; i++) {
        sums[i % 3] += design[i] / (double)(1 + i);
    }
    for (size_t k = 0; k < candidate->objective_count; k++) {
        candidate->objectives[k] =
            self->given ? self->given[place % self->given_count][k] : sums[k] - sums[(k + 1) % 3];
    }
    candidate->constraints[0] = self->loads[place] = 1 + sums[0] + sums[1];
    candidate->behaviours[0] =
        self->places ? self->places[place % self->given_count] : fmod(sums[1], 1);
    self->calls++;
}

static const char *open_model(const pdeme_model_setup *setup, void **context)
{
    (void)setup;
    ((trial *)*context)->words.opened++;
    return NULL;
}

static bool takes_one_objective(const pdeme_algorithm_kind *kind)
{
    return kind == &pdeme_cmaes || kind == &pdeme_mapelites;
}

static trial trial_of(int index, const genome *own, size_t objectives)
{
    trial self = {.kind = pdeme_algorithm_at((size_t)index), .genome = own};
    self.objectives = takes_one_objective(self.kind) ? 1 : objectives;
    snprintf(self.name, sizeof self.name, "%s on %s", self.kind->name, own->declarations);
    return self;
}

static bool suits(const trial *self)
{
    const char *kinds = self->genome->kinds;
    return self->kind != &pdeme_cmaes || (*kinds && !strpbrk(kinds, "cbp"));
}

static pdeme_study *study_for(const trial *self, const char *settings)
{
    char all[1000];
    snprintf(all, sizeof all,
             "algorithm.name=%s|%s|objectives.f[%zu]=minimize|constraints.load=at most 1000|"
             "behaviours.gait=grid 0 1 10|algorithm.combination=mean|%s",
             self->kind->name, self->genome->declarations, self->objectives, settings);
    return study_of(all);
}

static pdeme_status embed(trial *self, pdeme_study *study, pdeme_run **run, pdeme_error *err)
{
    const pdeme_model model = {PDEME_MODEL_VERSION, evaluate, open_model,
                               .genome = *self->genome->kinds ? NULL : word_toy.genome};
    self->calls = 0;
    memset(self->designs, 0, sizeof self->designs);
    const pdeme_status status = pdeme_run_embed(study, NULL, &model, self, run, err);
    self->run = *run;
    pdeme_study_destroy(study);
    return status;
}

/* `folder` may be NULL, or hold a run to carry on. */
static pdeme_run *finish_in(const path *folder, trial *self, const char *settings)
{
    pdeme_run *run = NULL;
    pdeme_error err;
    EXPECT(embed(self, study_for(self, settings), &run, &err) == PDEME_OK &&
               (!folder || pdeme_run_resume_folder(run, folder->text, &err) == PDEME_OK) &&
               pdeme_run_execute(run, &err) == PDEME_OK,
           "%s: %s", self->name, err.message);
    return run;
}

static pdeme_run *finish(trial *self, const char *settings)
{
    return finish_in(NULL, self, settings);
}

/* Declares `self` for the loop test's algorithm, with each genome that it takes. */
#define FOR_EACH_GENOME(objectives)                                                                \
    for (const genome *own = genomes; own < genomes + GENOMES; own++)                              \
        for (trial self = trial_of(_i, own, (objectives)); self.kind && suits(&self);              \
             self.kind = NULL)

#define GIVE(self, points) ((self).given = (points), (self).given_count = COUNT_OF(points))

static size_t count_on_front(const pdeme_run *run, const double *point)
{
    const pdeme_population *front = pdeme_run_front(run);
    const size_t bytes = front->width[PDEME_OBJECTIVES] * sizeof *point;
    size_t count = 0;
    for (size_t i = 0; i < front->count; i++) {
        count += memcmp(pdeme_row(front, PDEME_OBJECTIVES, i), point, bytes) == 0;
    }
    return count;
}

START_TEST(a_variable_with_one_value_keeps_it)
{
    FOR_EACH_GENOME(2)
    {
        pdeme_run_destroy(finish(&self, "algorithm.population=8|algorithm.mutation_rate=1|"
                                        "islands.count=2|islands.interval=1|stop.evaluations=160"));
        EXPECT(self.calls == 160, "%s", self.name);
    }
    static const genome fixed = {"variables.x=real 4 4|variables.k=integer 4 4", "44"};
    trial self = trial_of(_i, &fixed, 2);
    pdeme_run *run = finish(&self, "algorithm.population=5|stop.evaluations=50");
    EXPECT(self.calls == 50 && pdeme_run_front(run)->count == 1, "%s", self.name);
    pdeme_run_destroy(run);
}
END_TEST

START_TEST(integers_beside_reals_stay_whole_and_are_exchanged)
{
    static const genome mixed = {"variables.x[2]=real 0 1|variables.n[2]=integer 0 9", "rrii"};
    trial self = trial_of(_i, &mixed, 2);
    pdeme_run_destroy(finish(&self, "algorithm.population=10|algorithm.mutation_rate=0|"
                                    "algorithm.crossover=uniform|stop.evaluations=200"));
    bool was_drawn[10][10] = {0};
    size_t new_pairs = 0;
    for (size_t i = 0; i < self.calls; i++) {
        bool *pair = &was_drawn[(int)self.designs[i][2]][(int)self.designs[i][3]];
        new_pairs += i >= 10 && !*pair;
        *pair = true;
    }
    EXPECT(new_pairs > 0, "%s", self.name);
}
END_TEST

static void expect_refused(trial *self, pdeme_study *study, const char *cause)
{
    pdeme_run *run = NULL;
    pdeme_error err = {""};
    EXPECT(embed(self, study, &run, &err) == PDEME_BAD_INPUT && strstr(err.message, cause) &&
               self->calls == 0,
           "%s: \"%s\" lacks \"%s\"", self->name, err.message, cause);
}

START_TEST(a_starting_point_out_of_bounds_is_refused_by_name)
{
    FOR_EACH_GENOME(2)
    {
        const double values[] = {-5, 10, NAN};
        for (size_t i = 0; i < COUNT_OF(values); i++) {
            pdeme_study *study = study_for(&self, "stop.evaluations=10");
            const double design[MOST_VARIABLES] = {values[i]};
            ASSERT_OK(own->first_name
                          ? pdeme_study_add_design(study, design, strlen(own->kinds), &err)
                          : pdeme_study_add_genome(study, design, WORD_ROOM + 1, &err));
            expect_refused(&self, study, own->first_name ? own->first_name : "41 bytes");
        }
    }
}
END_TEST

START_TEST(a_starting_permutation_that_is_none_is_refused_by_name)
{
    static const genome tour = {"variables.tour[3]=permutation", "ppp"};
    static const double designs[][3] = {{1, 2, 3}, {0, 1, 1}};
    trial self = trial_of(_i, &tour, 2);
    for (size_t i = 0; i < COUNT_OF(designs); i++) {
        pdeme_study *study = study_for(&self, "stop.evaluations=10");
        ASSERT_OK(pdeme_study_add_design(study, designs[i], 3, &err));
        expect_refused(&self, study, "tour");
    }
}
END_TEST

START_TEST(every_child_of_permutations_is_one)
{
    static const genome tour = {"variables.tour[4]=permutation", "pppp"};
    static const char *const crossovers[] = {"order", "pmx", "cycle"};
    trial self = trial_of(_i, &tour, 2);
    for (size_t i = 0; i < COUNT_OF(crossovers) && suits(&self); i++) {
        char settings[200];
        snprintf(settings, sizeof settings,
                 "algorithm.population=4|stop.evaluations=200|algorithm.permutation_crossover=%s",
                 crossovers[i]);
        pdeme_run_destroy(finish(&self, settings));
        EXPECT(self.calls == 200, "%s", self.name);
    }
}
END_TEST

/* Copies of one point, a flat objective, and points whose hyperplane is singular. */
START_TEST(a_collapsed_front_leaves_valid_designs_and_the_right_number)
{
    static const double fronts[][3][3] = {{{1, 1, 1}, {1, 1, 1}, {1, 1, 1}},
                                          {{0, 2, 5}, {1, 1, 5}, {2, 0, 5}},
                                          {{0, 1, 1}, {1, 0, 0}, {0.5, 0.5, 0.5}}};
    static const size_t sizes[] = {4, 3, 2};
    for (size_t i = 0; i < COUNT_OF(fronts); i++) {
        FOR_EACH_GENOME(3)
        {
            GIVE(self, fronts[i]);
            char settings[100];
            snprintf(settings, sizeof settings, "algorithm.population=%zu|stop.generations=12",
                     sizes[i]);
            self.size = sizes[i];
            pdeme_run *run = finish(&self, settings);
            const double volume = pdeme_run_progress(run)->hypervolume;
            EXPECT(self.calls == 12 * sizes[i] && volume > 0 && isfinite(volume), "%s: %g",
                   self.name, volume);
            pdeme_run_destroy(run);
        }
    }
}
END_TEST

START_TEST(odd_and_tiny_populations_keep_their_size)
{
    static const size_t sizes[] = {2, 3, 5, 10, 11};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        FOR_EACH_GENOME(2)
        {
            char settings[100];
            snprintf(settings, sizeof settings, "algorithm.population=%zu|stop.generations=3",
                     sizes[i]);
            self.size = sizes[i];
            pdeme_run *run = finish(&self, settings);
            EXPECT(self.calls == 3 * sizes[i] && pdeme_run_progress(run)->evaluations == self.calls,
                   "%s: %zu calls for %zu", self.name, self.calls, sizes[i]);
            pdeme_run_destroy(run);
        }
    }
}
END_TEST

START_TEST(a_nan_is_one_failure_and_never_the_best_in_any_order)
{
    static const double values[] = {NAN, 3, 1};
    for (size_t order = 0; order < 6; order++) {
        double points[MOST_GIVEN][3] = {[3] = {5}, {5}, {5}};
        for (size_t i = 0; i < 3; i++) {
            points[i][0] = values[(order + (order < 3 ? i : 3 - i)) % 3];
        }
        FOR_EACH_GENOME(1)
        {
            self.given = (const double(*)[3])points;
            self.given_count = MOST_GIVEN;
            pdeme_run *run = finish(&self, "algorithm.population=3|stop.evaluations=6");
            EXPECT(pdeme_run_front(run)->count == 1 && count_on_front(run, &values[2]) == 1 &&
                       pdeme_run_progress(run)->failed_evaluations == 1,
                   "%s, order %zu", self.name, order);
            pdeme_run_destroy(run);
        }
    }
}
END_TEST

START_TEST(a_tie_in_some_objectives_does_not_hide_dominance)
{
    static const double points[][3] = {{1, 2, 4}, {1, 2, 3}, {2, 2, 1}};
    FOR_EACH_GENOME(3)
    {
        GIVE(self, points);
        pdeme_run *run = finish(&self, "algorithm.population=3|stop.generations=1");
        EXPECT(self.objectives == 1 ||
                   (pdeme_run_front(run)->count == 2 && count_on_front(run, points[1]) == 1 &&
                    count_on_front(run, points[2]) == 1),
               "%s", self.name);
        EXPECT(self.objectives == 3 ||
                   (count_on_front(run, points[0]) > 0 && count_on_front(run, points[2]) == 0),
               "%s", self.name);
        pdeme_run_destroy(run);
    }
}
END_TEST

static double volume_of(trial *self, const char *reference)
{
    char settings[100];
    snprintf(settings, sizeof settings,
             "algorithm.population=%zu|stop.generations=1|output.reference=%s", self->given_count,
             reference);
    pdeme_run *run = finish(self, settings);
    const double volume = pdeme_run_progress(run)->hypervolume;
    pdeme_run_destroy(run);
    return volume;
}

START_TEST(a_messy_set_has_its_hypervolume)
{
    static const double points[][3] = {{1, 3}, {2, 2}, {2, 2}, {3, 1}, {3, 3}, {5, 0}};
    FOR_EACH_GENOME(2)
    {
        GIVE(self, points);
        EXPECT(self.objectives == 1 ? volume_of(&self, "4") == 3 : volume_of(&self, "4 4") == 6,
               "%s", self.name);
    }
}
END_TEST

START_TEST(runs_are_measured_against_the_stated_reference)
{
    static const double sets[][2][3] = {{{1, 4}, {3, 1}}, {{1, 3}, {3, 1}}};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        FOR_EACH_GENOME(2)
        {
            GIVE(self, sets[i]);
            EXPECT(self.objectives == 1 ? volume_of(&self, "5") == 4
                                        : volume_of(&self, "5 5") == (i == 0 ? 10 : 12),
                   "%s", self.name);
        }
    }
}
END_TEST

START_TEST(an_automatic_reference_lies_past_the_nadir)
{
    static const double points[][3] = {{0, 1}, {1, 0}};
    FOR_EACH_GENOME(2)
    {
        GIVE(self, points);
        EXPECT(volume_of(&self, "auto") > 0, "%s", self.name);
    }
}
END_TEST

#define RESUMED "algorithm.population=5|islands.count=2|islands.interval=2|stop.generations="

typedef struct half {
    trial *trial;
    const path *folder;
} half;

static void run_first_half(void *context)
{
    const half *first = context;
    pdeme_run_destroy(finish_in(first->folder, first->trial, RESUMED "5"));
}

START_TEST(five_generations_and_five_in_a_new_process_are_ten)
{
    static const char *const tables[] = {"front.csv", "population.csv", "history.csv",
                                         "evaluations.csv"};
    FOR_EACH_GENOME(2)
    {
        const path whole = scratch_make();
        const path halves = scratch_make();
        pdeme_run_destroy(finish_in(&whole, &self, RESUMED "10"));
        HOLDS(!is_killed_in(run_first_half, &(half){&self, &halves}));
        pdeme_run_destroy(finish_in(&halves, &self, RESUMED "10"));
        EXPECT(self.calls == 50, "%s: %zu calls", self.name, self.calls);
        for (size_t i = 0; i < COUNT_OF(tables); i++) {
            const pdeme_bytes a = file_read(path_in(&whole, tables[i]).text);
            const pdeme_bytes b = file_read(path_in(&halves, tables[i]).text);
            EXPECT(a.size == b.size && memcmp(a.data, b.data, a.size) == 0, "%s: %s", self.name,
                   tables[i]);
            free(a.data);
            free(b.data);
        }
        scratch_remove(&whole);
        scratch_remove(&halves);
    }
}
END_TEST

START_TEST(with_nothing_feasible_the_least_violating_design_is_named)
{
    FOR_EACH_GENOME(2)
    {
        pdeme_run *run = finish(&self, "constraints.load=at most 0|algorithm.population=6|"
                                       "islands.count=2|islands.interval=2|stop.evaluations=100");
        double least = INFINITY;
        for (size_t i = 0; i < self.calls; i++) {
            least = fmin(least, self.loads[i]);
        }
        const pdeme_population *closest = pdeme_run_least_violating(run);
        EXPECT(self.calls == 100 && pdeme_run_front(run)->count == 0 && closest->count == 1, "%s",
               self.name);
        EXPECT(pdeme_population_violation(closest, 0) == least, "%s: %g, not %g", self.name,
               pdeme_population_violation(closest, 0), least);
        pdeme_run_destroy(run);
    }
}
END_TEST

START_TEST(a_budget_that_is_no_multiple_of_the_population_is_met)
{
    FOR_EACH_GENOME(2)
    {
        pdeme_run_destroy(finish(&self, "algorithm.population=10|stop.evaluations=25"));
        EXPECT(self.calls == 25, "%s: %zu calls", self.name, self.calls);
        pdeme_run_destroy(
            finish(&self, "algorithm.population=10|islands.count=3|stop.evaluations=100"));
        EXPECT(self.calls == 100, "%s: %zu calls", self.name, self.calls);
    }
}
END_TEST

START_TEST(islands_of_one_seed_differ_and_repeat)
{
    static const char settings[] =
        "algorithm.population=10|islands.count=2|run.seed=42|stop.generations=3";
    FOR_EACH_GENOME(2)
    {
        trial again = self;
        pdeme_run_destroy(finish(&self, settings));
        pdeme_run_destroy(finish(&again, settings));
        EXPECT(memcmp((void *)self.designs, (void *)again.designs, sizeof self.designs) == 0, "%s",
               self.name);
        for (size_t first = 0; first < 60; first += 20) {
            EXPECT(memcmp((void *)self.designs[first], (void *)self.designs[first + 10],
                          10 * sizeof *self.designs) != 0,
                   "%s, from evaluation %zu", self.name, first + 1);
        }
    }
}
END_TEST

START_TEST(the_edge_of_a_grid_is_its_last_cell)
{
    static const double points[][3] = {{3}, {2}, {1}};
    static const double places[] = {0.85, 0.95, 1.0};
    FOR_EACH_GENOME(1)
    {
        GIVE(self, points);
        self.places = places;
        pdeme_run *run = finish(&self, "algorithm.population=3|stop.generations=1");
        const pdeme_population *elites = pdeme_run_archive(run);
        EXPECT(elites->count == 2 && pdeme_row(elites, PDEME_BEHAVIOURS, 1)[0] == 1.0, "%s",
               self.name);
        pdeme_run_destroy(run);
    }
}
END_TEST

START_TEST(a_genome_that_is_left_out_here_is_refused)
{
    for (size_t i = 0; i < GENOMES; i++) {
        trial self = trial_of(_i, &genomes[i], 2);
        if (!suits(&self)) {
            expect_refused(&self, study_for(&self, "stop.evaluations=10"), self.kind->name);
        }
    }
}
END_TEST

int main(void)
{
    const TTest *const for_all[] = {
        a_variable_with_one_value_keeps_it,
        integers_beside_reals_stay_whole_and_are_exchanged,
        a_starting_point_out_of_bounds_is_refused_by_name,
        every_child_of_permutations_is_one,
        a_collapsed_front_leaves_valid_designs_and_the_right_number,
        odd_and_tiny_populations_keep_their_size,
        a_nan_is_one_failure_and_never_the_best_in_any_order,
        a_tie_in_some_objectives_does_not_hide_dominance,
        a_messy_set_has_its_hypervolume,
        runs_are_measured_against_the_stated_reference,
        an_automatic_reference_lies_past_the_nadir,
        five_generations_and_five_in_a_new_process_are_ten,
        with_nothing_feasible_the_least_violating_design_is_named,
        a_budget_that_is_no_multiple_of_the_population_is_met,
        islands_of_one_seed_differ_and_repeat,
        a_genome_that_is_left_out_here_is_refused,
    };
    TCase *tests = tcase_create("edge cases");
    for (int kind = 0; pdeme_algorithm_at((size_t)kind); kind++) {
        const pdeme_algorithm_kind *own = pdeme_algorithm_at((size_t)kind);
        for (size_t i = 0; i < COUNT_OF(for_all); i++) {
            tcase_add_loop_test(tests, for_all[i], kind, kind + 1);
        }
        if (own != &pdeme_cmaes) {
            tcase_add_loop_test(tests, a_starting_permutation_that_is_none_is_refused_by_name, kind,
                                kind + 1);
        }
        if (own == &pdeme_mapelites) {
            tcase_add_loop_test(tests, the_edge_of_a_grid_is_its_last_cell, kind, kind + 1);
        }
    }
    return run_suite("edge cases", tests);
}
