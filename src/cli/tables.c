/* The commands and flags. Parsing, the help, the man page and completion all read these. */
#include "options.h"

const command *const all_commands[] = {&run_command,
                                       &resume_command,
                                       &launch_command,
                                       &sweep_command,
                                       &report_command,
                                       &check_command,
                                       &eval_command,
                                       &rank_command,
                                       &indicator_command,
                                       &list_command,
                                       NULL};

const flag_entry all_flags[FLAG_COUNT] = {
    [FLAG_RANKS] = {"--ranks", "RANKS",
                    "Or -n. The ranks that launch starts, by default enough for all cores, or that "
                    "check forecasts for, by default its own."},
    [FLAG_OUT] = {"--out", "DIR",
                  "The folder for the results. A run's is new or empty. Default: runs/STUDY-001, "
                  "-002 and so on, or runs/STUDY-sweep."},
    [FLAG_RESUME] = {"--resume", NULL, "If --out holds a run of this study, carries that on."},
    [FLAG_DRY_RUN] = {"--dry-run", NULL,
                      "Checks and lists the cells, with their evaluations, and runs none."},
    [FLAG_ACCEPT_CHANGES] = {"--accept-changes", NULL,
                             "Resumes although a script, template or input file has changed."},
    [FLAG_RETRY_FROM] = {"--retry-from", "EVALUATION",
                         "Forgets the failures from that evaluation on, as after a short outage."},
    [FLAG_SET] = {"--set", "SECTION.KEY=VALUE", "Overrides a key of the study. May be repeated."},
    [FLAG_RESTARTS] =
        {"--restarts", "K",
         "Gives up after K restarts in a row that do not advance the job. Default: 5."},
    [FLAG_STALL] = {"--stall", "SECONDS",
                    "Restarts a job that hangs for this long; none never does. Default: 60."},
    [FLAG_GRACE] = {"--grace", "SECONDS",
                    "Kills a job that takes longer to stop on a signal. Default: 20."},
    [FLAG_HOSTFILE] = {"--hostfile", "FILE",
                       "The hosts. Default: those of PBS or Slurm, or else this machine."},
    [FLAG_PER_NODE] = {"--per-node", "K",
                       "The ranks on each host, in place of its slots / problem.cores."},
    [FLAG_STAGE] = {"--stage", "DIR", "Copies a folder to each node, for the evaluator to run in."},
    [FLAG_SETUP] = {"--setup", "COMMAND", "A shell command to run once in each node's copy."},
    [FLAG_QUIET] = {"--quiet", NULL, "Shows no progress."},
    [FLAG_OBJECTIVES] = {"--objectives", "A,B",
                         "The columns that are objectives. Default: those of study.ini in a run "
                         "folder, and otherwise all."},
    [FLAG_MAXIMIZE] = {"--maximize", "B",
                       "The objectives to maximise. Default: those of study.ini in a run folder, "
                       "and otherwise none."},
    [FLAG_REFERENCE] = {"--reference", "X,Y",
                        "For hv, the worst value of interest in each objective. Default in a run "
                        "folder: the run's."},
    [FLAG_ESTIMATE] = {"--estimate", NULL,
                       "Estimates hv, for a front that is too large for the exact one."},
    [FLAG_SEED] = {"--seed", "N", "The seed of that estimate. Default: 1."},
    [FLAG_FRONT] = {"--front", "FRONT.csv", "For igd and igd+, the reference front."},
    [FLAG_HELP] = {"--help", NULL, "Shows this help."},
    [FLAG_VERSION] = {"--version", NULL, "Shows the version."},
};

const char *flag_name(flag_id id)
{
    return id == FLAG_RANKS ? "-n" : all_flags[id].name;
}

bool command_takes(const command *taker, flag_id id)
{
    return !taker || id == FLAG_HELP || id == FLAG_VERSION || (taker->flags >> id & 1);
}
