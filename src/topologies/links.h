/* A list of links between islands. */
#ifndef PDEME_TOPOLOGIES_LINKS_H
#define PDEME_TOPOLOGIES_LINKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct pdeme_link {
    uint32_t from;
    uint32_t to;
} pdeme_link;

/* Starts as {0}. Its owner free()s `items`. */
typedef struct pdeme_links {
    pdeme_link *items;
    size_t count;
    size_t capacity;
} pdeme_links;

/* Returns false if memory runs out. */
bool pdeme_links_add(pdeme_links *links, pdeme_link link);

/* Sorts the links, and drops repeats and loops. Unless `directed`, each starts at its lower end. */
void pdeme_links_tidy(pdeme_links *links, bool directed);

/* In a tidy list, the place of the first link from `island` or a higher one. */
size_t pdeme_links_find(const pdeme_links *links, uint32_t island);

/* How many groups of islands have no link between them either way; 0 if memory runs out. */
size_t pdeme_links_parts(const pdeme_links *links, uint32_t islands);

#endif
