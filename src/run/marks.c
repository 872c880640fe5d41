#include "src/run/marks.h"

enum { OPEN_MARKS = PDEME_MOST_LEAD + 1 };

static const double pulse_seconds = 0.1;

static int parent_of(int rank)
{
    return (rank - 1) / 2;
}

static int first_child_of(int rank)
{
    return 2 * rank + 1;
}

pdeme_marks pdeme_marks_of(pdeme_post *post, pdeme_schedule *schedule,
                           const pdeme_population *shape)
{
    const int rank = post->comm->rank;
    pdeme_marks marks = {.post = post, .schedule = schedule};
    while (marks.children < 2 && first_child_of(rank) + marks.children < schedule->hosts) {
        marks.children++;
    }
    marks.parts = (uint64_t)marks.children + pdeme_first_island(schedule, rank + 1) -
                  pdeme_first_island(schedule, rank);
    for (size_t i = 0; i < OPEN_MARKS; i++) {
        marks.open[i] = pdeme_tally_of(shape);
    }
    return marks;
}

void pdeme_marks_release(pdeme_marks *marks)
{
    for (size_t i = 0; i < OPEN_MARKS; i++) {
        pdeme_tally_release(&marks->open[i]);
    }
}

bool pdeme_marks_allow(const pdeme_marks *marks, uint64_t generation)
{
    const pdeme_schedule *schedule = marks->schedule;
    return generation <= schedule->last &&
           pdeme_mark_of(schedule, generation) <= pdeme_horizon(schedule, marks->judged);
}

pdeme_tally *pdeme_marks_tally(pdeme_marks *marks, uint64_t generation)
{
    return &marks->open[pdeme_mark_of(marks->schedule, generation) % OPEN_MARKS];
}

pdeme_tally *pdeme_marks_whole_tally(pdeme_marks *marks)
{
    pdeme_tally *tally = &marks->open[marks->passed % OPEN_MARKS];
    return tally->parts == marks->parts ? tally : NULL;
}

static pdeme_status send_count(pdeme_marks *marks, int rank, pdeme_message_kind kind,
                               uint64_t count, pdeme_error *err)
{
    pdeme_writer writer = pdeme_post_begin(kind);
    pdeme_write_count(&writer, count);
    return pdeme_post_send(marks->post, rank, &writer, err);
}

static pdeme_status tell_children(pdeme_marks *marks, pdeme_message_kind kind, uint64_t count,
                                  pdeme_error *err)
{
    for (int i = 0; i < marks->children; i++) {
        PDEME_TRY(send_count(marks, first_child_of(marks->post->comm->rank) + i, kind, count, err));
    }
    return PDEME_OK;
}

static pdeme_status spread_verdict(pdeme_marks *marks, pdeme_error *err)
{
    marks->judged++;
    return tell_children(marks, PDEME_VERDICT, marks->schedule->last, err);
}

pdeme_status pdeme_marks_pass_on(pdeme_marks *marks, pdeme_error *err)
{
    const int rank = marks->post->comm->rank;
    const uint64_t mark = marks->passed++;
    pdeme_tally *tally = &marks->open[mark % OPEN_MARKS];
    if (rank == 0) {
        pdeme_tally_clear(tally);
        return spread_verdict(marks, err);
    }
    pdeme_writer writer = pdeme_post_begin(PDEME_TALLY);
    pdeme_write_count(&writer, mark);
    pdeme_write_tally(&writer, tally);
    pdeme_tally_clear(tally);
    return pdeme_post_send(marks->post, parent_of(rank), &writer, err);
}

pdeme_status pdeme_marks_receive(pdeme_marks *marks, pdeme_message *message, pdeme_error *err)
{
    const uint64_t count = pdeme_read_count(&message->reader);
    if (message->kind == PDEME_TALLY) {
        pdeme_read_tally(&message->reader, &marks->open[count % OPEN_MARKS]);
    }
    PDEME_TRY(pdeme_read_end(&message->reader, err));
    if (message->kind == PDEME_PULSE) {
        marks->evaluations_below[message->sender % 2] = count;
    } else if (message->kind == PDEME_VERDICT) {
        marks->schedule->last = count;
        return spread_verdict(marks, err);
    }
    return PDEME_OK;
}

bool pdeme_marks_over(const pdeme_marks *marks)
{
    return marks->judged > 0 &&
           pdeme_generation_of(marks->schedule, marks->judged - 1) == marks->schedule->last;
}

uint64_t pdeme_marks_evaluations(const pdeme_marks *marks, uint64_t own_evaluations)
{
    return own_evaluations + marks->evaluations_below[0] + marks->evaluations_below[1];
}

pdeme_status pdeme_marks_pulse(pdeme_marks *marks, uint64_t own_evaluations, double now,
                               pdeme_error *err)
{
    const int rank = marks->post->comm->rank;
    const uint64_t evaluations = pdeme_marks_evaluations(marks, own_evaluations);
    if (rank == 0 || evaluations == marks->evaluations_told ||
        now - marks->told_at < pulse_seconds) {
        return PDEME_OK;
    }
    marks->evaluations_told = evaluations;
    marks->told_at = now;
    return send_count(marks, parent_of(rank), PDEME_PULSE, evaluations, err);
}

void pdeme_marks_salvage(const pdeme_marks *marks, pdeme_population *evaluated)
{
    for (size_t i = 0; i < OPEN_MARKS; i++) {
        pdeme_population_extend(evaluated, &marks->open[i].evaluated);
    }
}

pdeme_status pdeme_marks_abort(pdeme_marks *marks, pdeme_error *err)
{
    const int rank = marks->post->comm->rank;
    PDEME_TRY(tell_children(marks, PDEME_ABORT, 0, err));
    return rank == 0 ? PDEME_OK : send_count(marks, parent_of(rank), PDEME_ABORT, 0, err);
}
