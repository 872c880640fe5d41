/* A folder of numbered checkpoint files: versioned, checksummed, and whole or absent. */
#ifndef PDEME_STORE_SHELF_H
#define PDEME_STORE_SHELF_H

#include "internal/faults.h"

#include <stdbool.h>

#define PDEME_CHECKPOINTS "checkpoints"
#define PDEME_LOCK_FILE PDEME_CHECKPOINTS "/.lock"

/* What a file's payload is, so that one kind is never read as the other. */
typedef enum pdeme_shelf_kind { PDEME_SHELF_OF_RUN = 1, PDEME_SHELF_OF_PROGRAM } pdeme_shelf_kind;

/* The files are FOLDER/checkpoints/000000000012.ckpt. It borrows both pointers. */
typedef struct pdeme_shelf {
    const char *folder;
    pdeme_shelf_kind kind;
    pdeme_faults *faults;
} pdeme_shelf;

/* Stores the parts, end to end, and returns once they are on the disk. Makes checkpoints/ if need
 * be. A failure leaves no trace, and a file of that number as it was. */
pdeme_status pdeme_shelf_put(const pdeme_shelf *shelf, uint64_t number, const pdeme_bytes *parts,
                             size_t part_count, pdeme_error *err);

/* The numbers, highest first; none if there is no such folder. The caller free()s `*numbers`. */
pdeme_status pdeme_shelf_list(const pdeme_shelf *shelf, uint64_t **numbers, size_t *count,
                              pdeme_error *err);

/* The caller free()s `payload->data`. A failure names the file. With `*is_damaged` an older one may
 * be tried, and without it, as for a later release's format, nothing may be touched. */
pdeme_status pdeme_shelf_get(const pdeme_shelf *shelf, uint64_t number, pdeme_bytes *payload,
                             bool *is_damaged, pdeme_error *err);

/* Keeps number 0, and the highest `keep` others up to `newest`. Removes all other checkpoints, and
 * the halves that a death left. */
void pdeme_shelf_trim(const pdeme_shelf *shelf, uint64_t newest, size_t keep);

/* A file's path, for a message. */
pdeme_error pdeme_shelf_path(const pdeme_shelf *shelf, uint64_t number);

#endif
