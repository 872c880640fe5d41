/* Evaluating for one another. No call waits.
 *
 * A new batch is dealt evenly down its host's crew. From then on work moves on demand: a rank tells
 * its neighbours the earliest generation that it has in stock, and one whose evaluator is free
 * borrows half of the earliest stock in sight. Results go back the way that their designs came, one
 * message for each loan, so no rank hears of every evaluation.
 *
 * An evaluator that blocks leaves its rank deaf for a whole evaluation. Such a rank asks for a loan
 * before it needs one, and first lets its messages leave. */
#ifndef PDEME_RUN_SHARING_H
#define PDEME_RUN_SHARING_H

#include "src/run/post.h"
#include "src/run/roster.h"
#include "src/run/workbench.h"

/* What a message costs: a rank that sleeps may notice it this late. */
#define PDEME_MESSAGE_SECONDS 1e-3

typedef struct pdeme_sharing {
    pdeme_post *post;
    const pdeme_roster *roster;
    pdeme_workbench *bench;
    pdeme_population shape;

    uint64_t own_offer; /* a generation, or 0 for none */
    uint64_t offers[PDEME_MOST_NEIGHBOURS];
    bool awaits_loan;
    double requested_at;
    uint64_t sent_before_blocking; /* the post's count, when this rank last blocked */
} pdeme_sharing;

/* Deals out a job that was just put on the bench. */
pdeme_status pdeme_sharing_deal(pdeme_sharing *sharing, pdeme_job *job, pdeme_error *err);

/* For a roster that has grown. */
void pdeme_sharing_follow_roster(pdeme_sharing *sharing, const pdeme_roster *former);

/* Takes a deal, an offer, a request, a loan or results. */
pdeme_status pdeme_sharing_receive(pdeme_sharing *sharing, pdeme_message *message,
                                   pdeme_error *err);

/* Sends a finished, borrowed job's results to its lender, and frees it. */
pdeme_status pdeme_sharing_give_back(pdeme_sharing *sharing, pdeme_job *job, pdeme_error *err);

/* Finds work for a free evaluator, and offers what is left. */
pdeme_status pdeme_sharing_step(pdeme_sharing *sharing, bool *moved, pdeme_error *err);

/* Whether the design that was begun should now go to an evaluator that blocks. `is_astir` says that
 * the rank has other things in hand, for which a design waits a moment. */
bool pdeme_sharing_lets_block(pdeme_sharing *sharing, bool is_astir);

#endif
