/* Starting the job again and again, until it ends or restarts no longer advance it. */
#include "comm/faults.h"
#include "comm/launcher.h"
#include "internal/clock.h"
#include "src/launch/copy.h"
#include "src/launch/litter.h"
#include "src/launch/mpiexec.h"
#include "src/launch/patience.h"
#include "src/launch/staging.h"
#include "src/text/words.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#define ACCEPT_FLAG "--accept-changes"

enum { BLAMES_TO_REMARK = 3, LOSSES_TO_DROP = 2, OWN_WORDS = 11 };

/* A scheduler signals all processes at once, so a rank's death may outrun our own signal. */
static const double signal_lag = 0.1;

typedef struct supervisor {
    launch_session session;
    launch_staging staging;
    launch_patience patience;
    launch_result *result;
    const char *stage; /* preparing, staging or running */
    bool needs_staging;
    size_t attempt;
} supervisor;

static size_t count_words(const launch_request *request)
{
    size_t count =
        request->program ? 0 : OWN_WORDS + request->setting_count * 2 + request->swept_count;
    while (request->program && request->program[count]) {
        count++;
    }
    return count;
}

/* A pipe that took the number of a closed stream would be lost, or get that stream's output. */
static void fill_closed_streams(void)
{
    int descriptor = 0;
    do {
        descriptor = open("/dev/null", O_RDWR);
    } while (descriptor >= 0 && descriptor <= STDERR_FILENO);
    if (descriptor >= 0) {
        close(descriptor);
    }
}

/* A program that cannot make its communicator has no way to say that a restart is of no use. */
static pdeme_status check_faults(pdeme_error *err)
{
    pdeme_faults *faults = NULL;
    const pdeme_status status =
        pdeme_faults_parse(getenv("POLYDEME_FAULTS"), NULL, 0, &faults, err);
    free(faults);
    return status;
}

static void speak_of_crowding(launch_session *session)
{
    const launch_placement *placement = &session->placement;
    for (size_t i = 0; i < placement->node_count && placement->cores_of_rank > 1; i++) {
        const launch_node *node = &placement->nodes[i];
        const size_t needed = node->ranks * placement->cores_of_rank;
        if (node->cores > 0 && needed > node->cores) {
            launch_note(&session->console, NOTE_TROUBLE,
                        "problem.cores = %zu needs %zu cores for %zu rank%s, but %s offers %zu",
                        placement->cores_of_rank, needed, node->ranks, pdeme_plural(node->ranks),
                        node->name, node->cores);
            return;
        }
    }
    if (placement->ranks > placement->slots) {
        launch_note(&session->console, NOTE_TROUBLE, "%zu ranks share the %zu slot%s of %s",
                    placement->ranks, placement->slots, pdeme_plural(placement->slots),
                    placement->hosts.source);
    }
}

static pdeme_status prepare(supervisor *self, pdeme_error *err)
{
    launch_session *session = &self->session;
    const launch_request *request = session->request;
    if (pdeme_mpi_is_open_mpi()) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "launch needs MPICH, and this polydeme is built on Open MPI. Start the "
                          "run with mpirun, and after a crash carry it on with polydeme resume");
    }
    fill_closed_streams();
    session->signals = launch_signals_open();
    if (session->signals < 0 || !getcwd(session->origin, sizeof session->origin) ||
        !realpath("/proc/self/exe", session->self)) {
        return PDEME_FAIL(err, PDEME_SYSTEM_FAILED, "cannot look into this process: %s",
                          strerror(errno));
    }
    if (count_words(request) > LAUNCH_MOST_WORDS) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "mpiexec takes at most %d arguments",
                          LAUNCH_MOST_WORDS);
    }
    PDEME_TRY(check_faults(err));
    setenv(LAUNCH_ORIGIN, session->origin, 1);
    unsetenv(LAUNCH_TOKEN);
    unsetenv(LAUNCH_INSIDE);
    unsetenv(LAUNCH_COPY_VARIABLE);
    unsetenv(LAUNCH_WORKPLACE);
    const launch_placement *placement = &session->placement;
    PDEME_TRY(launch_place(request, &session->placement, err));
    speak_of_crowding(session);
    pdeme_plan *plan = NULL;
    if (request->loaded) {
        PDEME_TRY(pdeme_plan_create(request->loaded, (int)placement->ranks, &plan, err));
    }
    self->needs_staging = request->stage != NULL;
    const pdeme_status status =
        request->stage ? launch_staging_prepare(&self->staging, session, plan, err) : PDEME_OK;
    pdeme_plan_destroy(plan);
    return status;
}

/* Once the folder holds the run, a restart reads nothing else, so the study file may change. A
 * sweep reads its studies each time. */
static void spell_run(const supervisor *self, const char **word)
{
    const launch_request *request = self->session.request;
    const bool resumes = !request->study || self->result->folder_holds_run;
    *word++ = self->session.self;
    *word++ = request->swept ? "sweep" : resumes ? "resume" : "run";
    if (!resumes && !request->swept) {
        *word++ = "--resume";
    }
    if (!resumes) {
        *word++ = "--out";
        *word++ = request->folder;
    }
    for (size_t i = 0; i < request->setting_count && !self->result->folder_holds_run; i++) {
        *word++ = "--set";
        *word++ = request->settings[i];
    }
    /* The user has not seen what is edited later. */
    if (request->accepts_changes && !self->result->folder_holds_run) {
        *word++ = ACCEPT_FLAG;
    }
    if (request->retry_from && !self->result->folder_holds_run) {
        *word++ = "--retry-from";
        *word++ = request->retry_from;
    }
    if (request->quiet) {
        *word++ = "--quiet";
    }
    *word++ = "--";
    *word = resumes ? request->folder : request->study;
    for (size_t i = 1; request->swept && i < request->swept_count; i++) {
        word[i] = request->swept[i];
    }
}

static void run_attempt(supervisor *self, launch_outcome *outcome)
{
    launch_session *session = &self->session;
    const launch_request *request = session->request;
    const char *command[LAUNCH_MOST_WORDS + 1] = {0};
    if (request->program) {
        memcpy(command, request->program, count_words(request) * sizeof *command);
        command[0] = request->stage ? self->staging.program : command[0];
    } else {
        spell_run(self, command);
    }
    char attempt[32];
    snprintf(attempt, sizeof attempt, "%zu", self->attempt++);
    setenv("POLYDEME_ATTEMPT", attempt, 1);
    const size_t ranks = session->placement.ranks;
    const size_t nodes = launch_nodes_in_use(&session->placement);
    launch_note(&session->console, NOTE_ROUTINE, "starting attempt %s: %zu rank%s on %zu node%s",
                attempt, ranks, pdeme_plural(ranks), nodes, pdeme_plural(nodes));
    const launch_job job = {command, request->program ? ROLE_PROGRAM : ROLE_STUDY};
    launch_job_run(session, &job, outcome);
    self->result->folder_holds_run |= outcome->has_secured && !request->program && !request->swept;
}

static void take_turn(supervisor *self, launch_outcome *outcome)
{
    if (self->needs_staging) {
        self->stage = "staging";
        launch_staging_run(&self->staging, &self->session, outcome);
        self->needs_staging = outcome->ending != JOB_REPORTED || outcome->status != PDEME_OK;
        if (self->needs_staging) {
            return;
        }
    }
    if (launch_await_stop(&self->session, 0)) {
        *outcome = (launch_outcome){.ending = JOB_REPORTED, .status = PDEME_STOPPED};
        return;
    }
    self->stage = "running";
    run_attempt(self, outcome);
    self->needs_staging = outcome->ending == JOB_LACKS_COPY;
}

static void describe_failure(const supervisor *self, const launch_outcome *outcome,
                             pdeme_error *err)
{
    pdeme_error_set(err, "failed while %s", self->stage);
    if (outcome->node != LAUNCH_NOBODY) {
        pdeme_error_append(err, ", on rank %zu (host %s)", outcome->rank,
                           self->session.placement.nodes[outcome->node].name);
    }
    pdeme_error_append(err, ": %s", outcome->cause.message);
}

/* A run gives the same results on fewer ranks, once its folder fixes the number of islands. The
 * first node has that folder, so it stays. */
static void deal_with_suspect(supervisor *self)
{
    launch_session *session = &self->session;
    launch_patience *patience = &self->patience;
    if (patience->blames == 0 || launch_nodes_in_use(&session->placement) == 1) {
        return;
    }
    const char *name = session->placement.nodes[patience->suspect].name;
    const bool has_run = self->result->folder_holds_run || session->request->swept ||
                         (!session->request->study && !session->request->program);
    if (patience->losses >= LOSSES_TO_DROP && patience->suspect > 0 && has_run) {
        launch_placement_drop(&session->placement, patience->suspect);
        launch_note(&session->console, NOTE_TROUBLE,
                    "host %s was out of reach %zu times in a row; going on without it", name,
                    patience->losses);
        *patience = (launch_patience){.has_secured = patience->has_secured, .best = patience->best};
    } else if (patience->blames >= BLAMES_TO_REMARK) {
        launch_note(&session->console, NOTE_TROUBLE, "the last %zu failures were all on host %s",
                    patience->blames, name);
    }
}

static pdeme_status give_up(const supervisor *self, pdeme_error *err)
{
    const size_t restarts = self->patience.restarts;
    if (restarts == 0) {
        pdeme_error_append(err, "\nGave up, since --restarts is 0.");
    } else {
        pdeme_error_append(err, "\nGave up after %zu restart%s that did not advance the job.",
                           restarts, pdeme_plural(restarts));
    }
    self->result->can_resume = true;
    return PDEME_SYSTEM_FAILED;
}

static pdeme_status stop(const supervisor *self, pdeme_error *err)
{
    self->result->can_resume = true;
    const int number = self->session.stop_signal;
    return PDEME_FAIL(err, PDEME_STOPPED, "stopped while %s%s%s", self->stage,
                      number ? ", by SIG" : "", number ? sigabbrev_np(number) : "");
}

/* A restart would fail as the job has, but the user may be able to mend the cause. */
static pdeme_status accept_failure(const supervisor *self, const launch_outcome *outcome,
                                   pdeme_error *err)
{
    launch_result *result = self->result;
    /* The run's refusal names the flag that overrides it. */
    result->refused_changes = outcome->status == PDEME_BAD_INPUT &&
                              !self->session.request->program &&
                              strstr(outcome->cause.message, ACCEPT_FLAG);
    result->can_resume =
        result->refused_changes || (result->folder_holds_run && outcome->status != PDEME_BAD_INPUT);
    if (result->refused_changes && result->folder_holds_run) {
        pdeme_error_append(err,
                           ".\nThe edit was made while the job ran, and its restart found it.");
    }
    return outcome->status;
}

static pdeme_status persevere(supervisor *self, pdeme_error *err)
{
    launch_session *session = &self->session;
    for (double pause = 0; !launch_await_stop(session, pause);) {
        launch_outcome outcome;
        take_turn(self, &outcome);
        const bool is_final = outcome.ending == JOB_REPORTED;
        if (is_final && outcome.status == PDEME_OK) {
            return PDEME_OK;
        }
        /* The signal that stops us may also have hit an evaluator or a set-up command. */
        const bool may_be_stop =
            !is_final || self->needs_staging || outcome.status == PDEME_EVALUATOR_FAILED;
        if ((is_final && outcome.status == PDEME_STOPPED) ||
            (may_be_stop && launch_await_stop(session, is_final ? signal_lag : 0))) {
            break;
        }
        /* A sweep has told of its failed cells, and no rank is to blame for them. */
        if (is_final && session->request->swept && outcome.status == PDEME_EVALUATOR_FAILED) {
            return PDEME_FAIL(err, outcome.status, "%s", outcome.cause.message);
        }
        describe_failure(self, &outcome, err);
        if (is_final) {
            return accept_failure(self, &outcome, err);
        }
        launch_patience_record(&self->patience, &outcome, !session->request->program);
        const bool is_spent = launch_patience_is_spent(&self->patience, session->request->restarts);
        launch_note(&session->console, is_spent ? NOTE_FOR_LOG : NOTE_TROUBLE, "%s", err->message);
        deal_with_suspect(self);
        if (launch_patience_is_spent(&self->patience, session->request->restarts)) {
            return launch_await_stop(session, signal_lag) ? stop(self, err) : give_up(self, err);
        }
        pause = launch_patience_spend(&self->patience);
        launch_note(&session->console, NOTE_ROUTINE,
                    pause > 0 ? "restarting in %g s" : "restarting", pause);
    }
    return stop(self, err);
}

pdeme_status launch_supervise(const launch_request *request, launch_result *result,
                              pdeme_error *err)
{
    *result = (launch_result){0};
    supervisor self = {.session.request = request, .result = result, .stage = "preparing"};
    launch_session *session = &self.session;
    session->began_at = pdeme_now();
    launch_console_open(&session->console, request->quiet);
    pdeme_status status = prepare(&self, err);
    if (status == PDEME_OK) {
        status = persevere(&self, err);
    } else {
        pdeme_error_set(err, "failed while preparing: %s", err->message);
    }
    launch_staging_clean(&self.staging, session);
    launch_litter_sweep(pdeme_now() - session->began_at);
    /* A folder that the run has refused is somebody else's. */
    if (request->folder && self.attempt > 0 && status != PDEME_BAD_INPUT) {
        launch_console_log_into(&session->console, request->folder);
    }
    launch_note(&session->console, NOTE_FOR_LOG, "%s",
                status == PDEME_OK ? "finished" : err->message);
    launch_console_close(&session->console);
    launch_placement_release(&session->placement);
    return status;
}
