/* A packed population is refused, or packs to bytes that unpack to the same members. */
#include "internal/population.h"
#include "tests/fuzz/fuzz.h"

enum { VERSIONS = 2, MEMBERS = 3 };

static pdeme_bytes genuine[VERSIONS];

void fuzz_prepare(void)
{
    for (size_t version = 0; version < VERSIONS; version++) {
        pdeme_population members = pdeme_population_shaped(2, 1, 1);
        members.width[PDEME_NOTE] = 2 * version;
        members.width[PDEME_SEED] = version;
        for (size_t i = 0; i < MEMBERS; i++) {
            REQUIRE(pdeme_population_add(&members, (double[]){3, 1e9}, NULL, NULL, NULL) ==
                    PDEME_OK);
        }
        REQUIRE(pdeme_population_pack(&members, &genuine[version], NULL) == PDEME_OK);
        pdeme_population_release(&members);
    }
}

static void require_round_trip(const pdeme_population *first, size_t size)
{
    pdeme_bytes packed;
    pdeme_population *second = NULL;
    REQUIRE(pdeme_population_pack(first, &packed, NULL) == PDEME_OK && packed.size <= size);
    REQUIRE(pdeme_population_unpack(packed.data, packed.size, &second, NULL) == PDEME_OK);
    REQUIRE(first->count == second->count);
    for (int c = 0; c < PDEME_COLUMN_COUNT; c++) {
        const size_t bytes = first->count * first->width[c] * sizeof(double);
        REQUIRE(first->width[c] == second->width[c]);
        REQUIRE(bytes == 0 || memcmp(first->column[c], second->column[c], bytes) == 0);
    }
    for (size_t i = 0; i < first->count; i++) {
        char room[8];
        REQUIRE(pdeme_population_genome(first, i, room, sizeof room) <= size);
        REQUIRE(pdeme_population_note(first, i, room, sizeof room) <= size);
        REQUIRE(pdeme_population_seed(first, i) == pdeme_population_seed(second, i));
    }
    pdeme_population_destroy(second);
    free(packed.data);
}

void fuzz_one(pdeme_bytes input)
{
    const size_t version = fuzz_choose(&input, VERSIONS);
    const pdeme_bytes bytes = fuzz_edit(genuine[version], input);
    pdeme_population *members = NULL;
    pdeme_error err = {""};
    const pdeme_status status = pdeme_population_unpack(bytes.data, bytes.size, &members, &err);
    if (status == PDEME_OK) {
        require_round_trip(members, bytes.size);
    } else {
        fuzz_require_refusal(status, &err);
    }
    pdeme_population_destroy(members);
    free(bytes.data);
}
