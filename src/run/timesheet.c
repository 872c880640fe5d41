#include "src/run/timesheet.h"

#include <math.h>

pdeme_status pdeme_timesheet_send(pdeme_post *post, uint64_t islands, const pdeme_workbench *bench,
                                  pdeme_error *err)
{
    pdeme_writer writer = pdeme_post_begin(PDEME_TIMESHEET);
    pdeme_write_count(&writer, islands);
    pdeme_write_count(&writer, bench->evaluations);
    pdeme_write_doubles(&writer, bench->stopwatch->spent, PDEME_ACTIVITY_COUNT);
    return pdeme_post_send(post, 0, &writer, err);
}

pdeme_status pdeme_timesheet_receive(pdeme_rank_time *times, pdeme_message *message,
                                     pdeme_error *err)
{
    pdeme_rank_time *time = &times[message->sender];
    double spent[PDEME_ACTIVITY_COUNT] = {0};
    time->islands = pdeme_read_count(&message->reader);
    time->evaluations = pdeme_read_count(&message->reader);
    pdeme_read_doubles(&message->reader, spent, PDEME_ACTIVITY_COUNT);
    time->evaluating = spent[PDEME_EVALUATING];
    time->breeding = spent[PDEME_BREEDING];
    time->communicating = spent[PDEME_COMMUNICATING];
    time->waiting = spent[PDEME_WAITING];
    return pdeme_read_end(&message->reader, err);
}

void pdeme_timesheets_close(pdeme_rank_time *times, size_t ranks, double seconds)
{
    for (pdeme_rank_time *time = times; time < times + ranks; time++) {
        time->waiting = fmax(seconds - pdeme_timesheet_busy(time), 0);
    }
}

pdeme_rank_time pdeme_timesheets_sum(const pdeme_rank_time *times, size_t ranks)
{
    pdeme_rank_time sum = {0};
    for (const pdeme_rank_time *time = times; time < times + ranks; time++) {
        sum.islands += time->islands;
        sum.evaluations += time->evaluations;
        sum.evaluating += time->evaluating;
        sum.breeding += time->breeding;
        sum.communicating += time->communicating;
        sum.waiting += time->waiting;
    }
    return sum;
}
