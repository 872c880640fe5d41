/* The user's model, as one rank holds it. */
#ifndef PDEME_INTERNAL_BINDING_H
#define PDEME_INTERNAL_BINDING_H

#include <polydeme/model.h>

#include <stdbool.h>

typedef struct pdeme_binding {
    pdeme_model model;
    void *context;
    void *library; /* from dlopen(), or NULL */
    bool is_open;
    /* Left by code that cannot fail, such as an algorithm. It ends the run. */
    const char *fault;
    uint64_t oversized; /* children that did not fit their genome's limit */
} pdeme_binding;

#endif
