#include "src/evaluators/kit.h"
#include "src/evaluators/command_words.h"
#include "src/evaluators/evaluator.h"
#include "src/evaluators/inputs.h"
#include "src/store/folder.h"
#include "src/study/simulator.h"
#include "src/text/lines.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *without_dots(const char *name)
{
    while (strncmp(name, "./", 2) == 0) {
        name += 1 + strspn(name + 1, "/");
    }
    return name;
}

/* A file from outside the simulator's directory lands at the top of the folder. */
static const char *name_in_folder(const char *name)
{
    return pdeme_path_is_inside(name) ? without_dots(name) : basename(name);
}

static int length_without_ending(const char *name)
{
    static const char *const endings[] = {".template", ".tmpl", ".tpl"};
    const char *dot = strrchr(name, '.');
    for (size_t i = 0; dot && dot > basename(name) && i < sizeof endings / sizeof endings[0]; i++) {
        if (strcmp(dot, endings[i]) == 0) {
            return (int)(dot - name);
        }
    }
    return (int)strlen(name);
}

static pdeme_status load_form(pdeme_kit *kit, const pdeme_plan *plan, const char *name,
                              pdeme_vocabulary *vocabulary, pdeme_error *err)
{
    pdeme_template *form = &kit->forms[kit->filled.count];
    const char *place = name_in_folder(name);
    char *path = pdeme_path_from(pdeme_plan_workplace(plan), name);
    if (!path || !pdeme_list_add(&kit->filled, "%.*s", length_without_ending(place), place)) {
        free(path);
        return PDEME_NO_MEMORY(err);
    }
    pdeme_status status = pdeme_text_read(path, "template", &form->text, err);
    if (status == PDEME_OK) {
        status = pdeme_template_compile(form, form->text, path, vocabulary, err);
    }
    if (status == PDEME_OK && form->slot_count == 0) {
        status = PDEME_FAIL(err, PDEME_BAD_INPUT,
                            "problem.templates: %s has nothing to fill in; write a variable like "
                            "{{%s}}, or list the "
                            "file under problem.inputs",
                            path, plan->layout.quantities[PDEME_VARIABLES][0].name);
    }
    free(path);
    return status;
}

static pdeme_status load_forms(pdeme_kit *kit, const pdeme_plan *plan, pdeme_vocabulary *vocabulary,
                               pdeme_error *err)
{
    pdeme_list names = {0};
    const bool has_room = pdeme_list_split(&names, plan->settings.templates) &&
                          (kit->forms = calloc(names.count + 1, sizeof *kit->forms));
    pdeme_status status = has_room ? PDEME_OK : PDEME_NO_MEMORY(err);
    for (size_t i = 0; i < names.count && status == PDEME_OK; i++) {
        status = load_form(kit, plan, names.items[i], vocabulary, err);
    }
    pdeme_list_release(&names);
    return status;
}

static bool is_in_folder(const pdeme_kit *kit, const char *name)
{
    name = without_dots(name);
    for (size_t i = 0; i < kit->inputs.count; i++) {
        const char *input = name_in_folder(kit->inputs.items[i]);
        const size_t length = strlen(input);
        if (strncmp(name, input, length) == 0 && (!name[length] || name[length] == '/')) {
            return true;
        }
    }
    return pdeme_list_has(&kit->filled, name);
}

static bool is_left_behind(const pdeme_kit *kit, const pdeme_plan *plan, const char *name)
{
    char *path = *name && *name != '/' ? pdeme_path_from(pdeme_plan_workplace(plan), name) : NULL;
    struct stat about;
    const bool is_file = path && stat(path, &about) == 0 && S_ISREG(about.st_mode);
    free(path);
    return is_file && !is_in_folder(kit, name);
}

/* The command runs in the evaluation's folder, but its programs and scripts are where the user has
 * them. Their directory goes in as a variable, so that the shell never reads its name. */
static void write_anchored(pdeme_kit *kit, const pdeme_plan *plan, FILE *out)
{
    const char *written = plan->settings.command;
    const char *result_file = plan->settings.result_file;
    for (pdeme_command_words words = {written}; pdeme_next_word(&words);) {
        if (words.is_anchored || !is_left_behind(kit, plan, words.text)) {
            continue;
        }
        if (words.role != PDEME_ARGUMENT) {
            fprintf(out, "%.*s\"$" PDEME_HOME_VARIABLE "\"/", (int)(words.start - written),
                    written);
            written = words.start;
        } else if (!kit->forgotten && !(result_file && strcmp(words.text, result_file) == 0)) {
            kit->forgotten = strdup(words.text);
        }
    }
    fputs(written, out);
}

static pdeme_status load_command(pdeme_kit *kit, const pdeme_plan *plan, bool appends_variables,
                                 pdeme_vocabulary *vocabulary, pdeme_error *err)
{
    pdeme_template_release(&kit->command);
    size_t size = 0;
    FILE *out = open_memstream(&kit->command.text, &size);
    if (!out) {
        return PDEME_NO_MEMORY(err);
    }
    write_anchored(kit, plan, out);
    for (size_t i = 0; appends_variables && i < plan->layout.width[PDEME_VARIABLES]; i++) {
        fprintf(out, " {{%s}}", plan->layout.quantities[PDEME_VARIABLES][i].name);
    }
    return fclose(out) == 0
               ? pdeme_template_compile(&kit->command, kit->command.text, NULL, vocabulary, err)
               : PDEME_NO_MEMORY(err);
}

static pdeme_status load_texts(pdeme_kit *kit, const pdeme_plan *plan, pdeme_vocabulary *vocabulary,
                               pdeme_error *err)
{
    const size_t count = plan->layout.width[PDEME_VARIABLES];
    PDEME_TRY(load_forms(kit, plan, vocabulary, err));
    PDEME_TRY(load_command(kit, plan, false, vocabulary, err));
    if (!memchr(vocabulary->is_used, true, count)) {
        return load_command(kit, plan, true, vocabulary, err);
    }
    for (size_t i = 0; i < count; i++) {
        const pdeme_quantity *variable = &plan->layout.quantities[PDEME_VARIABLES][i];
        if (!vocabulary->is_used[i] && variable->gene.lower < variable->gene.upper) {
            return PDEME_FAIL(
                err, PDEME_BAD_INPUT,
                "problem.command: the simulator would never see the variable %s; write {{%s}} "
                "here or in a template",
                variable->name, variable->name);
        }
    }
    return PDEME_OK;
}

static pdeme_status check_places(const pdeme_list *inputs, pdeme_error *err)
{
    /* Each is an argument of the command that copies them. */
    enum { MOST_INPUTS = 10000 };
    if (inputs->count > MOST_INPUTS) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "problem.inputs comes to %zu names, and the limit is %d; list a folder "
                          "that holds them instead",
                          inputs->count, MOST_INPUTS);
    }
    for (size_t i = 0; i < inputs->count; i++) {
        const char *name = inputs->items[i];
        for (size_t k = 0; !pdeme_path_is_inside(name) && k < inputs->count; k++) {
            const char *other = inputs->items[k];
            if (strcmp(name_in_folder(name), name_in_folder(other)) == 0 &&
                strcmp(name, other) != 0) {
                return PDEME_FAIL(err, PDEME_BAD_INPUT,
                                  "problem.inputs has both %s and %s, which would both be copied "
                                  "as %s; list a folder that holds them instead",
                                  other, name, name_in_folder(name));
            }
        }
    }
    return PDEME_OK;
}

pdeme_status pdeme_kit_load(pdeme_kit *kit, const pdeme_plan *plan, pdeme_error *err)
{
    PDEME_TRY(pdeme_list_inputs(&kit->inputs, plan, pdeme_plan_workplace(plan), true, err));
    PDEME_TRY(check_places(&kit->inputs, err));
    pdeme_vocabulary vocabulary;
    const pdeme_status status =
        pdeme_vocabulary_init(&vocabulary, &plan->layout, plan->settings.cores)
            ? load_texts(kit, plan, &vocabulary, err)
            : PDEME_NO_MEMORY(err);
    pdeme_vocabulary_release(&vocabulary);
    return status;
}

void pdeme_kit_release(pdeme_kit *kit)
{
    for (size_t i = 0; i < kit->filled.count; i++) {
        pdeme_template_release(&kit->forms[i]);
    }
    free(kit->forms);
    free(kit->forgotten);
    pdeme_template_release(&kit->command);
    pdeme_list_release(&kit->inputs);
    pdeme_list_release(&kit->filled);
}

static pdeme_status fill_form(const pdeme_template *form, char *path, pdeme_call call,
                              pdeme_error *err)
{
    if (pdeme_folder_make_parents(path, err) != PDEME_OK) {
        return PDEME_SYSTEM_FAILED;
    }
    FILE *out = fopen(path, "we");
    bool is_whole = out != NULL;
    if (out) {
        pdeme_template_fill(form, call, out);
        /* It may be a script that the command runs. */
        is_whole = strncmp(form->text, "#!", 2) != 0 || fchmod(fileno(out), 0755) == 0;
        is_whole &= !ferror(out);
        is_whole &= fclose(out) == 0;
    }
    return is_whole
               ? PDEME_OK
               : PDEME_FAIL(err, PDEME_SYSTEM_FAILED, "cannot write %s: %s", path, strerror(errno));
}

pdeme_status pdeme_kit_fill(const pdeme_kit *kit, const char *folder, pdeme_call call,
                            pdeme_error *err)
{
    for (size_t i = 0; i < kit->filled.count; i++) {
        char *path = pdeme_path_from(folder, kit->filled.items[i]);
        const pdeme_status status =
            path ? fill_form(&kit->forms[i], path, call, err) : PDEME_NO_MEMORY(err);
        free(path);
        PDEME_TRY(status);
    }
    return PDEME_OK;
}
