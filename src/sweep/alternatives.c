#include "src/sweep/alternatives.h"
#include "src/study/ini.h"
#include "src/study/values.h"
#include "src/sweep/index.h"
#include "src/text/number.h"
#include "src/text/words.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define DIGITS "0123456789"
#define REFUSE(err, ...) PDEME_FAIL((err), PDEME_BAD_INPUT, __VA_ARGS__)

typedef struct listing {
    pdeme_key_id id; /* PDEME_KEY_COUNT for a declaration */
    const pdeme_key_rule *rule;
    pdeme_list *out;
    sweep_index seen;
} listing;

static bool is_of_type(const listing *on, pdeme_value_type type)
{
    return on->rule && on->rule->type == type;
}

static bool is_numeric(const listing *on)
{
    return is_of_type(on, PDEME_COUNT) || is_of_type(on, PDEME_REAL);
}

static bool may_be_path(const listing *on)
{
    return on->rule && (pdeme_is_free_text(on->rule) || on->rule->type == PDEME_NETWORK);
}

/* Spellings of one value, such as 1e3 and 1000, have one hash. */
static uint64_t hash_of(const listing *on, const char *value)
{
    pdeme_settings settings = {0};
    const bool is_read = on->rule && !may_be_path(on) &&
                         pdeme_value_parse(&settings, on->id, value, NULL) == PDEME_OK;
    char *spelling = is_read ? pdeme_value_text(&settings, on->id) : NULL;
    const uint64_t hash = sweep_hash(0, spelling ? spelling : value);
    free(spelling);
    return hash;
}

static pdeme_status add_value(listing *on, const char *value, pdeme_error *err)
{
    const size_t count = on->out->count;
    if (count == SWEEP_MOST_CELLS) {
        return REFUSE(err, "it has more values than the 100,000 cells that a sweep may have");
    }
    if (sweep_index_enter(&on->seen, hash_of(on, value), count) != count) {
        return REFUSE(err, "it lists %s twice", pdeme_excerpt_of(value, SIZE_MAX).text);
    }
    return pdeme_list_add(on->out, "%s", value) ? PDEME_OK : PDEME_NO_MEMORY(err);
}

static pdeme_status refuse_range(pdeme_error *err)
{
    return REFUSE(err,
                  "a range rises, and looks like 90..94, 50..200 step 50 or 0.1..0.5 step 0.1");
}

static pdeme_status add_counts(listing *on, char *const words[3], pdeme_error *err)
{
    uint64_t value = 0;
    uint64_t last = 0;
    uint64_t step = 1;
    if (!pdeme_parse_count(words[0], &value) || !pdeme_parse_count(words[1], &last) ||
        (words[2] && !pdeme_parse_count(words[2], &step)) || step == 0 || last < value) {
        return refuse_range(err);
    }
    for (;; value += step) {
        char text[PDEME_NUMBER_SIZE];
        snprintf(text, sizeof text, "%" PRIu64, value);
        PDEME_TRY(add_value(on, text, err));
        if (last - value < step) {
            return PDEME_OK;
        }
    }
}

/* With 12 digits, 0.1 + 2 * 0.1 is the 0.3 that the user means. */
static pdeme_status add_reals(listing *on, char *const words[3], pdeme_error *err)
{
    double first = 0;
    double last = 0;
    double step = 1;
    if (!pdeme_parse_real(words[0], &first) || !pdeme_parse_real(words[1], &last) ||
        (words[2] ? !pdeme_parse_real(words[2], &step)
                  : first != floor(first) || last != floor(last)) ||
        step <= 0 || last < first) {
        return refuse_range(err);
    }
    for (size_t i = 0; (double)i <= (last - first) / step + 1e-9; i++) {
        char text[PDEME_NUMBER_SIZE];
        snprintf(text, sizeof text, "%.12g", first + (double)i * step);
        PDEME_TRY(add_value(on, text, err));
    }
    return PDEME_OK;
}

static pdeme_status add_range(listing *on, char *text, pdeme_error *err)
{
    char *dots = strstr(text, "..");
    char *step = strcasestr(dots, "step");
    if (dots[2] == '.') {
        return refuse_range(err);
    }
    *dots = '\0';
    if (step) {
        *step = '\0';
        step = pdeme_trim(step + strlen("step"));
    }
    char *const words[] = {pdeme_trim(text), pdeme_trim(dots + 2), step};
    return is_of_type(on, PDEME_COUNT) ? add_counts(on, words, err) : add_reals(on, words, err);
}

/* Blanks beside a + only pad it. */
static bool is_list(const char *value)
{
    for (const char *at = value; (at = strpbrk(at, ", ")); at += strspn(at, " ")) {
        if (*at == ',' || (at > value && at[-1] != '+' && at[strspn(at, " ")] != '+')) {
            return true;
        }
    }
    return false;
}

static pdeme_status add_piece(listing *on, char *piece, pdeme_error *err)
{
    piece = pdeme_trim(piece);
    pdeme_ini_unquote(piece);
    piece = may_be_path(on) ? pdeme_trim(piece) : pdeme_plain_blanks(piece);
    if (is_numeric(on) && strstr(piece, "..")) {
        return add_range(on, piece, err);
    }
    if (is_of_type(on, PDEME_COUNT) && isdigit((unsigned char)*piece) && strpbrk(piece, "-:")) {
        return refuse_range(err);
    }
    const bool is_one_word = on->rule && !may_be_path(on) && !is_of_type(on, PDEME_POINT);
    if (is_one_word && is_list(piece)) {
        return REFUSE(err, "commas separate the alternatives%s",
                      on->id == PDEME_KEY_ALGORITHM ? ", and + joins the algorithms of one" : "");
    }
    return *piece ? add_value(on, piece, err) : PDEME_OK;
}

/* Up to the next comma or comment that is not in quotes. */
static size_t piece_length(const listing *on, const char *text, bool is_first)
{
    size_t at = 0;
    for (bool after_blank = is_first; text[at] && text[at] != ',';) {
        if (strchr(";#", text[at]) && (after_blank || !may_be_path(on))) {
            break;
        }
        const size_t blank = pdeme_blank_length(text + at);
        after_blank = blank > 0;
        at += after_blank ? blank : pdeme_ini_piece_length(text + at);
    }
    return at;
}

/* "1,2,3" is a list, but "0,5, 0,9", "1,000" and a budget of "12,500" are numbers with a comma. */
static pdeme_status check_commas(const listing *on, const char *text, pdeme_error *err)
{
    const size_t leading = strspn(text, DIGITS);
    const bool has_thousands = on->id == PDEME_KEY_STOP_EVALUATIONS && leading <= 2 &&
                               text[leading] == ',' && strspn(text + leading + 1, DIGITS) == 3;
    bool has_loose = false;
    bool has_tight = false;
    for (const char *at = text; *at && !strchr(";#", *at); at++) {
        const bool is_tight = *at == ',' && at > text && isdigit((unsigned char)at[-1]) &&
                              isdigit((unsigned char)at[1]);
        has_tight |= is_tight;
        has_loose |= *at == ',' && (is_tight ? at[1] == '0' && isdigit((unsigned char)at[2])
                                             : at[1] == ' ' && isdigit((unsigned char)at[2]));
    }
    return has_thousands || (has_tight && has_loose)
               ? REFUSE(err, "a comma between digits may belong to the number; write 0.5 and 1000, "
                             "and a blank after every comma")
               : PDEME_OK;
}

static pdeme_status add_pieces(listing *on, char *text, pdeme_error *err)
{
    if (is_numeric(on)) {
        PDEME_TRY(check_commas(on, text, err));
    }
    for (char *piece = text, end = ','; end == ',';) {
        const size_t length = piece_length(on, piece, piece == text);
        end = piece[length];
        if (end == ';' && length > 0 && isgraph((unsigned char)piece[length - 1]) &&
            piece[length + 1] && !may_be_path(on)) {
            return REFUSE(err,
                          "commas separate the alternatives; a comment needs a blank before its ;");
        }
        piece[length] = '\0';
        PDEME_TRY(add_piece(on, piece, err));
        piece += length + 1;
    }
    return on->out->count > 0 ? PDEME_OK : REFUSE(err, "it lists no value");
}

pdeme_status sweep_read_alternatives(const pdeme_entry *line, pdeme_list *out, pdeme_error *err)
{
    const pdeme_key_id id = pdeme_key_named(line->name);
    listing on = {id, id < PDEME_KEY_COUNT ? &pdeme_key_rules[id] : NULL, out};
    char *text = strdup(line->value);
    const pdeme_status status = text ? add_pieces(&on, text, err) : PDEME_NO_MEMORY(err);
    free(text);
    return sweep_index_release(&on.seen) ? status : PDEME_NO_MEMORY(err);
}
