/* One design's time with the model: a call for each repeat, and more for those that fail. The
 * model sees only the sitting's own copies, so it can spoil nothing else. */
#ifndef PDEME_EVALUATORS_MODEL_SITTING_H
#define PDEME_EVALUATORS_MODEL_SITTING_H

#include "src/breeding/stream.h"
#include "src/store/failure.h"
#include "src/study/plan.h"

/* It must stay at one address. */
typedef struct pdeme_sitting {
    pdeme_candidate candidate; /* first, so that it leads back here */
    pdeme_stream noise;
    const pdeme_plan *plan;
    pdeme_population design; /* with the means so far */
    double *answer;          /* of one call: the objectives, constraints and behaviours */
    void *bytes;             /* the packed genome, and then the note */
    void *genome;            /* while it is posed */
    uint64_t repeats;
    uint64_t answers;
    uint64_t setbacks; /* of this repeat */
    pdeme_failure failure;
} pdeme_sitting;

/* Returns false if memory runs out. It must be released either way, while the model is open. */
bool pdeme_sitting_init(pdeme_sitting *sitting, const pdeme_plan *plan);
void pdeme_sitting_release(pdeme_sitting *sitting);

void pdeme_sitting_begin(pdeme_sitting *sitting, const pdeme_population *designs, size_t design,
                         uint64_t repeats);

/* Makes the candidate for the next call. Returns false, and has failed, if the genome cannot be
 * unpacked. */
bool pdeme_sitting_pose(pdeme_sitting *sitting);

/* Takes the candidate's result. Returns true if no more calls are needed. */
bool pdeme_sitting_hear(pdeme_sitting *sitting);

/* Makes all the calls, to the model's own function. */
void pdeme_sitting_hold(pdeme_sitting *sitting);

/* Gives the design its results, or marks it as failed. */
void pdeme_sitting_hand_in(const pdeme_sitting *sitting, pdeme_population *designs, size_t design);

#endif
