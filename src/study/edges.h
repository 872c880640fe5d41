/* Links as text: an .edges file, or a list such as "0-1 0-2" in a study. */
#ifndef PDEME_STUDY_EDGES_H
#define PDEME_STUDY_EDGES_H

#include "src/topologies/links.h"

#include <polydeme/base.h>

/* Enough to link 1,024 islands in every way. */
enum { PDEME_LISTED_LINK_LIMIT = 1 << 20 };

typedef struct pdeme_edges {
    /* The number of islands: the study's, else the file's, else 0. */
    uint32_t islands;
    size_t count_line;      /* where the file gives it, or 0 */
    bool has_heading;       /* a line without numbers was passed over */
    uint32_t islands_named; /* the highest in a link, plus 1 */
    pdeme_links links;      /* the caller free()s its items, even after a failure */
} pdeme_edges;

/* Reads the text of the file `path`, and cuts it up in doing so. */
pdeme_status pdeme_edges_parse_file(pdeme_edges *edges, const char *path, char *text,
                                    pdeme_error *err);

/* Whether `text` starts as a list of links does. */
bool pdeme_edges_is_list(const char *text);

/* Cuts up `text` too. The message gives the cause, and leaves the place to the caller. */
pdeme_status pdeme_edges_parse_list(pdeme_edges *edges, char *text, pdeme_error *err);

/* Returns the list as a new string, or NULL if memory runs out. */
char *pdeme_edges_format_list(const pdeme_links *links);

#endif
