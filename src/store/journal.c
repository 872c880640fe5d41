#include "src/store/journal.h"
#include "internal/error.h"
#include "src/store/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define MAGIC "PDEMEJNL"
#define RANK_PREFIX "rank-"

enum { FORMAT_VERSION = 1, WORD = sizeof(uint64_t) };

/* In place of the id of an entry that no longer counts. */
static const uint64_t struck = UINT64_MAX;

typedef struct header {
    char magic[WORD];
    uint64_t version;
    uint64_t identity;
    uint64_t checksum;
} header;

static uint64_t checksum_of(const header *head)
{
    return XXH3_64bits(head, offsetof(header, checksum));
}

/* Seeded, so that what another run left under the same name is never believed. */
static uint64_t seal_of(const uint64_t *entry, size_t words, uint64_t identity)
{
    return XXH3_64bits_withSeed(entry, words * WORD, identity);
}

static const char *ending_of(pdeme_journal_place place)
{
    return place.holds_failures ? ".failures" : ".journal";
}

char *pdeme_journal_path(pdeme_journal_place place, int rank)
{
    char *path = NULL;
    const int length =
        rank == PDEME_WHOLE_RUN
            ? asprintf(&path, "%s/" PDEME_JOURNALS "/run%s", place.folder, ending_of(place))
            : asprintf(&path, "%s/" PDEME_JOURNALS "/" RANK_PREFIX "%d%s", place.folder, rank,
                       ending_of(place));
    return length < 0 ? NULL : path;
}

static pdeme_status cannot(const char *verb, const char *path, pdeme_error *err)
{
    return PDEME_FAIL(err, PDEME_SYSTEM_FAILED, "cannot %s %s: %s", verb, path, strerror(errno));
}

/* Writes the header, and goes to the end of the last whole record. */
static bool prepare(pdeme_journal *journal, int descriptor)
{
    header head = {MAGIC, FORMAT_VERSION, journal->identity};
    head.checksum = checksum_of(&head);
    struct stat about;
    if (fwrite(&head, sizeof head, 1, journal->stream) != 1 || fflush(journal->stream) != 0 ||
        fstat(descriptor, &about) != 0) {
        return false;
    }
    const off_t torn = (about.st_size - (off_t)sizeof head) % (off_t)((journal->words + 1) * WORD);
    return ftruncate(descriptor, about.st_size - torn) == 0 &&
           fseeko(journal->stream, 0, SEEK_END) == 0;
}

pdeme_status pdeme_journal_open(pdeme_journal *journal, pdeme_journal_place place, int rank,
                                pdeme_error *err)
{
    *journal = (pdeme_journal){NULL, pdeme_journal_path(place, rank), place.identity, place.words,
                               calloc(place.words + 1, WORD)};
    if (!journal->path || !journal->entry) {
        return PDEME_NO_MEMORY(err);
    }
    PDEME_TRY(pdeme_folder_make_parents(journal->path, err));
    const int emptying = rank == PDEME_WHOLE_RUN ? 0 : O_TRUNC;
    const int descriptor = open(journal->path, O_WRONLY | O_CREAT | O_CLOEXEC | emptying, 0666);
    journal->stream = descriptor >= 0 ? fdopen(descriptor, "w") : NULL;
    const pdeme_status status = journal->stream && prepare(journal, descriptor)
                                    ? PDEME_OK
                                    : cannot("write", journal->path, err);
    if (descriptor >= 0 && !journal->stream) {
        close(descriptor);
    }
    return status;
}

void pdeme_journal_close(pdeme_journal *journal)
{
    if (journal->stream) {
        fclose(journal->stream);
    }
    free(journal->path);
    free(journal->entry);
    *journal = (pdeme_journal){0};
}

void pdeme_journal_erase(pdeme_journal *journal)
{
    char *path = journal->path;
    journal->path = NULL;
    pdeme_journal_close(journal);
    if (path) {
        unlink(path);
        *strrchr(path, '/') = '\0';
        rmdir(path);
    }
    free(path);
}

void pdeme_journal_add(pdeme_journal *journal, const uint64_t *entry)
{
    /* Nothing may follow a record that was cut, or all later ones would be out of step. */
    if (journal->stream && !ferror(journal->stream)) {
        memmove(journal->entry, entry, journal->words * WORD);
        journal->entry[journal->words] = seal_of(entry, journal->words, journal->identity);
        fwrite(journal->entry, WORD, journal->words + 1, journal->stream);
    }
}

pdeme_status pdeme_journal_flush(pdeme_journal *journal, pdeme_error *err)
{
    const bool failed =
        journal->stream && (fflush(journal->stream) != 0 || ferror(journal->stream));
    return failed ? cannot("write", journal->path, err) : PDEME_OK;
}

pdeme_status pdeme_journal_sync(pdeme_journal *journal, pdeme_error *err)
{
    PDEME_TRY(pdeme_journal_flush(journal, err));
    const bool failed = journal->stream && fdatasync(fileno(journal->stream)) != 0;
    return failed ? cannot("write", journal->path, err) : PDEME_OK;
}

static bool has_finite_results(const uint64_t *entry, size_t words)
{
    for (size_t i = PDEME_ENTRY_RESULTS; i < words; i++) {
        double value = 0.0;
        memcpy(&value, &entry[i], sizeof value);
        if (!isfinite(value)) {
            return false;
        }
    }
    return true;
}

static pdeme_status read_records(pdeme_journal *source, bool holds_failures, uint64_t after,
                                 pdeme_replay *replay, uint64_t *damaged, pdeme_error *err)
{
    header head = {0};
    const bool is_intact =
        fread(&head, sizeof head, 1, source->stream) == 1 && head.checksum == checksum_of(&head);
    if (is_intact && head.identity != source->identity) {
        return PDEME_OK;
    }
    if (is_intact && head.version != FORMAT_VERSION) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "%s was written by a later release of Polydeme",
                          source->path);
    }
    uint64_t *entry = source->entry;
    while (fread(entry, (source->words + 1) * WORD, 1, source->stream) == 1) {
        if (entry[PDEME_ENTRY_ID] - 1 < after || entry[PDEME_ENTRY_ID] == struck) {
            continue;
        }
        if (entry[source->words] != seal_of(entry, source->words, source->identity) ||
            !(holds_failures || has_finite_results(entry, source->words))) {
            ++*damaged;
        } else if (!pdeme_replay_add(replay, entry, 1)) {
            return PDEME_NO_MEMORY(err);
        }
    }
    return ferror(source->stream) ? cannot("read", source->path, err) : PDEME_OK;
}

pdeme_status pdeme_journal_read(pdeme_journal_place place, int rank, uint64_t after,
                                pdeme_replay *replay, uint64_t *damaged, pdeme_error *err)
{
    *damaged = 0;
    pdeme_journal source = {NULL, pdeme_journal_path(place, rank), place.identity, place.words,
                            calloc(place.words + 1, WORD)};
    pdeme_status status = source.path && source.entry ? PDEME_OK : PDEME_NO_MEMORY(err);
    if (status == PDEME_OK) {
        source.stream = fopen(source.path, "re");
        status = source.stream
                     ? read_records(&source, place.holds_failures, after, replay, damaged, err)
                 : errno == ENOENT ? PDEME_OK
                                   : cannot("read", source.path, err);
    }
    pdeme_journal_close(&source);
    return status;
}

static bool strike_in(int descriptor, size_t words, uint64_t first)
{
    uint64_t id = 0;
    off_t at = sizeof(header);
    for (; pread(descriptor, &id, WORD, at) == WORD; at += (off_t)((words + 1) * WORD)) {
        if (id >= first && pwrite(descriptor, &struck, WORD, at) != WORD) {
            return false;
        }
    }
    return fdatasync(descriptor) == 0;
}

pdeme_status pdeme_journal_strike(pdeme_journal_place place, uint64_t first, pdeme_error *err)
{
    char *path = pdeme_journal_path(place, PDEME_WHOLE_RUN);
    if (!path) {
        return PDEME_NO_MEMORY(err);
    }
    const int descriptor = open(path, O_RDWR | O_CLOEXEC);
    const bool is_done =
        descriptor >= 0 ? strike_in(descriptor, place.words, first) : errno == ENOENT;
    const pdeme_status status = is_done ? PDEME_OK : cannot("write", path, err);
    if (descriptor >= 0) {
        close(descriptor);
    }
    free(path);
    return status;
}

/* The rank in a journal's name, or -1. */
static int rank_in(const char *name, const char *ending)
{
    if (strncmp(name, RANK_PREFIX, strlen(RANK_PREFIX)) != 0) {
        return -1;
    }
    char *end = NULL;
    const long rank = strtol(name + strlen(RANK_PREFIX), &end, 10);
    return rank >= 0 && rank < INT_MAX && strcmp(end, ending) == 0 ? (int)rank : -1;
}

static pdeme_status list_ranks(DIR *listing, const char *ending, pdeme_journal_list *list,
                               pdeme_error *err)
{
    size_t capacity = 0;
    for (const struct dirent *item; (item = readdir(listing));) {
        const int rank = rank_in(item->d_name, ending);
        struct stat about;
        if (rank < 0 || fstatat(dirfd(listing), item->d_name, &about, 0) != 0) {
            continue;
        }
        if (list->count == capacity) {
            capacity = 2 * capacity + 1;
            int *grown = reallocarray(list->ranks, capacity, sizeof *grown);
            if (!grown) {
                return PDEME_NO_MEMORY(err);
            }
            list->ranks = grown;
        }
        list->ranks[list->count++] = rank;
        const int64_t facts[] = {rank, about.st_size, about.st_mtim.tv_sec, about.st_mtim.tv_nsec};
        list->fingerprint += XXH3_64bits(facts, sizeof facts);
    }
    return PDEME_OK;
}

pdeme_status pdeme_journal_list_ranks(pdeme_journal_place place, pdeme_journal_list *list,
                                      pdeme_error *err)
{
    *list = (pdeme_journal_list){0};
    char *path = NULL;
    if (asprintf(&path, "%s/" PDEME_JOURNALS, place.folder) < 0) {
        return PDEME_NO_MEMORY(err);
    }
    DIR *listing = opendir(path);
    const pdeme_status status = listing           ? list_ranks(listing, ending_of(place), list, err)
                                : errno == ENOENT ? PDEME_OK
                                                  : cannot("read", path, err);
    if (listing) {
        closedir(listing);
    }
    free(path);
    return status;
}
