#include "src/run/desk.h"
#include "src/evaluators/model/sitting.h"

#include <stdlib.h>

struct pdeme_seat {
    pdeme_sitting sitting; /* first, so that a candidate leads back here */
    pdeme_seat *older;     /* among all */
    pdeme_seat *next;      /* among the vacant or the waiting */
    pdeme_errand errand;
    const pdeme_desk *awaited_at; /* NULL unless the program has it */
};

static void push(pdeme_seat **list, pdeme_seat *seat)
{
    seat->next = *list;
    *list = seat;
}

static pdeme_seat *pop(pdeme_seat **list)
{
    pdeme_seat *seat = *list;
    *list = seat->next;
    return seat;
}

void pdeme_desk_release(pdeme_desk *desk)
{
    while (desk->all) {
        pdeme_seat *seat = desk->all;
        desk->all = seat->older;
        pdeme_sitting_release(&seat->sitting);
        free(seat);
    }
}

static bool add_seat(pdeme_desk *desk)
{
    pdeme_seat *seat = calloc(1, sizeof *seat);
    if (!seat) {
        return false;
    }
    seat->older = desk->all;
    desk->all = seat;
    if (!pdeme_sitting_init(&seat->sitting, desk->plan)) {
        return false;
    }
    push(&desk->vacant, seat);
    return true;
}

pdeme_status pdeme_desk_seat(pdeme_desk *desk, pdeme_error *err)
{
    if (!desk->vacant && !add_seat(desk)) {
        return PDEME_NO_MEMORY(err);
    }
    pdeme_seat *seat = pop(&desk->vacant);
    const bool skips_repeats = desk->bench->evaluator->skips_repeats;
    seat->errand = pdeme_workbench_send_out(desk->bench);
    pdeme_sitting_begin(&seat->sitting, &seat->errand.design, 0,
                        skips_repeats ? 1 : desk->plan->settings.repeats);
    push(&desk->waiting, seat);
    return PDEME_OK;
}

static pdeme_status vacate(pdeme_desk *desk, pdeme_seat *seat, pdeme_error *err)
{
    push(&desk->vacant, seat);
    pdeme_sitting_hand_in(&seat->sitting, &seat->errand.design, 0);
    return pdeme_workbench_take_in(desk->bench, &seat->errand, &seat->sitting.failure, err);
}

pdeme_status pdeme_desk_hand_out(pdeme_desk *desk, pdeme_candidate **out, pdeme_error *err)
{
    *out = NULL;
    if (!desk->waiting) {
        return PDEME_OK;
    }
    pdeme_seat *seat = pop(&desk->waiting);
    if (!pdeme_sitting_pose(&seat->sitting)) {
        return vacate(desk, seat, err);
    }
    seat->awaited_at = desk;
    desk->untold++;
    *out = &seat->sitting.candidate;
    return PDEME_OK;
}

bool pdeme_desk_awaits(const pdeme_desk *desk, const pdeme_candidate *candidate)
{
    /* A copy of a candidate still points to the stream beside the original. */
    return candidate &&
           (uintptr_t)candidate->random == (uintptr_t)candidate + offsetof(pdeme_sitting, noise) &&
           ((const pdeme_seat *)candidate)->awaited_at == desk;
}

pdeme_status pdeme_desk_take_back(pdeme_desk *desk, pdeme_candidate *candidate, bool is_wanted,
                                  pdeme_error *err)
{
    pdeme_seat *seat = (pdeme_seat *)candidate;
    const bool is_over = pdeme_sitting_hear(&seat->sitting);
    seat->awaited_at = NULL;
    desk->untold--;
    if (is_wanted && !is_over) {
        push(&desk->waiting, seat);
    }
    return is_wanted && is_over ? vacate(desk, seat, err) : PDEME_OK;
}
