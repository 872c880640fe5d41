/* A small network as a matrix, on which brute force answers every question. */
#ifndef PDEME_TESTS_TOPOLOGIES_GRAPH_H
#define PDEME_TESTS_TOPOLOGIES_GRAPH_H

#include "src/topologies/topology.h"
#include "tests/support/harness.h"

enum { MOST_ISLANDS = 70, UNREACHABLE = 1000 };

typedef struct graph {
    uint32_t islands;
    bool sends[MOST_ISLANDS][MOST_ISLANDS];
} graph;

/* Fails unless each list is rising and free of loops, and sources and targets agree. */
graph graph_of(const pdeme_network *network);

/* Ignores a loop. */
void graph_link(graph *g, uint32_t from, uint32_t to, bool directed);

bool graphs_are_equal(const graph *a, const graph *b);

/* The longest of the shortest paths, or UNREACHABLE. */
unsigned graph_diameter(const graph *g);

size_t graph_parts(const graph *g);

#endif
