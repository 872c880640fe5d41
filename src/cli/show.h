/* Numbers and designs, for people to read. */
#ifndef PDEME_CLI_SHOW_H
#define PDEME_CLI_SHOW_H

#include <polydeme/polydeme.h>

#include <stdio.h>

typedef struct phrase {
    char text[40];
} phrase;

/* 1,234,567 */
phrase show_count(uint64_t count);

/* 0.42 s, 3 min 5 s, 2 h 10 min */
phrase show_duration(double seconds);

/* 2.1 million/s, 340/s, 12/min */
phrase show_rate(double per_second);

static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

/* A pdeme_listener that writes to standard error. It needs no context. */
void show_notice(void *context, const char *notice);

/* For a command that takes the study without its [sweep]. */
void speak_of_unused_sweep(const pdeme_study *study);

/* A blank, and then the word as a shell would take it. */
void show_shell_word(FILE *out, const char *word);

/* The same for a folder, whose name must not pass for a flag. */
void show_shell_path(FILE *out, const char *folder);

/* Whether the plan's text has that line, such as "mode = loop". */
bool plan_shows(const pdeme_plan *plan, const char *setting);

/* Whether its designs are genomes of the user's own. */
bool plan_has_genome(const pdeme_plan *plan);

/* A line for each field of the first member. */
void show_design(FILE *out, const char *margin, const pdeme_plan *plan,
                 const pdeme_population *design);

#endif
