#include "comm/letter.h"

#include <polydeme/comm.h>

#include <string.h>

pdeme_bytes pdeme_bytes_copy(const void *data, size_t size)
{
    const pdeme_bytes copy = pdeme_bytes_allocate(size);
    if (copy.data && size > 0) {
        memcpy(copy.data, data, size);
    }
    return copy;
}

pdeme_letter *pdeme_letter_create(int source, pdeme_channel channel, pdeme_bytes bytes)
{
    pdeme_letter *letter = bytes.data ? malloc(sizeof *letter) : NULL;
    if (!letter) {
        free(bytes.data);
        return NULL;
    }
    *letter = (pdeme_letter){.source = source, .channel = channel, .bytes = bytes};
    return letter;
}

void pdeme_letter_destroy(pdeme_letter *letter)
{
    if (letter) {
        free(letter->bytes.data);
        free(letter);
    }
}

void pdeme_letters_push(pdeme_letters *queue, pdeme_letter *letter)
{
    letter->next = NULL;
    *(queue->last ? &queue->last->next : &queue->first) = letter;
    queue->last = letter;
}

bool pdeme_letter_matches(const pdeme_letter *letter, int source, pdeme_channel channel)
{
    return letter->channel == channel && (source == PDEME_ANY_RANK || letter->source == source);
}

pdeme_letter *pdeme_letters_take(pdeme_letters *queue, int source, pdeme_channel channel)
{
    pdeme_letter *previous = NULL;
    for (pdeme_letter *letter = queue->first; letter; previous = letter, letter = letter->next) {
        if (pdeme_letter_matches(letter, source, channel)) {
            *(previous ? &previous->next : &queue->first) = letter->next;
            if (queue->last == letter) {
                queue->last = previous;
            }
            return letter;
        }
    }
    return NULL;
}

void pdeme_letters_release(pdeme_letters *queue)
{
    while (queue->first) {
        pdeme_letter *letter = queue->first;
        queue->first = letter->next;
        pdeme_letter_destroy(letter);
    }
    queue->last = NULL;
}
