/* A feed-forward neural network whose topology evolves, as a genome of varying length. */
#ifndef NETWORK_H
#define NETWORK_H

#include <polydeme/model.h>

/* A node is only a number, and links lead from lower numbers to higher. So there are no cycles,
 * and two networks have a link in common if its ends are the same. */
enum { BIAS, FIRST_INPUT, SECOND_INPUT, FIRST_HIDDEN, OUTPUT = UINT16_MAX };
enum { MOST_LINKS = 32 };

typedef struct network_link {
    uint16_t from;
    uint16_t to;
    float weight;
} network_link;

typedef struct network {
    size_t count;
    network_link links[MOST_LINKS]; /* in order of `to`, and then of `from` */
} network;

/* A packed network is its `count` links. */
extern const pdeme_genome_type network_genome;

/* Hidden nodes are rectifiers, and the output is linear. */
double network_output(const network *net, double first, double second);

size_t network_hidden_count(const network *net);

#endif
