/* Whatever a stream says, nothing outside its folder is made or changed. */
#include "src/launch/stage_pack.h"
#include "src/launch/stage_unpack.h"
#include "src/store/folder.h"
#include "tests/fuzz/fuzz.h"

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const watched[] = {".", "out", "out/f"};

enum { WATCHED = sizeof watched / sizeof watched[0] };

static pdeme_bytes genuine;

static pdeme_status keep_piece(void *context, pdeme_bytes piece, pdeme_error *err)
{
    (void)context, (void)err;
    REQUIRE(!genuine.data);
    genuine = fuzz_edit(piece, (pdeme_bytes){0});
    return PDEME_OK;
}

/* The links lead to a neighbour of the folder, and their names are one edit from the others. */
void fuzz_prepare(void)
{
    REQUIRE(mkdir("out", 0755) == 0 && mkdir("in", 0755) == 0 && mkdir("in/b", 0755) == 0);
    REQUIRE(symlink("../out", "in/a") == 0 && symlink("../../out/f", "in/b/e") == 0);
    const char *const files[] = {"out/f", "in/b/f", "in/b/g.txt", "in/c", "in/..xout"};
    for (size_t i = 0; i < sizeof files / sizeof files[0]; i++) {
        fuzz_write_file(files[i], (pdeme_bytes){"text", 4});
    }
    REQUIRE(stage_pack(&(stage_order){.source = "in", .deliver = keep_piece}, NULL) == PDEME_OK);
    pdeme_folder_erase("in");
}

static void unpack(pdeme_bytes stream, bool is_genuine)
{
    stage_unpacker unpacker;
    pdeme_error err = {""};
    REQUIRE(stage_unpacker_open(&unpacker, "in", &err) == PDEME_OK);
    const pdeme_status status = stage_unpack(&unpacker, stream, &err);
    REQUIRE_OF(status == PDEME_OK || (!is_genuine && err.message[0]), err.message);
    stage_unpacker_release(&unpacker);
}

static int entries_in(const char *folder)
{
    int count = 0;
    DIR *listing = opendir(folder);
    REQUIRE(listing);
    while (readdir(listing)) {
        count++;
    }
    closedir(listing);
    return count - 2;
}

void fuzz_one(pdeme_bytes input)
{
    REQUIRE(mkdir("in", 0755) == 0);
    struct stat before[WATCHED];
    for (size_t i = 0; i < WATCHED; i++) {
        REQUIRE(lstat(watched[i], &before[i]) == 0);
    }
    const pdeme_bytes stream = fuzz_edit(genuine, input);
    unpack(stream, input.size == 0);
    free(stream.data);
    for (size_t i = 0; i < WATCHED; i++) {
        struct stat after;
        REQUIRE_OF(lstat(watched[i], &after) == 0 && after.st_mode == before[i].st_mode &&
                       after.st_size == before[i].st_size &&
                       after.st_mtim.tv_sec == before[i].st_mtim.tv_sec &&
                       after.st_mtim.tv_nsec == before[i].st_mtim.tv_nsec,
                   watched[i]);
    }
    REQUIRE(entries_in(".") == 2 && entries_in("out") == 1);
    pdeme_folder_erase("in");
}
