#include "src/study/design_text.h"
#include "internal/byte_row.h"
#include "src/study/variables.h"
#include "src/text/number.h"
#include "src/text/words.h"

#include <stdlib.h>

static const char hex_digits[] = "0123456789abcdefABCDEF";

void pdeme_write_number(FILE *out, const char *separator, double value)
{
    char text[PDEME_NUMBER_SIZE];
    pdeme_format_exact(text, value);
    fputs_unlocked(separator, out);
    fputs_unlocked(text, out);
}

void pdeme_write_byte_row(FILE *out, const double *row, size_t width)
{
    fputs_unlocked("0x", out);
    for (size_t i = 0, size = pdeme_byte_row_get(row, width, NULL, 0); i < size; i++) {
        const unsigned char byte = pdeme_byte_row_at(row, i);
        fputc_unlocked(hex_digits[byte >> 4], out);
        fputc_unlocked(hex_digits[byte & 15], out);
    }
}

pdeme_status pdeme_read_byte_row(const char *name, const char *word, size_t room, double *row,
                                 pdeme_error *err)
{
    const char *digits = pdeme_compare_words(word, "0x", 2) == 0 ? word + 2 : NULL;
    const size_t length = digits ? strspn(digits, hex_digits) : 0;
    if (!digits || digits[length] || length % 2) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "%s is \"%s\", but must be 0x and two hexadecimal digits for each byte",
                          name, pdeme_excerpt_of(word, SIZE_MAX).text);
    }
    if (length / 2 > room) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "%s has %zu bytes, but the study allows %zu", name,
                          length / 2, room);
    }
    unsigned char *bytes = malloc(length / 2 + 1);
    if (!bytes) {
        return PDEME_NO_MEMORY(err);
    }
    for (size_t i = 0; i < length / 2; i++) {
        bytes[i] = (unsigned char)strtoul((char[]){digits[2 * i], digits[2 * i + 1], 0}, NULL, 16);
    }
    pdeme_byte_row_put(row, pdeme_byte_row_width(room), bytes, length / 2);
    free(bytes);
    return PDEME_OK;
}

void pdeme_write_variable_names(FILE *out, const pdeme_layout *layout)
{
    for (size_t i = 0; i < layout->width[PDEME_VARIABLES]; i++) {
        fprintf(out, "%s%s", i > 0 ? "," : "", layout->quantities[PDEME_VARIABLES][i].name);
    }
}

void pdeme_write_result_names(FILE *out, const pdeme_layout *layout)
{
    for (int field = PDEME_OBJECTIVES; field < PDEME_FIELD_COUNT; field++) {
        for (size_t i = 0; i < layout->width[field]; i++) {
            fprintf(out, ",%s", layout->quantities[field][i].name);
        }
    }
    fprintf(out, "%s%s", layout->note_room > 0 ? ",note" : "", layout->has_seeds ? ",seed" : "");
}

void pdeme_write_variables(FILE *out, const pdeme_layout *layout, const pdeme_population *members,
                           size_t member)
{
    const double *values = pdeme_row(members, PDEME_VARIABLES, member);
    if (pdeme_genome_room(layout) > 0) {
        pdeme_write_byte_row(out, values, members->width[PDEME_VARIABLES]);
        return;
    }
    for (size_t i = 0; i < members->width[PDEME_VARIABLES]; i++) {
        const char *choice = pdeme_choice_name(&layout->quantities[PDEME_VARIABLES][i], values[i]);
        if (choice) {
            fprintf(out, "%s%s", i > 0 ? "," : "", choice);
        } else {
            pdeme_write_number(out, i > 0 ? "," : "", values[i]);
        }
    }
}

void pdeme_write_field(FILE *out, const pdeme_layout *layout, const pdeme_population *members,
                       size_t member, int field)
{
    const double *values = pdeme_row(members, field, member);
    for (size_t i = 0; i < layout->width[field]; i++) {
        if (pdeme_has_failed(members, member)) {
            fputc(',', out);
        } else {
            const double sign = field == PDEME_OBJECTIVES ? layout->signs[i] : 1.0;
            pdeme_write_number(out, ",", sign * values[i]);
        }
    }
}

void pdeme_write_result(FILE *out, const pdeme_layout *layout, const pdeme_population *members,
                        size_t member)
{
    for (int field = PDEME_OBJECTIVES; field < PDEME_FIELD_COUNT; field++) {
        pdeme_write_field(out, layout, members, member, field);
    }
    if (layout->note_room > 0) {
        fputc(',', out);
        pdeme_write_byte_row(out, pdeme_row(members, PDEME_NOTE, member),
                             members->width[PDEME_NOTE]);
    }
    if (layout->has_seeds) {
        pdeme_write_number(out, ",", members->column[PDEME_SEED][member]);
    }
}
