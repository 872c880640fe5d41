#include "src/evaluators/answer.h"
#include "src/study/plan.h"
#include "src/text/cells.h"
#include "src/text/number.h"
#include "src/text/words.h"

#include <math.h>
#include <stdlib.h>

#define DIGITS "0123456789"
#define CELL_ENDS ",;\"'" PDEME_BLANKS

enum { MOST_NAMES_SHOWN = 6, LONGEST_SHOWN = 100 };

bool pdeme_answer_init(pdeme_answer *answer, const pdeme_plan *plan)
{
    const pdeme_layout *layout = &plan->layout;
    const size_t expected = layout->width[PDEME_OBJECTIVES] + layout->width[PDEME_CONSTRAINTS] +
                            layout->width[PDEME_BEHAVIOURS];
    *answer = (pdeme_answer){
        .plan = plan,
        .expected = expected,
        .values = calloc(expected, sizeof *answer->values),
        .is_given = calloc(expected, sizeof *answer->is_given),
        .columns = calloc(2 * expected, sizeof *answer->columns),
        .takes_last =
            plan->settings.calling == PDEME_ONCE && plan->settings.answer == PDEME_LAST_ANSWER,
        .is_in_file = plan->settings.result_file != NULL,
    };
    return pdeme_names_index(&answer->names, layout, PDEME_OBJECTIVES, PDEME_BEHAVIOURS) &&
           answer->values && answer->is_given && answer->columns;
}

void pdeme_answer_release(pdeme_answer *answer)
{
    free(answer->names.sorted);
    free(answer->values);
    free(answer->is_given);
    free(answer->columns);
}

static bool is_letter(char c)
{
    return pdeme_name_length((char[]){c, '\0'}) > 0;
}

static bool may_have_header(const pdeme_answer *answer)
{
    return answer->plan->settings.calling == PDEME_ONCE;
}

char *pdeme_answer_part(const pdeme_answer *answer, char *line)
{
    const char *prefix = answer->plan->settings.answer_prefix;
    line = pdeme_trim(line);
    /* A progress line is drawn over. */
    line = strrchr(line, '\r') ? pdeme_trim(strrchr(line, '\r')) : line;
    if (!prefix) {
        return *line && (*line != '#' || may_have_header(answer)) ? line : NULL;
    }
    prefix += strspn(prefix, PDEME_BLANKS);
    size_t length = strlen(prefix);
    while (length > 0 && prefix[length - 1] == ' ') {
        length--;
    }
    /* RESULTS does not start with the word RESULT. */
    if (strncmp(line, prefix, length) != 0 ||
        (length > 0 && is_letter(prefix[length - 1]) && is_letter(line[length]))) {
        return NULL;
    }
    return line + length + strspn(line + length, ":=," PDEME_BLANKS);
}

void pdeme_answer_begin(pdeme_answer *answer)
{
    memset(answer->is_given, 0, answer->expected * sizeof *answer->is_given);
    answer->named = answer->rows = answer->numbers = 0;
    answer->header_width = answer->pending_width = 0;
    answer->is_order_in_doubt = answer->is_table_over = false;
    answer->fault.cause = answer->oddity.cause = PDEME_NO_FAILURE;
}

static const char *name_at(const pdeme_answer *answer, size_t index)
{
    const pdeme_layout *layout = &answer->plan->layout;
    int field = PDEME_OBJECTIVES;
    while (index >= layout->width[field]) {
        index -= layout->width[field++];
    }
    return layout->quantities[field][index].name;
}

static pdeme_excerpt shown(const char *text, size_t length)
{
    return pdeme_excerpt_of(text, length < LONGEST_SHOWN ? length : LONGEST_SHOWN);
}

static pdeme_cause cause_of_word(const char *word)
{
    static const char *const spellings[] = {"nan", "inf", "infinity"};
    word += strspn(word, "+-");
    for (size_t i = 0; i < sizeof spellings / sizeof spellings[0]; i++) {
        if (pdeme_after_word(word, spellings[i])) {
            return PDEME_NOT_FINITE;
        }
    }
    return PDEME_GARBLED;
}

/* Fortran writes 1.5D+03, but in a hexadecimal number D is a digit. */
static void plain_exponents(char *text, size_t length)
{
    for (size_t i = 1; i + 1 < length && text[i] != 'x' && text[i] != 'X'; i++) {
        if ((text[i] == 'D' || text[i] == 'd') && strchr("." DIGITS, text[i - 1]) &&
            strchr("+-" DIGITS, text[i + 1])) {
            text[i] = 'e';
        }
    }
}

/* A simulator follows the user's locale. */
static const char *advice_on_word(const char *word)
{
    word += strspn(word, "+-");
    const size_t whole = strspn(word, DIGITS);
    return whole > 0 && word[whole] == ',' && strspn(word + whole + 1, DIGITS) > 0
               ? "; numbers take a decimal point and no comma, as under LC_ALL=C"
               : "";
}

static void take_value(pdeme_answer *answer, size_t index, char *word, size_t length)
{
    const char after = word[length];
    word[length] = '\0';
    plain_exponents(word, length);
    if (!pdeme_parse_real(word, &answer->values[index])) {
        answer->values[index] = NAN;
        answer->faulty = answer->fault.cause ? answer->faulty : index;
        pdeme_failure_set(&answer->fault, cause_of_word(word),
                          "gave \"%s\" for %s, which is not a finite number%s",
                          shown(word, length).text, name_at(answer, index), advice_on_word(word));
    }
    word[length] = after;
}

/* A decimal comma, a blank between thousands or one before an exponent must not pass for the end.
 */
static size_t number_length(const char *text)
{
    const size_t length = strcspn(text, CELL_ENDS "})");
    const char *rest = text + length;
    const size_t digits = *rest ? strspn(rest + 1, DIGITS) : 0;
    const bool goes_on =
        (*rest == ',' && digits > 0) ||
        ((*rest == ' ' || *rest == '\'') && digits == 3 && !memchr(text, '.', length)) ||
        (*rest == ' ' && (rest[1] == 'E' || rest[1] == 'e') && (rest[2] == '+' || rest[2] == '-'));
    return goes_on ? length + 1 + strcspn(rest + 1, CELL_ENDS) : length;
}

static void take_pair(pdeme_answer *answer, size_t index, char *value)
{
    const bool is_repeat = answer->is_given[index];
    answer->named += !is_repeat;
    answer->is_given[index] = true;
    if (answer->header_width > 0) {
        return;
    }
    if (is_repeat && !answer->takes_last) {
        pdeme_failure_set(&answer->fault, PDEME_SURPLUS, "gave %s more than once",
                          name_at(answer, index));
    } else if (is_repeat && answer->faulty == index) {
        answer->fault.cause = PDEME_NO_FAILURE;
    }
    take_value(answer, index, value, number_length(value));
}

static bool take_pairs(pdeme_answer *answer, char *line)
{
    bool has_pair = false;
    for (char *at = strpbrk(line, "=:") ? line : ""; *at;) {
        const size_t length = pdeme_name_length(at);
        const pdeme_named *named = pdeme_names_find(&answer->names, at, length);
        at += length > 0 ? length : 1;
        char *sign = at + strspn(at, "\"'" PDEME_BLANKS);
        if (named && named->count == 1 && (*sign == '=' || *sign == ':')) {
            take_pair(answer, named->first, sign + 1 + strspn(sign + 1, "\"'" PDEME_BLANKS));
            has_pair = true;
        }
    }
    return has_pair;
}

/* Returns its width, or 0 if the line does not name every value. */
static size_t take_header(pdeme_answer *answer, char *line)
{
    size_t *columns =
        memset(answer->columns + answer->expected, 0, answer->expected * sizeof *columns);
    const char separator = pdeme_separator_of(line);
    size_t width = 0;
    size_t found = 0;
    for (pdeme_cells cells = {line, separator}; pdeme_next_cell(&cells);) {
        const pdeme_named *named = pdeme_names_find(&answer->names, cells.start, cells.length);
        width++;
        if (named && named->count == 1 && columns[named->first] == 0) {
            columns[named->first] = width;
            found++;
        }
    }
    if (found < answer->expected) {
        return 0;
    }
    memcpy(answer->columns, columns, answer->expected * sizeof *columns);
    answer->separator = separator;
    return width;
}

static size_t width_of(const pdeme_answer *answer, char *line)
{
    size_t width = 0;
    for (pdeme_cells cells = {line, answer->separator}; pdeme_next_cell(&cells);) {
        width++;
    }
    return width;
}

static bool starts_as_number(const char *text)
{
    return (*text && strchr("+-.*" DIGITS, *text)) || cause_of_word(text) == PDEME_NOT_FINITE;
}

static bool fits_pending_header(const pdeme_answer *answer, char *line)
{
    size_t column = 0;
    bool has_numbers = true;
    for (pdeme_cells cells = {line, answer->separator}; pdeme_next_cell(&cells);) {
        column++;
        for (size_t i = 0; i < answer->expected; i++) {
            has_numbers &= answer->columns[i] != column || starts_as_number(cells.start);
        }
    }
    return has_numbers && column == answer->pending_width;
}

static bool has_only_words(const pdeme_answer *answer, char *line)
{
    for (pdeme_cells cells = {line, answer->separator}; pdeme_next_cell(&cells);) {
        if (starts_as_number(cells.start)) {
            return false;
        }
    }
    return true;
}

static void refuse_row(pdeme_failure *fault, const char *line, size_t width)
{
    pdeme_failure_set(fault, PDEME_GARBLED,
                      "gave the row \"%s\", which does not fit its header of %zu name%s: each "
                      "value is one number, and decimals take a point",
                      shown(line, SIZE_MAX).text, width, pdeme_plural(width));
}

static void take_row(pdeme_answer *answer, char *line)
{
    const bool fits = width_of(answer, line) == answer->header_width;
    if (!fits_pending_header(answer, line) && take_pairs(answer, line)) {
        return;
    }
    if (answer->takes_last && has_only_words(answer, line)) {
        const size_t width = take_header(answer, line);
        answer->is_table_over = width == 0 && (fits || answer->is_table_over);
        answer->header_width = answer->pending_width = width > 0 ? width : answer->header_width;
        return;
    }
    if (answer->takes_last && !fits && !starts_as_number(line)) {
        return;
    }
    if (answer->is_table_over) {
        pdeme_failure_set(&answer->fault, PDEME_GARBLED, "gave the row \"%s\" under another header",
                          shown(line, SIZE_MAX).text);
        return;
    }
    if (answer->rows++ > 0 && !answer->takes_last) {
        pdeme_failure_set(&answer->fault, PDEME_SURPLUS, "gave more than one row under its header");
        return;
    }
    answer->fault.cause = PDEME_NO_FAILURE;
    if (!fits) {
        refuse_row(&answer->fault, line, answer->header_width);
        return;
    }
    pdeme_cells cells = {line, answer->separator};
    for (size_t column = 1; pdeme_next_cell(&cells); column++) {
        for (size_t i = 0; i < answer->expected; i++) {
            if (answer->columns[i] == column) {
                take_value(answer, i, cells.start, cells.length);
            }
        }
    }
}

static void take_numbers(pdeme_answer *answer, char *line)
{
    const size_t length = strlen(line);
    const pdeme_excerpt as_given = shown(line, length);
    for (char *mark = line; (mark = strpbrk(mark, "[]();")); mark++) {
        *mark = ' ';
    }
    plain_exponents(line, length);
    if (answer->takes_last && (answer->numbers >= answer->expected || answer->oddity.cause)) {
        answer->numbers = 0;
        answer->oddity.cause = PDEME_NO_FAILURE;
    }
    const size_t first = answer->numbers < answer->expected ? answer->numbers : answer->expected;
    const pdeme_number_list list =
        pdeme_parse_reals(line, answer->values + first, answer->expected - first);
    answer->numbers += list.count;
    answer->rows++;
    if (list.bad_word) {
        const pdeme_cause cause = cause_of_word(list.bad_word);
        const bool is_placed = cause == PDEME_NOT_FINITE && answer->numbers < answer->expected;
        pdeme_failure_set(
            &answer->oddity, cause, "answered \"%s\", where \"%s\" is not a finite number%s%s%s",
            as_given.text, shown(list.bad_word, (size_t)list.bad_length).text,
            is_placed ? " for " : "", is_placed ? name_at(answer, answer->numbers) : "",
            advice_on_word(list.bad_word));
    } else if (list.count != answer->expected &&
               !(answer->is_in_file && list.count == 1 && !strchr(as_given.text, ','))) {
        pdeme_failure_set(&answer->oddity, PDEME_GARBLED, "answered \"%s\", which is %zu number%s",
                          as_given.text, list.count, pdeme_plural(list.count));
    } else if (answer->numbers > answer->expected) {
        pdeme_failure_set(&answer->oddity, PDEME_SURPLUS,
                          "gave more answers than it was asked for, such as \"%s\"", as_given.text);
    }
}

/* numpy.savetxt and OpenFOAM write their headers as comments. */
static bool propose_header(pdeme_answer *answer, char *line, bool is_commented)
{
    const size_t width = may_have_header(answer) ? take_header(answer, pdeme_trim(line)) : 0;
    if (width > 0) {
        answer->pending_width = width;
        answer->is_commented = is_commented;
    }
    return width > 0;
}

static void take_comment(pdeme_answer *answer, char *text)
{
    size_t mentions = 0;
    bool is_in_order = true;
    for (const char *at = text; *at;) {
        const size_t length = pdeme_name_length(at);
        const pdeme_named *named = pdeme_names_find(&answer->names, at, length);
        is_in_order &= !named || named->first == mentions;
        mentions += named ? named->count : 0;
        at += length > 0 ? length : 1;
    }
    answer->is_order_in_doubt |= mentions == answer->expected && !is_in_order;
    if (propose_header(answer, text, true) && answer->header_width > 0) {
        answer->header_width = answer->pending_width;
        answer->is_table_over = false;
    }
}

static void take_before_table(pdeme_answer *answer, char *line)
{
    const size_t pending_width = answer->pending_width;
    /* numpy writes a header as it is given, whatever parts the numbers. */
    if (pending_width > 0 && answer->is_commented) {
        answer->separator = pdeme_separator_of(line);
    }
    if (pending_width > 0 && fits_pending_header(answer, line)) {
        answer->header_width = pending_width;
        answer->rows = 0;
        take_row(answer, line);
        return;
    }
    answer->pending_width = 0;
    if (take_pairs(answer, line) || propose_header(answer, line, false) || answer->named > 0) {
        return;
    }
    if (pending_width > 0 && !answer->is_commented) {
        answer->rows++;
        refuse_row(&answer->oddity, line, pending_width);
    } else {
        take_numbers(answer, line);
    }
}

void pdeme_answer_add(pdeme_answer *answer, char *part)
{
    const bool is_in_table = answer->header_width > 0 || answer->pending_width > 0;
    const bool is_rule_or_empty_row = !part[strspn(part, "-=" CELL_ENDS)];
    if (*part == '#' && may_have_header(answer)) {
        take_comment(answer, part + strspn(part, "#"));
    } else if (is_in_table && is_rule_or_empty_row) {
        return;
    } else if (answer->header_width > 0) {
        take_row(answer, part);
    } else {
        take_before_table(answer, part);
    }
}

static void find_fault(pdeme_answer *answer)
{
    pdeme_failure *fault = &answer->fault;
    const char *prefix = answer->plan->settings.answer_prefix;
    if (answer->header_width > 0 && answer->named == answer->expected) {
        pdeme_failure_set(fault, PDEME_SURPLUS, "gave its values both by name and in a table");
    } else if (answer->header_width == 0 && answer->named > 0) {
        for (size_t i = 0; i < answer->expected; i++) {
            if (!answer->is_given[i]) {
                pdeme_failure_set(fault, PDEME_GARBLED, "gave no value for %s", name_at(answer, i));
            } else if (isnan(answer->values[i])) {
                pdeme_failure_set(fault, PDEME_NOT_FINITE, "gave no finite number for %s",
                                  name_at(answer, i));
            }
        }
    } else if (answer->rows == 0 && prefix) {
        pdeme_failure_set(fault, PDEME_NO_ANSWER, "gave no line that starts with \"%s\"",
                          shown(prefix, SIZE_MAX).text);
    } else if (answer->rows == 0) {
        pdeme_failure_set(fault, PDEME_NO_ANSWER, "gave no answer");
    } else if (answer->header_width == 0 && answer->oddity.cause != PDEME_NO_FAILURE) {
        pdeme_failure_set(fault, (pdeme_cause)answer->oddity.cause, "%s", answer->oddity.detail);
    } else if (answer->header_width == 0 && answer->numbers < answer->expected) {
        pdeme_failure_set(fault, PDEME_GARBLED, "gave only %zu number%s", answer->numbers,
                          pdeme_plural(answer->numbers));
    } else if (answer->header_width == 0 && answer->is_order_in_doubt) {
        pdeme_failure_set(fault, PDEME_GARBLED,
                          "gave numbers under a comment that names them in another order, but is "
                          "no header of one row");
    }
}

static void advise(const pdeme_answer *answer, pdeme_failure *failure)
{
    const pdeme_settings *settings = &answer->plan->settings;
    if (failure->cause == PDEME_GARBLED) {
        pdeme_failure_append(failure, "; the study expects %zu (", answer->expected);
        for (size_t i = 0; i < answer->expected && i < MOST_NAMES_SHOWN; i++) {
            pdeme_failure_append(failure, "%s%s", i ? " " : "", name_at(answer, i));
        }
        pdeme_failure_append(failure, "%s)", answer->expected > MOST_NAMES_SHOWN ? " ..." : "");
    }
    if (answer->named > 0 && answer->header_width > 0 && !settings->answer_prefix) {
        pdeme_failure_append(failure, "; problem.answer_prefix can mark the answers");
    } else if (failure->cause == PDEME_SURPLUS && may_have_header(answer)) {
        pdeme_failure_append(failure, "; problem.answer = last takes the last");
    }
    if ((failure->cause == PDEME_GARBLED || failure->cause == PDEME_SURPLUS) && settings->command &&
        !settings->answer_prefix && answer->named == 0 && answer->header_width == 0) {
        pdeme_failure_append(failure, "; other lines must start with #, unless "
                                      "problem.answer_prefix marks the answers");
    }
}

bool pdeme_answer_end(pdeme_answer *answer, pdeme_failure *failure)
{
    find_fault(answer);
    const pdeme_failure *fault = &answer->fault;
    if (fault->cause != PDEME_NO_FAILURE && failure && failure->cause == PDEME_NO_FAILURE) {
        pdeme_failure_set(failure, (pdeme_cause)fault->cause, "%s", fault->detail);
        advise(answer, failure);
    }
    return fault->cause == PDEME_NO_FAILURE;
}
