#include "src/study/changes.h"
#include "src/study/values.h"
#include "src/text/words.h"

#include <stdlib.h>

static const char *const alters_the_past = "that would alter what the run has done";

/* A key's value or, for PDEME_KEY_COUNT, the layout, as a new string. NULL if memory runs out. */
static char *text_of(const pdeme_settings *settings, pdeme_key_id id, const pdeme_layout *layout)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out) {
        return NULL;
    }
    if (id == PDEME_KEY_COUNT) {
        pdeme_layout_write(layout, out);
    } else if (pdeme_key_applies(settings, id)) {
        pdeme_value_write(settings, id, out);
    } else {
        fputs("nothing", out);
    }
    if (fclose(out) != 0) {
        free(text);
        return NULL;
    }
    return text;
}

static pdeme_status refuse(const char *name, const char *before, const char *now,
                           const char *reason, pdeme_error *err)
{
    if (!before || !now) {
        return PDEME_NO_MEMORY(err);
    }
    return PDEME_FAIL(err, PDEME_BAD_INPUT, "%s cannot change from %s to %s, since %s", name,
                      pdeme_excerpt_of(before, strcspn(before, "\n")).text,
                      pdeme_excerpt_of(now, strcspn(now, "\n")).text, reason);
}

pdeme_status pdeme_refuse_change(const pdeme_settings *before, const pdeme_settings *now,
                                 pdeme_key_id id, const char *reason, pdeme_error *err)
{
    char *old_text = text_of(before, id, NULL);
    char *new_text = text_of(now, id, NULL);
    const pdeme_status status = refuse(pdeme_key_rules[id].key.name, old_text, new_text,
                                       reason ? reason : alters_the_past, err);
    free(old_text);
    free(new_text);
    return status;
}

/* Names the first line that differs. */
static pdeme_status refuse_declaration(const char *before, const char *now, pdeme_error *err)
{
    size_t line = 0;
    const char *section = before + strcspn(before, "[");
    for (size_t i = 0; before[i] == now[i]; i++) {
        if (before[i] == '\n') {
            line = i + 1;
        } else if (before[i] == '[' && i == line) {
            section = before + i;
        }
    }
    char name[sizeof "[constraints]"];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(section, "\n"), section);
    return refuse(name, strchr("\n", before[line]) ? "no more lines" : before + line,
                  strchr("\n", now[line]) ? "no more lines" : now + line, alters_the_past, err);
}

static pdeme_status check_same(const pdeme_plan *before, const pdeme_plan *now, pdeme_key_id id,
                               pdeme_error *err)
{
    char *old_text = text_of(&before->settings, id, &before->layout);
    char *new_text = text_of(&now->settings, id, &now->layout);
    pdeme_status status = old_text && new_text ? PDEME_OK : PDEME_NO_MEMORY(err);
    if (status == PDEME_OK && strcmp(old_text, new_text) != 0) {
        status =
            id == PDEME_KEY_COUNT ? refuse_declaration(old_text, new_text, err)
            : id == PDEME_KEY_INSTANCE
                ? refuse("problem.instance", "the run's own", "other tasks, times or units",
                         alters_the_past, err)
                : refuse(pdeme_key_rules[id].key.name, old_text, new_text, alters_the_past, err);
    }
    free(old_text);
    free(new_text);
    return status;
}

pdeme_status pdeme_plan_check_changes(const pdeme_plan *before, const pdeme_plan *now,
                                      pdeme_error *err)
{
    for (pdeme_key_id id = 0; id < PDEME_KEY_COUNT; id++) {
        /* Before the keys whose defaults follow from the declarations. */
        if (id == PDEME_KEY_ALGORITHM && !before->problem) {
            PDEME_TRY(check_same(before, now, PDEME_KEY_COUNT, err));
        }
        const bool was_left_open = id == PDEME_KEY_REFERENCE && before->settings.is_word[id];
        if (!pdeme_key_rules[id].may_change && !was_left_open) {
            PDEME_TRY(check_same(before, now, id, err));
        }
    }
    return PDEME_OK;
}

char *pdeme_plan_fixed_part(const pdeme_plan *plan)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out) {
        return NULL;
    }
    if (!plan->problem) {
        pdeme_layout_write(&plan->layout, out);
    }
    for (pdeme_key_id id = 0; id < PDEME_KEY_COUNT; id++) {
        if (!pdeme_key_rules[id].may_change && id != PDEME_KEY_REFERENCE &&
            pdeme_key_applies(&plan->settings, id)) {
            pdeme_value_write(&plan->settings, id, out);
        }
        fputc('\n', out);
    }
    if (fclose(out) != 0) {
        free(text);
        return NULL;
    }
    return text;
}
