#include "src/report/texts.h"
#include "src/report/folder.h"
#include "src/store/folder.h"
#include "src/store/records.h"

#include <stdlib.h>

#define ELLIPSIS " ..."

enum { LONGEST_LINE = 1000, LINES_OF_STUDY = 500, LINES_OF_LOG = 100 };

/* Of a longer file, keeps the first and the last `half` lines. */
static json_t *lines_of(FILE *stream, size_t half)
{
    json_t *lines = json_array();
    char *line = NULL;
    size_t room = 0;
    size_t skipped = 0;
    bool has_cut_lines = false;
    while (getline(&line, &room, stream) > 0) {
        line[strcspn(line, "\r\n")] = '\0';
        if (strlen(line) > LONGEST_LINE + sizeof ELLIPSIS) {
            size_t cut = LONGEST_LINE;
            while (cut > 0 && ((unsigned char)line[cut] & 0xc0) == 0x80) {
                cut--; /* not within a character */
            }
            memcpy(line + cut, ELLIPSIS, sizeof ELLIPSIS);
            has_cut_lines = true;
        }
        if (json_array_size(lines) == 2 * half) {
            json_array_remove(lines, half);
            skipped++;
        }
        report_append(&lines, pdeme_json_text(line));
    }
    free(line);
    if (skipped > 0 &&
        json_array_insert_new(lines, half, json_sprintf("... %zu more lines ...", skipped)) != 0) {
        json_decref(lines);
        return NULL;
    }
    return json_pack("{so sb}", "lines", lines, "isCut", has_cut_lines || skipped > 0);
}

static pdeme_status add_text(const char *folder, const char *name, size_t half, json_t *data,
                             const char *key, pdeme_error *err)
{
    FILE *stream = NULL;
    PDEME_TRY(report_open(report_path_of(folder, name).text, &stream, err));
    if (!stream) {
        return PDEME_OK;
    }
    json_t *lines = lines_of(stream, half);
    fclose(stream);
    return report_set(data, key, lines, err);
}

pdeme_status report_add_study(const char *folder, json_t *data, pdeme_error *err)
{
    return add_text(folder, PDEME_STUDY_FILE, LINES_OF_STUDY, data, "study", err);
}

pdeme_status report_add_launch_log(const char *folder, json_t *data, pdeme_error *err)
{
    return add_text(folder, PDEME_LOGS "/launch.log", LINES_OF_LOG, data, "launchLog", err);
}
