/* A text whose placeholders are filled in for each design. */
#ifndef PDEME_STUDY_TEMPLATE_H
#define PDEME_STUDY_TEMPLATE_H

#include "src/study/names.h"

typedef struct pdeme_template {
    char *text;
    struct pdeme_slot *slots;
    size_t slot_count;
} pdeme_template;

/* One call of a simulator. */
typedef struct pdeme_call {
    const double *variables;
    uint64_t id; /* of its evaluation */
    uint64_t seed;
} pdeme_call;

/* What the placeholders of one study may name, and which variables they have. */
typedef struct pdeme_vocabulary {
    const pdeme_layout *layout;
    pdeme_names variables;
    bool *is_used;
    uint64_t cores;
} pdeme_vocabulary;

/* Returns false if memory runs out. It must be released either way. */
bool pdeme_vocabulary_init(pdeme_vocabulary *vocabulary, const pdeme_layout *layout,
                           uint64_t cores);
void pdeme_vocabulary_release(pdeme_vocabulary *vocabulary);

/* Takes over `text`. A message names the line of `path`, unless that is NULL. The template must be
 * released even if this fails. */
pdeme_status pdeme_template_compile(pdeme_template *template, char *text, const char *path,
                                    pdeme_vocabulary *vocabulary, pdeme_error *err);

void pdeme_template_fill(const pdeme_template *template, pdeme_call call, FILE *out);

/* The same as a new string, or NULL if memory runs out. */
char *pdeme_template_text(const pdeme_template *template, pdeme_call call);

/* Whether `text` has a placeholder other than {{cores}}, which is the same for all designs. */
bool pdeme_text_is_for_one_design(const char *text);

bool pdeme_text_has_seed(const char *text);

void pdeme_template_release(pdeme_template *template);

#endif
