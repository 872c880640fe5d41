#include "src/study/simulator.h"
#include "src/study/template.h"
#include "src/text/lines.h"
#include "src/text/list.h"
#include "src/text/words.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define DEFAULT_FUNCTION "evaluate"

void pdeme_plan_choose_mode(pdeme_settings *settings, const pdeme_study *study)
{
    if (settings->command && settings->calling == PDEME_CALLING_AUTO) {
        const bool has_folder = settings->inputs || settings->templates || settings->result_file ||
                                study->keys[PDEME_KEY_ANSWER].value ||
                                study->keys[PDEME_KEY_KEEP].value;
        settings->calling =
            has_folder || pdeme_text_is_for_one_design(settings->command) ? PDEME_ONCE : PDEME_LOOP;
    }
}

bool pdeme_fills_in_seed(const pdeme_settings *settings, const char *directory)
{
    bool is_found = settings->command && pdeme_text_has_seed(settings->command);
    pdeme_list names = {0};
    pdeme_list_split(&names, settings->templates);
    for (size_t i = 0; i < names.count && !is_found; i++) {
        char *text = pdeme_text_of_file(directory, names.items[i], PDEME_TEXT_LIMIT);
        is_found = text && pdeme_text_has_seed(text);
        free(text);
    }
    pdeme_list_release(&names);
    return is_found;
}

static bool asks_for_seeds(const pdeme_settings *settings, const pdeme_study *study)
{
    const pdeme_entries *variables = &study->declarations[PDEME_VARIABLES];
    for (size_t i = 0; i < variables->count; i++) {
        const char *name = variables->items[i].name;
        if (pdeme_stem_length(name) == strlen("seed") &&
            pdeme_compare_words(name, "seed", strlen("seed")) == 0) {
            return false;
        }
    }
    char *directory = study->is_resolved ? NULL : pdeme_study_locate(study, settings->directory);
    const bool asks = directory && pdeme_fills_in_seed(settings, directory);
    free(directory);
    return asks;
}

pdeme_status pdeme_plan_declare_simulator(pdeme_plan *plan, const pdeme_study *study,
                                          pdeme_error *err)
{
    pdeme_settings *settings = &plan->settings;
    const bool needs_seeds = settings->repeats > 1 || settings->refresh || settings->check;
    if (settings->seeds == PDEME_SEEDS_AUTO) {
        settings->seeds =
            needs_seeds || pdeme_has_model(settings) || asks_for_seeds(settings, study)
                ? PDEME_SEED_FOR_EACH
                : PDEME_NO_SEEDS;
    }
    if (settings->library && settings->timeout > 0.0 && !settings->is_word[PDEME_KEY_ISOLATE] &&
        !settings->isolate) {
        return PDEME_REFUSE(study, &study->keys[PDEME_KEY_TIMEOUT], err,
                            "a library can be interrupted only in a process of its own, which "
                            "problem.isolate = no forbids");
    }
    plan->layout.has_seeds = settings->seeds != PDEME_NO_SEEDS;
    plan->layout.note_room = settings->note;
    PDEME_TRY(pdeme_layout_declare(&plan->layout, study, err));
    if (pdeme_genome_room(&plan->layout) > 0 && !pdeme_has_model(settings)) {
        return PDEME_REFUSE(study, study->declarations[PDEME_VARIABLES].items, err,
                            "a genome of your own needs problem.library or an embedded model");
    }
    return PDEME_OK;
}

pdeme_python_entry pdeme_python_entry_of(const pdeme_settings *settings)
{
    const char *text = settings->python;
    const char *colon = strrchr(text, ':');
    if (!colon || strchr(colon, '/')) {
        return (pdeme_python_entry){text, (int)strlen(text), DEFAULT_FUNCTION};
    }
    const char *end = colon;
    while (end > text && strchr(": ", end[-1])) {
        end--;
    }
    return (pdeme_python_entry){text, (int)(end - text), colon + 1 + strspn(colon + 1, " ")};
}

char *pdeme_path_from(const char *directory, const char *name)
{
    char *path = NULL;
    if (*name == '/') {
        return strdup(name);
    }
    return asprintf(&path, "%s/%s", directory, name) < 0 ? NULL : path;
}

char *pdeme_text_of_file(const char *directory, const char *name, size_t most_bytes)
{
    char *path = pdeme_path_from(directory, name);
    char *text = NULL;
    struct stat about;
    if (path && stat(path, &about) == 0 && S_ISREG(about.st_mode) &&
        (size_t)about.st_size <= most_bytes && pdeme_text_read(path, "input", &text, NULL)) {
        free(text);
        text = NULL;
    }
    free(path);
    return text;
}

bool pdeme_path_is_inside(const char *name)
{
    for (const char *part = name; *part; part += strspn(part, "/")) {
        const size_t length = strcspn(part, "/");
        if (length == 0 || (length == 2 && strncmp(part, "..", 2) == 0)) {
            return false;
        }
        part += length;
    }
    return true;
}

/* Makes the folder absolute, so that the resolved study works from anywhere. */
static pdeme_status resolve_directory(pdeme_settings *settings, const pdeme_study *study,
                                      pdeme_error *err)
{
    char *joined = pdeme_study_locate(study, settings->directory);
    if (!joined) {
        return PDEME_NO_MEMORY(err);
    }
    const pdeme_excerpt shown = pdeme_excerpt_of(joined, SIZE_MAX);
    free(settings->directory);
    settings->directory = realpath(joined, NULL);
    const pdeme_entry *entry = &study->keys[PDEME_KEY_DIRECTORY];
    pdeme_status status = PDEME_OK;
    struct stat about;
    if (!settings->directory || stat(settings->directory, &about) != 0) {
        status = PDEME_REFUSE(study, entry, err, "cannot find the folder %s: %s%s", shown.text,
                              strerror(errno), pdeme_path_advice(joined));
    } else if (!S_ISDIR(about.st_mode)) {
        status = PDEME_REFUSE(study, entry, err, "%s is not a folder", shown.text);
    } else if (strpbrk(settings->directory, "\r\n")) {
        status =
            PDEME_REFUSE(study, entry, err, "the command's folder has a line break in its name");
    }
    free(joined);
    return status;
}

/* Other values may stand in quotes, but to the shell "python3 beam.py" is one file's name. */
static pdeme_status check_outer_quotes(const pdeme_settings *settings, const pdeme_study *study,
                                       pdeme_error *err)
{
    const char *command = settings->command;
    const size_t length = strcspn(command + 1, "'\"$`\\");
    if (!strchr("'\"", *command) || command[length + 1] != *command || command[length + 2] ||
        !strchr(command, ' ')) {
        return PDEME_OK;
    }
    char *path = NULL;
    if (asprintf(&path, "%s/%.*s", command[1] == '/' ? "" : settings->directory, (int)length,
                 command + 1) < 0) {
        return PDEME_NO_MEMORY(err);
    }
    const bool exists = access(path, F_OK) == 0;
    free(path);
    return exists ? PDEME_OK
                  : PDEME_REFUSE(study, &study->keys[PDEME_KEY_COMMAND], err,
                                 "the quotes make it the name of one file, which does not exist; "
                                 "write the command without them");
}

/* Other tools write {width}, which the shell would pass on as it stands. */
static pdeme_status check_braces(const pdeme_plan *plan, const pdeme_study *study, const char *name,
                                 pdeme_error *err)
{
    const size_t length = strlen(name);
    const char *command = plan->settings.command;
    const char *first_quote = command + strcspn(command, "'\"");
    for (const char *at = command + 1; (at = strchr(at, '{')) && at < first_quote; at++) {
        if (strchr(" =", at[-1]) && strncmp(at + 1, name, length) == 0 && at[length + 1] == '}') {
            return PDEME_REFUSE(study, &study->keys[PDEME_KEY_COMMAND], err,
                                "a placeholder takes two pairs of braces, like {{%s}}", name);
        }
    }
    return PDEME_OK;
}

pdeme_status pdeme_plan_compile_command(const pdeme_plan *plan, pdeme_template *out,
                                        pdeme_error *err)
{
    *out = (pdeme_template){0};
    pdeme_vocabulary vocabulary;
    const bool has_room = pdeme_vocabulary_init(&vocabulary, &plan->layout, plan->settings.cores) &&
                          (out->text = strdup(plan->settings.command));
    const pdeme_status status = has_room
                                    ? pdeme_template_compile(out, out->text, NULL, &vocabulary, err)
                                    : PDEME_NO_MEMORY(err);
    pdeme_vocabulary_release(&vocabulary);
    return status;
}

static pdeme_status check_placeholders(const pdeme_plan *plan, const pdeme_study *study,
                                       pdeme_error *err)
{
    const pdeme_entry *entry = &study->keys[PDEME_KEY_COMMAND];
    if (plan->settings.calling == PDEME_LOOP &&
        pdeme_text_is_for_one_design(plan->settings.command)) {
        return PDEME_REFUSE(study, entry, err,
                            "a loop starts once and reads its designs, so only {{cores}} can be "
                            "filled in; the others need problem.mode = once");
    }
    pdeme_template command;
    const pdeme_status status = pdeme_plan_compile_command(plan, &command, err);
    pdeme_template_release(&command);
    if (status == PDEME_BAD_INPUT) {
        pdeme_study_blame(study, entry, err);
    }
    return status;
}

static pdeme_status check_file(const pdeme_settings *settings, const pdeme_study *study,
                               pdeme_key_id id, const char *name, pdeme_error *err)
{
    char *path = name ? pdeme_path_from(settings->directory, name) : NULL;
    if (!path) {
        return PDEME_NO_MEMORY(err);
    }
    struct stat about;
    pdeme_status status = PDEME_OK;
    if (stat(path, &about) != 0) {
        status = PDEME_REFUSE(study, &study->keys[id], err, "cannot find the file %s: %s%s", path,
                              strerror(errno), pdeme_path_advice(name));
    } else if (!S_ISREG(about.st_mode)) {
        status = PDEME_REFUSE(study, &study->keys[id], err, "%s is not a file", path);
    }
    free(path);
    return status;
}

static pdeme_status check_python(const pdeme_settings *settings, const pdeme_study *study,
                                 pdeme_error *err)
{
    const pdeme_python_entry entry = pdeme_python_entry_of(settings);
    const bool is_well_formed =
        *entry.function && !entry.function[pdeme_name_length(entry.function)];
    char *file = strndup(entry.file, (size_t)entry.file_length);
    const pdeme_status status =
        is_well_formed
            ? check_file(settings, study, PDEME_KEY_PYTHON, file, err)
            : (pdeme_status)PDEME_REFUSE(study, &study->keys[PDEME_KEY_PYTHON], err,
                                         "the colon must be followed by a function's name alone");
    free(file);
    if (status == PDEME_BAD_INPUT) {
        pdeme_error_append(err, "; write it like model.py:" DEFAULT_FUNCTION);
    }
    return status;
}

static pdeme_status check_folder_files(const pdeme_settings *settings, const pdeme_study *study,
                                       pdeme_error *err)
{
    if (settings->result_file && !pdeme_path_is_inside(settings->result_file)) {
        return PDEME_REFUSE(study, &study->keys[PDEME_KEY_RESULT_FILE], err,
                            "it must lie within the evaluation's own folder, since several "
                            "evaluations run at once");
    }
    pdeme_list names = {0};
    pdeme_status status =
        pdeme_list_split(&names, settings->templates) ? PDEME_OK : PDEME_NO_MEMORY(err);
    for (size_t i = 0; i < names.count && status == PDEME_OK; i++) {
        status = check_file(settings, study, PDEME_KEY_TEMPLATES, names.items[i], err);
    }
    pdeme_list_release(&names);
    return status;
}

pdeme_status pdeme_plan_find_simulator(pdeme_plan *plan, const pdeme_study *study, pdeme_error *err)
{
    pdeme_settings *settings = &plan->settings;
    PDEME_TRY(resolve_directory(settings, study, err));
    /* A library is looked for when it is loaded, since a set-up command may yet build it. */
    if (pdeme_has_model(settings)) {
        return PDEME_OK;
    }
    if (settings->python) {
        return check_python(settings, study, err);
    }
    PDEME_TRY(check_outer_quotes(settings, study, err));
    PDEME_TRY(check_braces(plan, study, pdeme_plan_name(plan, PDEME_VARIABLES, 0), err));
    PDEME_TRY(check_braces(plan, study, "seed", err));
    PDEME_TRY(check_placeholders(plan, study, err));
    return check_folder_files(settings, study, err);
}
