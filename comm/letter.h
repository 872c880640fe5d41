/* A received message, and a first-in first-out queue of them. */
#ifndef PDEME_COMM_LETTER_H
#define PDEME_COMM_LETTER_H

#include <polydeme/base.h>

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

/* Keeps conversations apart. A user's tag is a channel below 2^32; the library's lie above. */
typedef uint64_t pdeme_channel;

typedef struct pdeme_letter {
    struct pdeme_letter *next;
    int source;
    pdeme_channel channel;
    pdeme_bytes bytes;
} pdeme_letter;

typedef struct pdeme_letters {
    pdeme_letter *first;
    pdeme_letter *last;
} pdeme_letters;

/* Fresh bytes whose `data` is NULL only if memory ran out, even when `size` is 0. */
static inline pdeme_bytes pdeme_bytes_allocate(size_t size)
{
    return (pdeme_bytes){malloc(size > 0 ? size : 1), size};
}

pdeme_bytes pdeme_bytes_copy(const void *data, size_t size);

/* Takes over `bytes`. Returns NULL, having freed them, if they or the letter lack memory. */
pdeme_letter *pdeme_letter_create(int source, pdeme_channel channel, pdeme_bytes bytes);
void pdeme_letter_destroy(pdeme_letter *letter);

void pdeme_letters_push(pdeme_letters *queue, pdeme_letter *letter);

/* `source` may be PDEME_ANY_RANK. */
bool pdeme_letter_matches(const pdeme_letter *letter, int source, pdeme_channel channel);

/* Removes the oldest letter that matches. */
pdeme_letter *pdeme_letters_take(pdeme_letters *queue, int source, pdeme_channel channel);

void pdeme_letters_release(pdeme_letters *queue);

#endif
