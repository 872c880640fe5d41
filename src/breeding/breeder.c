#include "src/breeding/parts.h"

#include <stdlib.h>

bool pdeme_breeder_init(pdeme_breeder *breeder, const pdeme_breeding *how)
{
    const size_t width = how->crossover.box.count;
    const size_t room = how->genes ? width * sizeof(uint32_t) : how->genome_room + 1;
    *breeder = (pdeme_breeder){*how, width, calloc(1, room)};
    return breeder->room != NULL;
}

void pdeme_breeder_release(pdeme_breeder *breeder)
{
    free(breeder->room);
}

void pdeme_breeder_sample(const pdeme_breeder *breeder, pdeme_rng rng, double *genes, size_t rows)
{
    if (breeder->how.genome_room > 0) {
        pdeme_own_sample(breeder, rng, genes, rows);
        return;
    }
    if (!breeder->how.genes) {
        pdeme_sample_uniform(&breeder->how.crossover.box, rng, genes, rows);
        return;
    }
    for (size_t row = 0; row < rows; row++) {
        pdeme_sample_genome(breeder->how.genes, breeder->width, &rng, genes + row * breeder->width);
    }
}
