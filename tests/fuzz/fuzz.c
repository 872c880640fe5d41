#include "tests/fuzz/fuzz.h"
#include "src/store/folder.h"
#include "src/text/words.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static char *scratch;
static int scratch_descriptor;
static int home_descriptor;

static void remove_scratch(void)
{
    pdeme_folder_erase(scratch);
}

/* libFuzzer's own paths may be relative, so it is given its working directory back. */
int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc, (void)argv;
    const char *parent = getenv("TMPDIR");
    REQUIRE(asprintf(&scratch, "%s/polydeme-XXXXXX", parent ? parent : "/tmp") > 0);
    REQUIRE(mkdtemp(scratch) && atexit(remove_scratch) == 0);
    home_descriptor = open(".", O_RDONLY);
    scratch_descriptor = open(scratch, O_RDONLY);
    REQUIRE(fchdir(scratch_descriptor) == 0);
    fuzz_prepare();
    REQUIRE(fchdir(home_descriptor) == 0);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    REQUIRE(fchdir(scratch_descriptor) == 0);
    fuzz_one((pdeme_bytes){(void *)data, size});
    REQUIRE(fchdir(home_descriptor) == 0);
    return 0;
}

void fuzz_fail(const char *file, int line, const char *condition, const char *detail)
{
    fprintf(stderr, "%s:%d: %s does not hold\n%s\n", file, line, condition, detail);
    abort();
}

size_t fuzz_choose(pdeme_bytes *input, size_t count)
{
    if (input->size == 0) {
        return 0;
    }
    uint8_t *first = input->data;
    *input = (pdeme_bytes){first + 1, input->size - 1};
    return *first % count;
}

char *fuzz_text(pdeme_bytes input)
{
    char *text = strndup(input.size > 0 ? input.data : "", input.size);
    REQUIRE(text);
    return text;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

pdeme_bytes fuzz_edit(pdeme_bytes genuine, pdeme_bytes input)
{
    const uint8_t *edits = input.data;
    uint8_t *bytes = malloc(genuine.size + input.size);
    REQUIRE(bytes);
    size_t size = genuine.size;
    memcpy(bytes, genuine.data, size);
    for (size_t at = 0; at + 3 <= input.size;) {
        const size_t place = (edits[at] + 256U * edits[at + 1]) % (size + 1);
        const size_t lengths = edits[at + 2];
        at += 3;
        const size_t inserted = least(lengths % 16, input.size - at);
        /* Half of all edits keep the size, since most others spoil every later field. */
        const size_t cut = least(lengths < 128 ? inserted : lengths / 16 - 8, size - place);
        memmove(bytes + place + inserted, bytes + place + cut, size - place - cut);
        memcpy(bytes + place, edits + at, inserted);
        size = size - cut + inserted;
        at += inserted;
    }
    /* No spare room, so that the sanitizer sees a read past the end. */
    bytes = realloc(bytes, size > 0 ? size : 1);
    REQUIRE(bytes);
    return (pdeme_bytes){bytes, size};
}

void fuzz_require_refusal(pdeme_status status, const pdeme_error *err)
{
    REQUIRE_OF(status == PDEME_BAD_INPUT && err->message[0], err->message);
    REQUIRE_OF(pdeme_is_utf8(err->message) && !strpbrk(err->message, "\r\x1b"), err->message);
}

pdeme_bytes fuzz_read_file(const char *path)
{
    struct stat about;
    FILE *file = fopen(path, "re");
    REQUIRE_OF(file && stat(path, &about) == 0, path);
    const pdeme_bytes contents = {malloc((size_t)about.st_size + 1), (size_t)about.st_size};
    REQUIRE(contents.data && fread(contents.data, 1, contents.size, file) == contents.size);
    fclose(file);
    return contents;
}

void fuzz_write_file(const char *path, pdeme_bytes contents)
{
    unlink(path);
    FILE *file = fopen(path, "we");
    REQUIRE_OF(file && fwrite(contents.data, 1, contents.size, file) == contents.size, path);
    REQUIRE_OF(fclose(file) == 0, path);
}
