#include "src/sweep/orders.h"

#include <string.h>

pdeme_writer sweep_begin_message(sweep_order kind)
{
    pdeme_writer writer = {0};
    pdeme_write_count(&writer, kind);
    return writer;
}

void sweep_write_text(pdeme_writer *writer, const char *text)
{
    pdeme_write_blob(writer, text, strlen(text) + 1);
}

void sweep_write_ranks(pdeme_writer *writer, const int *ranks, size_t count)
{
    pdeme_write_blob(writer, ranks, count * sizeof *ranks);
}

const char *sweep_read_text(pdeme_reader *reader)
{
    size_t size = 0;
    const char *text = pdeme_read_blob(reader, &size);
    return size > 0 && !text[size - 1] ? text : "";
}

void sweep_read_struct(pdeme_reader *reader, void *out, size_t size)
{
    size_t found = 0;
    const char *bytes = pdeme_read_blob(reader, &found);
    if (found == size) {
        memcpy(out, bytes, size);
    } else {
        pdeme_read_refuse(reader, "a part has the wrong size");
    }
}

size_t sweep_read_ranks(pdeme_reader *reader, int *ranks, size_t most)
{
    size_t size = 0;
    const char *bytes = pdeme_read_blob(reader, &size);
    if (size == 0 || size > most * sizeof *ranks) {
        pdeme_read_refuse(reader, "a list of ranks has the wrong size");
        return 0;
    }
    memcpy(ranks, bytes, size);
    return size / sizeof *ranks;
}
