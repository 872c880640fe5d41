/* Reading a file that a user wrote, line by line. */
#ifndef PDEME_TEXT_LINES_H
#define PDEME_TEXT_LINES_H

#include <polydeme/base.h>

enum { PDEME_TEXT_LIMIT = 32 << 20 };

/* Reads the whole file, which must hold no zero byte. The caller free()s `*text`, even after a
 * failure. `kind`, such as "study", names the file in messages. */
pdeme_status pdeme_text_read(const char *path, const char *kind, char **text, pdeme_error *err);

pdeme_status pdeme_text_check(const char *path, const char *kind, const char *text, size_t size,
                              pdeme_error *err);

typedef pdeme_status (*pdeme_line_reader)(void *context, char *line, size_t number,
                                          pdeme_error *err);

/* Cuts `text` at each LF, CRLF or CR. Puts "path:line: " before the message of a failure. */
pdeme_status pdeme_text_each_line(const char *path, char *text, pdeme_line_reader read_line,
                                  void *context, pdeme_error *err);

#endif
