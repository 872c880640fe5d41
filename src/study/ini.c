/* The syntax of a study file. docs/architecture.md says why no INI library reads it. */
#include "src/study/ini.h"
#include "src/study/study.h"
#include "src/text/lines.h"
#include "src/text/words.h"

#include <stdlib.h>

#define COMMENT_MARKS ";#"

size_t pdeme_ini_piece_length(const char *text)
{
    if (*text != '\'' && *text != '"') {
        return *text == '\\' && text[1] ? 2 : 1;
    }
    for (size_t at = 1; text[at]; at++) {
        if (text[at] == *text) {
            return at + 1;
        }
        at += *text == '"' && text[at] == '\\' && text[at + 1];
    }
    return 1;
}

/* Commands and paths may hold comment marks, so there one counts only after a blank. */
static size_t free_text_length(const char *text, bool is_command)
{
    size_t at = 0;
    for (bool after_blank = true; text[at] && !(after_blank && strchr(COMMENT_MARKS, text[at]));) {
        const size_t blank = pdeme_blank_length(text + at);
        after_blank = blank > 0;
        at += after_blank ? blank : is_command ? pdeme_ini_piece_length(text + at) : 1;
    }
    return at;
}

const char *pdeme_ini_command_fault(const char *command)
{
    const char *end = command + free_text_length(command, true);
    for (; command < end; command += pdeme_ini_piece_length(command)) {
        if (pdeme_blank_length(command) > 1) {
            return "it holds a no-break or invisible space, as pasted text may; type a plain "
                   "space, or put quotes around a name that needs it";
        }
        if (strcmp(command, "\\") == 0) {
            return "it ends with a backslash, but cannot go on in the next line";
        }
    }
    return NULL;
}

const char *pdeme_ini_list_fault(const char *list)
{
    return list[free_text_length(list, true)] ? "put quotes around a name that starts with ; or #"
                                              : NULL;
}

static bool has_decimal_comma(const char *text, size_t length)
{
    for (size_t i = 1; i < length; i++) {
        if (text[i - 1] == ',' && text[i] >= '0' && text[i] <= '9') {
            return true;
        }
    }
    return false;
}

/* "0,5;1,5" is a list with decimal commas. Cut at the semicolon, it would pass for 0 and 5. */
static size_t plain_value_length(const char *text)
{
    const size_t length = strcspn(text, COMMENT_MARKS);
    const size_t numeric = strspn(text + length, "0123456789,;+-" PDEME_BLANKS);
    const bool is_list =
        has_decimal_comma(text, length) && has_decimal_comma(text + length, numeric);
    return is_list ? length + numeric : length;
}

bool pdeme_ini_unquote(char *value)
{
    const char quote = *value;
    if (quote != '"' && quote != '\'') {
        return false;
    }
    char *end = strchr(value + 1, quote);
    while (end && end[1] == quote) {
        end = strchr(end + 2, quote);
    }
    const char *rest = end ? end + 1 : NULL;
    while (rest && pdeme_blank_length(rest) > 0) {
        rest += pdeme_blank_length(rest);
    }
    if (!rest || !strchr(COMMENT_MARKS, *rest)) {
        return false;
    }
    char *to = value;
    for (const char *from = value + 1; from < end; from += *from == quote ? 2 : 1) {
        *to++ = *from;
    }
    *to = '\0';
    return true;
}

/* A topology is a keyword, unless its first word looks like a path or a link. */
static bool starts_as_path_or_link(const char *text)
{
    return strcspn(text, "./-") < strcspn(text, PDEME_BLANKS);
}

static char *clean_value(const char *section, const char *name, char *value)
{
    /* Where its comment begins depends on its alternatives' quotes. */
    if (pdeme_same_word(section, PDEME_SWEEP)) {
        return pdeme_trim(value);
    }
    pdeme_key_id id = PDEME_KEY_COUNT;
    const bool is_key =
        pdeme_field_of_section(section) < 0 && pdeme_find_key(section, name, &id, NULL) == PDEME_OK;
    const bool keeps_quotes = is_key && (pdeme_key_rules[id].type == PDEME_SHELL_LINE ||
                                         pdeme_key_rules[id].type == PDEME_FILES);
    value = pdeme_trim(value);
    const bool is_free_text = (is_key && pdeme_is_free_text(&pdeme_key_rules[id])) ||
                              (id == PDEME_KEY_TOPOLOGY && starts_as_path_or_link(value));
    if (!keeps_quotes && pdeme_ini_unquote(value)) {
        return value;
    }
    value[is_free_text ? free_text_length(value, keeps_quotes) : plain_value_length(value)] = '\0';
    return pdeme_trim(value);
}

static pdeme_status read_heading(char *line, const char **section, pdeme_error *err)
{
    char *closing = strchr(line, ']');
    if (!closing || !strchr(COMMENT_MARKS, *pdeme_trim(closing + 1))) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "\"%s\" is no heading; one stands alone on its line, like [problem]",
                          pdeme_excerpt_of(line, SIZE_MAX).text);
    }
    *closing = '\0';
    *section = pdeme_trim(line + 1);
    return pdeme_check_section(*section, err);
}

typedef struct study_reader {
    pdeme_study *study;
    const char *section;
} study_reader;

static pdeme_status read_line(void *context, char *line, size_t number, pdeme_error *err)
{
    study_reader *reader = context;
    const char **section = &reader->section;
    line = pdeme_trim(line);
    if (!*line || strchr(COMMENT_MARKS, *line)) {
        return PDEME_OK;
    }
    if (*line == '[') {
        return read_heading(line, section, err);
    }
    char *separator = line + strcspn(line, "=:");
    if (!*section || !*separator) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "\"%s\" %s; a comment starts with ; or #",
                          pdeme_excerpt_of(line, SIZE_MAX).text,
                          *section ? "is not of the form key = value"
                                   : "stands before the first heading, such as [problem]");
    }
    *separator = '\0';
    const char *name = pdeme_plain_blanks(line);
    return pdeme_study_put(reader->study, *section, name,
                           clean_value(*section, name, separator + 1), number, err);
}

pdeme_status pdeme_study_parse_file(const char *path, const char *text, size_t size,
                                    pdeme_study **out, pdeme_error *err)
{
    *out = NULL;
    PDEME_TRY(pdeme_text_check(path, "study", text, size, err));
    PDEME_TRY(pdeme_study_create(out, err));
    (*out)->path = strdup(path);
    char *copy = strndup(text, size);
    study_reader reader = {*out};
    const pdeme_status status = copy && (*out)->path
                                    ? pdeme_text_each_line(path, copy, read_line, &reader, err)
                                    : PDEME_NO_MEMORY(err);
    free(copy);
    if (status != PDEME_OK) {
        pdeme_study_destroy(*out);
        *out = NULL;
    }
    return status;
}

pdeme_status pdeme_study_parse(const char *text, pdeme_study **out, pdeme_error *err)
{
    *out = NULL;
    return text ? pdeme_study_parse_file("the study's text", text, strlen(text), out, err)
                : PDEME_FAIL(err, PDEME_BAD_INPUT, "parsing a study needs its text");
}

pdeme_status pdeme_study_read(const char *path, pdeme_study **out, pdeme_error *err)
{
    *out = NULL;
    if (!path) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "reading a study needs its path");
    }
    char *text = NULL;
    pdeme_status status = pdeme_text_read(path, "study", &text, err);
    if (status == PDEME_OK) {
        status = pdeme_study_parse_file(path, text, strlen(text), out, err);
    }
    free(text);
    return status;
}

static void write_quoted(const char *text, char quote, const char *escaped_quote, FILE *out)
{
    fputc(quote, out);
    for (; *text; text++) {
        if (*text == quote) {
            fputs(escaped_quote, out);
        } else {
            fputc(*text, out);
        }
    }
    fputc(quote, out);
}

void pdeme_ini_write_path(const char *path, FILE *out)
{
    bool needs_quotes = strpbrk(path, COMMENT_MARKS "'\"") != NULL;
    for (const char *at = path; *at && !needs_quotes; at++) {
        needs_quotes = pdeme_blank_length(at) > 0;
    }
    if (needs_quotes) {
        write_quoted(path, '"', "\"\"", out);
    } else {
        fputs(path, out);
    }
}

void pdeme_ini_write_command(const char *command, FILE *out)
{
    if (command[free_text_length(command, true)]) {
        fputs("eval ", out);
        write_quoted(command, '\'', "'\\''", out);
    } else {
        fputs(command, out);
    }
}
