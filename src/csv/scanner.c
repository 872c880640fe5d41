#include "src/csv/scanner.h"
#include "src/csv/decimals.h"
#include "src/text/words.h"

#include <string.h>

enum { SAMPLED_RECORDS = 250 };

static bool ends_line(char byte)
{
    return byte == '\n' || byte == '\r' || byte == '\0';
}

static bool separates(const pdeme_scanner *scanner, char byte)
{
    return byte == scanner->separator || (scanner->separator == ' ' && byte == '\t');
}

static char *after_blanks(const pdeme_scanner *scanner, char *text)
{
    while (*text == ' ' || (*text == '\t' && scanner->separator != '\t')) {
        text++;
    }
    return text;
}

static void pass_line_end(pdeme_scanner *scanner, char *end)
{
    scanner->at = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    scanner->line++;
}

/* Returns the closing quote, or the end of the text. */
static char *pass_quoted(pdeme_scanner *scanner, char *at)
{
    for (; *at && (at[0] != '"' || at[1] == '"'); at += *at == '"' ? 2 : 1) {
        scanner->line += at[0] == '\n' || (at[0] == '\r' && at[1] != '\n');
    }
    return at;
}

pdeme_span pdeme_scan_cell(pdeme_scanner *scanner)
{
    char *at = after_blanks(scanner, scanner->at);
    pdeme_span span = {at};
    if (*at == '"') {
        at = pass_quoted(scanner, at + 1);
        span.is_unclosed = !*at;
    }
    while (!ends_line(*at) && !separates(scanner, *at)) {
        at++;
    }
    span.end = at;
    at = scanner->separator == ' ' ? after_blanks(scanner, at) : at;
    span.ends_record = ends_line(*at);
    if (span.ends_record) {
        pass_line_end(scanner, at);
    } else {
        scanner->at = at + (scanner->separator != ' ');
    }
    return span;
}

char *pdeme_scan_line(pdeme_scanner *scanner)
{
    char *end = scanner->at + strcspn(scanner->at, "\r\n");
    pass_line_end(scanner, end);
    return end;
}

char *pdeme_comment_ahead(const pdeme_scanner *scanner)
{
    char *mark = scanner->at + strspn(scanner->at, " ");
    if (strncmp(mark, "```", strlen("```")) == 0) {
        return mark + strcspn(mark, "\r\n");
    }
    const char *after_word = mark + strcspn(mark, ",;\t \r\n");
    const bool labels_numbers = *after_word && strchr(",;\t", *after_word) &&
                                after_word > mark + 1 && pdeme_decimal_of(after_word + 1).end;
    /* A row may start with a label such as #1 or #A1, with #N/A, and a header with a column named
     * #. */
    const bool is_cell =
        *mark != '#' || labels_numbers || (mark[1] && strchr("0123456789,;", mark[1])) ||
        (mark[1] == '\t' && scanner->separator == '\t') || pdeme_is_spreadsheet_error(mark);
    return is_cell ? NULL : mark + strspn(mark, "#");
}

/* Whether a quote opens after another separator, so that this one may lie within the quotes. */
static bool holds_opening_quote(pdeme_span span)
{
    bool is_quoted = false;
    for (const char *at = span.start; at < span.end; at++) {
        if (*at == '"' && !is_quoted && at > span.start && strchr(",;\t", at[-1])) {
            return true;
        }
        is_quoted ^= *at == '"';
    }
    return false;
}

/* Returns 0 for a record that holds nothing, and 1 for one that this separator does not part. */
static size_t scan_width(pdeme_scanner *scanner, bool *is_all_numbers)
{
    size_t width = 0;
    size_t extent = 0;
    bool follows_comma = false;
    bool cuts_quotes = false;
    *is_all_numbers = true;
    for (pdeme_span span = {0}; !span.ends_record;) {
        span = pdeme_scan_cell(scanner);
        width++;
        if (span.end > span.start) {
            extent = width;
            cuts_quotes |= holds_opening_quote(span);
            follows_comma |= span.end[-1] == ',' && !span.ends_record;
            *is_all_numbers &= pdeme_decimal_of(span.start).end == span.end;
        }
    }
    /* Tabs and blanks may merely pad the cells of another separator. */
    const bool may_pad = separates(scanner, '\t');
    if (cuts_quotes || (may_pad && follows_comma)) {
        return 1;
    }
    return extent == 0 || may_pad ? extent : width;
}

typedef struct fit {
    size_t records; /* of the commonest width above 1; 0 if the table does not have one */
    bool ends_with_numbers;
} fit;

static fit fit_of(pdeme_scanner scanner, char separator)
{
    size_t widths[SAMPLED_RECORDS];
    size_t count = 0;
    fit found = {0};
    scanner.separator = separator;
    while (*scanner.at && count < SAMPLED_RECORDS) {
        bool is_all_numbers = false;
        if (pdeme_comment_ahead(&scanner)) {
            pdeme_scan_line(&scanner);
        } else if ((widths[count] = scan_width(&scanner, &is_all_numbers)) > 0) {
            found.ends_with_numbers = is_all_numbers && widths[count] > 1;
            count++;
        }
    }
    for (size_t i = 0; i < count; i++) {
        size_t alike = 0;
        for (size_t j = i; j < count && widths[i] > 1; j++) {
            alike += widths[j] == widths[i];
        }
        found.records = alike > found.records ? alike : found.records;
    }
    /* Then only a title had it. */
    if (count > 0 && widths[count - 1] == 1 && 2 * found.records < count + (separator == ' ')) {
        found.records = 0;
    }
    return found;
}

static bool take_announcement(pdeme_scanner *scanner)
{
    const char *word = scanner->at + (*scanner->at == '"');
    const size_t length = strlen("sep=");
    if (pdeme_compare_words(word, "sep=", length) != 0 || ends_line(word[length]) ||
        word[length] == '"') {
        return false;
    }
    scanner->separator = word[length];
    pdeme_scan_line(scanner);
    return true;
}

void pdeme_choose_separator(pdeme_scanner *scanner)
{
    if (take_announcement(scanner)) {
        return;
    }
    size_t most = 0;
    scanner->separator = '\t'; /* for a lone column, whose name may hold blanks */
    /* The comma loses a tie, since it may be a decimal one. */
    for (const char *candidate = ";\t,"; *candidate; candidate++) {
        const size_t records = fit_of(*scanner, *candidate).records;
        if (records > most) {
            most = records;
            scanner->separator = *candidate;
        }
    }
    const fit blanks = fit_of(*scanner, ' ');
    if ((most == 0 && blanks.records > 0) ||
        (scanner->separator == ',' && blanks.ends_with_numbers && blanks.records >= most)) {
        scanner->separator = ' ';
    }
}
