/* A damaged checkpoint changes no result. One that was altered and given a fitting checksum may,
 * but the run still ends, or says why not. */
#include "src/store/shelf.h"
#include "tests/fuzz/stopped.h"

enum { HEADER_SIZE = 32, CHECKSUM_SIZE = 8 };

void fuzz_prepare(void)
{
    stopped_prepare();
}

void fuzz_one(pdeme_bytes input)
{
    const stopped_run *stopped = stopped_lay_out(&input);
    const stopped_file *file = stopped_file_with(stopped, ".ckpt");
    const bool is_sealed = fuzz_choose(&input, 16) > 0;
    const pdeme_bytes payload = {(char *)file->contents.data + HEADER_SIZE,
                                 file->contents.size - HEADER_SIZE - CHECKSUM_SIZE};
    const pdeme_bytes edited = fuzz_edit(is_sealed ? payload : file->contents, input);
    if (is_sealed) {
        const pdeme_shelf shelf = {STOPPED_FOLDER, PDEME_SHELF_OF_RUN};
        const uint64_t number = strtoull(strrchr(file->path, '/') + 1, NULL, 10);
        REQUIRE(number > 0 && pdeme_shelf_put(&shelf, number, &edited, 1, NULL) == PDEME_OK);
    } else {
        fuzz_write_file(file->path, edited);
    }
    free(edited.data);
    REQUIRE(stopped_resume(stopped) || is_sealed);
}
