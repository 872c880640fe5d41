#include "src/evaluators/answer.h"
#include "src/text/number.h"
#include "src/text/words.h"

enum { MOST_NAMES_SHOWN = 8 };

size_t pdeme_write_question(const double *variables, size_t count, char *line)
{
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        length += pdeme_format_exact(line + length, variables[i]);
        line[length++] = i + 1 < count ? ' ' : '\n';
    }
    return length;
}

static const char *name_in_answer(const pdeme_layout *layout, size_t index)
{
    const size_t objectives = layout->width[PDEME_OBJECTIVES];
    return index < objectives ? layout->quantities[PDEME_OBJECTIVES][index].name
                              : layout->quantities[PDEME_CONSTRAINTS][index - objectives].name;
}

pdeme_status pdeme_read_answer(const pdeme_layout *layout, const char *line, double *values,
                               pdeme_error *err)
{
    const size_t expected = layout->width[PDEME_OBJECTIVES] + layout->width[PDEME_CONSTRAINTS];
    const pdeme_number_list list = pdeme_parse_reals(line, values, expected);
    if (!list.bad_word && list.count == expected) {
        return PDEME_OK;
    }
    pdeme_error_set(err, "answered \"%s\", ", pdeme_excerpt_of(line, SIZE_MAX).text);
    if (list.bad_word) {
        pdeme_error_append(err, "where \"%s\" is not a finite number",
                           pdeme_excerpt_of(list.bad_word, (size_t)list.bad_length).text);
    } else {
        pdeme_error_append(err, "which is %zu number%s", list.count, list.count == 1 ? "" : "s");
    }
    pdeme_error_append(err, "; the study expects %zu (", expected);
    for (size_t i = 0; i < expected && i < MOST_NAMES_SHOWN; i++) {
        pdeme_error_append(err, "%s%s", i ? " " : "", name_in_answer(layout, i));
    }
    pdeme_error_append(err, "%s), and any other line must start with #",
                       expected > MOST_NAMES_SHOWN ? " ..." : "");
    return PDEME_EVALUATOR_FAILED;
}
