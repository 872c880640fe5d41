/* What the libFuzzer targets share. Each works in a folder of its own under TMPDIR. */
#ifndef PDEME_TESTS_FUZZ_H
#define PDEME_TESTS_FUZZ_H

#include <polydeme/base.h>

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* A target defines these two. The first is called once, in its new working directory. */
void fuzz_prepare(void);
void fuzz_one(pdeme_bytes input);

_Noreturn void fuzz_fail(const char *file, int line, const char *condition, const char *detail);

#define REQUIRE_OF(condition, detail)                                                              \
    ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition, (detail)))
#define REQUIRE(condition) REQUIRE_OF(condition, "")

/* Takes the input's first byte, as a number below `count`. */
size_t fuzz_choose(pdeme_bytes *input, size_t count);

/* The input up to its first zero byte, as a new string. */
char *fuzz_text(pdeme_bytes input);

/* A new copy of `genuine`, changed as the input says: by edits of a place (2 bytes), a length to
 * cut and a length to insert (half a byte each), and the bytes to insert. So a binary format needs
 * no seeds, and every input is near to a valid one. */
pdeme_bytes fuzz_edit(pdeme_bytes genuine, pdeme_bytes input);

/* A refusal blames the input, in words that are safe on a terminal. */
void fuzz_require_refusal(pdeme_status status, const pdeme_error *err);

pdeme_bytes fuzz_read_file(const char *path);
void fuzz_write_file(const char *path, pdeme_bytes contents);

#endif
