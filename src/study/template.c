#include "src/study/template.h"
#include "src/study/variables.h"
#include "src/text/number.h"
#include "src/text/placeholder.h"
#include "src/text/words.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_VALUES = 1000000 };

typedef enum slot_kind { VARIABLES, EVALUATION, SEED, CORES } slot_kind;

typedef struct pdeme_slot {
    const char *start;
    const char *end;
    slot_kind kind;
    size_t first; /* of the variables; or the number of cores */
    size_t count;
    pdeme_number_style style;
    const pdeme_quantity *declared; /* the first of the variables */
} slot;

static bool is_named(const pdeme_placeholder *found, const char *name)
{
    return found->name_length == strlen(name) &&
           pdeme_compare_words(found->name, name, found->name_length) == 0;
}

static pdeme_status refuse_name(const pdeme_placeholder *found, const pdeme_names *variables,
                                pdeme_error *err)
{
    const pdeme_excerpt typed = pdeme_excerpt_of(found->name, found->name_length);
    const char *nearest = "";
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < variables->count; i++) {
        const size_t distance = pdeme_edit_distance(typed.text, variables->sorted[i].name);
        nearest = distance < least ? variables->sorted[i].name : nearest;
        least = distance < least ? distance : least;
    }
    pdeme_error_set(err, "{{%s}} names no variable of the study", typed.text);
    if (strchr(typed.text, '[')) {
        pdeme_error_append(err, "; the first of an array is {{%.*s1}}",
                           (int)strcspn(typed.text, "["), typed.text);
    } else if (pdeme_is_near(least, typed.text)) {
        pdeme_error_append(err, "; did you mean {{%s}}?", nearest);
    }
    return PDEME_BAD_INPUT;
}

static pdeme_status read_slot(const pdeme_placeholder *found, pdeme_vocabulary *vocabulary,
                              slot *out, pdeme_error *err)
{
    *out = (slot){found->start, found->end};
    const pdeme_named *named =
        pdeme_names_find(&vocabulary->variables, found->name, found->name_length);
    if (named) {
        out->first = named->first;
        out->count = named->count;
        out->declared = &vocabulary->layout->quantities[PDEME_VARIABLES][named->first];
        memset(vocabulary->is_used + named->first, true, named->count);
    } else if (is_named(found, "evaluation")) {
        out->kind = EVALUATION;
    } else if (is_named(found, "seed") && vocabulary->layout->has_seeds) {
        out->kind = SEED;
    } else if (is_named(found, "seed")) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "{{seed}} needs a study with seeds; set noise.seeds = each");
    } else if (is_named(found, "cores")) {
        out->kind = CORES;
        out->first = vocabulary->cores;
    } else {
        return refuse_name(found, &vocabulary->variables, err);
    }
    if (found->format && named && out->declared->choices.count > 0) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "%s is a choice, which takes no format",
                          out->declared->name);
    }
    if (found->format &&
        !(named && pdeme_parse_style(found->format, found->format_length, &out->style))) {
        return PDEME_FAIL(
            err, PDEME_BAD_INPUT,
            "cannot use the format in %s; a variable takes one like .6f, 12.4e or .8g",
            pdeme_excerpt_of(found->start, (size_t)(found->end - found->start)).text);
    }
    return PDEME_OK;
}

static pdeme_status blame(const char *path, const char *text, const char *at, pdeme_error *err)
{
    size_t line = 1;
    for (; text < at; text++) {
        line += *text == '\n';
    }
    return path
               ? PDEME_FAIL(err, PDEME_BAD_INPUT, "%s:%zu: %s", path, line, err ? err->message : "")
               : PDEME_BAD_INPUT;
}

bool pdeme_vocabulary_init(pdeme_vocabulary *vocabulary, const pdeme_layout *layout, uint64_t cores)
{
    *vocabulary = (pdeme_vocabulary){
        .layout = layout,
        .is_used = calloc(layout->width[PDEME_VARIABLES], sizeof(bool)),
        .cores = cores,
    };
    return vocabulary->is_used &&
           pdeme_names_index(&vocabulary->variables, layout, PDEME_VARIABLES, PDEME_VARIABLES);
}

void pdeme_vocabulary_release(pdeme_vocabulary *vocabulary)
{
    free(vocabulary->variables.sorted);
    free(vocabulary->is_used);
}

pdeme_status pdeme_template_compile(pdeme_template *template, char *text, const char *path,
                                    pdeme_vocabulary *vocabulary, pdeme_error *err)
{
    size_t count = 0;
    pdeme_placeholder found;
    for (const char *at = text; pdeme_placeholder_find(at, &found); at = found.end) {
        count++;
    }
    *template = (pdeme_template){text, calloc(count + 1, sizeof(slot))};
    if (!template->slots) {
        return PDEME_NO_MEMORY(err);
    }
    size_t values = 0;
    for (const char *at = text; pdeme_placeholder_find(at, &found); at = found.end) {
        slot *next = &template->slots[template->slot_count++];
        if (read_slot(&found, vocabulary, next, err)) {
            return blame(path, text, found.start, err);
        }
        if ((values += next->count) > MOST_VALUES) {
            pdeme_error_set(err, "at most %d values can be filled in", MOST_VALUES);
            return blame(path, text, found.start, err);
        }
    }
    return PDEME_OK;
}

void pdeme_template_fill(const pdeme_template *template, pdeme_call call, FILE *out)
{
    const char *text = template->text;
    for (size_t i = 0; i < template->slot_count; i++) {
        const slot *next = &template->slots[i];
        fwrite(text, 1, (size_t)(next->start - text), out);
        text = next->end;
        if (next->kind != VARIABLES) {
            fprintf(out, "%" PRIu64,
                    next->kind == EVALUATION ? call.id
                    : next->kind == SEED     ? call.seed
                                             : next->first);
        }
        for (size_t k = 0; k < next->count; k++) {
            fputs(k > 0 ? " " : "", out);
            const double value = call.variables[next->first + k];
            const char *choice = pdeme_choice_name(next->declared, value);
            if (choice) {
                fputs(choice, out);
            } else {
                pdeme_print_number(out, next->style, value);
            }
        }
    }
    fputs(text, out);
}

char *pdeme_template_text(const pdeme_template *template, pdeme_call call)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out) {
        return NULL;
    }
    pdeme_template_fill(template, call, out);
    if (fclose(out) != 0) {
        free(text);
        return NULL;
    }
    return text;
}

bool pdeme_text_is_for_one_design(const char *text)
{
    for (pdeme_placeholder found; pdeme_placeholder_find(text, &found); text = found.end) {
        if (!is_named(&found, "cores")) {
            return true;
        }
    }
    return false;
}

bool pdeme_text_has_seed(const char *text)
{
    for (pdeme_placeholder found; pdeme_placeholder_find(text, &found); text = found.end) {
        if (is_named(&found, "seed")) {
            return true;
        }
    }
    return false;
}

void pdeme_template_release(pdeme_template *template)
{
    free(template->text);
    free(template->slots);
    *template = (pdeme_template){0};
}
