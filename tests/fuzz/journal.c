/* A damaged journal changes no result. One that was altered and given fitting checksums may, but
 * the run still ends, or says why not. */
#include "src/store/failure.h"
#include "tests/fuzz/stopped.h"

#include <unistd.h>
#include <xxhash.h>

enum { HEADER_SIZE = 32, WORD = sizeof(uint64_t) };

void fuzz_prepare(void)
{
    stopped_prepare();
}

static void seal(pdeme_bytes journal, size_t words, uint64_t identity)
{
    char *bytes = journal.data;
    const size_t size = words * WORD;
    for (size_t at = HEADER_SIZE; at + size + WORD <= journal.size; at += size + WORD) {
        const uint64_t checksum = XXH3_64bits_withSeed(bytes + at, size, identity);
        memcpy(bytes + at + size, &checksum, WORD);
    }
}

void fuzz_one(pdeme_bytes input)
{
    static const char *const names[2][2] = {
        {STOPPED_FOLDER "/journal/run.journal", STOPPED_FOLDER "/journal/rank-0.journal"},
        {STOPPED_FOLDER "/journal/run.failures", STOPPED_FOLDER "/journal/rank-0.failures"},
    };
    const stopped_run *stopped = stopped_lay_out(&input);
    const size_t way = fuzz_choose(&input, 32);
    const bool holds_failures = way & 1;
    const bool is_a_ranks = way & 2;
    const bool is_sealed = way >= 8;
    /* Without the checkpoint, every record is needed. */
    if (way & 4) {
        unlink(stopped_file_with(stopped, ".ckpt")->path);
    }
    const stopped_file *file = stopped_file_with(stopped, names[holds_failures][0]);
    const pdeme_bytes edited = fuzz_edit(file->contents, input);
    if (is_sealed) {
        seal(edited, holds_failures ? PDEME_FAILURE_WORDS : stopped->entry_words,
             stopped->identity);
    }
    unlink(file->path);
    fuzz_write_file(names[holds_failures][is_a_ranks], edited);
    free(edited.data);
    REQUIRE(stopped_resume(stopped) || is_sealed);
}
