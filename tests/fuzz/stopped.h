/* Runs of every algorithm and genome that were stopped half way, to damage and resume. */
#ifndef PDEME_TESTS_FUZZ_STOPPED_H
#define PDEME_TESTS_FUZZ_STOPPED_H

#include "tests/fuzz/fuzz.h"

#define STOPPED_FOLDER "run"

enum { STOPPED_RUNS = 9, STOPPED_FILES = 16 };

typedef struct stopped_file {
    char *path;
    pdeme_bytes contents;
} stopped_file;

typedef struct stopped_run {
    stopped_file files[STOPPED_FILES]; /* in the order of their paths */
    size_t file_count;
    size_t index;
    uint64_t identity;
    size_t entry_words;
    pdeme_bytes front; /* packed, of the run when it is not disturbed */
} stopped_run;

void stopped_prepare(void);

/* Writes the folder of the run that the input's first byte chooses. */
const stopped_run *stopped_lay_out(pdeme_bytes *input);

/* The last of the files whose path holds `part`. */
const stopped_file *stopped_file_with(const stopped_run *stopped, const char *part);

/* Resumes the folder, and removes it. Returns whether the run ended with the undisturbed front. */
bool stopped_resume(const stopped_run *stopped);

#endif
