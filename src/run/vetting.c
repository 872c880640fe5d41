#include "src/run/vetting.h"
#include "src/study/variables.h"

static bool is_whole(double value, double least, double most)
{
    return value >= least && value <= most && value == floor(value);
}

static bool has_valid_variables(const pdeme_layout *layout, const double *design)
{
    for (size_t i = 0; i < layout->width[PDEME_VARIABLES] && pdeme_genome_room(layout) == 0; i++) {
        const pdeme_gene *gene = &layout->quantities[PDEME_VARIABLES][i].gene;
        if (pdeme_is_continuous(gene) ? !(design[i] >= gene->lower && design[i] <= gene->upper)
                                      : !is_whole(design[i], gene->lower, gene->upper)) {
            return false;
        }
    }
    return true;
}

static bool is_possible(const pdeme_layout *layout, const pdeme_population *members, size_t member)
{
    for (int c = 0; c < PDEME_VIOLATION; c++) {
        for (size_t i = 0; i < members->width[c]; i++) {
            if (!isfinite(pdeme_row(members, c, member)[i])) {
                return false;
            }
        }
    }
    const bool has_seed = members->width[PDEME_SEED] > 0;
    return members->column[PDEME_VIOLATION][member] >= 0.0 &&
           is_whole(members->column[PDEME_ID][member], 0.0, 0x1p53) &&
           (!has_seed || is_whole(members->column[PDEME_SEED][member], 0.0, 0x1p53)) &&
           has_valid_variables(layout, pdeme_row(members, PDEME_VARIABLES, member));
}

void pdeme_read_vetted(pdeme_reader *reader, const pdeme_layout *layout, pdeme_population *members)
{
    members->count = 0;
    pdeme_read_population(reader, members);
    for (size_t i = 0; i < members->count; i++) {
        const pdeme_status status =
            is_possible(layout, members, i)
                ? pdeme_design_check(layout, pdeme_row(members, PDEME_VARIABLES, i), NULL)
                : PDEME_BAD_INPUT;
        reader->no_memory |= status == PDEME_SYSTEM_FAILED;
        if (status == PDEME_BAD_INPUT) {
            pdeme_read_refuse(reader, "a member has a value that the study cannot give");
        }
    }
}
