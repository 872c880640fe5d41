#include "help.h"
#include "command/catalogue.h"

#include <string.h>

enum { HELP_COLUMN = 30, HELP_WIDTH = 100 };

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

void print_keys(FILE *out, entry_printer *print)
{
    const pdeme_key *key = NULL;
    for (size_t i = 0; (key = pdeme_key_at(i)); i++) {
        char values[512];
        char help[1024];
        pdeme_key_describe_values(key, values, sizeof values);
        snprintf(help, sizeof help, "%s Takes %s.%s%s", key->help, values,
                 key->initial ? " Default: " : "", key->initial ? key->initial : "");
        print(out, key->name, help);
    }
    print(out, "variables.NAME",
          "With your own simulator: real LOWER UPPER, perhaps followed by log or by normal "
          "MEAN DEVIATION; integer LOWER UPPER; choice NAMES; binary; or permutation. x[10] "
          "declares ten.");
    print(out, "objectives.NAME", "With your own simulator: minimize or maximize.");
    print(out, "constraints.NAME", "With your own simulator: at most LIMIT, or at least LIMIT.");
    print(out, "behaviours.NAME",
          "With your own simulator: real, or grid LOWER UPPER CELLS for mapelites.");
    print(out, "sweep.SECTION.KEY",
          "For sweep: values of that key, separated by commas, and ranges such as 1..10 or "
          "0.1..0.5 step 0.1.");
}

void print_flags(FILE *out, const command *topic, entry_printer *print)
{
    for (flag_id id = 0; id < FLAG_COUNT; id++) {
        char term[HELP_COLUMN];
        snprintf(term, sizeof term, "%s %s", all_flags[id].name,
                 all_flags[id].value ? all_flags[id].value : "");
        if (command_takes(topic, id)) {
            print(out, term, all_flags[id].help);
        }
    }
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
        const bool uses_ranks =
            !topic || topic == &check_command || command_takes(topic, FLAG_QUIET);
        fprintf(out, "Usage: %spolydeme %s %s [FLAGS]\n\n", uses_ranks ? "[mpirun -n RANKS] " : "",
                topic ? topic->name : "COMMAND", topic ? topic->usage : "...");
    }
    if (topic) {
        fprintf(out, "%s\n", topic->help);
    } else {
        fputs("Finds the best trade-offs between objectives, by evolution on islands.\n\n"
              "Commands:\n",
              out);
        for (size_t i = 0; all_commands[i]; i++) {
            print_entry(out, all_commands[i]->name, all_commands[i]->help);
        }
        print_entry(out, "generate",
                    "Writes a scheduling instance. polydeme generate scheduling --help gives its "
                    "flags.");
    }
    fputs("\nFlags:\n", out);
    print_flags(out, topic, print_entry);
    if (topic && topic != &launch_command && command_takes(topic, FLAG_SET)) {
        fputs("\nStudy keys:\n", out);
        print_keys(out, print_entry);
    } else {
        fputs("\npolydeme run --help also lists the keys of a study.\n", out);
    }
    fputs("\nExit codes: 0 done, 1 failed, 2 bad input, 75 stopped early and can be resumed.\n",
          out);
}
