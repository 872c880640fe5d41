#include "src/study/edges.h"
#include "internal/error.h"
#include "src/study/keys.h"
#include "src/text/lines.h"
#include "src/text/number.h"
#include "src/text/words.h"

#include <inttypes.h>
#include <stdlib.h>

#define DIGITS "0123456789"
/* Quotes part fields too, since spreadsheets put them around numbers. */
#define SEPARATORS " ,;\"'"

static pdeme_status parse_island(pdeme_edges *edges, const char *word, uint32_t *island,
                                 pdeme_error *err)
{
    uint64_t number = 0;
    if (!pdeme_parse_count(word, &number)) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "\"%s\" is no island; islands are whole numbers, counted from 0",
                          pdeme_excerpt_of(word, SIZE_MAX).text);
    }
    const uint32_t bound = edges->islands > 0 ? edges->islands : PDEME_ISLAND_LIMIT;
    if (number >= bound) {
        pdeme_error_set(err, "island %" PRIu64 " does not exist; ", number);
        if (edges->count_line > 0) {
            pdeme_error_append(err, "the count on line %zu is", edges->count_line);
        } else {
            pdeme_error_append(err, "islands.count is%s", edges->islands > 0 ? "" : " at most");
        }
        pdeme_error_append(err, " %" PRIu32 ", so islands go from 0 to %" PRIu32, bound, bound - 1);
        return PDEME_BAD_INPUT;
    }
    *island = (uint32_t)number;
    if (*island >= edges->islands_named) {
        edges->islands_named = *island + 1;
    }
    return PDEME_OK;
}

static pdeme_status add_link(pdeme_edges *edges, const char *from, const char *to, pdeme_error *err)
{
    pdeme_link link = {0};
    PDEME_TRY(parse_island(edges, from, &link.from, err));
    PDEME_TRY(parse_island(edges, to, &link.to, err));
    if (edges->links.count == PDEME_LISTED_LINK_LIMIT) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "at most %d links can be listed",
                          PDEME_LISTED_LINK_LIMIT);
    }
    return pdeme_links_add(&edges->links, link) ? PDEME_OK : PDEME_NO_MEMORY(err);
}

bool pdeme_edges_is_list(const char *text)
{
    const size_t digits = strspn(text, DIGITS);
    return digits > 0 && text[digits] == '-';
}

pdeme_status pdeme_edges_parse_list(pdeme_edges *edges, char *text, pdeme_error *err)
{
    char *rest = NULL;
    for (char *word = strtok_r(text, SEPARATORS, &rest); word;
         word = strtok_r(NULL, SEPARATORS, &rest)) {
        char *dash = strchr(word, '-');
        if (!pdeme_edges_is_list(word) || !dash[1] || strchr(dash + 1, '-')) {
            return PDEME_FAIL(err, PDEME_BAD_INPUT, "\"%s\" is no link; one looks like 0-1",
                              pdeme_excerpt_of(word, SIZE_MAX).text);
        }
        *dash = '\0';
        PDEME_TRY(add_link(edges, word, dash + 1, err));
    }
    return PDEME_OK;
}

char *pdeme_edges_format_list(const pdeme_links *links)
{
    if (links->count == 0) {
        /* A loop joins nothing. Unlike `none`, it keeps the warning about islands left apart. */
        return strdup("0-0");
    }
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out) {
        return NULL;
    }
    for (size_t i = 0; i < links->count; i++) {
        fprintf(out, "%s%" PRIu32 "-%" PRIu32, i > 0 ? " " : "", links->items[i].from,
                links->items[i].to);
    }
    const bool written = !ferror(out);
    if (fclose(out) != 0 || !written) {
        free(text);
        return NULL;
    }
    return text;
}

/* Such a cell stands where an island should, and must not pass for a comment. */
static bool is_spreadsheet_error(const char *text)
{
    static const char *const errors[] = {"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!"};
    for (size_t i = 0; i < sizeof errors / sizeof errors[0]; i++) {
        if (strncmp(text, errors[i], strlen(errors[i])) == 0) {
            return true;
        }
    }
    return false;
}

/* A semicolon parts fields too, so within a line a comment needs a blank before it, and no number
 * after it. */
static void cut_comment(char *line)
{
    char *mark = strchr(";%", *line) ? line : strchr(line, '#');
    if (mark && !is_spreadsheet_error(mark)) {
        *mark = '\0';
    }
    for (char *at = strchr(line, ';'); at; at = strchr(at, ';')) {
        char *next = at + strspn(at, SEPARATORS);
        if (!strchr(DIGITS "+-", *next) && at[-1] == ' ') {
            *at = '\0';
            return;
        }
        at = next;
    }
}

/* A title, or the names of columns. With a number in it, it may be a slip in the first link. */
static bool is_heading(const char *line)
{
    for (line += strspn(line, SEPARATORS); *line; line += strspn(line, SEPARATORS)) {
        if (strspn(line + strspn(line, "+-(["), DIGITS) > 0) {
            return false;
        }
        line += strcspn(line, SEPARATORS);
    }
    return true;
}

static pdeme_status read_count(pdeme_edges *edges, const char *word, pdeme_error *err)
{
    uint64_t count = 0;
    if (!pdeme_parse_count(word, &count) || count < 1 || count > PDEME_ISLAND_LIMIT) {
        return PDEME_FAIL(
            err, PDEME_BAD_INPUT,
            "\"%s\" is neither a link, like 0 1, nor a number of islands from 1 to %d",
            pdeme_excerpt_of(word, SIZE_MAX).text, PDEME_ISLAND_LIMIT);
    }
    if (edges->islands > 0 && edges->islands != count) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "the file is for %" PRIu64 " island%s, but islands.count is %" PRIu32
                          "; change either, or leave one out",
                          count, pdeme_plural(count), edges->islands);
    }
    edges->islands = (uint32_t)count;
    return PDEME_OK;
}

static pdeme_status read_line(void *context, char *line, size_t number, pdeme_error *err)
{
    pdeme_edges *edges = context;
    line = pdeme_plain_blanks(line);
    cut_comment(line);
    if (!line[strspn(line, SEPARATORS)]) {
        return PDEME_OK;
    }
    if (edges->links.count == 0 && is_heading(line)) {
        edges->has_heading = true;
        return PDEME_OK;
    }
    const pdeme_excerpt shown = pdeme_excerpt_of(pdeme_trim(line), SIZE_MAX);
    if (pdeme_edges_is_list(line)) {
        return pdeme_edges_parse_list(edges, line, err);
    }
    const bool lacks_first_cell = *line == ',';
    char *rest = NULL;
    const char *from = strtok_r(line, SEPARATORS, &rest);
    const char *to = strtok_r(NULL, SEPARATORS, &rest);
    const char *extra = strtok_r(NULL, SEPARATORS, &rest);
    if (extra && strcmp(extra, "{}") == 0) { /* networkx's way to say "no attributes" */
        extra = strtok_r(NULL, SEPARATORS, &rest);
    }
    if (!to && !lacks_first_cell && edges->count_line == 0 && edges->links.count == 0) {
        edges->count_line = number;
        return read_count(edges, from, err);
    }
    if (!to || extra) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "\"%s\" is no link; a line holds two islands, like 0 1, %s", shown.text,
                          to ? "and no weight; a comment starts with #"
                             : "and only the first may give their number");
    }
    return add_link(edges, from, to, err);
}

pdeme_status pdeme_edges_parse_file(pdeme_edges *edges, const char *path, char *text,
                                    pdeme_error *err)
{
    PDEME_TRY(pdeme_text_each_line(path, text, read_line, edges, err));
    /* Links between names would all pass for headings. */
    if (edges->links.count == 0 && (edges->count_line == 0 || edges->has_heading)) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "%s: there is no link in it; a line holds two islands by their numbers, "
                          "like 0 1",
                          path);
    }
    return PDEME_OK;
}
