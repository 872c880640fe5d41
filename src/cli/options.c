#include "options.h"

#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { OPERAND = 1, FIRST_FLAG = 256 };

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
            out->study = command_takes(taker, FLAG_SET) ? out->operands[0] : NULL;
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
    for (size_t i = 0; all_commands[i]; i++) {
        if (strcmp(word, all_commands[i]->name) == 0) {
            out->command = all_commands[i];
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
    if (id < 0 || (key >= FIRST_FLAG && !is_spelt_out(word, all_flags[id].name))) {
        return REFUSE(err, "unknown flag %s; see polydeme --help", word);
    }
    if (code == '?') {
        return REFUSE(err, "%s takes no value", all_flags[id].name);
    }
    /* With its value forgotten, a flag would swallow the next one. */
    if (code == ':' ||
        (all_flags[id].value && !strchr(word, '=') && strncmp(optarg, "--", 2) == 0)) {
        return REFUSE(err, "%s needs a value: %s %s", word, word, all_flags[id].value);
    }
    if (out->flag[id] && (id == FLAG_OBJECTIVES || id == FLAG_MAXIMIZE)) {
        return REFUSE(err, "give %s once, with commas between its columns", all_flags[id].name);
    }
    out->flag[id] = all_flags[id].value ? optarg : "";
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
        if (given->flag[id] && !command_takes(given->command, id)) {
            return REFUSE(err, "%s does not take %s", given->command->name,
                          id == FLAG_RANKS ? "-n or --ranks; start it with mpirun -n RANKS"
                                           : all_flags[id].name);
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
        known[id] = (struct option){all_flags[id].name + strlen("--"), all_flags[id].value != NULL,
                                    NULL, FIRST_FLAG + id};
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
    long value = strtol(text, &rest, 10);
    bool overflows = false;
    if (rest > text && (*rest == 'e' || *rest == 'E') && isdigit((unsigned char)rest[1])) {
        for (long power = strtol(rest + 1, &rest, 10); power > 0 && value && !overflows; power--) {
            overflows = __builtin_mul_overflow(value, 10, &value);
        }
    }
    if (rest == text || *rest || overflows || value < least || value > most) {
        return REFUSE(err, "%s takes a whole number from %ld to %ld, not \"%s\"", flag_name(id),
                      least, most, text);
    }
    *out = (size_t)value;
    return PDEME_OK;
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

pdeme_status share_status(pdeme_comm *comm, pdeme_status own, pdeme_error *err)
{
    double worst = own;
    const pdeme_status status = pdeme_comm_all_reduce(comm, PDEME_MAX, &worst, 1, err);
    return status == PDEME_OK ? (pdeme_status)worst : status;
}
