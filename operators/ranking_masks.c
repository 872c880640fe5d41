/* A point has a grade, its quantile as a byte, in each of several objectives, and can dominate only
 * points that have no lower grade. For a block of points, a mask for each objective and grade names
 * those that have no higher one. So a few ANDs leave the only ones that are worth comparing. */
#include "operators/ranking_masks.h"
#include "operators/place_set.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_GRADED = 16, MOST_GRADES = 256, WORDS = 4, BLOCK = 64 * WORDS };

/* Up to this product of the objectives and the square of the points, grading does not pay. */
enum { LITTLE_WORK = 16000 };

typedef struct pdeme_grades {
    uint8_t in[MOST_GRADED];
} grades;

typedef struct pdeme_mask {
    uint64_t word[WORDS];
} mask;

typedef struct contest {
    pdeme_lineup line;
    pdeme_mask_room room;
    pdeme_sorter *sorter;
    size_t graded; /* objectives */
    size_t grades;
    uint64_t stride; /* grades per point, times 2^32 */
} contest;

typedef struct group {
    uint32_t *turns;
    size_t count;
} group;

static size_t at_most(size_t value, size_t limit)
{
    return value < limit ? value : limit;
}

bool pdeme_mask_room_init(pdeme_mask_room *room, size_t capacity)
{
    *room = (pdeme_mask_room){
        .grades = malloc((capacity + 1) * sizeof(grades)),
        .masks = malloc(MOST_GRADED * at_most(capacity + 1, MOST_GRADES) * sizeof(mask)),
        .turns = malloc((capacity + 1) * sizeof *room->turns),
    };
    return room->grades && room->masks && room->turns;
}

void pdeme_mask_room_release(pdeme_mask_room *room)
{
    free(room->grades);
    free(room->masks);
    free(room->turns);
    *room = (pdeme_mask_room){0};
}

/* Ties are graded in the order of their turns, which keeps an earlier point's grade no higher. */
static void grade_by(const contest *self, size_t objective, size_t column)
{
    const pdeme_lineup line = self->line;
    pdeme_keyed *items = self->sorter->items;
    for (uint32_t turn = 0; turn < line.count; turn++) {
        items[turn] = (pdeme_keyed){pdeme_in_turn(line, turn)[objective], turn};
    }
    pdeme_sort(self->sorter, line.count);
    for (size_t i = 0; i < line.count; i++) {
        self->room.grades[items[i].index].in[column] = (uint8_t)(i * self->stride >> 32);
    }
}

/* An objective that never falls along the line cannot clear a point, so it is not graded. */
static bool ever_falls(pdeme_lineup line, size_t objective)
{
    for (size_t turn = 1; turn < line.count; turn++) {
        if (pdeme_in_turn(line, turn)[objective] < pdeme_in_turn(line, turn - 1)[objective]) {
            return true;
        }
    }
    return false;
}

/* From the last objective, which on most test fronts conflicts most with the first. */
static void grade(contest *self)
{
    memset(self->room.grades, 0, self->line.count * sizeof(grades));
    for (size_t d = self->line.points.dimensions - 1; d > 0 && self->graded < MOST_GRADED; d--) {
        if (ever_falls(self->line, d)) {
            grade_by(self, d, self->graded++);
        }
    }
    if (self->graded == 0) {
        grade_by(self, 0, self->graded++);
    }
}

static void lay_masks(const contest *self, group block)
{
    memset(self->room.masks, 0, self->graded * self->grades * sizeof(mask));
    for (size_t column = 0; column < self->graded; column++) {
        mask *masks = self->room.masks + column * self->grades;
        for (size_t i = 0; i < block.count; i++) {
            masks[self->room.grades[block.turns[i]].in[column]].word[i / 64] |= UINT64_C(1)
                                                                                << i % 64;
        }
        mask so_far = {{0}};
        for (size_t level = 0; level < self->grades; level++) {
            for (size_t w = 0; w < WORDS; w++) {
                so_far.word[w] |= masks[level].word[w];
            }
            masks[level] = so_far;
        }
    }
}

static inline mask suspects_of(const contest *self, size_t turn)
{
    const uint8_t *own = self->room.grades[turn].in;
    mask suspects = self->room.masks[own[0]];
    for (size_t column = 1; column < self->graded; column++) {
        const mask *allowed = &self->room.masks[column * self->grades + own[column]];
        for (size_t w = 0; w < WORDS; w++) {
            suspects.word[w] &= allowed->word[w];
        }
    }
    return suspects;
}

static inline void compare(pdeme_lineup line, size_t earlier, size_t turn)
{
    if (line.rank[earlier] >= line.rank[turn] &&
        pdeme_covers(pdeme_in_turn(line, earlier) + 1, pdeme_in_turn(line, turn) + 1,
                     line.points.dimensions - 1)) {
        line.rank[turn] = line.rank[earlier] + 1;
    }
}

/* The block is listed latest first, since a late point is the likeliest to have a high rank. */
static void rank_block(const contest *self, size_t first, size_t end)
{
    const group block = {self->room.turns + first, end - first};
    for (size_t i = 0; i < block.count; i++) {
        block.turns[i] = (uint32_t)(end - 1 - i);
    }
    lay_masks(self, block);
    for (size_t i = block.count; i-- > 0;) {
        mask suspects = suspects_of(self, end - 1 - i);
        suspects.word[i / 64] = pdeme_bits_above(suspects.word[i / 64], i);
        for (size_t w = i / 64; w < WORDS; w++) {
            for (uint64_t bits = suspects.word[w]; bits; bits &= bits - 1) {
                compare(self->line, end - 1 - (64 * w + pdeme_lowest_bit(bits)), end - 1 - i);
            }
        }
    }
}

/* The block is in falling order of rank, so the first point that dominates is the last to ask. */
static inline void push_back_one(const contest *self, group block, uint32_t turn)
{
    const mask suspects = suspects_of(self, turn);
    for (size_t w = 0; w < WORDS; w++) {
        for (uint64_t bits = suspects.word[w]; bits; bits &= bits - 1) {
            const uint32_t earlier = block.turns[64 * w + pdeme_lowest_bit(bits)];
            compare(self->line, earlier, turn);
            if (self->line.rank[earlier] < self->line.rank[turn]) {
                return;
            }
        }
    }
}

static void push_back_by_block(const contest *self, group block, group later)
{
    pdeme_keyed *items = self->sorter->items;
    for (size_t i = 0; i < block.count; i++) {
        items[i] = (pdeme_keyed){-(double)self->line.rank[block.turns[i]], block.turns[i]};
    }
    pdeme_sort(self->sorter, block.count);
    for (size_t i = 0; i < block.count; i++) {
        block.turns[i] = items[i].index;
    }
    lay_masks(self, block);
    for (size_t i = 0; i < later.count; i++) {
        push_back_one(self, block, later.turns[i]);
    }
}

typedef struct bounds {
    grades least;
    grades most;
    uint32_t highest_rank;
} bounds;

static bounds bounds_of(const contest *self, group members)
{
    bounds box = {0};
    memset(&box.least, UINT8_MAX, sizeof box.least);
    for (size_t i = 0; i < members.count; i++) {
        const grades own = self->room.grades[members.turns[i]];
        for (size_t column = 0; column < MOST_GRADED; column++) {
            const uint8_t level = own.in[column];
            box.least.in[column] = level < box.least.in[column] ? level : box.least.in[column];
            box.most.in[column] = level > box.most.in[column] ? level : box.most.in[column];
        }
        const uint32_t rank = self->line.rank[members.turns[i]];
        box.highest_rank = rank > box.highest_rank ? rank : box.highest_rank;
    }
    return box;
}

/* Moves to the start, and returns, the points that some within the bounds might push back. */
static group within_reach(const contest *self, const bounds *box, group later)
{
    typedef uint8_t bytes __attribute__((vector_size(sizeof(grades))));
    typedef uint64_t halves __attribute__((vector_size(sizeof(grades))));
    bytes least;
    memcpy(&least, &box->least, sizeof least);
    size_t count = 0;
    for (size_t i = 0; i < later.count; i++) {
        const uint32_t turn = later.turns[i];
        bytes own;
        memcpy(&own, &self->room.grades[turn], sizeof own);
        const halves escapes = (halves)(own < least);
        later.turns[i] = later.turns[count];
        later.turns[count] = turn;
        count += !(escapes[0] | escapes[1]) & (self->line.rank[turn] <= box->highest_rank);
    }
    return (group){later.turns, count};
}

/* Moves the lower grades of the widest objective to the start, and returns where to cut: at a whole
 * number of blocks. The order need not be exact, since bounds are measured anew. */
static size_t split(const contest *self, const bounds *box, group members)
{
    size_t widest = 0;
    for (size_t column = 1; column < self->graded; column++) {
        if (box->most.in[column] - box->least.in[column] >
            box->most.in[widest] - box->least.in[widest]) {
            widest = column;
        }
    }
    uint32_t start[MOST_GRADES + 1] = {0};
    pdeme_keyed *items = self->sorter->items;
    for (size_t i = 0; i < members.count; i++) {
        items[i].index = members.turns[i];
        start[self->room.grades[members.turns[i]].in[widest] + 1]++;
    }
    for (size_t level = 1; level < MOST_GRADES; level++) {
        start[level] += start[level - 1];
    }
    for (size_t i = 0; i < members.count; i++) {
        members.turns[start[self->room.grades[items[i].index].in[widest]]++] = items[i].index;
    }
    return (members.count + BLOCK - 1) / BLOCK / 2 * BLOCK;
}

/* The earlier points are divided as in a k-d tree, and the later ones go down it together. */
static void push_back(const contest *self, group earlier, group later)
{
    const bounds box = bounds_of(self, earlier);
    later = within_reach(self, &box, later);
    if (later.count == 0) {
        return;
    }
    if (earlier.count <= BLOCK) {
        push_back_by_block(self, earlier, later);
        return;
    }
    const size_t cut = split(self, &box, earlier);
    push_back(self, (group){earlier.turns + cut, earlier.count - cut}, later);
    push_back(self, (group){earlier.turns, cut}, later);
}

static void rank_range(const contest *self, size_t first, size_t end)
{
    if (end - first <= BLOCK) {
        rank_block(self, first, end);
        return;
    }
    const size_t middle = first + (end - first + BLOCK - 1) / BLOCK / 2 * BLOCK;
    rank_range(self, first, middle);
    uint32_t *turns = self->room.turns;
    for (size_t turn = first; turn < end; turn++) {
        turns[turn] = (uint32_t)turn;
    }
    push_back(self, (group){turns + first, middle - first}, (group){turns + middle, end - middle});
    rank_range(self, middle, end);
}

/* Two objectives at a time, and without a branch. */
static void compare_all(pdeme_lineup line)
{
    typedef double pair __attribute__((vector_size(2 * sizeof(double))));
    typedef int64_t verdicts __attribute__((vector_size(sizeof(pair))));
    const size_t dimensions = line.points.dimensions;
    for (size_t turn = 1; turn < line.count; turn++) {
        const double *own = pdeme_in_turn(line, turn);
        uint32_t rank = 0;
        for (size_t earlier = 0; earlier < turn; earlier++) {
            const double *other = pdeme_in_turn(line, earlier);
            verdicts covers = {-1, -1};
            for (size_t d = dimensions % 2; d < dimensions; d += 2) {
                covers &= (verdicts)((pair){other[d], other[d + 1]} <= (pair){own[d], own[d + 1]});
            }
            const uint32_t behind = (uint32_t)(covers[0] & covers[1]) & (line.rank[earlier] + 1);
            rank = behind > rank ? behind : rank;
        }
        line.rank[turn] = rank;
    }
}

size_t pdeme_rank_by_masks(pdeme_mask_room *room, pdeme_sorter *sorter, pdeme_lineup line)
{
    memset(line.rank, 0, line.count * sizeof *line.rank);
    if (line.count == 0 || line.count * line.points.dimensions <= LITTLE_WORK / line.count) {
        compare_all(line);
    } else {
        contest self = {line, *room, sorter, .grades = at_most(line.count, MOST_GRADES)};
        self.stride = ((uint64_t)self.grades << 32) / line.count;
        grade(&self);
        rank_range(&self, 0, line.count);
    }
    size_t fronts = 0;
    for (size_t turn = 0; turn < line.count; turn++) {
        fronts += line.rank[turn] == fronts;
    }
    return fronts;
}
