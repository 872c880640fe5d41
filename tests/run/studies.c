#include "tests/run/studies.h"

#include <stdlib.h>
#include <string.h>

pdeme_study *study_of(const char *settings)
{
    pdeme_study *study = NULL;
    ASSERT_OK(pdeme_study_create(&study, &err));
    ASSERT_OK(pdeme_study_set(study, "algorithm.name", "nsga2", &err));
    char *copy = strdup(settings);
    for (char *rest = copy, *value; (value = strsep(&rest, "|"));) {
        const char *key = strsep(&value, "=");
        ASSERT_OK(pdeme_study_set(study, key, value, &err));
    }
    free(copy);
    return study;
}

pdeme_plan *plan_of(const char *settings)
{
    pdeme_study *study = study_of(settings);
    pdeme_plan *plan = NULL;
    ASSERT_OK(pdeme_plan_create(study, 1, &plan, &err));
    pdeme_study_destroy(study);
    return plan;
}

pdeme_run *run_of(const char *settings, pdeme_comm *comm)
{
    pdeme_study *study = pdeme_comm_rank(comm) == 0 ? study_of(settings) : NULL;
    pdeme_run *run = NULL;
    ASSERT_OK(pdeme_run_create(study, comm, &run, &err));
    pdeme_study_destroy(study);
    return run;
}

bool same_members(const pdeme_population *a, const pdeme_population *b)
{
    bool same = a->count == b->count && memcmp(a->width, b->width, sizeof a->width) == 0;
    for (int c = 0; same && a->count > 0 && c < PDEME_COLUMN_COUNT; c++) {
        same = memcmp(a->column[c], b->column[c], a->count * a->width[c] * sizeof(double)) == 0;
    }
    return same;
}
