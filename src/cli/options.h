/* The command line. */
#ifndef PDEME_CLI_OPTIONS_H
#define PDEME_CLI_OPTIONS_H

#include <polydeme/polydeme.h>

#include <stdio.h>

#define REFUSE(err, ...)                                                                           \
    (snprintf((err)->message, sizeof(err)->message, __VA_ARGS__), PDEME_BAD_INPUT)

enum { MOST_RANKS = 1000000, MOST_OPERANDS = 2, MOST_STUDIES = 400 };

typedef enum flag_id {
    FLAG_RANKS,
    FLAG_OUT,
    FLAG_RESUME,
    FLAG_DRY_RUN,
    FLAG_ACCEPT_CHANGES,
    FLAG_RETRY_FROM,
    FLAG_SET,
    FLAG_RESTARTS,
    FLAG_STALL,
    FLAG_GRACE,
    FLAG_HOSTFILE,
    FLAG_PER_NODE,
    FLAG_STAGE,
    FLAG_SETUP,
    FLAG_QUIET,
    FLAG_OBJECTIVES,
    FLAG_MAXIMIZE,
    FLAG_REFERENCE,
    FLAG_ESTIMATE,
    FLAG_SEED,
    FLAG_FRONT,
    FLAG_HELP,
    FLAG_VERSION,
    FLAG_COUNT,
} flag_id;

_Static_assert(FLAG_COUNT <= 32, "a command's flags no longer fit its mask");

typedef struct options options;

typedef struct command {
    const char *name;
    const char *usage;                   /* its operands, as the help shows them */
    const char *operands[MOST_OPERANDS]; /* each in words, such as "a study file" */
    const char *help;
    unsigned flags; /* a bit for each flag_id that it takes */
    /* Collective. All ranks return the same status, and rank 0 has the message. `comm` is
     * NULL for launch, unless mpirun has started it. */
    pdeme_status (*perform)(const options *given, pdeme_comm *comm, pdeme_error *err);
    bool catches_signals;
    bool needs_no_operand;
    bool takes_studies; /* any number, in place of its one operand */
} command;

struct options {
    const command *command; /* may be NULL with --help or --version */
    const char *operands[MOST_OPERANDS];
    const char *study;                 /* the first of them, for a command that takes --set */
    const char *studies[MOST_STUDIES]; /* all of them, for a command that takes several */
    size_t study_count;
    char **program;               /* for launch, the words after --; otherwise NULL */
    const char *flag[FLAG_COUNT]; /* the last value; "" for a switch; NULL if it is absent */
    char **settings;              /* each --set; release the list with free() */
    size_t setting_count;
};

extern const command run_command;
extern const command resume_command;
extern const command launch_command;
extern const command sweep_command;
extern const command report_command;
extern const command check_command;
extern const command eval_command;
extern const command rank_command;
extern const command indicator_command;
extern const command list_command;

typedef struct flag_entry {
    const char *name;
    const char *value; /* NULL for a switch */
    const char *help;
} flag_entry;

extern const flag_entry all_flags[FLAG_COUNT];
extern const command *const all_commands[]; /* and then NULL */

/* NULL takes every flag. */
bool command_takes(const command *taker, flag_id id);

pdeme_status parse_options(int argc, char **argv, options *out, pdeme_error *err);

/* With its dashes. */
const char *flag_name(flag_id id);

/* Leaves `*out` as it is if the flag is absent. */
pdeme_status read_count(const options *given, flag_id id, long least, long most, size_t *out,
                        pdeme_error *err);

/* Reads the study and applies each --set. Destroy `*out` even if this fails. */
pdeme_status load_study(const options *given, pdeme_study **out, pdeme_error *err);

/* Returns a failure on every rank if any had one. Collective. */
pdeme_status share_status(pdeme_comm *comm, pdeme_status own, pdeme_error *err);

#endif
