/* The user's program, started for each call in a fresh folder. */
#include "internal/clock.h"
#include "src/evaluators/diagnosis.h"
#include "src/evaluators/kit.h"
#include "src/evaluators/simulator.h"
#include "src/store/folder.h"
#include "src/store/workfolders.h"
#include "src/study/simulator.h"
#include "src/text/lines.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A child copies the inputs, which may be large, so that the rank goes on with its messages. The
 * folder is the first argument. */
static const char copying_script[] =
    "to=$1; shift; for name; do"
    "  case /$name/ in //*|*/../*) whole= ;; *) whole=--parents ;; esac;"
    "  cp -RL $whole -- \"$name\" \"$to\" || exit;"
    "done; exec chmod -R u+w -- \"$to\"";

typedef struct once {
    pdeme_simulator base;
    pdeme_kit kit;
    char *home;          /* the absolute path of the run's folder, or of a temporary one */
    char *design_folder; /* of the design in hand */
    char *folder;        /* of the call: the same, or one inside it for each repeat */
    bool is_copying;
} once;

static pdeme_status find_home(once *self, pdeme_error *err)
{
    const char *folder = self->base.base.folder;
    char *temporary = NULL;
    if (!folder) {
        const char *scratch = getenv("TMPDIR");
        if (asprintf(&temporary, "%s/polydeme-XXXXXX", scratch && *scratch ? scratch : "/tmp") <
            0) {
            return PDEME_NO_MEMORY(err);
        }
        folder = mkdtemp(temporary);
    }
    self->home = folder ? realpath(folder, NULL) : NULL;
    if (!self->home) {
        pdeme_error_set(err, "cannot use the folder %s: %s", temporary ? temporary : folder,
                        strerror(errno));
    }
    free(temporary);
    return self->home ? PDEME_OK : PDEME_SYSTEM_FAILED;
}

static char *path_in_folder(const once *self, const char *name)
{
    return pdeme_path_from(self->folder, name);
}

static pdeme_status open_copy(once *self, int stream, const char *name, pdeme_error *err)
{
    char *path = path_in_folder(self, name);
    FILE *copy = self->base.child.copies[stream] = path ? fopen(path, "we") : NULL;
    if (copy) {
        /* So that a long evaluation can be followed. */
        setvbuf(copy, NULL, _IONBF, 0);
    } else {
        pdeme_error_set(err, "cannot write %s/%s: %s", self->folder, name, strerror(errno));
    }
    free(path);
    return copy ? PDEME_OK : PDEME_SYSTEM_FAILED;
}

static pdeme_status start_command(once *self, pdeme_error *err)
{
    pdeme_simulator *simulator = &self->base;
    const char *result_file = simulator->plan->settings.result_file;
    self->is_copying = false;
    /* One that came with the inputs is another design's. */
    if (result_file) {
        pdeme_folder_remove(self->folder, result_file);
    }
    PDEME_TRY(pdeme_kit_fill(&self->kit, self->folder, simulator->call, err));
    PDEME_TRY(open_copy(self, PDEME_STDOUT, "polydeme.stdout", err));
    PDEME_TRY(open_copy(self, PDEME_STDERR, "polydeme.stderr", err));
    char *command = pdeme_template_text(&self->kit.command, simulator->call);
    if (!command) {
        return PDEME_NO_MEMORY(err);
    }
    char id[48];
    char seed[48];
    snprintf(id, sizeof id, "POLYDEME_EVALUATION=%" PRIu64, simulator->call.id);
    snprintf(seed, sizeof seed, PDEME_SEED_VARIABLE "=%" PRIu64, simulator->call.seed);
    char *variables[] = {id, simulator->plan->layout.has_seeds ? seed : NULL, NULL};
    pdeme_log_line(simulator->child.log, "evaluation %" PRIu64 ": %s", simulator->call.id, command);
    const pdeme_status status = pdeme_simulator_start(
        simulator, (pdeme_launch){command, self->folder, NULL, variables}, err);
    free(command);
    pdeme_process_close_input(&simulator->child.process);
    simulator->began_at = pdeme_now();
    return status;
}

static pdeme_status start_copying(once *self, pdeme_error *err)
{
    const pdeme_list *inputs = &self->kit.inputs;
    char **arguments = (char **)calloc(inputs->count + 2, sizeof *arguments);
    if (!arguments) {
        return PDEME_NO_MEMORY(err);
    }
    arguments[0] = self->folder;
    memcpy((void *)(arguments + 1), (void *)inputs->items, inputs->count * sizeof *arguments);
    self->is_copying = true;
    const pdeme_launch how = {copying_script, pdeme_plan_workplace(self->base.plan), arguments};
    const pdeme_status status = pdeme_child_start(&self->base.child, &how, err);
    free((void *)arguments);
    return status;
}

static pdeme_status make_folder(once *self, pdeme_error *err)
{
    const pdeme_simulator *simulator = &self->base;
    if (simulator->repeat == 0) {
        free(self->design_folder);
        PDEME_TRY(pdeme_workfolder_make(self->home, simulator->call.id, &self->design_folder, err));
    }
    const bool has_repeats = pdeme_simulator_repeats(simulator) > 1;
    char repeat[24];
    snprintf(repeat, sizeof repeat, "%" PRIu64, simulator->repeat + 1);
    free(self->folder);
    self->folder =
        has_repeats ? pdeme_path_from(self->design_folder, repeat) : strdup(self->design_folder);
    if (!self->folder) {
        return PDEME_NO_MEMORY(err);
    }
    if (!has_repeats) {
        return PDEME_OK;
    }
    pdeme_folder_erase(self->folder);
    return mkdir(self->folder, 0777) == 0
               ? PDEME_OK
               : PDEME_FAIL(err, PDEME_SYSTEM_FAILED, "cannot make the folder %s: %s", self->folder,
                            strerror(errno));
}

static pdeme_status begin(pdeme_simulator *simulator, pdeme_error *err)
{
    once *self = (once *)simulator;
    if (!self->home) {
        PDEME_TRY(pdeme_kit_load(&self->kit, simulator->plan, err));
        PDEME_TRY(find_home(self, err));
    }
    PDEME_TRY(make_folder(self, err));
    return self->kit.inputs.count > 0 ? start_copying(self, err) : start_command(self, err);
}

static pdeme_status take_line_of_file(void *answer, char *line, size_t number, pdeme_error *err)
{
    (void)number, (void)err;
    char *part = pdeme_answer_part(answer, line);
    if (part) {
        pdeme_answer_add(answer, part);
    }
    return PDEME_OK;
}

static pdeme_status read_result_file(once *self, pdeme_error *err)
{
    pdeme_simulator *simulator = &self->base;
    const char *name = simulator->plan->settings.result_file;
    char *path = path_in_folder(self, name);
    char *text = NULL;
    struct stat about;
    pdeme_status status = path ? PDEME_OK : PDEME_NO_MEMORY(err);
    if (path && (stat(path, &about) != 0 || !S_ISREG(about.st_mode))) {
        pdeme_failure_set(&simulator->failure, PDEME_NO_ANSWER, "wrote no file %s", name);
    } else if (path) {
        status = pdeme_text_read(path, "result", &text, err);
    }
    if (status == PDEME_BAD_INPUT) {
        pdeme_failure_set(&simulator->failure, PDEME_GARBLED,
                          "wrote a file %s that cannot be read as UTF-8 text of at most %d MiB",
                          name, PDEME_TEXT_LIMIT >> 20);
        status = PDEME_OK;
    } else if (text && status == PDEME_OK) {
        pdeme_text_each_line(path, text, take_line_of_file, &simulator->answer, NULL);
    }
    free(text);
    free(path);
    return status;
}

static void add_clues(once *self)
{
    pdeme_failure *failure = &self->base.failure;
    const char *last_remark = self->base.child.last_remark.text;
    if (failure->cause != PDEME_CRASH && failure->cause != PDEME_NO_ANSWER) {
        return;
    }
    if (*last_remark) {
        pdeme_failure_append(failure, "; its last line was \"%s\"", last_remark);
    }
    if (self->kit.forgotten) {
        pdeme_failure_append(failure, "; if it reads %s, list that under problem.inputs",
                             pdeme_excerpt_of(self->kit.forgotten, SIZE_MAX).text);
    }
}

static pdeme_status judge_exit(once *self, pdeme_error *err)
{
    pdeme_simulator *simulator = &self->base;
    if (simulator->child.process.exit_code != 0) {
        const bool is_unprompted =
            simulator->answers == 0 && pdeme_lacks_first_program(simulator->plan, self->folder);
        PDEME_TRY(pdeme_simulator_report_exit(simulator, is_unprompted, err));
    } else {
        pdeme_child_stop(&simulator->child);
        if (simulator->plan->settings.result_file) {
            PDEME_TRY(read_result_file(self, err));
        }
        simulator->is_answered =
            pdeme_answer_end(&simulator->answer, &simulator->failure) && !simulator->failure.cause;
    }
    add_clues(self);
    return PDEME_OK;
}

static pdeme_status pursue(pdeme_simulator *simulator, pdeme_error *err)
{
    once *self = (once *)simulator;
    pdeme_child *child = &simulator->child;
    pdeme_child_read(child);
    for (char *line; (line = pdeme_child_line(child));) {
        pdeme_child_remark(child, line);
        if (!simulator->plan->settings.result_file) {
            take_line_of_file(&simulator->answer, line, 0, NULL);
        }
    }
    if (!child->is_gone) {
        return PDEME_OK;
    }
    if (!self->is_copying) {
        return judge_exit(self, err);
    }
    const int code = child->process.exit_code;
    pdeme_child_stop(child);
    if (pdeme_was_asked_to_end(code)) {
        return start_copying(self, err);
    }
    return code == 0
               ? start_command(self, err)
               : PDEME_FAIL(err, PDEME_SYSTEM_FAILED, "cannot copy problem.inputs to %s: %.*s",
                            self->folder, (int)strcspn(child->last_words, "\n"), child->last_words);
}

static void conclude(pdeme_simulator *simulator)
{
    once *self = (once *)simulator;
    const size_t keep = simulator->plan->settings.keep;
    const size_t reason = simulator->is_answered ? PDEME_KEEP_FRONT : PDEME_KEEP_FAILED;
    const bool is_for_study = simulator->base.on_trial && !simulator->is_answered;
    if (is_for_study && keep != PDEME_KEEP_NONE) {
        simulator->base.evidence = self->folder;
        return;
    }
    const bool is_last =
        !simulator->is_answered || simulator->repeat + 1 == pdeme_simulator_repeats(simulator);
    if (!simulator->base.folder || (keep != reason && keep != PDEME_KEEP_ALL)) {
        pdeme_folder_erase(is_last ? self->design_folder : self->folder);
    }
    if (is_last) {
        free(self->design_folder);
        self->design_folder = NULL;
    }
}

static void release(pdeme_simulator *simulator)
{
    once *self = (once *)simulator;
    const char *leftover = simulator->base.folder ? self->design_folder : self->home;
    if (leftover && !simulator->base.evidence) {
        pdeme_folder_erase(leftover);
    }
    pdeme_kit_release(&self->kit);
    free(self->folder);
    free(self->design_folder);
    free(self->home);
}

const pdeme_calling pdeme_calling_once = {sizeof(once), begin, pursue, release,
                                          .conclude = conclude};
