/* Makes allocations and writes fail. The linker sends Polydeme's calls here, and not MPI's. */
#ifndef PDEME_TESTS_SCARCE_H
#define PDEME_TESTS_SCARCE_H

#include <stdbool.h>
#include <stddef.h>

typedef enum scarce_good { SCARCE_NOTHING, SCARCE_MEMORY, SCARCE_DISK } scarce_good;

typedef struct scarcity {
    scarce_good good;
    size_t failing; /* which call for it, from 1; 0 for none */
    bool lasts;     /* all later calls fail too */
    /* If not NULL, it hears of each call that comes by a path of callers not seen before. */
    void (*on_new_path)(size_t call);
    size_t calls;
} scarcity;

extern scarcity scarce;

#endif
