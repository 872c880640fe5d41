/* What the studies of a sweep and the folders of its cells are called. */
#ifndef PDEME_SWEEP_NAMING_H
#define PDEME_SWEEP_NAMING_H

#include "src/study/study.h"
#include "src/sweep/sweep.h"
#include "src/text/list.h"

#include <limits.h>

#define SWEEP_STUDY_KEY "study"

/* Each file's name without its ending or, where two would agree, its path. */
pdeme_status sweep_label_studies(pdeme_study *const *studies, size_t count, pdeme_list *out,
                                 pdeme_error *err);

/* "cells/KEY=VALUE,KEY=VALUE", for the study's swept keys as they stand. `label` is NULL for a lone
 * study. Returns NULL if memory runs out. */
char *sweep_name_cell(const char *label, pdeme_study *study);

/* Whether each setting in one cell's name is also in the other's. */
bool sweep_name_is_part_of(const char *part, const char *whole);

typedef struct sweep_path {
    char text[PATH_MAX];
} sweep_path;

/* Of a name within the sweep's folder. */
sweep_path sweep_path_of(const sweep_request *request, const char *inside);

#endif
