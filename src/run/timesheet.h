/* What each rank did, sent to rank 0 when it stops work. */
#ifndef PDEME_RUN_TIMESHEET_H
#define PDEME_RUN_TIMESHEET_H

#include "src/run/post.h"
#include "src/run/workbench.h"

#include <polydeme/run.h>

pdeme_status pdeme_timesheet_send(pdeme_post *post, uint64_t islands, const pdeme_workbench *bench,
                                  pdeme_error *err);

/* Fills in the sender's entry of `times`. */
pdeme_status pdeme_timesheet_receive(pdeme_rank_time *times, pdeme_message *message,
                                     pdeme_error *err);

/* Books the rest of the run's `seconds` as waiting. */
void pdeme_timesheets_close(pdeme_rank_time *times, size_t ranks, double seconds);

pdeme_rank_time pdeme_timesheets_sum(const pdeme_rank_time *times, size_t ranks);

static inline double pdeme_timesheet_busy(const pdeme_rank_time *time)
{
    return time->evaluating + time->breeding + time->communicating;
}

#endif
