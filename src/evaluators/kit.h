/* What each evaluation's folder is made from, and the command that runs in it. */
#ifndef PDEME_EVALUATORS_KIT_H
#define PDEME_EVALUATORS_KIT_H

#include "src/study/plan.h"
#include "src/study/template.h"
#include "src/text/list.h"

typedef struct pdeme_kit {
    pdeme_list inputs;     /* as seen from the simulator's directory */
    pdeme_list filled;     /* the names that the templates get in the folder */
    pdeme_template *forms; /* one for each of those */
    pdeme_template command;
    char *forgotten; /* a file that the command names and the folder will lack, or NULL */
} pdeme_kit;

/* The kit starts zeroed, and must be released even if this fails. */
pdeme_status pdeme_kit_load(pdeme_kit *kit, const pdeme_plan *plan, pdeme_error *err);
void pdeme_kit_release(pdeme_kit *kit);

/* Writes the templates into `folder`. */
pdeme_status pdeme_kit_fill(const pdeme_kit *kit, const char *folder, pdeme_call call,
                            pdeme_error *err);

#endif
