#include "src/study/values.h"
#include "internal/error.h"
#include "src/study/edges.h"
#include "src/study/ini.h"
#include "src/text/number.h"
#include "src/text/words.h"

#include <inttypes.h>
#include <stdlib.h>

static bool takes_auto(const pdeme_key_rule *rule)
{
    /* Among names, auto is one like the others. */
    return !rule->choice && rule->key.initial && !strcmp(rule->key.initial, "auto");
}

static void append_values(const pdeme_key_rule *rule, pdeme_error *text)
{
    switch (rule->type) {
    case PDEME_COUNT:
        pdeme_error_append(text, "a whole number from %s to %s",
                           pdeme_format_short(rule->least).text,
                           rule->most == 0x1p64 ? "2^64 - 1" : pdeme_format_short(rule->most).text);
        break;
    case PDEME_REAL:
        pdeme_error_append(text, "a number from %s to %s", pdeme_format_short(rule->least).text,
                           pdeme_format_short(rule->most).text);
        break;
    case PDEME_FLAG:
        pdeme_error_append(text, "yes or no");
        break;
    case PDEME_CHOICE:
    case PDEME_CHOICES:
        for (size_t i = 0; rule->choice(i); i++) {
            const char *separator = i == 0 ? "" : rule->choice(i + 1) ? ", " : " or ";
            pdeme_error_append(text, "%s%s", separator, rule->choice(i));
        }
        break;
    case PDEME_NETWORK:
        for (size_t i = 0; rule->choice(i); i++) {
            pdeme_error_append(text, "%s, ", rule->choice(i));
        }
        pdeme_error_append(text, "the path of an .edges file, or links such as 0-1 0-2");
        break;
    case PDEME_POINT:
        pdeme_error_append(text, "a number for each objective");
        break;
    case PDEME_TEXT:
        pdeme_error_append(text, "%s", rule->form);
        break;
    case PDEME_FILES:
        pdeme_error_append(text, "names, separated by spaces or commas");
        break;
    case PDEME_SHELL_LINE:
        pdeme_error_append(text, "a command for /bin/sh");
        break;
    }
    if (rule->type == PDEME_CHOICES) {
        pdeme_error_append(text, "; or up to %d of them, joined by +", PDEME_MOST_CHOSEN);
    }
    if (rule->word) {
        pdeme_error_append(text, ", or %s", rule->word);
    }
}

void pdeme_key_describe_values(const pdeme_key *key, char *text, size_t size)
{
    pdeme_error words = {""};
    append_values((const pdeme_key_rule *)key, &words);
    snprintf(text, size, "%s", words.message);
}

static bool parse_flag(const char *text, bool *flag)
{
    static const char *const spellings[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};
    for (size_t i = 0; i < sizeof spellings / sizeof spellings[0]; i++) {
        if (pdeme_same_word(text, spellings[i])) {
            *flag = i % 2;
            return true;
        }
    }
    return false;
}

/* Sets `*nearest` to the best match, and returns how far off it is. */
static size_t nearest_choice(const pdeme_key_rule *rule, const char *text, size_t *nearest)
{
    size_t least = SIZE_MAX;
    for (size_t i = 0; rule->choice(i); i++) {
        const size_t distance = pdeme_edit_distance(text, rule->choice(i));
        if (distance < least) {
            least = distance;
            *nearest = i;
        }
    }
    return least;
}

/* Leaves the word that it cannot take in `faulty`. */
static bool parse_choices(const pdeme_key_rule *rule, const char *text, pdeme_chosen *chosen,
                          pdeme_excerpt *faulty)
{
    static const char separators[] = "+," PDEME_BLANKS;
    chosen->count = 0;
    for (size_t length; (length = strcspn(text += strspn(text, separators), separators)) > 0;
         text += length) {
        *faulty = pdeme_excerpt_of(text, length);
        if (chosen->count == PDEME_MOST_CHOSEN ||
            nearest_choice(rule, faulty->text, &chosen->at[chosen->count++]) > 0) {
            return false;
        }
    }
    return chosen->count > 0;
}

static bool parse_point(const char *text, pdeme_reference *point)
{
    const pdeme_number_list list = pdeme_parse_reals(text, point->values, PDEME_OBJECTIVE_LIMIT);
    point->count = list.count;
    return !list.bad_word && list.count <= PDEME_OBJECTIVE_LIMIT;
}

static bool parse_typed(const pdeme_key_rule *rule, const char *text, void *value)
{
    const uint64_t *count = value;
    const double *real = value;
    switch (rule->type) {
    case PDEME_COUNT:
        return pdeme_parse_count(text, value) && (double)*count >= rule->least &&
               (double)*count <= rule->most;
    case PDEME_REAL:
        return pdeme_parse_real(text, value) && *real >= rule->least && *real <= rule->most;
    case PDEME_FLAG:
        return parse_flag(text, value);
    case PDEME_CHOICE:
        return nearest_choice(rule, text, value) == 0;
    case PDEME_POINT:
        return parse_point(text, value);
    default:
        return false;
    }
}

bool pdeme_value_is_path(const char *text)
{
    return strpbrk(text, "./") != NULL;
}

static pdeme_status keep_text(const char *text, char **value, pdeme_error *err)
{
    *value = strdup(text);
    return *value ? PDEME_OK : PDEME_NO_MEMORY(err);
}

pdeme_status pdeme_value_parse(pdeme_settings *settings, pdeme_key_id id, const char *text,
                               pdeme_error *err)
{
    const pdeme_key_rule *rule = &pdeme_key_rules[id];
    void *value = (char *)settings + rule->offset;
    settings->is_word[id] = (rule->word && pdeme_same_word(text, rule->word)) ||
                            (takes_auto(rule) && pdeme_same_word(text, "auto"));
    if (settings->is_word[id]) {
        return PDEME_OK;
    }
    const char *fault = rule->type == PDEME_SHELL_LINE ? pdeme_ini_command_fault(text)
                        : rule->type == PDEME_FILES    ? pdeme_ini_list_fault(text)
                                                       : NULL;
    if (fault) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "%s", fault);
    }
    const bool is_network = rule->type == PDEME_NETWORK;
    if (pdeme_is_free_text(rule) ||
        (is_network && (pdeme_value_is_path(text) || pdeme_edges_is_list(text)))) {
        return keep_text(text, value, err);
    }
    size_t nearest = 0;
    if (is_network && nearest_choice(rule, text, &nearest) == 0) {
        return keep_text(rule->choice(nearest), value, err);
    }
    pdeme_excerpt word = {""};
    if (rule->type == PDEME_CHOICES ? parse_choices(rule, text, value, &word)
                                    : parse_typed(rule, text, value)) {
        return PDEME_OK;
    }
    text = *word.text ? word.text : text;
    pdeme_error_set(err, "it must be ");
    append_values(rule, err);
    if (rule->choice && rule->choice(1) &&
        pdeme_is_near(nearest_choice(rule, text, &nearest), text)) {
        pdeme_error_append(err, "; did you mean %s?", rule->choice(nearest));
    } else if ((rule->type == PDEME_COUNT || rule->type == PDEME_REAL) && strstr(text, "..")) {
        pdeme_error_append(err, "; a range belongs to sweep.%s", rule->key.name);
    } else if (rule->type == PDEME_COUNT && strpbrk(text, ",._' ")) {
        pdeme_error_append(err, "; write it with no separator between its digits");
    } else if ((rule->type == PDEME_REAL || rule->type == PDEME_POINT) && strchr(text, ',')) {
        pdeme_error_append(err, "; decimals take a point, not a comma");
    }
    return PDEME_BAD_INPUT;
}

void pdeme_value_write(const pdeme_settings *settings, pdeme_key_id id, FILE *out)
{
    const pdeme_key_rule *rule = &pdeme_key_rules[id];
    const void *value = (const char *)settings + rule->offset;
    if (settings->is_word[id]) {
        fputs(rule->word ? rule->word : "auto", out);
        return;
    }
    const pdeme_reference *point = value;
    const pdeme_chosen *chosen = value;
    switch (rule->type) {
    case PDEME_COUNT:
        fprintf(out, "%" PRIu64, *(const uint64_t *)value);
        break;
    case PDEME_REAL:
        fputs(pdeme_format_short(*(const double *)value).text, out);
        break;
    case PDEME_FLAG:
        fputs(*(const bool *)value ? "yes" : "no", out);
        break;
    case PDEME_CHOICE:
        fputs(rule->choice(*(const size_t *)value), out);
        break;
    case PDEME_CHOICES:
        for (size_t i = 0; i < chosen->count; i++) {
            fprintf(out, "%s%s", i ? "+" : "", rule->choice(chosen->at[i]));
        }
        break;
    case PDEME_NETWORK:
    case PDEME_FILES:
        fputs(*(char *const *)value, out);
        break;
    case PDEME_POINT:
        for (size_t i = 0; i < point->count; i++) {
            fprintf(out, "%s%s", i ? " " : "", pdeme_format_short(point->values[i]).text);
        }
        break;
    case PDEME_TEXT:
        pdeme_ini_write_path(*(char *const *)value, out);
        break;
    case PDEME_SHELL_LINE:
        pdeme_ini_write_command(*(char *const *)value, out);
        break;
    }
}

char *pdeme_value_text(const pdeme_settings *settings, pdeme_key_id id)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (out) {
        pdeme_value_write(settings, id, out);
    }
    if (out && fclose(out) != 0) {
        free(text);
        return NULL;
    }
    return text;
}
