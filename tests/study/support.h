/* What the suites of the study reader share. */
#ifndef PDEME_TESTS_STUDY_SUPPORT_H
#define PDEME_TESTS_STUDY_SUPPORT_H

#include "src/study/plan.h"
#include "tests/support/harness.h"

/* The starts of studies, of two lines each. */
#define ZDT1 "[problem]\nname = zdt1\n"
#define COMMAND "[problem]\ncommand = cat\n"

/* The four lines that complete a study with a command. */
#define DESIGN "[variables]\nx = real 0 1\n[objectives]\nf = minimize\n"

/* Runs the tests in a new working directory, and removes it afterwards. */
int run_in_scratch_folder(const char *name, TCase *tests);

void write_file(const char *path, const char *bytes, size_t size);

/* Reads and resolves `text` as the file "s.ini", for one rank. */
pdeme_status try_resolve(const char *text, pdeme_plan **plan, pdeme_error *err);

/* As above, and fails the test on a refusal. */
pdeme_plan *resolve(const char *text);

/* Fails unless `text` is refused, with and without `err`, and the message names `line` (or, for 0,
 * the file alone) and holds `cause`. */
void expect_refusal(const char *text, size_t line, const char *cause);

/* Fails unless the plan's text resolves to itself. Returns that second plan. */
pdeme_plan *resolve_again(const pdeme_plan *plan);

void expect_part(const char *text, const char *part);

/* Adds as much of `text` as fits. */
void append(char *buffer, size_t size, const char *text);

#define APPEND(array, text) append((array), sizeof(array), (text))

/* A seeded stream (SplitMix64). */
uint64_t draw(uint64_t *state);

#define PICK(state, array) ((array)[draw(state) % COUNT_OF(array)])

#endif
