/* Children of a genome of the user's own. Members hold it packed, and it is unpacked only for the
 * callbacks. A change that would outgrow the study's room is not made. */
#include "internal/byte_row.h"
#include "src/breeding/parts.h"
#include "src/breeding/stream.h"

#include <string.h>

static const pdeme_genome_type *type_of(const pdeme_breeder *breeder)
{
    return breeder->how.binding->model.genome;
}

/* Returns NULL after a fault. */
static void *take_out(const pdeme_breeder *breeder, const double *row)
{
    pdeme_binding *binding = breeder->how.binding;
    if (binding->fault) {
        return NULL;
    }
    const size_t size =
        pdeme_byte_row_get(row, breeder->width, breeder->room, breeder->how.genome_room);
    void *genome = type_of(breeder)->unpack(binding->context, breeder->room, size);
    if (!genome) {
        binding->fault = "the genome's unpack() returned NULL for bytes that its pack() had made";
    }
    return genome;
}

/* Destroys the genome. Returns false, and leaves the row alone, if it does not fit. */
static bool put_away(const pdeme_breeder *breeder, void *genome, double *row)
{
    pdeme_binding *binding = breeder->how.binding;
    const size_t room = breeder->how.genome_room;
    const size_t size = type_of(breeder)->pack(binding->context, genome, breeder->room, room);
    type_of(breeder)->destroy(binding->context, genome);
    if (size <= room) {
        pdeme_byte_row_put(row, breeder->width, breeder->room, size);
    }
    binding->oversized += size > room;
    return size <= room;
}

void pdeme_own_sample(const pdeme_breeder *breeder, pdeme_rng rng, double *genes, size_t rows)
{
    pdeme_binding *binding = breeder->how.binding;
    pdeme_stream stream = pdeme_stream_of(rng);
    memset(genes, 0, rows * breeder->width * sizeof *genes);
    for (size_t row = 0; row < rows && !binding->fault; row++) {
        void *genome = type_of(breeder)->create(binding->context, &stream.face);
        if (!genome) {
            binding->fault = "the genome's create() returned NULL";
        } else if (!put_away(breeder, genome, genes + row * breeder->width)) {
            binding->fault = "the genome's create() made one that packs to more bytes than "
                             "[variables] allows; raise the number after the word genome";
        }
    }
}

/* The rows hold the parents at first. `second` may be that of a parent alone. */
static void cross_rows(const pdeme_breeder *breeder, pdeme_stream *stream, double *first,
                       const double *second, double *second_child)
{
    void *context = breeder->how.binding->context;
    void *genomes[] = {take_out(breeder, first), take_out(breeder, second)};
    double *children[] = {first, second_child};
    if (genomes[0] && genomes[1]) {
        type_of(breeder)->cross(context, genomes[0], genomes[1], &stream->face);
    }
    for (size_t side = 0; side < 2; side++) {
        if (genomes[side] && children[side]) {
            put_away(breeder, genomes[side], children[side]);
        } else if (genomes[side]) {
            type_of(breeder)->destroy(context, genomes[side]);
        }
    }
}

static bool crosses(const pdeme_breeder *breeder, pdeme_stream *stream)
{
    return type_of(breeder)->cross && pdeme_rng_unit(&stream->rng) < breeder->how.crossover.rate;
}

void pdeme_own_cross(const pdeme_breeder *breeder, pdeme_rng rng, const double *genes,
                     const uint32_t *parents, size_t pairs, double *children)
{
    const size_t width = breeder->width;
    pdeme_stream stream = pdeme_stream_of(rng);
    for (size_t i = 0; i < 2 * pairs; i++) {
        memcpy(children + i * width, genes + parents[i] * width, width * sizeof *genes);
    }
    for (double *pair = children; pair < children + 2 * pairs * width; pair += 2 * width) {
        if (crosses(breeder, &stream)) {
            cross_rows(breeder, &stream, pair, pair + width, pair + width);
        }
    }
}

static void mutate_row(const pdeme_breeder *breeder, pdeme_stream *stream, double *row)
{
    void *genome = take_out(breeder, row);
    if (genome) {
        type_of(breeder)->mutate(breeder->how.binding->context, genome, &stream->face);
        put_away(breeder, genome, row);
    }
}

void pdeme_own_mutate(const pdeme_breeder *breeder, pdeme_rng rng, double *genes, size_t rows)
{
    pdeme_stream stream = pdeme_stream_of(rng);
    for (size_t row = 0; row < rows; row++) {
        mutate_row(breeder, &stream, genes + row * breeder->width);
    }
}

void pdeme_own_differ(const pdeme_breeder *breeder, pdeme_rng *rng, const double *base,
                      double *child)
{
    pdeme_stream stream = pdeme_stream_of(*rng);
    if (crosses(breeder, &stream)) {
        cross_rows(breeder, &stream, child, base, NULL);
    }
    mutate_row(breeder, &stream, child);
    *rng = stream.rng;
}
