/* A simulator in C or C++, as the library calls it. docs/embedding.md is the guide.
 *
 * This header declares no function, so a shared object for problem.library links to nothing. */
#ifndef POLYDEME_MODEL_H
#define POLYDEME_MODEL_H

#include <polydeme/base.h>

#include <stdint.h>

/** Later releases append fields to pdeme_model and pdeme_genome_type under a higher number, and
 *  accept the lower ones. Start from a zeroed struct. */
#define PDEME_MODEL_VERSION 1

typedef struct pdeme_random pdeme_random;

/** A stream of random numbers that is the same on every machine. Draw from it as in
 *  `random->unit(random)`. The library owns it, and later releases may append fields. */
struct pdeme_random {
    uint64_t (*bits)(pdeme_random *self);
    double (*unit)(pdeme_random *self);                    /**< from 0 to below 1 */
    double (*normal)(pdeme_random *self);                  /**< of mean 0 and deviation 1 */
    uint32_t (*below)(pdeme_random *self, uint32_t bound); /**< 0 if `bound` is 0 */
};

/** A design to evaluate, and the room for its result. The library owns it, and later releases may
 *  append fields. */
typedef struct pdeme_candidate {
    uint64_t evaluation;  /**< its number, from 1; above 10^15 for a call of noise.check */
    uint64_t seed;        /**< for the simulator's noise; below 2^31, and recorded */
    uint64_t repeat;      /**< from 0 to below noise.repeats; each has the next seed */
    pdeme_random *random; /**< a stream that depends on `seed` alone */

    const double *variables; /**< in the study's order; NULL with a genome of your own */
    size_t variable_count;
    const void *genome; /**< as your `unpack` made it, or NULL */

    /** Set every one of these, in your own signs. A NaN or an infinity fails the evaluation. */
    double *objectives;
    size_t objective_count;
    double *constraints;
    size_t constraint_count;
    double *behaviours;
    size_t behaviour_count;

    void *note;       /**< bytes of your own, which stay with the design */
    size_t note_room; /**< problem.note */
    size_t note_size; /**< set it to how many you wrote */

    /** Set it to say that there is no result, and why. It is copied when you return, or tell. */
    const char *failure;
} pdeme_candidate;

/** A genome of your own, for a study with `[variables] NAME = genome BYTES`. Each call may depend
 *  only on its arguments, so that a run repeats. */
typedef struct pdeme_genome_type {
    /** A random genome for the first generation, or NULL if memory runs out. */
    void *(*create)(void *context, pdeme_random *random);
    void (*destroy)(void *context, void *genome);
    /** Called once for each child. */
    void (*mutate)(void *context, void *genome, pdeme_random *random);
    /** Turns two parents into two children. May be NULL. */
    void (*cross)(void *context, void *first, void *second, pdeme_random *random);
    /** Returns how many bytes the genome takes, and writes them if they fit in `room`. Equal
     *  genomes must give equal bytes, so leave no padding unset. */
    size_t (*pack)(void *context, const void *genome, void *bytes, size_t room);
    /** A new genome from packed bytes, which are aligned for any type; or NULL if they are none. */
    void *(*unpack)(void *context, const void *bytes, size_t size);
} pdeme_genome_type;

/** What a model is told when it is opened. Later releases may append fields. */
typedef struct pdeme_model_setup {
    const char *directory; /**< problem.directory, or this node's copy of it */
    const char *argument;  /**< problem.argument, or "" */
    size_t variable_count; /**< 0 with a genome of your own */
    size_t objective_count;
    size_t constraint_count;
    size_t behaviour_count;
    size_t note_room;
} pdeme_model_setup;

/** Your simulator. Every function may be NULL, and is called on the thread that drives the run. */
typedef struct pdeme_model {
    int version; /**< PDEME_MODEL_VERSION */
    /** Fills in the result, which must not depend on what this rank evaluated before. Without it,
     *  the run is driven by pdeme_run_ask() and pdeme_run_tell(). */
    void (*evaluate)(void *context, pdeme_candidate *candidate);
    /** Called once on each rank, before any other. It may replace `*context`, which never leaves
     *  the rank. Returns NULL, or else why the run cannot begin. */
    const char *(*open)(const pdeme_model_setup *setup, void **context);
    /** Called last, unless `open` refused. */
    void (*close)(void *context);
    const pdeme_genome_type *genome;
    /** How unlike two behaviours are: finite, at least 0, and the same either way round. */
    double (*distance)(void *context, const double *first, const double *second, size_t count);
} pdeme_model;

/** Begins the definition of the entry point of a shared object for problem.library, as in
 *  `PDEME_DEFINE_MODEL = {.version = PDEME_MODEL_VERSION, .evaluate = evaluate};`. In C++, fill
 *  in a zeroed model, as docs/embedding.md shows. Its symbol is `polydeme_model`. */
#ifdef __cplusplus
#define PDEME_DEFINE_MODEL                                                                         \
    extern "C" __attribute__((visibility("default"))) const pdeme_model polydeme_model;            \
    const pdeme_model polydeme_model
#else
#define PDEME_DEFINE_MODEL __attribute__((visibility("default"))) const pdeme_model polydeme_model
#endif

#endif
