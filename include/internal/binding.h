/* The user's model, as one rank holds it. */
#ifndef PDEME_INTERNAL_BINDING_H
#define PDEME_INTERNAL_BINDING_H

#include "internal/error.h"

#include <polydeme/model.h>

#include <stdbool.h>

typedef struct pdeme_binding {
    pdeme_model model;
    void *context;
    bool is_open;
    /* Left by code that cannot fail, such as an algorithm. It ends the run. */
    const char *fault;
    uint64_t oversized; /* children that did not fit their genome's limit */
} pdeme_binding;

/* Fails if there has been a fault. Accepts NULL. */
static inline pdeme_status pdeme_binding_check(const pdeme_binding *binding, pdeme_error *err)
{
    return binding && binding->fault ? PDEME_FAIL(err, PDEME_BAD_INPUT, "%s", binding->fault)
                                     : PDEME_OK;
}

#endif
