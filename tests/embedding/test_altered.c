/* Stored values that no run can give, under checksums that fit. */
#include "src/run/checkpoint.h"
#include "src/run/run.h"
#include "tests/embedding/toys.h"
#include "tests/recovery/scratch.h"

#include <unistd.h>

#define STUDY                                                                                      \
    REALS TWO_OBJECTIVES "variables.p[3]=permutation|islands.count=2|islands.interval=1|"          \
                         "stop.generations=6|checkpoint.generations=1|algorithm.name=auto"

static pdeme_journal_place stop_in(const path *folder)
{
    toy context = {.stop_at = 40};
    pdeme_run *run = toy_run(STUDY, NULL, &context, false);
    ASSERT_OK(pdeme_run_set_folder(run, folder->text, &err));
    ck_assert_int_eq(pdeme_run_execute(run, NULL), PDEME_STOPPED);
    pdeme_journal_place place = pdeme_run_journal_place(run);
    place.folder = folder->text;
    pdeme_run_destroy(run);
    return place;
}

static void expect_the_undisturbed_front(const path *folder)
{
    toy contexts[2] = {0};
    pdeme_run *whole = finished_toy_run(STUDY, &contexts[0]);
    pdeme_run *resumed = toy_run(STUDY, NULL, &contexts[1], false);
    ASSERT_OK(pdeme_run_resume_folder(resumed, folder->text, &err));
    ASSERT_OK(pdeme_run_execute(resumed, &err));
    ck_assert(same_members(pdeme_run_front(whole), pdeme_run_front(resumed)));
    pdeme_run_destroy(whole);
    pdeme_run_destroy(resumed);
    scratch_remove(folder);
}

/* Its column is -1 for a snapshot that ends before its migrants. */
static const struct {
    int column;
    size_t place;
    double value;
} alterations[] = {
    {PDEME_VARIABLES, 0, 1.5},   {PDEME_VARIABLES, 3, 0.5},
    {PDEME_VARIABLES, 3, 1e150}, {PDEME_OBJECTIVES, 1, NAN},
    {PDEME_VIOLATION, 0, -1},    {PDEME_ID, 0, -3},
    {PDEME_SEED, 0, 1e300},      {-1},
};

static void alter(pdeme_bytes *snapshot, int column, size_t place, double value)
{
    pdeme_reader reader = pdeme_reader_of(*snapshot);
    size_t size = 0;
    pdeme_read_count(&reader), pdeme_read_count(&reader);
    pdeme_read_array(&reader), pdeme_read_count(&reader), pdeme_read_count(&reader);
    for (int c = 0; c < PDEME_COLUMN_COUNT; c++) {
        pdeme_read_array(&reader), pdeme_read_count(&reader);
        char *numbers = (char *)pdeme_read_blob(&reader, &size);
        if (c == column) {
            memcpy(numbers + place * sizeof value, &value, sizeof value);
        }
    }
    pdeme_read_blob(&reader, &size);
    HOLDS(!reader.damage && reader.offset < snapshot->size);
    snapshot->size = column < 0 ? reader.offset : snapshot->size;
}

START_TEST(an_altered_checkpoint_is_refused_and_the_one_before_serves)
{
    const path folder = scratch_make();
    stop_in(&folder);
    const pdeme_shelf shelf = {folder.text, PDEME_SHELF_OF_RUN};
    pdeme_checkpoint checkpoint;
    ASSERT_OK(pdeme_checkpoint_get(&shelf, 2, &checkpoint, &(bool){false}, &err));
    alter(&checkpoint.snapshots[1], alterations[_i].column, alterations[_i].place,
          alterations[_i].value);
    ASSERT_OK(pdeme_checkpoint_put(&shelf, 2, &checkpoint, &err));
    pdeme_checkpoint_release(&checkpoint);
    pdeme_shelf_trim(&shelf, 2, 2);

    toy context = {0};
    pdeme_error err;
    pdeme_run *run = toy_run(STUDY, NULL, &context, false);
    ck_assert_int_eq(pdeme_run_resume_folder(run, folder.text, &err), PDEME_BAD_INPUT);
    EXPECT(strstr(err.message, "the checkpoint of generation 2 was altered"), "%s", err.message);
    pdeme_run_destroy(run);
    HOLDS(unlink(checkpoint_in(&folder, 2).text) == 0);
    expect_the_undisturbed_front(&folder);
}
END_TEST

START_TEST(a_journalled_result_that_is_not_finite_is_evaluated_again)
{
    const path folder = scratch_make();
    const pdeme_journal_place place = stop_in(&folder);
    pdeme_shelf_trim(&(pdeme_shelf){folder.text, PDEME_SHELF_OF_RUN}, 0, 0);
    pdeme_replay paid = {place.words};
    uint64_t damaged = 0;
    ASSERT_OK(pdeme_journal_read(place, PDEME_WHOLE_RUN, 0, &paid, &damaged, &err));
    ck_assert(paid.count > 20 && damaged == 0);
    HOLDS(unlink(path_in(&folder, "journal/run.journal").text) == 0);
    pdeme_journal journal;
    ASSERT_OK(pdeme_journal_open(&journal, place, PDEME_WHOLE_RUN, &err));
    for (size_t i = 0; i < paid.count; i++) {
        memcpy(pdeme_replay_at(&paid, i) + PDEME_ENTRY_RESULTS + i % 4, &(double){NAN}, 8);
        pdeme_journal_add(&journal, pdeme_replay_at(&paid, i));
    }
    pdeme_journal_close(&journal);
    pdeme_replay_release(&paid);
    expect_the_undisturbed_front(&folder);
}
END_TEST

int main(void)
{
    TCase *tests = tcase_create("altered");
    tcase_add_loop_test(tests, an_altered_checkpoint_is_refused_and_the_one_before_serves, 0,
                        COUNT_OF(alterations));
    tcase_add_test(tests, a_journalled_result_that_is_not_finite_is_evaluated_again);
    return run_suite("embedding", tests);
}
