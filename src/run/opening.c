/* Giving a run its folder: a new one, or one that earlier starts have used. */
#include "src/evaluators/sources.h"
#include "src/run/run.h"
#include "src/store/folder.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

static pdeme_status find_run(const pdeme_shelf *shelf, bool *has_run, pdeme_error *err)
{
    uint64_t *numbers = NULL;
    size_t count = 0;
    PDEME_TRY(pdeme_shelf_list(shelf, &numbers, &count, err));
    free(numbers);
    *has_run = count > 0;
    return PDEME_OK;
}

/* The first checkpoint comes before all other files, so a folder without it has nothing to lose. */
static pdeme_status begin_folder(pdeme_run *run, pdeme_error *err)
{
    pdeme_chronicle *chronicle = run->chronicle;
    pdeme_vault *vault = &chronicle->vault;
    const pdeme_reference *reference = &run->plan->settings.reference;
    if (getentropy(&run->identity, sizeof run->identity) != 0) {
        return PDEME_FAIL(err, PDEME_SYSTEM_FAILED, "cannot draw a name for the run: %s",
                          strerror(errno));
    }
    vault->next.identity = run->identity;
    vault->next.starts = 1;
    PDEME_TRY(pdeme_vault_open(vault, reference, err));
    PDEME_TRY(pdeme_records_put_study(&chronicle->records, reference, err));
    pdeme_beacon_secured(&run->beacon, 0);
    return pdeme_records_open(&chronicle->records, err);
}

static pdeme_status take_folder(pdeme_run *run, bool may_resume, pdeme_error *err)
{
    pdeme_chronicle *chronicle = run->chronicle;
    pdeme_vault *vault = &chronicle->vault;
    chronicle->records = pdeme_records_of(run->plan, run->folder, run->post.comm->faults);
    *vault = pdeme_vault_of(&chronicle->records, &chronicle->casebook, &run->beacon);
    if (may_resume && *run->folder) {
        PDEME_TRY(find_run(&vault->shelf, &run->is_resumed, err));
    }
    /* In a node's own copy, a set-up command may make inputs, and build programs anew. */
    const pdeme_survey_terms terms = {run->plan->settings.directory, run->folder,
                                      !run->plan->workplace};
    PDEME_TRY(pdeme_sources_survey(run->plan, terms, &vault->next.sources, err));
    if (!run->is_resumed) {
        PDEME_TRY(pdeme_folder_claim(run->folder, may_resume, err));
    }
    PDEME_TRY(pdeme_log_open(&run->log, run->folder, 0, err));
    PDEME_TRY(pdeme_vault_lock(vault, err));
    /* Another job may have come and gone while this one waited for the lock. */
    PDEME_TRY(find_run(&vault->shelf, &run->is_resumed, err));
    if (run->is_resumed && !may_resume) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "another job has taken the folder %s", run->folder);
    }
    return run->is_resumed ? PDEME_OK : begin_folder(run, err);
}

pdeme_journal_place pdeme_run_journal_place(const pdeme_run *run)
{
    return (pdeme_journal_place){run->folder, run->identity, run->host.paid.words};
}

/* The run's identity in the name lets a later start find the journal. */
static pdeme_status move_to_scratch(pdeme_run *run, pdeme_error *err)
{
    const char *scratch = getenv("TMPDIR");
    char *folder = NULL;
    if (asprintf(&folder, "%s/polydeme-run-%016" PRIx64, scratch && *scratch ? scratch : "/tmp",
                 run->identity) < 0) {
        return PDEME_NO_MEMORY(err);
    }
    free(run->folder);
    run->folder = folder;
    struct stat about;
    const int cause = mkdir(folder, S_IRWXU) == 0 ? EEXIST : errno;
    if (lstat(folder, &about) != 0 || about.st_uid != geteuid()) {
        return PDEME_FAIL(err, PDEME_SYSTEM_FAILED,
                          "cannot make the run folder, nor %s in its place: %s", folder,
                          strerror(cause));
    }
    pdeme_log_close(&run->log);
    return pdeme_log_open(&run->log, folder, run->roster.rank, err);
}

pdeme_status pdeme_run_open_own_log(pdeme_run *run, pdeme_error *err)
{
    const int rank = run->roster.rank;
    const bool has_log =
        rank == 0 || pdeme_log_open(&run->log, run->folder, rank, NULL) == PDEME_OK;
    return has_log ? PDEME_OK : move_to_scratch(run, err);
}

pdeme_status pdeme_run_open_logs(pdeme_run *run, pdeme_error *err)
{
    return pdeme_agree(run->post.comm, pdeme_run_open_own_log(run, err), err);
}

pdeme_status pdeme_run_open_own_journals(pdeme_run *run, pdeme_error *err)
{
    const pdeme_journal_place place = pdeme_run_journal_place(run);
    return run->plan->settings.journal
               ? pdeme_workbench_open_journals(&run->bench, place, run->roster.rank, err)
               : PDEME_OK;
}

static pdeme_status open_folder(pdeme_run *run, const char *path, bool may_resume, pdeme_error *err)
{
    pdeme_comm *comm = run->post.comm;
    pdeme_bytes folder = {0};
    char *lasting = pdeme_folder_lasting(path ? path : "");
    const pdeme_status shared = lasting ? pdeme_share_text(comm, lasting, &folder, err)
                                        : pdeme_comm_break_on(comm, PDEME_NO_MEMORY(err));
    free(lasting);
    PDEME_TRY(shared);
    run->folder = folder.data;
    PDEME_TRY(
        pdeme_agree(comm, run->chronicle ? take_folder(run, may_resume, err) : PDEME_OK, err));
    uint64_t facts[] = {run->is_resumed, run->identity};
    PDEME_TRY(pdeme_share_numbers(comm, facts, sizeof facts / sizeof facts[0], err));
    run->is_resumed = facts[0];
    run->identity = facts[1];
    PDEME_TRY(run->is_resumed ? pdeme_run_restore(run, err) : pdeme_run_open_logs(run, err));
    return pdeme_agree(comm, pdeme_run_open_own_journals(run, err), err);
}

pdeme_status pdeme_run_open_folder(pdeme_run *run, const char *path, bool may_resume,
                                   pdeme_error *err)
{
    const pdeme_settings *settings = &run->plan->settings;
    const pdeme_status status = open_folder(run, path, may_resume, err);
    if (status == PDEME_OK) {
        run->host.keeps_evaluations = settings->keep_evaluations || settings->journal;
        run->host.keeps_migrations = settings->keep_migrations;
        run->host.names_members = pdeme_keeps_front_folders(settings) && !run->schedule.is_async;
        run->schedule.saves =
            settings->checkpoint_seconds > 0.0 || settings->checkpoint_generations;
        return PDEME_OK;
    }
    pdeme_workbench_close_journals(&run->bench);
    pdeme_log_close(&run->log);
    if (run->chronicle) {
        pdeme_vault_release(&run->chronicle->vault);
        pdeme_records_release(&run->chronicle->records);
    }
    free(run->folder);
    run->folder = NULL;
    /* It may be restored in part, so it can neither run nor take another folder. */
    run->phase = run->is_resumed ? PDEME_SPOILT : run->phase;
    return status;
}
