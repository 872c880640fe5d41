#include "src/study/study.h"
#include "command/plans.h"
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
        free(study->declarations[field].slots);
    }
    for (size_t i = 0; i < study->swept_count; i++) {
        release_entry(&study->swept[i]);
    }
    while (study->added) {
        pdeme_added_design *design = study->added;
        study->added = design->earlier;
        free(design);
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

size_t pdeme_stem_length(const char *name)
{
    size_t length = strcspn(name, "[");
    while (length > 0 && name[length - 1] == ' ') {
        length--;
    }
    return length;
}

/* The slot of the first item with this stem, so that "x[10]" finds "x[5]"; else a free one. */
static size_t *slot_of(const pdeme_entries *list, const char *name)
{
    const size_t length = pdeme_stem_length(name);
    uint64_t hash = 0xcbf29ce484222325; /* FNV-1a, blind to letter case */
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ ((unsigned char)name[i] | 0x20U)) * 0x100000001b3;
    }
    for (;; hash++) {
        size_t *slot = &list->slots[hash % (2 * list->capacity)];
        const char *other = *slot > 0 ? list->items[*slot - 1].name : name;
        if (pdeme_stem_length(other) == length && pdeme_compare_words(other, name, length) == 0) {
            return slot;
        }
    }
}

static bool grow(pdeme_entries *list)
{
    const size_t capacity = 2 * list->capacity + 7;
    size_t *slots = calloc(2 * capacity, sizeof *slots);
    pdeme_entry *items = slots ? reallocarray(list->items, capacity, sizeof *items) : NULL;
    if (!items) {
        free(slots);
        return false;
    }
    free(list->slots);
    *list = (pdeme_entries){items, list->count, capacity, slots};
    for (size_t i = list->count; i > 0; i--) {
        *slot_of(list, items[i - 1].name) = i;
    }
    return true;
}

static pdeme_status put_declaration(pdeme_study *study, int field, const char *name,
                                    const char *value, size_t line, pdeme_error *err)
{
    pdeme_entries *list = &study->declarations[field];
    const char *section = pdeme_field_sections[field];
    if (list->count == list->capacity && !grow(list)) {
        return PDEME_NO_MEMORY(err);
    }
    size_t *slot = slot_of(list, name);
    if (line == 0 && *slot > 0) {
        return fill_entry(&list->items[*slot - 1], section, name, value, line, err);
    }
    if (list->count == pdeme_field_limits[field]) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "a study has at most %zu %s", list->count, section);
    }
    list->items[list->count] = (pdeme_entry){0};
    PDEME_TRY(fill_entry(&list->items[list->count], section, name, value, line, err));
    list->count++;
    *slot = *slot > 0 ? *slot : list->count;
    return PDEME_OK;
}

/* Spells a key under [sweep] as the table of keys does. */
static pdeme_status name_swept_key(const char *typed, pdeme_error *name, pdeme_error *err)
{
    pdeme_excerpt section = pdeme_excerpt_of(typed, strcspn(typed, "."));
    const char *dot = strchr(typed, '.');
    if (!dot || pdeme_same_word(pdeme_trim(section.text), PDEME_SWEEP)) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT,
                          "under [sweep] a key goes with its own section, as in run.seed = 1..10; "
                          "\"%s\" does not",
                          pdeme_excerpt_of(typed, SIZE_MAX).text);
    }
    PDEME_TRY(pdeme_check_section(section.text, err));
    const char *rest = dot + 1 + strspn(dot + 1, " ");
    const int field = pdeme_field_of_section(section.text);
    pdeme_key_id id = PDEME_KEY_COUNT;
    if (field >= 0) {
        pdeme_error_set(name, "%s.%s", pdeme_field_sections[field], rest);
    } else {
        PDEME_TRY(pdeme_find_key(section.text, rest, &id, err));
        pdeme_error_set(name, "%s", pdeme_key_rules[id].key.name);
    }
    return PDEME_OK;
}

static pdeme_status put_swept(pdeme_study *study, const char *typed, const char *value, size_t line,
                              pdeme_error *err)
{
    pdeme_error name;
    PDEME_TRY(name_swept_key(typed, &name, err));
    if (strpbrk(value, "\r\n")) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "sweep.%s must fit on one line", name.message);
    }
    size_t place = 0;
    while (place < study->swept_count && !pdeme_same_word(study->swept[place].name, name.message)) {
        place++;
    }
    if (place == PDEME_MOST_SWEPT) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "a sweep varies at most %zu keys", place);
    }
    if (line > 0 && place < study->swept_count) {
        return PDEME_FAIL(
            err, PDEME_BAD_INPUT,
            "%s was already swept on line %zu; put all its values there, with commas between them",
            name.message, study->swept[place].line);
    }
    PDEME_TRY(fill_entry(&study->swept[place], NULL, name.message, value, line, err));
    study->swept_count += place == study->swept_count;
    return PDEME_OK;
}

pdeme_entry *pdeme_study_find(pdeme_study *study, const char *full_name)
{
    const size_t length = strcspn(full_name, ".");
    const int field = pdeme_field_of_section(pdeme_excerpt_of(full_name, length).text);
    if (field >= 0) {
        const pdeme_entries *list = &study->declarations[field];
        const size_t slot = list->count > 0 ? *slot_of(list, full_name + length + 1) : 0;
        return slot > 0 ? &list->items[slot - 1] : NULL;
    }
    const pdeme_key_id id = pdeme_key_named(full_name);
    return id < PDEME_KEY_COUNT ? &study->keys[id] : NULL;
}

pdeme_status pdeme_study_put(pdeme_study *study, const char *section, const char *name, char *value,
                             size_t line, pdeme_error *err)
{
    if (pdeme_same_word(section, PDEME_SWEEP)) {
        return put_swept(study, name, value, line, err);
    }
    const int field = pdeme_field_of_section(section);
    pdeme_key_id id = PDEME_KEY_COUNT;
    if (field < 0) {
        PDEME_TRY(pdeme_find_key(section, name, &id, err));
    }
    const bool has_break = strpbrk(value, "\r\n") != NULL;
    if (field >= 0 || !pdeme_is_free_text(&pdeme_key_rules[id])) {
        value = pdeme_plain_blanks(value);
    }
    if (!*value || has_break) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "%s.%s %s", section,
                          pdeme_excerpt_of(name, SIZE_MAX).text,
                          has_break ? "must fit on one line" : "has no value");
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
    return pdeme_study_put(study, section, pdeme_plain_blanks(dot + 1), pdeme_trim(value), 0, err);
}

pdeme_status pdeme_study_set(pdeme_study *study, const char *key, const char *value,
                             pdeme_error *err)
{
    if (!study || !key || !value) {
        return PDEME_FAIL(err, PDEME_BAD_INPUT, "a setting needs a study, a key and a value");
    }
    char *key_copy = strdup(key);
    char *value_copy = strdup(value);
    const pdeme_status status = key_copy && value_copy
                                    ? set_in_place(study, key_copy, value_copy, err)
                                    : PDEME_NO_MEMORY(err);
    free(key_copy);
    free(value_copy);
    return status;
}

char *pdeme_study_locate(const pdeme_study *study, const char *path)
{
    const char *slash = study->path && path[0] != '/' ? strrchr(study->path, '/') : NULL;
    char *joined = NULL;
    const int length = asprintf(&joined, "%.*s%s", slash ? (int)(slash + 1 - study->path) : 0,
                                slash ? study->path : "", path);
    return length < 0 ? NULL : joined;
}

const char *pdeme_path_advice(const char *path)
{
    return strchr(path, '\\') ? "; a path is written with /, not \\" : "";
}

void pdeme_study_blame(const pdeme_study *study, const pdeme_entry *entry, pdeme_error *err)
{
    if (!err) {
        return;
    }
    /* It may quote a path from the study. */
    pdeme_make_showable(err->message);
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

bool pdeme_study_place_fault(const pdeme_study *study, pdeme_error *err)
{
    const char *cause = err->message;
    if (pdeme_after_word(cause, "on rank")) {
        cause += strcspn(cause, ":");
        cause += strspn(cause, ": ");
    }
    const pdeme_key_id id = pdeme_key_named(pdeme_excerpt_of(cause, pdeme_name_length(cause)).text);
    if (!study || id == PDEME_KEY_COUNT || study->keys[id].line == 0) {
        return false;
    }
    pdeme_error_set(err, "%.*s%s:%zu: %s", (int)(cause - err->message), err->message, study->path,
                    study->keys[id].line, cause);
    return true;
}

void pdeme_study_blame_spelling(const pdeme_study *study, const pdeme_entry *entry,
                                pdeme_error *err)
{
    for (const char *at = entry->value; at && *at; at++) {
        if ((unsigned char)*at >= 0x80) {
            pdeme_error_append(err, "; the value holds a character outside ASCII, such as a "
                                    "typographic minus or quote");
            break;
        }
    }
    pdeme_study_blame(study, entry, err);
}
