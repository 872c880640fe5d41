#include "src/report/page.h"
#include "internal/error.h"
#include "src/report/report.h"
#include "src/store/file.h"

/* embed.sh makes it. It ends inside the element that holds the data. */
extern const unsigned char report_page_start[];

/* JSON has a < only within strings. Escaped, no text can end the element. */
static int write_escaped(const char *text, size_t size, void *out)
{
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '<') {
            fputs_unlocked("\\u003c", out);
        } else {
            fputc_unlocked(text[i], out);
        }
    }
    return 0;
}

pdeme_status report_put_page(const char *folder, const json_t *data, pdeme_error *err)
{
    pdeme_file file;
    PDEME_TRY(pdeme_file_begin(&file, folder, REPORT_FILE, err));
    fputs((const char *)report_page_start, file.stream);
    if (json_dump_callback(data, write_escaped, file.stream, JSON_COMPACT) != 0) {
        pdeme_file_drop(&file);
        return PDEME_NO_MEMORY(err);
    }
    fputs("</script>\n</body>\n</html>\n", file.stream);
    return pdeme_file_commit(&file, err);
}
