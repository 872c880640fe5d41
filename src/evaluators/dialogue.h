/* What the long-lived simulators share: a line of variables for each call, and a good end. */
#ifndef PDEME_EVALUATORS_DIALOGUE_H
#define PDEME_EVALUATORS_DIALOGUE_H

#include "src/evaluators/simulator.h"

typedef struct pdeme_dialogue {
    pdeme_simulator base;
    char *question;
    size_t length;
    size_t sent;
    double longest_evaluation;
    double closed_at; /* its input; 0 while that is open */
} pdeme_dialogue;

/* Words the question for the call in hand: the variables, and then any seed. */
pdeme_status pdeme_dialogue_prepare(pdeme_dialogue *self, pdeme_error *err);

/* Writes what the pipe will take of the first `length` bytes. Returns whether all have gone. */
bool pdeme_dialogue_send(pdeme_dialogue *self, size_t length);

void pdeme_dialogue_accept(pdeme_dialogue *self);

/* Closes its input, and gives it time to exit. Returns whether it is gone, or has been killed. */
bool pdeme_dialogue_wind_up(pdeme_dialogue *self);

#endif
