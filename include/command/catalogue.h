/* The keys of a study, and what they can choose by name. */
#ifndef PDEME_COMMAND_CATALOGUE_H
#define PDEME_COMMAND_CATALOGUE_H

#include <polydeme/base.h>

/* Describes a study key. */
typedef struct pdeme_key {
    const char *name;    /* "section.key" */
    const char *initial; /* the default, as a study would spell it; NULL if there is none */
    const char *help;
} pdeme_key;

/* The keys in turn, and NULL after the last. */
const pdeme_key *pdeme_key_at(size_t index);

/* Says in words which values a key takes, cut to fit `size` bytes. */
void pdeme_key_describe_values(const pdeme_key *key, char *text, size_t size);

typedef struct pdeme_offer {
    const char *group; /* "algorithms", "problems", "operators" or "topologies" */
    const char *key;   /* that takes its name, such as "algorithm.crossover" */
    const char *name;
    const char *summary;
    const char *keys; /* that tune it, each as "section.key", parted by blanks; may be "" */
} pdeme_offer;

/* The offer is valid during the call. */
typedef void (*pdeme_offer_visitor)(void *context, const pdeme_offer *offer);

/* Visits every offer. Those of one group, and of one key, come together. */
void pdeme_catalogue_visit(pdeme_offer_visitor visitor, void *context);

#endif
