/* The sections [variables], [objectives], [constraints] and [behaviours], read and written. */
#include "src/study/variables.h"
#include "src/text/number.h"
#include "src/text/words.h"

#include <math.h>
#include <stdlib.h>

enum { NAME_LIMIT = 100, MOST_CELLS = 1000000 };

/* The other columns of the output files. */
static const char *const reserved_names[] = {
    "bin_index", "bin_performance", "bin_subtasks", "cause",      "cell_index", "check_failures",
    "detail",    "evaluation",      "feasible",     "generation", "island",     "stderr"};

/* Such names need no quotes in a CSV, and no spreadsheet takes one for a formula. */
static bool is_plain_name(const char *name, size_t length)
{
    return length > 0 && length <= NAME_LIMIT && pdeme_name_length(name) == length;
}

/* Reads "[10]". */
static bool parse_array_size(const char *text, uint64_t *size)
{
    const size_t length = strlen(text);
    char inside[PDEME_NUMBER_SIZE];
    if (length > sizeof inside || text[length - 1] != ']') {
        return false;
    }
    snprintf(inside, sizeof inside, "%.*s", (int)length - 2, text + 1);
    return pdeme_parse_count(pdeme_trim(inside), size) && *size > 0;
}

static pdeme_status parse_name(const char *name, size_t most, size_t *array_size, pdeme_error *err)
{
    if (!pdeme_is_utf8(name)) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "the name is in an older encoding; save the study as UTF-8 text");
    }
    if (!is_plain_name(name, pdeme_stem_length(name))) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "a name starts with a letter, goes on with letters, digits, _ . or -, "
                          "and has at most %d bytes",
                          NAME_LIMIT);
    }
    const char *bracket = strchr(name, '[');
    uint64_t size = 0;
    if (bracket && (!parse_array_size(bracket, &size) || size > most)) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "an array looks like x[10], with a size from 1 to %zu", most);
    }
    *array_size = (size_t)size;
    return PDEME_OK;
}

static pdeme_status parse_objective(const char *text, pdeme_quantity *out, pdeme_error *err)
{
    static const char *const spellings[] = {"minimize", "maximize", "minimise",
                                            "maximise", "min",      "max"};
    for (size_t i = 0; i < sizeof spellings / sizeof spellings[0]; i++) {
        if (pdeme_same_word(text, spellings[i])) {
            out->sign = i % 2 ? -1.0 : 1.0;
            return PDEME_OK;
        }
    }
    return PDEME_FAIL(err, PDEME_BAD_INPUT, "write minimize or maximize");
}

static pdeme_status parse_constraint(const char *text, pdeme_quantity *out, pdeme_error *err)
{
    const char *rest = pdeme_after_word(text, "at");
    const char *most = rest ? pdeme_after_word(rest, "most") : pdeme_after_word(text, "<=");
    const char *least = rest ? pdeme_after_word(rest, "least") : pdeme_after_word(text, ">=");
    out->sign = least ? -1.0 : 1.0;
    return pdeme_declared_numbers(least ? least : most, &out->limit, 1,
                                  "at most or at least and one number, like at most 2.5", err);
}

static pdeme_status parse_behaviour(const char *text, pdeme_quantity *out, pdeme_error *err)
{
    out->sign = 1.0;
    if (pdeme_same_word(text, "real")) {
        return PDEME_OK;
    }
    double numbers[3] = {0};
    PDEME_TRY(pdeme_declared_numbers(
        pdeme_after_word(text, "grid"), numbers, 3,
        "real, or grid with two bounds and a number of cells, like grid 0 1 20", err));
    if (numbers[0] >= numbers[1] || !isfinite(numbers[1] - numbers[0])) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "the lower bound must lie below the upper, by a finite span");
    }
    if (numbers[2] < 1 || numbers[2] > MOST_CELLS || numbers[2] != floor(numbers[2])) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "the cells are a whole number from 1 to %d",
                          MOST_CELLS);
    }
    out->axis = (pdeme_grid_axis){numbers[0], numbers[1], (size_t)numbers[2]};
    return PDEME_OK;
}

static pdeme_status (*const parsers[PDEME_FIELD_COUNT])(const char *, pdeme_quantity *,
                                                        pdeme_error *) = {
    pdeme_variable_declare, parse_objective, parse_constraint, parse_behaviour};

static pdeme_status parse_entry(const pdeme_study *study, int field, const pdeme_entry *entry,
                                pdeme_quantity *out, pdeme_error *err)
{
    *out = (pdeme_quantity){0};
    pdeme_error name_fault;
    const bool is_named = parse_name(entry->name, pdeme_field_limits[field], &out->array_size,
                                     &name_fault) == PDEME_OK;
    /* The value's fault goes first, since "g < = 5" is no fault of the name. */
    const pdeme_status status =
        is_named || field != PDEME_VARIABLES ? parsers[field](entry->value, out, err) : PDEME_OK;
    if (status != PDEME_OK) {
        pdeme_study_blame_spelling(study, entry, err);
        return status;
    }
    if (!is_named) {
        return PDEME_REFUSE(study, entry, err, "%s", name_fault.message);
    }
    return PDEME_OK;
}

static size_t columns_of(const pdeme_quantity *first)
{
    return first->array_size > 0 ? first->array_size : 1;
}

static pdeme_status measure_field(const pdeme_study *study, int field, size_t *width,
                                  pdeme_error *err)
{
    const pdeme_entries *list = &study->declarations[field];
    *width = 0;
    for (size_t i = 0; i < list->count; i++) {
        pdeme_quantity first;
        PDEME_TRY(parse_entry(study, field, &list->items[i], &first, err));
        pdeme_list_release(&first.choices);
        if (columns_of(&first) > pdeme_field_limits[field] - *width) {
            return PDEME_REFUSE(study, &list->items[i], err, "a study has at most %zu %s",
                                pdeme_field_limits[field], pdeme_field_sections[field]);
        }
        if (first.room > 0 && (list->count > 1 || first.array_size > 0)) {
            return PDEME_REFUSE(study, &list->items[i], err,
                                "a genome of your own is the only variable, and no array");
        }
        *width += columns_of(&first);
    }
    if (*width == 0 && field < PDEME_CONSTRAINTS) {
        return PDEME_REFUSE(study, NULL, err, "your own simulator needs [%s], with a line like %s",
                            pdeme_field_sections[field],
                            field == PDEME_VARIABLES ? "width = real 0.1 2" : "mass = minimize");
    }
    return PDEME_OK;
}

typedef struct claim {
    const char *name;
    size_t order;
    const pdeme_entry *entry; /* NULL for a reserved name */
} claim;

/* Fills the field, and adds its names to `claims`. */
static pdeme_status fill_field(pdeme_layout *layout, const pdeme_study *study, int field,
                               claim *claims, size_t *claimed, pdeme_error *err)
{
    pdeme_quantity *next = layout->quantities[field];
    for (size_t i = 0; i < study->declarations[field].count; i++) {
        const pdeme_entry *entry = &study->declarations[field].items[i];
        pdeme_quantity first;
        PDEME_TRY(parse_entry(study, field, entry, &first, err));
        for (size_t k = 0; k < columns_of(&first); k++, next++) {
            char name[NAME_LIMIT + PDEME_NUMBER_SIZE];
            /* With a precision of 0, the number 0 prints as nothing. */
            snprintf(name, sizeof name, "%.*s%.0zu", (int)pdeme_stem_length(entry->name),
                     entry->name, first.array_size > 0 ? k + 1 : 0);
            *next = first;
            next->array_size = k == 0 ? first.array_size : 0;
            next->gene.offset = first.gene.length > 0 ? k : 0;
            next->name = strdup(name);
            if (!next->name) {
                return PDEME_NO_MEMORY(err);
            }
            claims[*claimed] = (claim){next->name, *claimed, entry};
            ++*claimed;
        }
    }
    return PDEME_OK;
}

static int compare_claims(const void *left, const void *right)
{
    const claim *a = left;
    const claim *b = right;
    const int by_name = pdeme_compare_words(a->name, b->name, SIZE_MAX);
    return by_name != 0 ? by_name : (a->order > b->order) - (a->order < b->order);
}

static pdeme_status check_distinct(const pdeme_study *study, claim *claims, size_t count,
                                   pdeme_error *err)
{
    qsort(claims, count, sizeof *claims, compare_claims);
    for (size_t i = 1; i < count; i++) {
        const pdeme_entry *earlier = claims[i - 1].entry;
        if (!pdeme_same_word(claims[i - 1].name, claims[i].name)) {
            continue;
        }
        if (!earlier) {
            return PDEME_REFUSE(study, claims[i].entry, err,
                                "the output files have their own column %s; choose another name",
                                claims[i - 1].name);
        }
        return PDEME_REFUSE(study, claims[i].entry, err,
                            "the name %s is already taken by %s.%s (letter case is ignored)",
                            claims[i].name, earlier->section, earlier->name);
    }
    return PDEME_OK;
}

pdeme_status pdeme_layout_declare(pdeme_layout *layout, const pdeme_study *study, pdeme_error *err)
{
    const size_t reserved = sizeof reserved_names / sizeof reserved_names[0];
    size_t total = reserved + 2;
    for (int field = 0; field < PDEME_FIELD_COUNT; field++) {
        size_t width = 0;
        PDEME_TRY(measure_field(study, field, &width, err));
        if (!pdeme_layout_allocate(layout, field, width)) {
            return PDEME_NO_MEMORY(err);
        }
        total += width;
    }
    claim *claims = calloc(total, sizeof *claims);
    if (!claims) {
        return PDEME_NO_MEMORY(err);
    }
    size_t claimed = 0;
    for (; claimed < reserved; claimed++) {
        claims[claimed] = (claim){reserved_names[claimed], claimed, NULL};
    }
    if (layout->has_seeds) {
        claims[claimed++] = (claim){"seed"};
    }
    if (layout->note_room > 0) {
        claims[claimed++] = (claim){"note"};
    }
    pdeme_status status = PDEME_OK;
    for (int field = 0; field < PDEME_FIELD_COUNT && status == PDEME_OK; field++) {
        status = fill_field(layout, study, field, claims, &claimed, err);
    }
    if (status == PDEME_OK) {
        status = check_distinct(study, claims, claimed, err);
    }
    free(claims);
    PDEME_TRY(status);
    return pdeme_layout_seal(layout) ? PDEME_OK : PDEME_NO_MEMORY(err);
}

static void write_declaration(int field, const pdeme_quantity *first, FILE *out)
{
    if (first->array_size > 0) {
        /* The array's name is that of its first column, less the "1". */
        fprintf(out, "%.*s[%zu] = ", (int)strlen(first->name) - 1, first->name, first->array_size);
    } else {
        fprintf(out, "%s = ", first->name);
    }
    if (field == PDEME_VARIABLES) {
        pdeme_variable_describe(first, out);
        fputc('\n', out);
    } else if (field == PDEME_OBJECTIVES) {
        fputs(first->sign > 0 ? "minimize\n" : "maximize\n", out);
    } else if (field == PDEME_BEHAVIOURS && first->axis.cells > 0) {
        fprintf(out, "grid %s %s %zu\n", pdeme_format_short(first->axis.lower).text,
                pdeme_format_short(first->axis.upper).text, first->axis.cells);
    } else if (field == PDEME_BEHAVIOURS) {
        fputs("real\n", out);
    } else {
        fprintf(out, "at %s %s\n", first->sign > 0 ? "most" : "least",
                pdeme_format_short(first->limit).text);
    }
}

void pdeme_layout_write(const pdeme_layout *layout, FILE *out)
{
    for (int field = 0; field < PDEME_FIELD_COUNT; field++) {
        const pdeme_quantity *quantities = layout->quantities[field];
        if (layout->width[field] > 0) {
            fprintf(out, "\n[%s]\n", pdeme_field_sections[field]);
        }
        for (size_t i = 0; i < layout->width[field]; i += columns_of(&quantities[i])) {
            write_declaration(field, &quantities[i], out);
        }
    }
}
