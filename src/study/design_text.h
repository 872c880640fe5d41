/* A design and its result as the cells of a table, and bytes as a word like 0x01ff. */
#ifndef PDEME_STUDY_DESIGN_TEXT_H
#define PDEME_STUDY_DESIGN_TEXT_H

#include "src/study/layout.h"

/* The names of the variables, and then those of a result: each after a comma, but the first. The
 * study's names need no quotes. */
void pdeme_write_variable_names(FILE *out, const pdeme_layout *layout);
void pdeme_write_result_names(FILE *out, const pdeme_layout *layout);

void pdeme_write_variables(FILE *out, const pdeme_layout *layout, const pdeme_population *members,
                           size_t member);

/* Of a member that is scored, in the user's signs. One that failed has empty cells. */
void pdeme_write_field(FILE *out, const pdeme_layout *layout, const pdeme_population *members,
                       size_t member, int field);

/* All its fields but the variables, and then its note and its seed, if the study has them. */
void pdeme_write_result(FILE *out, const pdeme_layout *layout, const pdeme_population *members,
                        size_t member);

void pdeme_write_number(FILE *out, const char *separator, double value);

void pdeme_write_byte_row(FILE *out, const double *row, size_t width);

/* Fills a row with room for so many bytes. The message has `name`, but no file. */
pdeme_status pdeme_read_byte_row(const char *name, const char *word, size_t room, double *row,
                                 pdeme_error *err);

#endif
