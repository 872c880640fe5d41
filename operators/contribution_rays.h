/* Estimated contributions. What a point alone dominates is a star around it, so its volume is the
 * mean m-th power of the lengths of rays from it (Shang, Ishibuchi and Ni, 2020). Each ray
 * remembers the point that ends it, and is cast again only when that has left. */
#ifndef PDEME_OPERATORS_CONTRIBUTION_RAYS_H
#define PDEME_OPERATORS_CONTRIBUTION_RAYS_H

#include "operators/cover_index.h"

enum { PDEME_CONTRIBUTION_RAYS = 128, PDEME_SIMILAR_RAYS = 4 };

typedef struct pdeme_rays {
    pdeme_points points;
    double reference;
    double *directions; /* a row for each ray, rounded up */
    double *inverses;
    uint8_t similar[PDEME_CONTRIBUTION_RAYS][PDEME_SIMILAR_RAYS]; /* among the earlier rays */
    uint32_t (*ends)[PDEME_CONTRIBUTION_RAYS];                    /* for each point */
    pdeme_cover_index index;
} pdeme_rays;

/* Returns false if memory runs out. They must be released either way. */
bool pdeme_rays_init(pdeme_rays *rays, size_t dimensions, size_t capacity);
void pdeme_rays_release(pdeme_rays *rays);

/* Borrows the points, which must be in rising order of their first objective. */
void pdeme_rays_start(pdeme_rays *rays, pdeme_points points, double reference);
void pdeme_rays_remove(pdeme_rays *rays, uint32_t point);
double pdeme_rays_estimate(pdeme_rays *rays, uint32_t point);

#endif
