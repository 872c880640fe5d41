/* Known designs that a program adds to a study by calls. */
#ifndef PDEME_STUDY_ADDED_H
#define PDEME_STUDY_ADDED_H

#include "src/study/plan.h"

/* Checks them against the layout, and appends them to `plan->start`. */
pdeme_status pdeme_take_added_designs(pdeme_plan *plan, const pdeme_study *study, pdeme_error *err);

#endif
