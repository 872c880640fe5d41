#include "generate.h"
#include "command/scheduling.h"

#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#define KIND "scheduling"
#define SEE_HELP "see polydeme generate --help"

enum { OPERAND = 1, FIRST_LONG = 256, MOST_FLAGS = 32 };

static const struct {
    char letter;
    const char *name;
} short_forms[] = {{'s', "--seed"},  {'n', "--ntasks"},  {'m', "--mcores"},
                   {'k', "--kgpus"}, {'o', "--outpath"}, {'h', "--help"}};

/* The library's flags follow these. */
static const pdeme_key own_flags[] = {
    {"--outpath", "standard output", "The file to write."},
    {"--help", NULL, "Shows this help."},
};

enum { OUTPATH, HELP, OWN_FLAGS };

typedef struct request {
    const char *kind;
    const char *values[MOST_FLAGS]; /* NULL for a flag that is absent */
} request;

static const pdeme_key *flag_at(size_t index)
{
    return index < OWN_FLAGS ? &own_flags[index] : pdeme_scheduling_flag_at(index - OWN_FLAGS);
}

static int letter_of(const pdeme_key *flag)
{
    for (size_t i = 0; i < sizeof short_forms / sizeof short_forms[0]; i++) {
        if (strcmp(flag->name, short_forms[i].name) == 0) {
            return short_forms[i].letter;
        }
    }
    return 0;
}

/* Takes a code of getopt_long(). For an unknown one, flag_at() of the result is NULL. */
static size_t index_of(int code)
{
    size_t index = 0;
    while (flag_at(index) && code != FIRST_LONG + (int)index &&
           (code == 0 || code != letter_of(flag_at(index)))) {
        index++;
    }
    return index;
}

static void print_flag(FILE *out, const pdeme_key *flag, entry_printer *print)
{
    const int letter = letter_of(flag);
    const char *initial = letter == 's' ? "drawn, as for -1" : flag->initial;
    char term[64];
    char help[256];
    snprintf(term, sizeof term, "%s%s%.1s", flag->name, letter ? ", -" : "",
             (char[]){(char)letter});
    snprintf(help, sizeof help, "%s%s%s%s", flag->help, initial ? " Default: " : "",
             initial ? initial : "", initial ? "." : "");
    print(out, term, help);
}

void print_generator_flags(FILE *out, entry_printer *print)
{
    for (size_t i = OWN_FLAGS; flag_at(i); i++) {
        print_flag(out, flag_at(i), print);
    }
    for (size_t i = 0; i < OWN_FLAGS; i++) {
        print_flag(out, flag_at(i), print);
    }
}

static void print_own_help(void)
{
    fputs(
        "Usage: polydeme generate " KIND " [FLAGS]\n\n"
        "Writes a random instance for problem.name = " KIND ", as JSON.\n\n"
        "A task's time on one core is Beta(3, 5), scaled between its limits. On p cores it takes\n"
        "that time * (s + (1 - s) / p), where its sequential fraction s is uniform. On a GPU it\n"
        "takes its time on all cores * a normal factor, redrawn until that is within its limits.\n"
        "\nFlags:\n",
        stdout);
    print_generator_flags(stdout, print_entry);
}

static pdeme_status take_kind(request *out, const char *word, pdeme_error *err)
{
    if (out->kind) {
        return REFUSE(err, "\"%s\" belongs to no flag; " SEE_HELP, word);
    }
    out->kind = word;
    if (strcmp(word, KIND) != 0) {
        return REFUSE(err, "cannot generate \"%s\"; try polydeme generate " KIND, word);
    }
    return PDEME_OK;
}

static pdeme_status take_flag(request *out, int code, const char *word, pdeme_error *err)
{
    const int key = code == ':' || code == '?' ? optopt : code;
    const size_t index = index_of(key);
    const pdeme_key *flag = flag_at(index);
    /* An abbreviation that works today would break when a flag is added. */
    if (!flag || (key >= FIRST_LONG && strcspn(word, "=") != strlen(flag->name))) {
        return REFUSE(err, "unknown flag %s; " SEE_HELP, word);
    }
    if (code == '?') {
        return REFUSE(err, "%s takes no value", flag->name);
    }
    if (index != HELP &&
        (code == ':' || !*optarg || (!strchr(word, '=') && strncmp(optarg, "--", 2) == 0))) {
        return REFUSE(err, "%s needs a value", flag->name);
    }
    out->values[index] = index == HELP ? "" : optarg;
    return PDEME_OK;
}

static pdeme_status read_request(int argc, char **argv, request *out, pdeme_error *err)
{
    struct option known[MOST_FLAGS + 1] = {0};
    for (size_t i = 0; i < MOST_FLAGS && flag_at(i); i++) {
        known[i] =
            (struct option){flag_at(i)->name + strlen("--"), i != HELP, NULL, FIRST_LONG + (int)i};
    }
    pdeme_status status = PDEME_OK;
    for (int at = optind, code;
         status == PDEME_OK && (code = getopt_long(argc, argv, "-:hs:n:m:k:o:", known, NULL)) != -1;
         at = optind) {
        status =
            code == OPERAND ? take_kind(out, optarg, err) : take_flag(out, code, argv[at], err);
    }
    for (; status == PDEME_OK && optind < argc; optind++) {
        status = take_kind(out, argv[optind], err);
    }
    return status;
}

/* A file appears whole or not at all. A device, a pipe or a link is written as it is. */
static pdeme_status save(const char *path, const char *json, pdeme_error *err)
{
    struct stat found;
    const bool is_direct = lstat(path, &found) == 0 && !S_ISREG(found.st_mode);
    char part[PATH_MAX + 32];
    snprintf(part, sizeof part, "%.*s.%d.part", PATH_MAX, path, (int)getpid());
    FILE *out = is_direct ? fopen(path, "we") : fopen(part, "wxe");
    if (!out) {
        return REFUSE(err, "cannot write %s: %s", path, strerror(errno));
    }
    const bool is_written = fprintf(out, "%s\n", json) > 0;
    if (fclose(out) == 0 && is_written && (is_direct || rename(part, path) == 0)) {
        return PDEME_OK;
    }
    snprintf(err->message, sizeof err->message, "cannot write %s: %s", path, strerror(errno));
    if (!is_direct) {
        unlink(part);
    }
    return PDEME_SYSTEM_FAILED;
}

static pdeme_status fulfil(request given, pdeme_error *err)
{
    const char **seed = &given.values[index_of('s')];
    char drawn[sizeof "4294967295"] = "";
    if (!*seed || strcmp(*seed, "-1") == 0) {
        unsigned bits = 0;
        if (getentropy(&bits, sizeof bits) != 0) {
            snprintf(err->message, sizeof err->message, "cannot draw a seed; give --seed");
            return PDEME_SYSTEM_FAILED;
        }
        snprintf(drawn, sizeof drawn, "%u", bits);
        *seed = drawn;
    }
    const char *flags[2 * MOST_FLAGS + 1] = {0};
    for (size_t i = OWN_FLAGS, used = 0; i < MOST_FLAGS; i++) {
        if (given.values[i]) {
            flags[used++] = flag_at(i)->name;
            flags[used++] = given.values[i];
        }
    }
    char *json = NULL;
    pdeme_status status = pdeme_scheduling_generate(flags, &json, err);
    const char *path = given.values[OUTPATH];
    if (status == PDEME_OK && path && strcmp(path, "-") != 0) {
        status = save(path, json, err);
    } else if (status == PDEME_OK) {
        puts(json);
    }
    if (status == PDEME_OK && *drawn) {
        fprintf(stderr, "Generated with --seed %s\n", drawn);
    }
    free(json);
    return status;
}

static bool starts_with_help(int argc, char **argv)
{
    return argc > 2 && (strcmp(argv[1], "help") == 0 || strcmp(argv[1], "--help") == 0 ||
                        strcmp(argv[1], "-h") == 0);
}

bool asks_to_generate(int argc, char **argv)
{
    return argc > 1 && strcmp(argv[1 + starts_with_help(argc, argv)], "generate") == 0;
}

pdeme_status generate(int argc, char **argv, pdeme_error *err)
{
    request given = {.values[HELP] = starts_with_help(argc, argv) ? "" : NULL};
    const pdeme_status status =
        given.values[HELP] ? PDEME_OK : read_request(argc - 1, argv + 1, &given, err);
    if (status != PDEME_OK) {
        return status;
    }
    if (given.values[HELP]) {
        print_own_help();
        return PDEME_OK;
    }
    if (!given.kind) {
        return REFUSE(err, "generate needs to know what: polydeme generate " KIND);
    }
    return fulfil(given, err);
}
