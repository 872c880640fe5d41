/* A rank's time: SimGrid's, plus the processor time that the library has really used. SMPI can
 * charge that too, but at every reading of the clock, which takes three times as long. */
#ifndef PDEME_SIMULATED_CLOCK_H
#define PDEME_SIMULATED_CLOCK_H

/* These enclose every call into SimGrid, during which other ranks use the processor. */
void leave_library(void);
void enter_library(void);

/* Lets simulated time pass for the work done so far. Call it between the two. */
void pay_for_work(void);

#endif
