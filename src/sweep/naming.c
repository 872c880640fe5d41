#include "src/sweep/naming.h"
#include "src/sweep/findings.h"
#include "src/sweep/index.h"

#include <inttypes.h>
#include <stdlib.h>

/* These need no quotes in a shell, and every file system takes them. */
#define PLAIN "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._+-"

enum { LONGEST_WORD = 40, LONGEST_NAME = 200 };

static const char *stem_of(const char *path, int *length)
{
    const char *name = basename(path);
    const char *dot = strrchr(name, '.');
    *length = (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name));
    return name;
}

pdeme_status sweep_label_studies(pdeme_study *const *studies, size_t count, pdeme_list *out,
                                 pdeme_error *err)
{
    pdeme_list stems = {0};
    bool has_room = true;
    bool stems_differ = true;
    for (size_t i = 0; i < count && has_room; i++) {
        int length = 0;
        const char *stem = stem_of(studies[i]->path, &length);
        char *copy = strndup(stem, (size_t)length);
        stems_differ &= copy && !pdeme_list_has(&stems, copy);
        has_room = pdeme_list_take(&stems, copy);
    }
    if (stems_differ || !has_room) {
        *out = stems;
        return has_room ? PDEME_OK : PDEME_NO_MEMORY(err);
    }
    pdeme_list_release(&stems);
    for (size_t i = 0; i < count; i++) {
        if (pdeme_list_has(out, studies[i]->path)) {
            return PDEME_REFUSE(studies[i], NULL, err, "this study is named twice");
        }
        if (!pdeme_list_add(out, "%s", studies[i]->path)) {
            return PDEME_NO_MEMORY(err);
        }
    }
    return PDEME_OK;
}

typedef struct name {
    char text[LONGEST_NAME + 1];
    size_t length;
    uint64_t hash;
    bool is_altered; /* so that only the hash tells it from others */
} name;

static void put_byte(name *self, char byte)
{
    self->is_altered |= self->length == LONGEST_NAME;
    if (self->length < LONGEST_NAME) {
        self->text[self->length++] = byte;
    }
}

static void put_word(name *self, const char *word)
{
    const size_t length = strlen(word);
    self->hash = sweep_hash(self->hash, word);
    self->is_altered |= length > LONGEST_WORD || word[strspn(word, PLAIN)];
    for (size_t i = 0; i < length && i < LONGEST_WORD; i++) {
        put_byte(self, (char)(strchr(PLAIN, word[i]) ? word[i] : '_'));
    }
}

static void put_setting(name *self, const char *key, const char *value)
{
    if (self->length > 0) {
        put_byte(self, ',');
    }
    put_word(self, key);
    put_byte(self, '=');
    put_word(self, value);
}

char *sweep_name_cell(const char *label, pdeme_study *study)
{
    name self = {""};
    if (label) {
        put_setting(&self, SWEEP_STUDY_KEY, label);
    }
    for (size_t i = 0; i < study->swept_count; i++) {
        const char *key = study->swept[i].name;
        put_setting(&self, key, pdeme_study_find(study, key)->value);
    }
    /* Windows drops a final dot. */
    self.is_altered |= self.text[self.length - 1] == '.';
    char *folder = NULL;
    const int length = self.is_altered
                           ? asprintf(&folder, SWEEP_CELLS "/%s@%016" PRIx64, self.text, self.hash)
                           : asprintf(&folder, SWEEP_CELLS "/%s", self.text);
    return length < 0 ? NULL : folder;
}

static bool has_setting(const char *text, const char *setting, size_t length)
{
    for (; text; text = strchr(text, ',')) {
        text += *text == ',';
        if (strcspn(text, ",@") == length && strncmp(text, setting, length) == 0) {
            return true;
        }
    }
    return false;
}

bool sweep_name_is_part_of(const char *part, const char *whole)
{
    bool is_part = true;
    for (; part && is_part; part = strchr(part, ',')) {
        part += *part == ',';
        is_part = has_setting(whole, part, strcspn(part, ",@"));
    }
    return is_part;
}

sweep_path sweep_path_of(const sweep_request *request, const char *inside)
{
    sweep_path joined;
    snprintf(joined.text, sizeof joined.text, "%s/%s", request->folder, inside);
    return joined;
}
