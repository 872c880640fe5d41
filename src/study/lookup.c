/* Finding sections and keys by name, and suggesting the nearest for a slip. */
#include "internal/error.h"
#include "internal/population.h"
#include "src/study/keys.h"
#include "src/text/words.h"

typedef struct section_name {
    char text[16];
} section_name;

static const char *short_name(size_t id)
{
    return strchr(pdeme_key_rules[id].key.name, '.') + 1;
}

enum { SECTION_COUNT = PDEME_KEY_COUNT + PDEME_FIELD_COUNT + 1 };

/* The sections of the keys, with repeats, then those of the fields, and the sweep. */
static section_name section_at(size_t index)
{
    const char *name = index < PDEME_KEY_COUNT     ? pdeme_key_rules[index].key.name
                       : index < SECTION_COUNT - 1 ? pdeme_field_sections[index - PDEME_KEY_COUNT]
                                                   : PDEME_SWEEP;
    section_name section = {""};
    memcpy(section.text, name, strnlen(name, sizeof section.text - 1));
    section.text[strcspn(section.text, ".")] = '\0';
    return section;
}

int pdeme_field_of_section(const char *section)
{
    for (int field = 0; field < PDEME_FIELD_COUNT; field++) {
        if (pdeme_same_word(section, pdeme_field_sections[field])) {
            return field;
        }
    }
    return pdeme_same_word(section, "behaviors") ? PDEME_BEHAVIOURS : -1;
}

pdeme_key_id pdeme_key_named(const char *full_name)
{
    pdeme_key_id id = 0;
    while (id < PDEME_KEY_COUNT && strcmp(pdeme_key_rules[id].key.name, full_name) != 0) {
        id++;
    }
    return id;
}

pdeme_status pdeme_check_section(const char *section, pdeme_error *err)
{
    const size_t count = SECTION_COUNT;
    size_t nearest = 0;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        if (pdeme_same_word(section, section_at(i).text) || pdeme_field_of_section(section) >= 0) {
            return PDEME_OK;
        }
    }
    for (size_t i = 0; i < count; i++) {
        const size_t distance = pdeme_edit_distance(section, section_at(i).text);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    pdeme_error_set(err, "unknown section [%s]; ", pdeme_excerpt_of(section, SIZE_MAX).text);
    if (pdeme_is_near(least, section)) {
        pdeme_error_append(err, "did you mean [%s]?", section_at(nearest).text);
        return PDEME_BAD_INPUT;
    }
    pdeme_error_append(err, "the sections are");
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || strcmp(section_at(i).text, section_at(i - 1).text) != 0) {
            pdeme_error_append(err, " [%s]", section_at(i).text);
        }
    }
    return PDEME_BAD_INPUT;
}

pdeme_status pdeme_find_key(const char *section, const char *name, pdeme_key_id *id,
                            pdeme_error *err)
{
    for (pdeme_key_id i = 0; i < PDEME_KEY_COUNT; i++) {
        if (pdeme_same_word(name, short_name(i)) && pdeme_same_word(section, section_at(i).text)) {
            *id = i;
            return PDEME_OK;
        }
    }
    size_t nearest = 0;
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < PDEME_KEY_COUNT; i++) {
        /* In half edits, so that a key of the same section wins a tie. */
        const size_t distance = 2 * pdeme_edit_distance(name, short_name(i)) +
                                !pdeme_same_word(section, section_at(i).text);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    pdeme_error_set(err, "unknown key %s.%s; ", section, pdeme_excerpt_of(name, SIZE_MAX).text);
    if (pdeme_is_near(least / 2, name)) {
        pdeme_error_append(err, "did you mean %s?", pdeme_key_rules[nearest].key.name);
        return PDEME_BAD_INPUT;
    }
    const char *separator = "the keys of that section are ";
    for (size_t i = 0; i < PDEME_KEY_COUNT; i++) {
        if (pdeme_same_word(section, section_at(i).text)) {
            pdeme_error_append(err, "%s%s", separator, short_name(i));
            separator = ", ";
        }
    }
    return PDEME_BAD_INPUT;
}
