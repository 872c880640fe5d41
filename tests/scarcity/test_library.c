/* Each allocation and each write of an embedded run fails in turn. The call says so, and the folder
 * can still be carried on to the same tables. A sample is tried, or all with
 * POLYDEME_TEST_THOROUGH. */
#include "tests/embedding/toys.h"
#include "tests/recovery/scratch.h"
#include "tests/scarcity/scarce.h"

#include <stdio.h>
#include <string.h>

enum { MOST_PATHS = 4096, STOP_AT = 60, SAMPLE_STRIDE = 7 };

static const char *const tables[] = {"front.csv", "population.csv", "history.csv",
                                     "evaluations.csv", "failures.csv"};

static size_t new_paths[MOST_PATHS];
static size_t new_path_count;

static void note_path(size_t call)
{
    HOLDS(new_path_count < MOST_PATHS);
    new_paths[new_path_count++] = call;
}

/* The toy would report its own lack of memory as bytes that are no genome. */
static void *unpack_with_plenty(void *context, const void *bytes, size_t size)
{
    const scarce_good good = scarce.good;
    scarce.good = SCARCE_NOTHING;
    void *genome = word_toy.genome->unpack(context, bytes, size);
    scarce.good = good;
    return genome;
}

static pdeme_status start(const pdeme_study *study, bool has_words, const path *folder,
                          size_t stop_at, pdeme_error *err)
{
    pdeme_genome_type words = *word_toy.genome;
    words.unpack = unpack_with_plenty;
    pdeme_model model = real_toy;
    model.genome = has_words ? &words : NULL;
    toy context = {.stop_at = stop_at};
    pdeme_status status = pdeme_run_embed(study, NULL, &model, &context, &context.run, err);
    if (status == PDEME_OK) {
        status = pdeme_run_resume_folder(context.run, folder->text, err);
    }
    if (status == PDEME_OK) {
        status = pdeme_run_execute(context.run, err);
    }
    pdeme_run_destroy(context.run);
    HOLDS(context.opened == context.closed);
    return status;
}

/* A run that is stopped and resumed, and after a failure resumed once more, with plenty. */
static path live_through(const pdeme_study *study, bool has_words, scarcity lack, bool *has_failed)
{
    const path folder = scratch_make();
    pdeme_error err = {""};
    scarce = lack;
    pdeme_status status = start(study, has_words, &folder, STOP_AT, &err);
    if (status == PDEME_STOPPED) {
        status = start(study, has_words, &folder, 0, &err);
    }
    scarce.good = SCARCE_NOTHING;
    *has_failed = status != PDEME_OK;
    if (*has_failed) {
        const char *cause = lack.good == SCARCE_MEMORY ? "memory" : folder.text;
        EXPECT(strstr(err.message, cause) || strstr(err.message, "create() returned NULL"),
               "call %zu gave status %d: %s", lack.failing, status, err.message);
        EXPECT(start(study, has_words, &folder, 0, &err) == PDEME_OK, "after call %zu: %s",
               lack.failing, err.message);
    }
    return folder;
}

static void expect_same_tables(const path *first, const path *second, scarcity lack)
{
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        const pdeme_bytes a = file_read(path_in(first, tables[i]).text);
        const pdeme_bytes b = file_read(path_in(second, tables[i]).text);
        EXPECT(a.size == b.size && memcmp(a.data, b.data, a.size) == 0,
               "after call %zu, %s differs", lack.failing, path_in(second, tables[i]).text);
        free(a.data);
        free(b.data);
    }
}

static size_t failures_in(const char *settings, scarce_good good)
{
    pdeme_study *study = study_of(settings);
    ASSERT_OK(pdeme_study_set(study, "stop.evaluations", "130", &err));
    const bool has_words = strstr(settings, "genome") != NULL;
    bool has_failed = false;
    new_path_count = 0;
    const path whole =
        live_through(study, has_words, (scarcity){good, .on_new_path = note_path}, &has_failed);
    HOLDS(!has_failed);
    size_t failures = 0;
    const size_t stride = getenv("POLYDEME_TEST_THOROUGH") ? 1 : SAMPLE_STRIDE;
    for (size_t i = 0; i < 2 * new_path_count; i += stride) {
        const scarcity lack = {good, new_paths[i / 2], .lasts = i % 2};
        const path folder = live_through(study, has_words, lack, &has_failed);
        expect_same_tables(&whole, &folder, lack);
        scratch_remove(&folder);
        failures += has_failed;
    }
    scratch_remove(&whole);
    pdeme_study_destroy(study);
    return failures;
}

START_TEST(a_lack_is_an_error_that_loses_nothing)
{
    size_t failures = 0;
    for (size_t i = 0; i < TOY_STUDIES; i++) {
        failures += failures_in(toy_study(i), (scarce_good)_i);
    }
    printf("%zu trials ended in an error\n", failures);
    ck_assert_uint_gt(failures, 20);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("scarcity");
    tcase_add_loop_test(tests, a_lack_is_an_error_that_loses_nothing, SCARCE_MEMORY,
                        SCARCE_DISK + 1);
    return run_suite("scarcity", tests);
}
