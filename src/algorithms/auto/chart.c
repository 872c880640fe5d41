#include "src/algorithms/auto/chart.h"

/* Two choices differ in two flags, and should be no farther apart than two binaries. */
static const double raised_flag = 0.5;

static size_t width_of(const pdeme_gene *gene)
{
    return gene->kind == PDEME_CHOICE_GENE ? (size_t)gene->upper + 1 : 1;
}

size_t pdeme_chart_width(const pdeme_breeding *breeding)
{
    size_t width = 0;
    for (size_t i = 0; breeding->genome_room == 0 && i < breeding->crossover.box.count; i++) {
        const pdeme_gene gene = pdeme_gene_at(breeding, i);
        width += width_of(&gene);
    }
    return width <= PDEME_MOST_COORDINATES ? width : 0;
}

static double share_of(double place, double from, double to)
{
    return to > from ? (place - from) / (to - from) : 0.0;
}

double pdeme_chart_place(const pdeme_gene *gene, double value)
{
    const pdeme_line line = pdeme_line_of(gene);
    return share_of(pdeme_place_on_line(gene, value), line.from, line.to);
}

static void locate_gene(const pdeme_gene *gene, const double *value, double *coordinates)
{
    if (pdeme_is_ordered(gene)) {
        *coordinates = pdeme_chart_place(gene, *value);
    } else if (gene->kind == PDEME_PERMUTATION_GENE) {
        (coordinates - gene->offset)[(size_t)*value] = (double)gene->offset / (double)gene->length;
    } else if (gene->kind == PDEME_CHOICE_GENE) {
        for (size_t flag = 0; flag < width_of(gene); flag++) {
            coordinates[flag] = (double)flag == *value ? raised_flag : 0.0;
        }
    } else {
        *coordinates = *value;
    }
}

void pdeme_chart_locate(const pdeme_breeding *breeding, const double *genome, double *coordinates)
{
    const pdeme_bounds *box = &breeding->crossover.box;
    if (!breeding->genes) {
        for (size_t i = 0; i < box->count; i++) {
            coordinates[i] = share_of(genome[i], box->lower[i], box->upper[i]);
        }
        return;
    }
    for (size_t i = 0; i < box->count; i++) {
        locate_gene(&breeding->genes[i], genome + i, coordinates);
        coordinates += width_of(&breeding->genes[i]);
    }
}

double pdeme_chart_step(const pdeme_gene *gene, pdeme_rng *rng, double value, double step)
{
    const pdeme_line line = pdeme_line_of(gene);
    const double place = pdeme_place_on_line(gene, value);
    double end = place + step * (line.to - line.from);
    if (end < line.from || end > line.to) {
        end = 0.5 * place + 0.5 * (end < line.from ? line.from : line.to);
    }
    /* Rounded at random, so that a short step can move an integer. */
    end += pdeme_is_continuous(gene) ? 0.0 : pdeme_rng_unit(rng) - 0.5;
    return pdeme_value_at(gene, end);
}

void pdeme_chart_travel(const pdeme_breeding *breeding, pdeme_rng *rng, const double *direction,
                        double length, double *genome)
{
    for (size_t i = 0; i < breeding->crossover.box.count; i++) {
        const pdeme_gene gene = pdeme_gene_at(breeding, i);
        if (pdeme_is_ordered(&gene)) {
            genome[i] = pdeme_chart_step(&gene, rng, genome[i], length * *direction);
        }
        direction += width_of(&gene);
    }
}
