/* Small models, and ways to drive them. */
#ifndef PDEME_TESTS_EMBEDDING_TOYS_H
#define PDEME_TESTS_EMBEDDING_TOYS_H

#include "tests/run/studies.h"

#define TOY_RESULTS                                                                                \
    "objectives.gain=maximize|constraints.load=at most 0.9|behaviours.gait=grid 0 1 5|"            \
    "problem.note=8|algorithm.population=8|"
#define TWO_OBJECTIVES TOY_RESULTS "objectives.reach=maximize|"
#define REALS "variables.x[3]=real 0 1|"
#define WORDS "variables.word=genome 40|"

/* A toy's context. Zeroed, it has no noise and never stops its run. */
typedef struct toy {
    double noise;
    pdeme_run *run;
    size_t stop_at; /* that call */
    const char *refusal;
    int flaw; /* for a test that wraps the toy */
    size_t opened, closed, calls;
    long live_genomes;
} toy;

/* Three reals, or a word of varying length. A design fails if its load is above 0.97. Its note is
 * the first bytes of its seed. */
extern const pdeme_model real_toy;
extern const pdeme_model word_toy;

/* A study with WORDS gets the word toy. `is_asked` leaves out its `evaluate`. */
pdeme_run *toy_run(const char *settings, pdeme_comm *comm, toy *context, bool is_asked);

/* Drives such a run to its end, holding up to `most` candidates and telling them at random. */
pdeme_status ask_and_tell(pdeme_run *run, toy *context, size_t most, pdeme_error *err);

/* Run by the callback, in this process alone. */
pdeme_run *finished_toy_run(const char *settings, toy *context);

/* Settings for each algorithm, genome and kind of noise in turn; NULL after the last. */
const char *toy_study(size_t index);
enum { TOY_STUDIES = 16 };

#endif
