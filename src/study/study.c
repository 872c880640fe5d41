#include "src/study/study.h"
#include "src/text/words.h"

#include <stdlib.h>

pdeme_status pdeme_study_create(pdeme_study **out, pdeme_error *err)
{
    *out = calloc(1, sizeof **out);
    return *out ? PDEME_OK : PDEME_NO_MEMORY(err);
}

static void release_entry(pdeme_entry *entry)
{
    free(entry->name);
    free(entry->value);
}

void pdeme_study_destroy(pdeme_study *study)
{
    if (!study) {
        return;
    }
    for (size_t id = 0; id < PDEME_KEY_COUNT; id++) {
        release_entry(&study->keys[id]);
    }
    for (int field = 0; field < PDEME_FIELD_COUNT; field++) {
        for (size_t i = 0; i < study->declarations[field].count; i++) {
            release_entry(&study->declarations[field].items[i]);
        }
        free(study->declarations[field].items);
    }
    free(study->path);
    free(study);
}

static pdeme_status fill_entry(pdeme_entry *entry, const char *section, const char *name,
                               const char *value, size_t line, pdeme_error *err)
{
    pdeme_entry filled = {section, strdup(name), strdup(value), line};
    if (!filled.name || !filled.value) {
        release_entry(&filled);
        return PDEME_NO_MEMORY(err);
    }
    release_entry(entry);
    *entry = filled;
    return PDEME_OK;
}

/* "x[10]" replaces "x[5]". */
static bool declare_the_same(const char *a, const char *b)
{
    const size_t length = strcspn(a, "[");
    return strcspn(b, "[") == length && pdeme_compare_words(a, b, length) == 0;
}

static pdeme_status put_declaration(pdeme_study *study, int field, const char *name,
                                    const char *value, size_t line, pdeme_error *err)
{
    pdeme_entries *list = &study->declarations[field];
    const char *section = pdeme_field_sections[field];
    for (size_t i = 0; line == 0 && i < list->count; i++) {
        if (declare_the_same(list->items[i].name, name)) {
            return fill_entry(&list->items[i], section, name, value, line, err);
        }
    }
    if (list->count == list->capacity) {
        pdeme_entry *grown = reallocarray(list->items, 2 * list->capacity + 8, sizeof *grown);
        if (!grown) {
            return PDEME_NO_MEMORY(err);
        }
        list->items = grown;
        list->capacity = 2 * list->capacity + 8;
    }
    list->items[list->count] = (pdeme_entry){0};
    PDEME_TRY(fill_entry(&list->items[list->count], section, name, value, line, err));
    list->count++;
    return PDEME_OK;
}

pdeme_status pdeme_study_put(pdeme_study *study, const char *section, const char *name,
                             const char *value, size_t line, pdeme_error *err)
{
    const int field = pdeme_field_of_section(section);
    pdeme_key_id id = PDEME_KEY_COUNT;
    if (field < 0) {
        PDEME_TRY(pdeme_find_key(section, name, &id, err));
    }
    if (!*value || strpbrk(value, "\r\n")) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "%s.%s %s", section,
                          pdeme_excerpt_of(name, SIZE_MAX).text,
                          *value ? "must fit on one line" : "has no value");
    }
    if (field >= 0) {
        return put_declaration(study, field, name, value, line, err);
    }
    pdeme_entry *entry = &study->keys[id];
    const char *full_name = pdeme_key_rules[id].key.name;
    if (line > 0 && entry->value) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "%s was already set on line %zu", full_name,
                          entry->line);
    }
    return fill_entry(entry, NULL, full_name, value, line, err);
}

static pdeme_status set_in_place(pdeme_study *study, char *key, char *value, pdeme_error *err)
{
    char *dot = strchr(key, '.');
    if (!dot) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "\"%s\" lacks its section; a key looks like stop.evaluations",
                          pdeme_excerpt_of(key, SIZE_MAX).text);
    }
    *dot = '\0';
    const char *section = pdeme_trim(key);
    PDEME_TRY(pdeme_check_section(section, err));
    return pdeme_study_put(study, section, pdeme_trim(dot + 1), pdeme_trim(value), 0, err);
}

pdeme_status pdeme_study_set(pdeme_study *study, const char *key, const char *value,
                             pdeme_error *err)
{
    char *key_copy = strdup(key);
    char *value_copy = strdup(value);
    const pdeme_status status = key_copy && value_copy
                                    ? set_in_place(study, key_copy, value_copy, err)
                                    : PDEME_NO_MEMORY(err);
    free(key_copy);
    free(value_copy);
    return status;
}

void pdeme_study_blame(const pdeme_study *study, const pdeme_entry *entry, pdeme_error *err)
{
    if (!err) {
        return;
    }
    const bool is_set = entry && entry->value;
    if (is_set) {
        pdeme_error_set(err, "%s%s%s = %s: %s", entry->section ? entry->section : "",
                        entry->section ? "." : "", pdeme_excerpt_of(entry->name, SIZE_MAX).text,
                        pdeme_excerpt_of(entry->value, SIZE_MAX).text, err->message);
    }
    if (is_set && entry->line > 0) {
        pdeme_error_set(err, "%s:%zu: %s", study->path, entry->line, err->message);
    } else if (!is_set && study->path) {
        pdeme_error_set(err, "%s: %s", study->path, err->message);
    }
}
