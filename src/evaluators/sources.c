#include "src/evaluators/sources.h"
#include "src/evaluators/inputs.h"
#include "src/evaluators/programs.h"
#include "src/study/simulator.h"
#include "src/text/words.h"

#include <fts.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* A line is a name, a tab, a kind and a checksum. A program that is new is no change, since the
 * command itself may have built it. */
enum { INPUT = 'i', PROGRAM = 'p', TAIL = sizeof "\ti0123456789abcdef" - 1, MOST_NAMED = 5 };

typedef struct survey {
    pdeme_survey_terms terms;
    struct stat run_folder; /* or the folder in which it will be made */
    pdeme_list programs;
    pdeme_list lines;
} survey;

/* A file that cannot be read counts as far as it can. */
static uint64_t checksum_of(const survey *on, const FTSENT *entry)
{
    const struct stat *about = entry->fts_statp;
    const int64_t stamp[] = {about->st_size, about->st_ctim.tv_sec, about->st_ctim.tv_nsec};
    if (on->terms.is_quick) {
        return XXH3_64bits(stamp, sizeof stamp);
    }
    uint64_t checksum = 0;
    char piece[1 << 16];
    FILE *file = fopen(entry->fts_path, "re");
    for (size_t count; file && (count = fread(piece, 1, sizeof piece, file)) > 0;) {
        checksum = XXH3_64bits_withSeed(piece, count, checksum);
    }
    if (file) {
        fclose(file);
    }
    return checksum;
}

static pdeme_status take_entry(survey *on, FTS *tree, FTSENT *entry, const char *name, char kind,
                               pdeme_error *err)
{
    if (kind == INPUT && entry->fts_info == FTS_D &&
        entry->fts_statp->st_ino == on->run_folder.st_ino &&
        entry->fts_statp->st_dev == on->run_folder.st_dev) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "problem.inputs holds the run folder %s; list the files that the "
                          "simulator reads, or put the results elsewhere",
                          on->terms.run_folder);
    }
    if (entry->fts_info == FTS_D && (kind == PROGRAM || !strcmp(entry->fts_name, "__pycache__"))) {
        fts_set(tree, entry, FTS_SKIP);
    }
    if (entry->fts_info != FTS_F) {
        return PDEME_OK;
    }
    if (!pdeme_list_add(&on->lines, "%s\t%c%016" PRIx64, name, kind, checksum_of(on, entry))) {
        return PDEME_NO_MEMORY(err);
    }
    for (char *at = on->lines.items[on->lines.count - 1]; (at = strchr(at, '\n'));) {
        *at = '?';
    }
    return PDEME_OK;
}

static pdeme_status take_all(survey *on, const pdeme_list *names, char kind, pdeme_error *err)
{
    pdeme_status status = PDEME_OK;
    for (size_t i = 0; i < names->count && status == PDEME_OK; i++) {
        char *path = pdeme_path_from(on->terms.directory, names->items[i]);
        FTS *tree = path ? fts_open((char *[]){path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, NULL) : NULL;
        const size_t skipped = tree ? strlen(path) - strlen(names->items[i]) : 0;
        status = tree ? PDEME_OK : PDEME_NO_MEMORY(err);
        for (FTSENT *entry; status == PDEME_OK && (entry = fts_read(tree));) {
            status = take_entry(on, tree, entry, entry->fts_path + skipped, kind, err);
        }
        if (tree) {
            fts_close(tree);
        }
        free(path);
    }
    return status;
}

static int compare_lines(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static pdeme_status join_lines(pdeme_list *lines, pdeme_bytes *out, pdeme_error *err)
{
    char *text = NULL;
    FILE *stream = open_memstream(&text, &out->size);
    if (!stream) {
        return PDEME_NO_MEMORY(err);
    }
    if (lines->count > 1) {
        qsort((void *)lines->items, lines->count, sizeof *lines->items, compare_lines);
    }
    for (size_t i = 0; i < lines->count; i++) {
        const char *line = lines->items[i];
        const size_t name_and_tab = (size_t)(strrchr(line, '\t') + 1 - line);
        if (i == 0 || strncmp(line, lines->items[i - 1], name_and_tab) != 0) {
            fprintf(stream, "%s\n", line);
        }
    }
    const bool is_whole = fclose(stream) == 0;
    out->data = text;
    return is_whole ? PDEME_OK : PDEME_NO_MEMORY(err);
}

static pdeme_status take_survey(survey *on, const pdeme_plan *plan, pdeme_list *inputs,
                                pdeme_error *err)
{
    PDEME_TRY(pdeme_list_inputs(inputs, plan, on->terms.directory, on->terms.needs_inputs, err));
    if (!pdeme_list_split(inputs, plan->settings.templates)) {
        return PDEME_NO_MEMORY(err);
    }
    PDEME_TRY(take_all(on, inputs, INPUT, err));
    PDEME_TRY(pdeme_list_programs(&on->programs, &plan->settings, on->terms.directory, err));
    return take_all(on, &on->programs, PROGRAM, err);
}

static void find_nearest_folder(const char *path, struct stat *about)
{
    char nearer[PATH_MAX];
    snprintf(nearer, sizeof nearer, "%s%s", *path == '/' ? "/" : "./", path);
    while (stat(nearer, about) != 0 && strrchr(nearer, '/')) {
        *strrchr(nearer, '/') = '\0';
    }
}

pdeme_status pdeme_sources_survey(const pdeme_plan *plan, pdeme_survey_terms terms,
                                  pdeme_bytes *out, pdeme_error *err)
{
    *out = (pdeme_bytes){0};
    if (plan->problem) {
        return PDEME_OK;
    }
    survey on = {terms};
    if (terms.run_folder) {
        find_nearest_folder(terms.run_folder, &on.run_folder);
    }
    pdeme_list inputs = {0};
    pdeme_status status = take_survey(&on, plan, &inputs, err);
    if (status == PDEME_OK) {
        status = join_lines(&on.lines, out, err);
    }
    pdeme_list_release(&inputs);
    pdeme_list_release(&on.programs);
    pdeme_list_release(&on.lines);
    return status;
}

typedef struct line {
    const char *name; /* NULL after the last */
    size_t length;    /* with the tab */
    const char *kind;
} line;

static line take_line(pdeme_bytes *rest)
{
    char *start = rest->data;
    char *end = rest->size > TAIL ? memchr(start + TAIL, '\n', rest->size - TAIL) : NULL;
    if (!end) {
        return (line){0};
    }
    *rest = (pdeme_bytes){end + 1, rest->size - (size_t)(end + 1 - start)};
    return (line){start, (size_t)(end - start) - TAIL + 1, end - TAIL + 1};
}

static int compare_names(line a, line b)
{
    const int order = memcmp(a.name, b.name, a.length < b.length ? a.length : b.length);
    return order != 0 ? order : (a.length > b.length) - (a.length < b.length);
}

bool pdeme_sources_differ(pdeme_bytes before, pdeme_bytes now, pdeme_error *changes)
{
    size_t count = 0;
    *changes->message = '\0';
    for (line old = take_line(&before), new = take_line(&now); old.name || new.name;) {
        const int order = !old.name ? 1 : !new.name ? -1 : compare_names(old, new);
        const line named = order > 0 ? new : old;
        const bool differs = order == 0 ? memcmp(old.kind + 1, new.kind + 1, TAIL - 2) != 0
                                        : order < 0 || *new.kind == INPUT;
        if (differs && count++ < MOST_NAMED) {
            pdeme_error_append(changes, "%s%s %s", count > 1 ? ", " : "",
                               pdeme_excerpt_of(named.name, named.length - 1).text,
                               order == 0  ? "has changed"
                               : order < 0 ? "is gone"
                                           : "is new");
        }
        old = order <= 0 ? take_line(&before) : old;
        new = order >= 0 ? take_line(&now) : new;
    }
    if (count > MOST_NAMED) {
        pdeme_error_append(changes, ", and %zu more", count - MOST_NAMED);
    }
    return count > 0;
}
