#include "src/sweep/index.h"

#include <jansson.h>
#include <string.h>
#include <xxhash.h>

uint64_t sweep_hash(uint64_t before, const char *text)
{
    return XXH3_64bits_withSeed(text, strlen(text), before);
}

size_t sweep_index_find(const sweep_index *index, uint64_t hash)
{
    const json_t *number = json_object_getn(index->numbers, (const char *)&hash, sizeof hash);
    return number ? (size_t)json_integer_value(number) : SWEEP_NOT_FOUND;
}

size_t sweep_index_enter(sweep_index *index, uint64_t hash, size_t number)
{
    const size_t found = sweep_index_find(index, hash);
    if (found != SWEEP_NOT_FOUND) {
        return found;
    }
    index->numbers = index->numbers ? index->numbers : json_object();
    index->lacks_memory |=
        json_object_setn_new_nocheck(index->numbers, (const char *)&hash, sizeof hash,
                                     json_integer((json_int_t)number)) != 0;
    return number;
}

bool sweep_index_release(sweep_index *index)
{
    const bool was_whole = !index->lacks_memory;
    json_decref(index->numbers);
    *index = (sweep_index){0};
    return was_whole;
}
