/* Marks, on one host. The hosts form a binary tree under rank 0: tallies go up it, and verdicts,
 * each of which names the run's last generation, come down. Nothing here waits. */
#ifndef PDEME_RUN_MARKS_H
#define PDEME_RUN_MARKS_H

#include "src/run/post.h"
#include "src/run/schedule.h"
#include "src/run/tally.h"

typedef struct pdeme_marks {
    pdeme_post *post;
    pdeme_schedule *schedule;
    int children;
    uint64_t parts;  /* of a whole tally: this host's islands and children */
    uint64_t passed; /* marks whose tally has gone up */
    uint64_t judged; /* marks whose verdict is known */
    pdeme_tally open[PDEME_MOST_LEAD + 1];

    uint64_t evaluations_below[2]; /* as each child last said */
    uint64_t evaluations_told;
    double told_at;
} pdeme_marks;

/* Borrows `post` and `schedule`. */
pdeme_marks pdeme_marks_of(pdeme_post *post, pdeme_schedule *schedule,
                           const pdeme_population *shape);
void pdeme_marks_release(pdeme_marks *marks);

/* Whether an island may start `generation` now. */
bool pdeme_marks_allow(const pdeme_marks *marks, uint64_t generation);

/* The tally that an allowed generation belongs to. */
pdeme_tally *pdeme_marks_tally(pdeme_marks *marks, uint64_t generation);

/* The tally of mark `passed`, if all its parts are in; otherwise NULL. */
pdeme_tally *pdeme_marks_whole_tally(pdeme_marks *marks);

/* Sends the whole tally up or, on rank 0, which has judged it, sends the verdict down. */
pdeme_status pdeme_marks_pass_on(pdeme_marks *marks, pdeme_error *err);

/* Takes a tally, a pulse or a verdict. */
pdeme_status pdeme_marks_receive(pdeme_marks *marks, pdeme_message *message, pdeme_error *err);

/* Whether the verdict on the last mark has come. */
bool pdeme_marks_over(const pdeme_marks *marks);

/* The evaluations of this host and, as far as it has heard, of those below it. */
uint64_t pdeme_marks_evaluations(const pdeme_marks *marks, uint64_t own_evaluations);

/* Tells the parent that number, a few times a second at most. */
pdeme_status pdeme_marks_pulse(pdeme_marks *marks, uint64_t own_evaluations, double now,
                               pdeme_error *err);

/* Appends the evaluations that have not gone up, as far as memory allows. */
void pdeme_marks_salvage(const pdeme_marks *marks, pdeme_population *evaluated);

/* Tells the parent and the children to give up. */
pdeme_status pdeme_marks_abort(pdeme_marks *marks, pdeme_error *err);

#endif
