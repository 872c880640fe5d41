/* Which record names the columns, and where the rows begin. */
#ifndef PDEME_CSV_HEADER_H
#define PDEME_CSV_HEADER_H

#include "src/csv/glossary.h"
#include "src/csv/sheet.h"

typedef struct pdeme_header {
    const pdeme_csv_record *names; /* NULL if there is no header */
    bool omits_index; /* the rows have a first cell more, as R's write.table gives them */
    size_t first_row; /* a record; comments may still follow it */
} pdeme_header;

/* The record with most of the `expected` names is the header. If none has any, the header is the
 * last record without numbers above the rows. */
pdeme_status pdeme_header_find(const pdeme_sheet *sheet, const pdeme_glossary *expected,
                               pdeme_header *out, pdeme_error *err);

#endif
