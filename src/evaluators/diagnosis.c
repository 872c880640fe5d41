#include "src/evaluators/diagnosis.h"
#include "src/evaluators/command_words.h"
#include "src/evaluators/inputs.h"
#include "src/evaluators/programs.h"
#include "src/evaluators/shell.h"
#include "src/study/simulator.h"
#include "src/text/placeholder.h"
#include "src/text/words.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum { SHELL_CANNOT_RUN = 126, SHELL_CANNOT_FIND = 127, LARGEST_SEARCHED = 1 << 20 };

static bool has_bad_syntax(const char *command)
{
    char *script = NULL;
    if (asprintf(&script, "set -n\n%s", command) < 0) {
        return false;
    }
    pid_t shell = 0;
    const bool bad =
        pdeme_shell_start(&(pdeme_launch){script, "/"}, (int[]){-1, -1, -1}, NULL, &shell) == 0 &&
        pdeme_shell_reap(shell);
    free(script);
    return bad;
}

static void pass_assignments(pdeme_command_words *words)
{
    while (pdeme_next_word(words) && words->start[pdeme_name_length(words->start)] == '=') {
    }
}

bool pdeme_lacks_first_program(const pdeme_plan *plan, const char *folder)
{
    static const char script[] =
        "case $1 in */*) [ -x \"$1\" ] || { cd \"$2\" && [ -x \"$1\" ]; } ;;"
        " *) command -v -- \"$1\" ;; esac";
    pdeme_command_words words = {plan->settings.command};
    pass_assignments(&words);
    char *arguments[] = {words.text, (char *)pdeme_plan_workplace(plan), NULL};
    pid_t shell = 0;
    return *words.text && !strstr(words.text, "{{") &&
           pdeme_shell_start(&(pdeme_launch){script, folder, arguments}, (int[]){-1, -1, -1}, NULL,
                             &shell) == 0 &&
           pdeme_shell_reap(shell) != 0;
}

/* Whether a template or an input may give a file that name, in an evaluation's folder. */
static bool may_be_supplied(const pdeme_settings *settings, const char *name)
{
    const char *const lists[] = {settings->templates, settings->inputs};
    for (size_t i = 0; i < sizeof lists / sizeof lists[0]; i++) {
        if (lists[i] && (strstr(lists[i], basename(name)) || strstr(lists[i], "/"))) {
            return true;
        }
    }
    return false;
}

/* A later script may be one that the command makes, or finds after a cd. */
static bool lacks_first_script(const pdeme_plan *plan, pdeme_failure *failure)
{
    const char *command = plan->settings.command;
    const char *directory = pdeme_plan_workplace(plan);
    const char *first_end = command + strcspn(command, ";&|");
    pdeme_command_words words = {command};
    while (pdeme_next_word(&words) && words.role != PDEME_SCRIPT) {
    }
    if (words.role != PDEME_SCRIPT || words.start > first_end) {
        return false;
    }
    const char *script = words.text;
    if (may_be_supplied(&plan->settings, script)) {
        return false;
    }
    const int folder = open(directory, O_PATH | O_CLOEXEC);
    const bool is_missing = faccessat(folder, script, F_OK, 0) != 0 && errno == ENOENT;
    close(folder);
    if (is_missing) {
        pdeme_failure_set(failure, PDEME_CRASH, "could not start, since there is no file %s%s%s",
                          *script == '/' ? "" : directory, *script == '/' ? "" : "/", script);
    }
    return is_missing;
}

bool pdeme_simulator_cannot_start(const pdeme_plan *plan, int exit_code, bool is_unprompted,
                                  pdeme_failure *failure)
{
    const pdeme_settings *settings = &plan->settings;
    const char *directory = pdeme_plan_workplace(plan);
    if (is_unprompted && exit_code == SHELL_CANNOT_FIND && settings->python) {
        pdeme_failure_set(failure, PDEME_CRASH, "needs python3, which is not on the PATH");
    } else if (is_unprompted && exit_code == SHELL_CANNOT_FIND) {
        pdeme_failure_set(failure, PDEME_CRASH,
                          "was not found; install it and put it on the PATH or, if it lies in %s, "
                          "write it as ./name",
                          directory);
    } else if (is_unprompted && exit_code == SHELL_CANNOT_RUN) {
        pdeme_failure_set(failure, PDEME_CRASH, "is not executable");
    } else if (exit_code == 0 || settings->python) {
        return false;
    } else if (has_bad_syntax(settings->command)) {
        pdeme_failure_set(failure, PDEME_CRASH,
                          "could not start, since /bin/sh cannot parse the command");
    } else {
        return lacks_first_script(plan, failure);
    }
    return true;
}

/* The shell goes on after a missing program if the command is a list, and a first word that is no
 * program may define a function, redirect a stream or set the PATH. */
static bool surely_lacks_first_program(const pdeme_plan *plan)
{
    const char *command = plan->settings.command;
    pdeme_command_words first = {command};
    pass_assignments(&first);
    return *first.text && !strpbrk(command, ";(") && !strstr(command, "||") &&
           !strstr(command, "PATH=") && strcspn(command, "<>") > strcspn(command, PDEME_BLANKS) &&
           !(strchr(first.text, '/') && may_be_supplied(&plan->settings, first.text)) &&
           pdeme_lacks_first_program(plan, pdeme_plan_workplace(plan));
}

/* A class of Java, or a script that its interpreter searches for, looks like a missing file. */
static bool names_script_file(const char *command)
{
    static const char *const endings[] = {".sh", ".py", ".R", ".jl", ".js", ".pl", ".rb", ".lua"};
    pdeme_command_words words = {command};
    while (pdeme_next_word(&words) && words.role != PDEME_SCRIPT) {
    }
    const char *ending = words.role == PDEME_SCRIPT ? strrchr(words.text, '.') : NULL;
    for (size_t i = 0; ending && i < sizeof endings / sizeof endings[0]; i++) {
        if (strcmp(ending, endings[i]) == 0) {
            return true;
        }
    }
    return false;
}

pdeme_status pdeme_foresee_command(const pdeme_plan *plan, pdeme_error *err)
{
    pdeme_failure failure = {0};
    if (surely_lacks_first_program(plan)) {
        pdeme_failure_set(&failure, PDEME_CRASH,
                          "was not found, or is not executable; install it and put it on the PATH "
                          "or, if it lies in %s, write it as ./name",
                          pdeme_plan_workplace(plan));
    } else if (!(names_script_file(plan->settings.command) ||
                 has_bad_syntax(plan->settings.command)) ||
               !pdeme_simulator_cannot_start(plan, EXIT_FAILURE, false, &failure)) {
        return PDEME_OK;
    }
    return PDEME_FAIL(err, PDEME_BAD_INPUT, "problem.command = %s: the evaluator %s",
                      pdeme_excerpt_of(plan->settings.command, SIZE_MAX).text, failure.detail);
}

static bool holds_variable(const pdeme_plan *plan, const pdeme_names *variables, const char *name)
{
    char *text = pdeme_text_of_file(pdeme_plan_workplace(plan), name, LARGEST_SEARCHED);
    bool is_found = false;
    for (pdeme_placeholder at = {.end = text};
         text && !is_found && pdeme_placeholder_find(at.end, &at);) {
        is_found = pdeme_names_find(variables, at.name, at.name_length) != NULL;
    }
    free(text);
    return is_found;
}

void pdeme_look_for_forgotten_template(const pdeme_plan *plan, pdeme_failure *failure)
{
    if (plan->settings.templates || !plan->settings.command) {
        return;
    }
    pdeme_list files = {0};
    pdeme_names variables;
    pdeme_list_inputs(&files, plan, pdeme_plan_workplace(plan), false, NULL);
    for (pdeme_command_words words = {plan->settings.command}; pdeme_next_word(&words);) {
        pdeme_list_add(&files, "%s", words.text);
    }
    const bool has_room =
        pdeme_names_index(&variables, &plan->layout, PDEME_VARIABLES, PDEME_VARIABLES);
    for (size_t i = 0; has_room && i < files.count; i++) {
        if (holds_variable(plan, &variables, files.items[i])) {
            pdeme_failure_append(failure, "; to have %s filled in, list it under problem.templates",
                                 pdeme_excerpt_of(files.items[i], SIZE_MAX).text);
            break;
        }
    }
    free(variables.sorted);
    pdeme_list_release(&files);
}

void pdeme_remind_loop_of_seed(const pdeme_plan *plan, pdeme_failure *failure)
{
    if (plan->settings.calling == PDEME_LOOP && plan->layout.has_seeds &&
        failure->cause != PDEME_TIMEOUT && failure->cause != PDEME_NOT_FINITE) {
        pdeme_failure_append(failure, "; each line of its input ends with a seed");
    }
}

static bool mentions_seed_variable(const pdeme_plan *plan)
{
    const char *directory = pdeme_plan_workplace(plan);
    pdeme_list files = {0};
    pdeme_list_programs(&files, &plan->settings, directory, NULL);
    pdeme_list_split(&files, plan->settings.templates);
    bool is_found = strstr(plan->settings.command, PDEME_SEED_VARIABLE) != NULL;
    for (size_t i = 0; i < files.count && !is_found; i++) {
        char *text = pdeme_text_of_file(directory, files.items[i], LARGEST_SEARCHED);
        is_found = text && strstr(text, PDEME_SEED_VARIABLE);
        free(text);
    }
    pdeme_list_release(&files);
    return is_found;
}

const char *pdeme_doubt_about_seeds(const pdeme_plan *plan)
{
    const pdeme_settings *settings = &plan->settings;
    if (!plan->layout.has_seeds) {
        return settings->repeats > 1 || settings->refresh || settings->check
                   ? "under noise.seeds = none, a design's results differ only if the simulator "
                     "draws its own noise, and then no run can be repeated"
                   : NULL;
    }
    return settings->calling == PDEME_ONCE &&
                   !pdeme_fills_in_seed(settings, pdeme_plan_workplace(plan)) &&
                   !mentions_seed_variable(plan)
               ? "unless the simulator reads " PDEME_SEED_VARIABLE ", it never sees its seed; "
                 "write {{seed}} in problem.command or in a template"
               : NULL;
}
