#include "src/evaluators/programs.h"
#include "src/evaluators/command_words.h"
#include "src/study/simulator.h"
#include "src/text/lines.h"
#include "src/text/words.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct importer {
    pdeme_list *programs;
    const char *directory;
    const char *script;
    const char *module; /* whose lines are being read */
} importer;

static bool add_beside(const importer *by, const char *file, const char *module, const char *ending)
{
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%.*s%s%s", (int)(basename(file) - file), file, module, ending);
    char *path = pdeme_path_from(by->directory, name);
    const bool is_new = path && access(path, F_OK) == 0 && !pdeme_list_has(by->programs, name);
    free(path);
    return !is_new || pdeme_list_add(by->programs, "%s", name);
}

static bool add_if_there(const importer *by, const char *module, const char *ending)
{
    return add_beside(by, by->script, module, ending) && add_beside(by, by->module, module, ending);
}

static void turn_dots_to_slashes(char *text)
{
    while ((text = strchr(text, '.'))) {
        *text = '/';
    }
}

/* Takes every name on a line that imports for a module, alone and within the first. */
static pdeme_status take_imports(void *context, char *line, size_t number, pdeme_error *err)
{
    (void)number;
    line = pdeme_trim(line);
    if (strncmp(line, "import ", strlen("import ")) != 0 &&
        strncmp(line, "from ", strlen("from ")) != 0) {
        return PDEME_OK;
    }
    turn_dots_to_slashes(line);
    bool has_room = true;
    const char *first = NULL;
    char *rest = strchr(line, ' ');
    for (const char *word; (word = strtok_r(NULL, " \t,();#", &rest));) {
        word += strspn(word, "/");
        first = first ? first : word;
        char nested[NAME_MAX];
        snprintf(nested, sizeof nested, "%s/%s", first, word);
        has_room &= add_if_there(context, word, ".py") &&
                    add_if_there(context, word, "/__init__.py") &&
                    add_if_there(context, nested, ".py");
    }
    return has_room ? PDEME_OK : PDEME_NO_MEMORY(err);
}

static pdeme_status take_imports_of(const char *name, importer *by, pdeme_error *err)
{
    const char *ending = strrchr(name, '.');
    char *path = pdeme_path_from(by->directory, name);
    char *text = NULL;
    pdeme_status status = PDEME_OK;
    if (path && ending && strcmp(ending, ".py") == 0 &&
        pdeme_text_read(path, "script", &text, NULL) == PDEME_OK) {
        by->module = name;
        status = pdeme_text_each_line(path, text, take_imports, by, err);
    }
    free(text);
    free(path);
    return status;
}

/* Adds the modules that each Python script imports from beside it, and theirs in turn. */
static pdeme_status follow_imports(pdeme_list *programs, const char *directory, pdeme_error *err)
{
    const size_t scripts = programs->count;
    for (size_t i = 0, next = scripts; i < scripts; i++) {
        importer by = {programs, directory, programs->items[i]};
        PDEME_TRY(take_imports_of(by.script, &by, err));
        while (next < programs->count) {
            PDEME_TRY(take_imports_of(programs->items[next++], &by, err));
        }
    }
    return PDEME_OK;
}

pdeme_status pdeme_list_programs(pdeme_list *programs, const pdeme_settings *settings,
                                 const char *directory, pdeme_error *err)
{
    bool has_room = !settings->library || pdeme_list_add(programs, "%s", settings->library);
    if (settings->python) {
        const pdeme_python_entry entry = pdeme_python_entry_of(settings);
        has_room = pdeme_list_add(programs, "%.*s", entry.file_length, entry.file);
    }
    const importer python = {programs, directory, "", ""};
    bool is_module = false;
    for (pdeme_command_words words = {settings->command}; words.rest && pdeme_next_word(&words);) {
        if (is_module) {
            turn_dots_to_slashes(words.text);
            has_room &= add_if_there(&python, words.text, ".py") &&
                        add_if_there(&python, words.text, "/__main__.py");
        }
        is_module = words.code_flags && strcmp(words.text, "-m") == 0;
        has_room &= words.role == PDEME_ARGUMENT || pdeme_list_add(programs, "%s", words.text);
    }
    return has_room ? follow_imports(programs, directory, err) : PDEME_NO_MEMORY(err);
}
