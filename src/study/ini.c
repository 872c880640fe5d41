/* The syntax of a study file. docs/architecture.md says why no INI library reads it. */
#include "src/study/ini.h"
#include "src/study/study.h"
#include "src/text/words.h"

#include <errno.h>
#include <stdlib.h>

/* Holds the largest resolved study, with the longest names and numbers. */
enum { FILE_LIMIT = 32 << 20 };

#define COMMENT_MARKS ";#"

/* The bytes that the shell takes together: a quoted text, an escaped byte, or else one byte. */
static size_t shell_piece_length(const char *text)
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
        at += after_blank ? blank : is_command ? shell_piece_length(text + at) : 1;
    }
    return at;
}

const char *pdeme_ini_command_fault(const char *command)
{
    const char *end = command + free_text_length(command, true);
    for (; command < end; command += shell_piece_length(command)) {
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

/* Strips the quotes around a value that only a comment follows, in place; within it, a doubled
 * quote is one. Returns false, having changed nothing, for any other value. */
static bool unquote(char *value)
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

static char *clean_value(const char *section, const char *name, char *value)
{
    pdeme_key_id id = PDEME_KEY_COUNT;
    const bool is_key =
        pdeme_field_of_section(section) < 0 && pdeme_find_key(section, name, &id, NULL) == PDEME_OK;
    const bool is_command = is_key && pdeme_key_rules[id].type == PDEME_SHELL_LINE;
    const bool is_free_text = is_key && pdeme_is_free_text(&pdeme_key_rules[id]);
    value = pdeme_trim(value);
    if (!is_command && unquote(value)) {
        return value;
    }
    value[is_free_text ? free_text_length(value, is_command) : plain_value_length(value)] = '\0';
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

static pdeme_status read_line(pdeme_study *study, char *line, size_t number, const char **section,
                              pdeme_error *err)
{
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
    return pdeme_study_put(study, *section, name, clean_value(*section, name, separator + 1),
                           number, err);
}

static pdeme_status read_lines(pdeme_study *study, char *text, pdeme_error *err)
{
    const char *section = NULL;
    for (size_t number = 1; *text; number++) {
        char *line = text;
        char *end = line + strcspn(line, "\r\n");
        text = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        const pdeme_status status = read_line(study, line, number, &section, err);
        if (status != PDEME_OK) {
            return PDEME_FAIL(err, status, "%s:%zu: %s", study->path, number,
                              err ? err->message : "");
        }
    }
    return PDEME_OK;
}

pdeme_status pdeme_study_parse(const char *path, const char *text, size_t size, pdeme_study **out,
                               pdeme_error *err)
{
    *out = NULL;
    if (memchr(text, '\0', size)) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "%s: this is UTF-16 or binary data; save the study as UTF-8 text", path);
    }
    PDEME_TRY(pdeme_study_create(out, err));
    (*out)->path = strdup(path);
    char *copy = strndup(text, size);
    const pdeme_status status =
        copy && (*out)->path ? read_lines(*out, copy, err) : PDEME_NO_MEMORY(err);
    free(copy);
    if (status != PDEME_OK) {
        pdeme_study_destroy(*out);
        *out = NULL;
    }
    return status;
}

pdeme_status pdeme_study_read(const char *path, pdeme_study **out, pdeme_error *err)
{
    *out = NULL;
    if (!path) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "reading a study needs its path");
    }
    char *text = malloc(FILE_LIMIT + 1);
    if (!text) {
        return PDEME_NO_MEMORY(err);
    }
    FILE *file = fopen(path, "rbe");
    const size_t size = file ? fread(text, 1, FILE_LIMIT + 1, file) : 0;
    pdeme_status status = PDEME_BAD_INPUT;
    if (!file || ferror(file)) {
        pdeme_error_set(err, "cannot read the study %s: %s", path, strerror(errno));
    } else if (size > FILE_LIMIT) {
        pdeme_error_set(err, "%s: a study file holds at most %d MiB", path, FILE_LIMIT >> 20);
    } else {
        status = pdeme_study_parse(path, text, size, out, err);
    }
    if (file) {
        fclose(file);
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
    bool needs_quotes = strpbrk(path, COMMENT_MARKS) != NULL;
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
