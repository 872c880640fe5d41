/* The supervisor, as the command sees it. */
#ifndef PDEME_LAUNCH_LAUNCH_H
#define PDEME_LAUNCH_LAUNCH_H

#include <polydeme/study.h>

#include <stdbool.h>

typedef struct launch_request {
    /* What to run: a program, or else the run in `folder`, which `study` starts if it is given. */
    char *const *program;
    const char *study;
    const char *folder;
    const char *const
        *swept; /* the studies of a sweep into `folder`, of which `study` is the first */
    size_t swept_count;
    char *const *settings;
    size_t setting_count;
    const pdeme_study *loaded; /* the run's, or a sweep's first cell; NULL for a program */

    size_t ranks;    /* 0 for as many as the hosts can carry */
    size_t per_node; /* 0 for each host's own slots */
    const char *hostfile;
    const char *stage;
    const char *setup;
    size_t restarts;
    double stall; /* seconds; may be infinite */
    double grace;
    bool quiet;
    bool accepts_changes;   /* to the simulator's files, until the run has begun */
    const char *retry_from; /* likewise; may be NULL */
} launch_request;

typedef struct launch_result {
    bool can_resume;
    bool folder_holds_run; /* so that the study file is no longer needed */
    bool refused_changes;  /* to the simulator's files */
} launch_result;

/* Runs the job to its end. It takes over this process's signals, and must not follow MPI_Init. */
pdeme_status launch_supervise(const launch_request *request, launch_result *result,
                              pdeme_error *err);

/* If the supervisor started this process as a helper, does that work and exits. */
void launch_serve_if_helper(char **argv);

/* Returns false if there is no supervisor, and so nobody else to tell the user. */
bool launch_tell_supervisor(pdeme_status status, const char *message);

bool launch_is_supervised(void);

bool launch_is_under_mpiexec(void);

/* Of those that a launcher has started. It needs no MPI. */
bool launch_is_first_process(void);
bool launch_is_task_of_srun(void);

/* Those on which this process may run, as nproc counts them. */
size_t launch_usable_cores(void);

/* Without this, the ranks would run on after their node's launcher was killed. */
void launch_die_with_mpiexec(void);

#endif
