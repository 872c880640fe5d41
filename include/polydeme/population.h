/* A table of candidate designs, and its MessagePack encoding (docs/formats.md). */
#ifndef POLYDEME_POPULATION_H
#define POLYDEME_POPULATION_H

#include <polydeme/base.h>

#include <stdint.h>

typedef struct pdeme_population pdeme_population;

/** The groups of numbers that describe a member. */
typedef enum pdeme_field {
    PDEME_VARIABLES,
    PDEME_OBJECTIVES,
    PDEME_CONSTRAINTS,
    PDEME_BEHAVIOURS,
} pdeme_field;

/** Creates an empty population whose members have so many variables, objectives and
 *  constraints, and no behaviours. */
PDEME_API pdeme_status pdeme_population_create(size_t variables, size_t objectives,
                                               size_t constraints, pdeme_population **out,
                                               pdeme_error *err);

/** Accepts NULL. */
PDEME_API void pdeme_population_destroy(pdeme_population *population);

/** Appends a member. A field given as NULL is filled with zeros. */
PDEME_API pdeme_status pdeme_population_add(pdeme_population *population, const double *variables,
                                            const double *objectives, const double *constraints,
                                            pdeme_error *err);

/** The number of members. */
PDEME_API size_t pdeme_population_size(const pdeme_population *population);

/** How many numbers each member has in `field`. */
PDEME_API size_t pdeme_population_width(const pdeme_population *population, pdeme_field field);

/** One member's numbers, valid until the population changes. NULL if there is no such member. */
PDEME_API const double *pdeme_population_values(const pdeme_population *population, size_t member,
                                                pdeme_field field);

/** How far a member of a run's result is from meeting the constraints: 0 if it is feasible.
 *  NaN if there is no such member. */
PDEME_API double pdeme_population_violation(const pdeme_population *population, size_t member);

/** The seed that a member of a run's result was evaluated with, or 0 if there is none. */
PDEME_API uint64_t pdeme_population_seed(const pdeme_population *population, size_t member);

/** Returns the size of a member's packed genome, in a study with a genome of your own, and copies
 *  as much of it as fits in `room`. */
PDEME_API size_t pdeme_population_genome(const pdeme_population *population, size_t member,
                                         void *bytes, size_t room);

/** The same for the note that came with its result. */
PDEME_API size_t pdeme_population_note(const pdeme_population *population, size_t member,
                                       void *bytes, size_t room);

/** Encodes the population. Release `out->data` with free(). */
PDEME_API pdeme_status pdeme_population_pack(const pdeme_population *population, pdeme_bytes *out,
                                             pdeme_error *err);

/** Decodes a population. Damaged bytes give PDEME_BAD_INPUT, and never cost more memory than
 *  their own size. */
PDEME_API pdeme_status pdeme_population_unpack(const void *data, size_t size,
                                               pdeme_population **out, pdeme_error *err);

#endif
