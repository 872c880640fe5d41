#include "src/evaluators/model/sitting.h"
#include "internal/byte_row.h"
#include "src/evaluators/evaluator.h"

#include <stdlib.h>

static size_t answer_width(const pdeme_layout *layout)
{
    return layout->width[PDEME_OBJECTIVES] + layout->width[PDEME_CONSTRAINTS] +
           layout->width[PDEME_BEHAVIOURS];
}

/* The note follows the genome, aligned as malloc() would. */
static size_t note_offset(const pdeme_layout *layout)
{
    const size_t unit = _Alignof(max_align_t);
    return (pdeme_genome_room(layout) + unit - 1) / unit * unit;
}

bool pdeme_sitting_init(pdeme_sitting *sitting, const pdeme_plan *plan)
{
    const pdeme_layout *layout = &plan->layout;
    *sitting = (pdeme_sitting){
        .plan = plan,
        .design = pdeme_layout_population(layout),
        .answer = calloc(answer_width(layout), sizeof(double)),
        .bytes = malloc(note_offset(layout) + layout->note_room + 1),
    };
    return pdeme_population_reserve(&sitting->design, 1) && sitting->answer && sitting->bytes;
}

static void drop_genome(pdeme_sitting *sitting)
{
    if (sitting->genome) {
        const pdeme_binding *binding = sitting->plan->binding;
        binding->model.genome->destroy(binding->context, sitting->genome);
        sitting->genome = NULL;
    }
}

void pdeme_sitting_release(pdeme_sitting *sitting)
{
    drop_genome(sitting);
    pdeme_population_release(&sitting->design);
    free(sitting->answer);
    free(sitting->bytes);
}

void pdeme_sitting_begin(pdeme_sitting *sitting, const pdeme_population *designs, size_t design,
                         uint64_t repeats)
{
    sitting->design.count = 1;
    pdeme_population_copy_member(&sitting->design, 0, designs, design);
    sitting->repeats = repeats;
    sitting->answers = sitting->setbacks = 0;
}

static bool unpack_genome(pdeme_sitting *sitting)
{
    const pdeme_binding *binding = sitting->plan->binding;
    const size_t size = pdeme_population_genome(&sitting->design, 0, sitting->bytes,
                                                pdeme_genome_room(&sitting->plan->layout));
    sitting->genome = binding->model.genome->unpack(binding->context, sitting->bytes, size);
    if (!sitting->genome) {
        pdeme_failure_set(&sitting->failure, PDEME_REPORTED, "could not unpack the genome");
    }
    return sitting->genome != NULL;
}

bool pdeme_sitting_pose(pdeme_sitting *sitting)
{
    const pdeme_layout *layout = &sitting->plan->layout;
    const size_t *width = layout->width;
    const bool has_genome = pdeme_genome_room(layout) > 0;
    if (sitting->failure.cause != PDEME_NO_FAILURE) {
        sitting->failure = (pdeme_failure){0};
    }
    if (has_genome && !unpack_genome(sitting)) {
        return false;
    }
    for (size_t i = 0; i < answer_width(layout); i++) {
        sitting->answer[i] = NAN;
    }
    /* Bytes that the model claims and leaves unset must not depend on the design before. */
    void *note = memset((char *)sitting->bytes + note_offset(layout), 0, layout->note_room);
    const uint64_t seed = pdeme_seed_of(&sitting->design, 0) + sitting->answers;
    sitting->noise = pdeme_stream_of(pdeme_rng_open((pdeme_stream_key){seed}, PDEME_FOR_NOISE));
    sitting->candidate = (pdeme_candidate){
        .evaluation = (uint64_t)sitting->design.column[PDEME_ID][0],
        .seed = seed,
        .repeat = sitting->answers,
        .random = &sitting->noise.face,
        .variables = has_genome ? NULL : sitting->design.column[PDEME_VARIABLES],
        .variable_count = has_genome ? 0 : width[PDEME_VARIABLES],
        .genome = sitting->genome,
        .objectives = sitting->answer,
        .objective_count = width[PDEME_OBJECTIVES],
        .constraints = sitting->answer + width[PDEME_OBJECTIVES],
        .constraint_count = width[PDEME_CONSTRAINTS],
        .behaviours = sitting->answer + width[PDEME_OBJECTIVES] + width[PDEME_CONSTRAINTS],
        .behaviour_count = width[PDEME_BEHAVIOURS],
        .note = note,
        .note_room = layout->note_room,
    };
    return true;
}

static void look_for_failure(pdeme_sitting *sitting)
{
    const pdeme_layout *layout = &sitting->plan->layout;
    const pdeme_candidate *candidate = &sitting->candidate;
    pdeme_failure *failure = &sitting->failure;
    if (candidate->failure) {
        pdeme_failure_set(failure, PDEME_REPORTED, "gave up: %s", candidate->failure);
    }
    if (candidate->note_size > layout->note_room) {
        pdeme_failure_set(failure, PDEME_SURPLUS,
                          "gave a note of %zu bytes, but problem.note allows %zu",
                          candidate->note_size, layout->note_room);
    }
    const double *value = sitting->answer;
    for (int field = PDEME_OBJECTIVES; field < PDEME_FIELD_COUNT; field++) {
        for (size_t i = 0; i < layout->width[field]; i++, value++) {
            if (!isfinite(*value)) {
                pdeme_failure_set(failure, PDEME_NOT_FINITE, "left %s %s",
                                  layout->quantities[field][i].name,
                                  isnan(*value) ? "unset or NaN" : "infinite");
            }
        }
    }
}

static void take_answer(pdeme_sitting *sitting)
{
    pdeme_population *design = &sitting->design;
    const double *value = sitting->answer;
    sitting->answers++;
    sitting->setbacks = 0;
    for (int field = PDEME_OBJECTIVES; field < PDEME_FIELD_COUNT; field++) {
        double *means = design->column[field];
        for (size_t i = 0; i < design->width[field]; i++) {
            means[i] = pdeme_mean_with(means[i], *value++, sitting->answers);
        }
    }
    /* The note is that of the seed on record. */
    if (sitting->answers == 1) {
        pdeme_byte_row_put(design->column[PDEME_NOTE], design->width[PDEME_NOTE],
                           (char *)sitting->bytes + note_offset(&sitting->plan->layout),
                           sitting->candidate.note_size);
    }
}

bool pdeme_sitting_hear(pdeme_sitting *sitting)
{
    look_for_failure(sitting);
    drop_genome(sitting);
    if (sitting->failure.cause != PDEME_NO_FAILURE) {
        return ++sitting->setbacks > sitting->plan->settings.retries;
    }
    take_answer(sitting);
    return sitting->answers == sitting->repeats;
}

void pdeme_sitting_hold(pdeme_sitting *sitting)
{
    const pdeme_binding *binding = sitting->plan->binding;
    for (bool is_over = false; !is_over && pdeme_sitting_pose(sitting);) {
        binding->model.evaluate(binding->context, &sitting->candidate);
        is_over = pdeme_sitting_hear(sitting);
    }
}

void pdeme_sitting_hand_in(const pdeme_sitting *sitting, pdeme_population *designs, size_t design)
{
    if (sitting->failure.cause != PDEME_NO_FAILURE) {
        pdeme_mark_as_failed(designs, design);
    } else {
        pdeme_population_copy_results(designs, design, &sitting->design, 0);
    }
}
