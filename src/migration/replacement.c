/* Whose places the immigrants take. */
#include "operators/selection.h"
#include "src/migration/policy.h"

/* An algorithm takes a population at most, so a larger crowd competes in turns. */
static void compete(pdeme_policy_room *room, pdeme_algorithm *algorithm, pdeme_stream_key key,
                    pdeme_population *immigrants)
{
    (void)key;
    pdeme_population *turn = &room->roster;
    for (size_t next = 0; next < immigrants->count;) {
        for (turn->count = 0; turn->count < room->population && next < immigrants->count;) {
            pdeme_population_copy_member(turn, turn->count++, immigrants, next++);
        }
        room->kind->admit(algorithm, turn);
    }
}

/* Cuts the immigrants down to the empty places and half of the others, so that an island with many
 * neighbours keeps a line of its own. Returns how many members must go. */
static size_t limit_intake(pdeme_policy_room *room, size_t members, pdeme_population *immigrants)
{
    const size_t empty = room->capacity - members;
    pdeme_sieve_keep_best(&room->sieve, empty + members / 2, immigrants);
    return immigrants->count > empty ? immigrants->count - empty : 0;
}

/* The roster holds the members, and `room->places` names the `leaving` ones in it. */
static void take_places(pdeme_policy_room *room, pdeme_algorithm *algorithm, size_t leaving,
                        const pdeme_population *immigrants)
{
    pdeme_population *roster = &room->roster;
    for (size_t i = 0; i < immigrants->count; i++) {
        const size_t place = i < leaving ? room->places[i] : roster->count++;
        pdeme_population_copy_member(roster, place, immigrants, i);
    }
    room->kind->adopt(algorithm, roster);
}

static void replace_worst(pdeme_policy_room *room, pdeme_algorithm *algorithm, pdeme_stream_key key,
                          pdeme_population *immigrants)
{
    (void)key;
    room->kind->copy_best(algorithm, room->capacity, &room->roster);
    const size_t members = room->roster.count;
    const size_t leaving = limit_intake(room, members, immigrants);
    for (size_t i = 0; i < leaving; i++) {
        room->places[i] = (uint32_t)(members - 1 - i);
    }
    take_places(room, algorithm, leaving, immigrants);
}

static void replace_at_random(pdeme_policy_room *room, pdeme_algorithm *algorithm,
                              pdeme_stream_key key, pdeme_population *immigrants)
{
    const pdeme_population *members = room->kind->members(algorithm);
    pdeme_population_assign(&room->roster, members);
    const size_t leaving = limit_intake(room, members->count, immigrants);
    pdeme_draw_members(members->count, pdeme_rng_open(key, PDEME_FOR_REPLACEMENT), room->places,
                       leaving);
    take_places(room, algorithm, leaving, immigrants);
}

static const pdeme_replacement policies[] = {
    {"compete", "Migrants face the algorithm's selection, as children do.", compete},
    {"worst", "Migrants replace the last members in the algorithm's own order.", replace_worst},
    {"random", "Migrants replace members at random.", replace_at_random},
};

const pdeme_replacement *pdeme_replacement_at(size_t index)
{
    return index < sizeof policies / sizeof policies[0] ? &policies[index] : NULL;
}
