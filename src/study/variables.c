#include "src/study/variables.h"
#include "src/text/number.h"
#include "src/text/words.h"

#include <math.h>
#include <stdlib.h>

#define DIGITS "0123456789"
#define SEPARATORS "," PDEME_BLANKS

enum { CHOICE_LIMIT = 1000, MOST_CHOICES_SHOWN = 8 };

/* Leaves room to add and subtract bounds. */
static const double bound_limit = 1e300;
static const double integer_limit = 1e12;

pdeme_status pdeme_declared_numbers(const char *text, double *values, size_t count,
                                    const char *form, pdeme_error *err)
{
    const pdeme_number_list list = pdeme_parse_reals(text ? text : "", values, count);
    if (!list.bad_word && list.count == count) {
        return PDEME_OK;
    }
    pdeme_error_set(err, "write %s", form);
    if (list.bad_word) {
        pdeme_error_set(err, "\"%s\" is not a finite number; write %s",
                        pdeme_excerpt_of(list.bad_word, (size_t)list.bad_length).text, form);
    }
    if (text && strchr(text, ',')) {
        pdeme_error_append(err, "; decimals take a point, and thousands no separator");
    }
    return PDEME_BAD_INPUT;
}

static pdeme_status read_bounds(const char *text, const char *form, pdeme_gene *gene,
                                pdeme_error *err)
{
    double bounds[2] = {0};
    PDEME_TRY(pdeme_declared_numbers(text, bounds, 2, form, err));
    if (bounds[0] > bounds[1]) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "the lower bound is above the upper");
    }
    if (fabs(bounds[0]) > bound_limit || fabs(bounds[1]) > bound_limit) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "bounds lie between -1e300 and 1e300");
    }
    gene->lower = bounds[0];
    gene->upper = bounds[1];
    return PDEME_OK;
}

static pdeme_status read_normal(const char *text, pdeme_gene *gene, pdeme_error *err)
{
    double moments[2] = {0};
    PDEME_TRY(pdeme_declared_numbers(
        text, moments, 2, "a mean and a standard deviation, like real -5 5 normal 0 0.1", err));
    if (moments[0] < gene->lower || moments[0] > gene->upper || moments[1] <= 0.0) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "the mean must lie within the bounds, and the deviation above 0");
    }
    gene->mean = moments[0];
    gene->deviation = moments[1];
    return PDEME_OK;
}

static pdeme_status declare_real(const char *text, pdeme_quantity *out, pdeme_error *err)
{
    const char *option = text;
    while (*option && !pdeme_after_word(option, "log") && !pdeme_after_word(option, "normal")) {
        option += strcspn(option, PDEME_BLANKS);
        option += strspn(option, PDEME_BLANKS);
    }
    char *bounds = strndup(text, (size_t)(option - text));
    const pdeme_status status =
        bounds ? read_bounds(bounds,
                             "the kind real and two bounds, like real 0.1 2 or real 0.001 10 log",
                             &out->gene, err)
               : PDEME_NO_MEMORY(err);
    free(bounds);
    if (status != PDEME_OK || !*option) {
        return status;
    }
    if (pdeme_after_word(option, "normal")) {
        return read_normal(pdeme_after_word(option, "normal"), &out->gene, err);
    }
    if (*pdeme_after_word(option, "log") || out->gene.lower <= 0.0) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "log ends the line, and needs bounds above 0, like real 0.001 10 log");
    }
    out->gene.kind = PDEME_LOG_GENE;
    return PDEME_OK;
}

static pdeme_status declare_integer(const char *text, pdeme_quantity *out, pdeme_error *err)
{
    pdeme_gene *gene = &out->gene;
    PDEME_TRY(read_bounds(text, "the kind integer and two bounds, like integer 1 12", gene, err));
    if (gene->lower != floor(gene->lower) || gene->upper != floor(gene->upper) ||
        gene->lower < -integer_limit || gene->upper > integer_limit) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "an integer's bounds are whole numbers between -1e12 and 1e12");
    }
    /* Adding 0 turns -0 into 0. */
    *gene = (pdeme_gene){PDEME_INTEGER_GENE, gene->lower + 0.0, gene->upper + 0.0};
    return PDEME_OK;
}

/* Such a name needs no quotes in a shell or a CSV, and no spreadsheet takes it for a formula. */
static bool is_plain_choice(const char *name)
{
    double number = 0.0;
    const char *letters = name + strspn(name, DIGITS);
    letters += letters > name ? strspn(letters, DIGITS ".-") : 0;
    return strlen(name) <= PDEME_CHOICE_NAME_LIMIT && pdeme_is_utf8(name) &&
           (!letters[pdeme_name_length(letters)] || pdeme_parse_real(name, &number));
}

static size_t find_choice(const pdeme_list *choices, const char *name)
{
    size_t place = 0;
    while (place < choices->count && !pdeme_same_word(choices->items[place], name)) {
        place++;
    }
    return place;
}

/* A spreadsheet may have saved the choice 0.50 as 0.5. */
static size_t find_number(const pdeme_list *choices, const char *text)
{
    double given = 0.0;
    double listed = 0.0;
    size_t place = pdeme_parse_real(text, &given) ? 0 : choices->count;
    while (place < choices->count &&
           !(pdeme_parse_real(choices->items[place], &listed) && listed == given)) {
        place++;
    }
    return place;
}

/* As in "10 12,5 16", but not in "1,2,3". */
static bool may_have_decimal_comma(const char *text)
{
    for (const char *comma = text; strpbrk(text, PDEME_BLANKS) && (comma = strchr(comma, ','));
         comma++) {
        if (comma > text && strspn(comma - 1, DIGITS) > 0 && strspn(comma + 1, DIGITS) > 0) {
            return true;
        }
    }
    return false;
}

static pdeme_status read_choices(const char *text, pdeme_list *choices, pdeme_error *err)
{
    if (may_have_decimal_comma(text)) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "part the choices by blanks; decimals take a point, not a comma");
    }
    for (size_t length; (length = strcspn(text += strspn(text, SEPARATORS), SEPARATORS)) > 0;
         text += length) {
        if (choices->count == CHOICE_LIMIT) {
            return PDEME_FAIL(err, PDEME_BAD_INPUT, "a choice has at most %d names", CHOICE_LIMIT);
        }
        if (!pdeme_list_take(choices, strndup(text, length))) {
            return PDEME_NO_MEMORY(err);
        }
        const char *name = choices->items[choices->count - 1];
        if (!is_plain_choice(name)) {
            return PDEME_FAIL(err, PDEME_BAD_INPUT,
                              "%s cannot be a choice: one is a number, or up to %d bytes of "
                              "letters, digits, _ . and -, with no blank or quote",
                              pdeme_excerpt_of(name, SIZE_MAX).text, PDEME_CHOICE_NAME_LIMIT);
        }
        if (find_choice(choices, name) < choices->count - 1 ||
            find_number(choices, name) < choices->count - 1) {
            return PDEME_FAIL(
                err, PDEME_BAD_INPUT,
                "%s is listed twice (letter case and the spelling of a number are ignored)", name);
        }
    }
    return choices->count > 0
               ? PDEME_OK
               : PDEME_FAIL(err, PDEME_BAD_INPUT, "list its values, like choice steel aluminium");
}

static pdeme_status declare_choice(const char *text, pdeme_quantity *out, pdeme_error *err)
{
    const pdeme_status status = read_choices(text, &out->choices, err);
    out->gene = (pdeme_gene){PDEME_CHOICE_GENE, 0.0, (double)out->choices.count - 1};
    if (status != PDEME_OK) {
        pdeme_list_release(&out->choices);
    }
    return status;
}

static pdeme_status declare_binary(const char *text, pdeme_quantity *out, pdeme_error *err)
{
    out->gene = (pdeme_gene){PDEME_BINARY_GENE, 0.0, 1.0};
    return *text ? PDEME_FAIL(err, PDEME_BAD_INPUT,
                              "nothing follows binary; write several like on[8] = binary")
                 : PDEME_OK;
}

static pdeme_status declare_permutation(const char *text, pdeme_quantity *out, pdeme_error *err)
{
    const size_t length = out->array_size;
    out->gene = (pdeme_gene){PDEME_PERMUTATION_GENE, 0.0, (double)length - 1, .length = length};
    return *text || length == 0
               ? PDEME_FAIL(err, PDEME_BAD_INPUT,
                            "write it like order[20] = permutation, which orders 0 to 19")
               : PDEME_OK;
}

static pdeme_status declare_genome(const char *text, pdeme_quantity *out, pdeme_error *err)
{
    uint64_t room = 0;
    if (!pdeme_parse_count(text, &room) || room == 0 || room > PDEME_GENOME_LIMIT) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "write the most bytes that it packs to, from 1 to %d, like genome 4096",
                          PDEME_GENOME_LIMIT);
    }
    out->room = room;
    return PDEME_OK;
}

pdeme_status pdeme_variable_declare(const char *text, pdeme_quantity *out, pdeme_error *err)
{
    static const struct {
        const char *word;
        pdeme_status (*declare)(const char *text, pdeme_quantity *out, pdeme_error *err);
    } kinds[] = {
        {"real", declare_real},
        {"integer", declare_integer},
        {"choice", declare_choice},
        {"binary", declare_binary},
        {"permutation", declare_permutation},
        {"genome", declare_genome},
    };
    out->sign = 1.0;
    for (size_t i = 0; i < sizeof kinds / sizeof kinds[0]; i++) {
        if (pdeme_after_word(text, kinds[i].word)) {
            return kinds[i].declare(pdeme_after_word(text, kinds[i].word), out, err);
        }
    }
    return PDEME_FAIL(err, PDEME_BAD_INPUT,
                      "write a kind and its values, like real 0.1 2, integer 1 12, choice steel "
                      "aluminium, binary or permutation");
}

void pdeme_variable_describe(const pdeme_quantity *variable, FILE *out)
{
    static const char *const words[] = {"real",   "real",   "integer",
                                        "choice", "binary", "permutation"};
    const pdeme_gene *gene = &variable->gene;
    if (variable->room > 0) {
        fprintf(out, "genome %zu", variable->room);
        return;
    }
    fputs(words[gene->kind], out);
    if (pdeme_is_ordered(gene)) {
        fprintf(out, " %s %s%s", pdeme_format_short(gene->lower).text,
                pdeme_format_short(gene->upper).text, gene->kind == PDEME_LOG_GENE ? " log" : "");
    }
    if (gene->deviation > 0.0) {
        fprintf(out, " normal %s %s", pdeme_format_short(gene->mean).text,
                pdeme_format_short(gene->deviation).text);
    }
    for (size_t i = 0; i < variable->choices.count; i++) {
        fprintf(out, " %s", variable->choices.items[i]);
    }
}

const char *pdeme_choice_name(const pdeme_quantity *variable, double value)
{
    const bool is_listed = value >= 0.0 && value < (double)variable->choices.count;
    return is_listed ? variable->choices.items[(size_t)value] : NULL;
}

static pdeme_status read_choice(const pdeme_quantity *variable, const char *text, double *value,
                                pdeme_error *err)
{
    const pdeme_list *choices = &variable->choices;
    size_t place = find_choice(choices, text);
    place = place < choices->count ? place : find_number(choices, text);
    *value = (double)place;
    if (place < choices->count) {
        return PDEME_OK;
    }
    pdeme_error_set(err, "%s is \"%s\", which is none of", variable->name,
                    pdeme_excerpt_of(text, SIZE_MAX).text);
    for (size_t i = 0; i < choices->count && i < MOST_CHOICES_SHOWN; i++) {
        pdeme_error_append(err, " %s", choices->items[i]);
    }
    pdeme_error_append(err, "%s", choices->count > MOST_CHOICES_SHOWN ? " ..." : "");
    return PDEME_BAD_INPUT;
}

pdeme_status pdeme_variable_read(const pdeme_quantity *variable, const char *text, double *value,
                                 pdeme_error *err)
{
    const pdeme_gene *gene = &variable->gene;
    if (gene->kind == PDEME_CHOICE_GENE) {
        return read_choice(variable, text, value, err);
    }
    if (gene->kind == PDEME_BINARY_GENE &&
        (pdeme_same_word(text, "true") || pdeme_same_word(text, "false"))) {
        *value = pdeme_same_word(text, "true");
        return PDEME_OK;
    }
    if (!pdeme_parse_real(text, value)) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "%s is \"%s\", which is not a finite number",
                          variable->name, pdeme_excerpt_of(text, SIZE_MAX).text);
    }
    const bool is_whole = pdeme_is_continuous(gene) || *value == floor(*value);
    if (!is_whole || *value < gene->lower || *value > gene->upper) {
        return PDEME_FAIL(
            err, PDEME_BAD_INPUT, "%s is %s, but must be a %snumber from %s to %s%s",
            variable->name, pdeme_format_short(*value).text,
            pdeme_is_continuous(gene) ? "" : "whole ", pdeme_format_short(gene->lower).text,
            pdeme_format_short(gene->upper).text,
            gene->kind == PDEME_PERMUTATION_GENE ? ": a permutation counts from 0" : "");
    }
    *value += pdeme_is_continuous(gene) ? -0.0 : 0.0;
    return PDEME_OK;
}

pdeme_status pdeme_design_check(const pdeme_layout *layout, const double *design, pdeme_error *err)
{
    const pdeme_quantity *variables = layout->quantities[PDEME_VARIABLES];
    /* For each item of each permutation, the variable that holds it, from 1. */
    size_t *holders = calloc(layout->width[PDEME_VARIABLES], sizeof *holders);
    pdeme_status status = holders ? PDEME_OK : PDEME_NO_MEMORY(err);
    for (size_t i = 0; i < layout->width[PDEME_VARIABLES] && status == PDEME_OK; i++) {
        if (variables[i].gene.kind != PDEME_PERMUTATION_GENE) {
            continue;
        }
        size_t *holder = &holders[i - variables[i].gene.offset + (size_t)design[i]];
        if (*holder > 0) {
            status = PDEME_FAIL(err, PDEME_BAD_INPUT,
                                "%s and %s are both %zu, but a permutation has each item once",
                                variables[*holder - 1].name, variables[i].name, (size_t)design[i]);
        }
        *holder = i + 1;
    }
    free(holders);
    return status;
}
