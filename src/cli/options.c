#include "options.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { OPERAND = 1, FIRST_FLAG = 256, HELP_COLUMN = 30, HELP_WIDTH = 100 };

static const command *const commands[] = {&run_command,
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

static const struct {
    const char *name;
    const char *value; /* NULL for a switch */
    const char *help;
} flags[FLAG_COUNT] = {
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
    return id == FLAG_RANKS ? "-n" : flags[id].name;
}

static bool takes(const command *taker, flag_id id)
{
    return !taker || id == FLAG_HELP || id == FLAG_VERSION || (taker->flags >> id & 1);
}

static pdeme_status add_operand(options *out, const char *word, pdeme_error *err)
{
    const command *taker = out->command;
    if (taker->takes_studies) {
        if (out->study_count == MOST_STUDIES) {
            return REFUSE(err, "%s takes at most %d studies", taker->name, MOST_STUDIES);
        }
        out->studies[out->study_count++] = word;
        out->study = out->operands[0] = out->studies[0];
        return PDEME_OK;
    }
    for (size_t i = 0; i < MOST_OPERANDS && taker->operands[i]; i++) {
        if (!out->operands[i]) {
            out->operands[i] = word;
            out->study = takes(taker, FLAG_SET) ? out->operands[0] : NULL;
            return PDEME_OK;
        }
    }
    return REFUSE(err, "%s takes %s, and \"%s\" is one word too many", taker->name, taker->usage,
                  word);
}

static pdeme_status take_operand(options *out, const char *word, pdeme_error *err)
{
    if (out->command) {
        return add_operand(out, word, err);
    }
    if (strcmp(word, "generate") == 0) {
        return out->flag[FLAG_HELP] ? PDEME_OK : REFUSE(err, "generate goes before its flags");
    }
    if (strcmp(word, "help") == 0) {
        out->flag[FLAG_HELP] = "";
        return PDEME_OK;
    }
    for (size_t i = 0; commands[i]; i++) {
        if (strcmp(word, commands[i]->name) == 0) {
            out->command = commands[i];
            return PDEME_OK;
        }
    }
    return REFUSE(err, "unknown command \"%s\"; try polydeme run STUDY, or polydeme --help", word);
}

/* An abbreviation that works today would break when a flag is added. */
static bool is_spelt_out(const char *word, const char *name)
{
    return strcspn(word, "=") == strlen(name);
}

static pdeme_status take_word(options *out, int code, const char *word, pdeme_error *err)
{
    if (code == OPERAND) {
        return take_operand(out, optarg, err);
    }
    const bool refused = code == ':' || code == '?';
    const int key = refused ? optopt : code;
    const int id = key == 'h' ? FLAG_HELP : key == 'n' ? FLAG_RANKS : key - FIRST_FLAG;
    if (id < 0 || (key >= FIRST_FLAG && !is_spelt_out(word, flags[id].name))) {
        return REFUSE(err, "unknown flag %s; see polydeme --help", word);
    }
    if (code == '?') {
        return REFUSE(err, "%s takes no value", flags[id].name);
    }
    /* With its value forgotten, a flag would swallow the next one. */
    if (code == ':' || (flags[id].value && !strchr(word, '=') && strncmp(optarg, "--", 2) == 0)) {
        return REFUSE(err, "%s needs a value: %s %s", word, word, flags[id].value);
    }
    if (out->flag[id] && (id == FLAG_OBJECTIVES || id == FLAG_MAXIMIZE)) {
        return REFUSE(err, "give %s once, with commas between its columns", flags[id].name);
    }
    out->flag[id] = flags[id].value ? optarg : "";
    if (id == FLAG_SET) {
        out->settings[out->setting_count++] = optarg;
    }
    return PDEME_OK;
}

static pdeme_status check_complete(const options *given, pdeme_error *err)
{
    if (given->flag[FLAG_HELP] || given->flag[FLAG_VERSION]) {
        return PDEME_OK;
    }
    if (!given->command) {
        return REFUSE(err, "no command was given; try polydeme run STUDY, or polydeme --help");
    }
    for (flag_id id = 0; id < FLAG_COUNT; id++) {
        if (given->flag[id] && !takes(given->command, id)) {
            return REFUSE(err, "%s does not take %s", given->command->name,
                          id == FLAG_RANKS ? "-n or --ranks; start it with mpirun -n RANKS"
                                           : flags[id].name);
        }
    }
    const command *taker = given->command;
    for (size_t i = 0; i < MOST_OPERANDS && !given->program && !taker->needs_no_operand; i++) {
        if (taker->operands[i] && !given->operands[i]) {
            return REFUSE(err, "%s needs %s: polydeme %s %s", taker->name, taker->operands[i],
                          taker->name, taker->usage);
        }
    }
    return PDEME_OK;
}

pdeme_status parse_options(int argc, char **argv, options *out, pdeme_error *err)
{
    *out = (options){.settings = calloc((size_t)argc, sizeof *out->settings)};
    if (!out->settings) {
        snprintf(err->message, sizeof err->message, "out of memory");
        return PDEME_SYSTEM_FAILED;
    }
    struct option known[FLAG_COUNT + 1] = {0};
    for (int id = 0; id < FLAG_COUNT; id++) {
        known[id] = (struct option){flags[id].name + strlen("--"), flags[id].value != NULL, NULL,
                                    FIRST_FLAG + id};
    }
    pdeme_status status = PDEME_OK;
    for (int at = optind, code;
         status == PDEME_OK && (code = getopt_long(argc, argv, "-:hn:", known, NULL)) != -1;
         at = optind) {
        status = take_word(out, code, argv[at], err);
    }
    if (status == PDEME_OK && optind < argc && out->command == &launch_command) {
        if (out->study) {
            return REFUSE(err, "launch takes a study, or a program after --, but not both");
        }
        out->program = argv + optind;
        optind = argc;
    }
    for (; status == PDEME_OK && optind < argc; optind++) {
        status = take_operand(out, argv[optind], err);
    }
    return status == PDEME_OK ? check_complete(out, err) : status;
}

pdeme_status read_count(const options *given, flag_id id, long least, long most, size_t *out,
                        pdeme_error *err)
{
    const char *text = given->flag[id];
    if (!text) {
        return PDEME_OK;
    }
    char *rest = NULL;
    const long value = strtol(text, &rest, 10);
    if (rest == text || *rest || value < least || value > most) {
        return REFUSE(err, "%s takes a whole number from %ld to %ld, not \"%s\"", flag_name(id),
                      least, most, text);
    }
    *out = (size_t)value;
    return PDEME_OK;
}

void print_entry(FILE *out, const char *term, const char *help)
{
    int column = fprintf(out, "  %-*s", HELP_COLUMN - 3, term);
    for (const char *word = help; *word; word += strspn(word, " ")) {
        const int length = (int)strcspn(word, " ");
        if (column + 1 + length > HELP_WIDTH) {
            column = fprintf(out, "\n%*s", HELP_COLUMN - 1, "") - 1;
        }
        column += fprintf(out, " %.*s", length, word);
        word += length;
    }
    fputc('\n', out);
}

static void print_keys(FILE *out)
{
    fputs("\nStudy keys:\n", out);
    const pdeme_key *key = NULL;
    for (size_t i = 0; (key = pdeme_key_at(i)); i++) {
        char values[512];
        char help[1024];
        pdeme_key_describe_values(key, values, sizeof values);
        snprintf(help, sizeof help, "%s Takes %s.%s%s", key->help, values,
                 key->initial ? " Default: " : "", key->initial ? key->initial : "");
        print_entry(out, key->name, help);
    }
    print_entry(out, "variables.NAME",
                "With your own simulator: real LOWER UPPER, perhaps followed by log or by normal "
                "MEAN DEVIATION; integer LOWER UPPER; choice NAMES; binary; or permutation. x[10] "
                "declares ten.");
    print_entry(out, "objectives.NAME", "With your own simulator: minimize or maximize.");
    print_entry(out, "constraints.NAME",
                "With your own simulator: at most LIMIT, or at least LIMIT.");
    print_entry(out, "behaviours.NAME",
                "With your own simulator: real, or grid LOWER UPPER CELLS for mapelites.");
    print_entry(out, "sweep.SECTION.KEY",
                "For sweep: values of that key, parted by commas, and ranges such as 1..10 or "
                "0.1..0.5 step 0.1.");
}

void print_help(FILE *out, const command *topic)
{
    if (topic == &launch_command) {
        fputs("Usage: polydeme launch STUDY [-n RANKS] [FLAGS]\n"
              "       polydeme launch sweep STUDY... [-n RANKS] [FLAGS]\n"
              "       polydeme launch RUN_FOLDER [-n RANKS] [FLAGS]\n"
              "       polydeme launch -n RANKS [FLAGS] -- PROGRAM [ARGUMENTS]\n\n",
              out);
    } else {
        const bool uses_ranks = !topic || topic == &check_command || takes(topic, FLAG_QUIET);
        fprintf(out, "Usage: %spolydeme %s %s [FLAGS]\n\n", uses_ranks ? "[mpirun -n RANKS] " : "",
                topic ? topic->name : "COMMAND", topic ? topic->usage : "...");
    }
    if (topic) {
        fprintf(out, "%s\n", topic->help);
    } else {
        fputs("Finds the best trade-offs between objectives, by evolution on islands.\n\n"
              "Commands:\n",
              out);
        for (size_t i = 0; commands[i]; i++) {
            print_entry(out, commands[i]->name, commands[i]->help);
        }
        print_entry(out, "generate",
                    "Writes a scheduling instance. polydeme generate scheduling --help gives its "
                    "flags.");
    }
    fputs("\nFlags:\n", out);
    for (flag_id id = 0; id < FLAG_COUNT; id++) {
        char term[HELP_COLUMN];
        snprintf(term, sizeof term, "%s %s", flags[id].name,
                 flags[id].value ? flags[id].value : "");
        if (takes(topic, id)) {
            print_entry(out, term, flags[id].help);
        }
    }
    if (topic && topic != &launch_command && takes(topic, FLAG_SET)) {
        print_keys(out);
    } else {
        fputs("\npolydeme run --help also lists the keys of a study.\n", out);
    }
    fputs("\nExit codes: 0 done, 1 failed, 2 bad input, 75 stopped early and can be resumed.\n",
          out);
}

pdeme_status load_study(const options *given, pdeme_study **out, pdeme_error *err)
{
    pdeme_status status = pdeme_study_read(given->study, out, err);
    for (size_t i = 0; i < given->setting_count && status == PDEME_OK; i++) {
        char *setting = given->settings[i];
        char *equals = strchr(setting, '=');
        if (!equals) {
            return REFUSE(err, "--set %s has no value; write it like --set run.seed=7", setting);
        }
        *equals = '\0';
        status = pdeme_study_set(*out, setting, equals + 1, err);
        *equals = '=';
    }
    return status;
}
