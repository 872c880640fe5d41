#include "src/run/post.h"
#include "internal/error.h"

pdeme_writer pdeme_post_begin(pdeme_message_kind kind)
{
    pdeme_writer writer = {0};
    pdeme_write_count(&writer, kind);
    return writer;
}

pdeme_status pdeme_post_send(pdeme_post *post, int rank, pdeme_writer *writer, pdeme_error *err)
{
    pdeme_bytes bytes;
    PDEME_TRY(pdeme_comm_break_on(post->comm, pdeme_write_end(writer, &bytes, err)));
    post->sent++;
    post->sent_less_taken++;
    const pdeme_parcel parcel = {rank, post->channel, bytes.data, bytes.size, .owned = bytes.data};
    return pdeme_comm_send(post->comm, parcel, err);
}

pdeme_status pdeme_post_tell(pdeme_post *post, int rank, pdeme_message_kind kind, uint64_t count,
                             pdeme_error *err)
{
    pdeme_writer writer = pdeme_post_begin(kind);
    pdeme_write_count(&writer, count);
    return pdeme_post_send(post, rank, &writer, err);
}

bool pdeme_post_take(pdeme_post *post, pdeme_message *message)
{
    message->sender = pdeme_comm_take(post->comm, PDEME_ANY_RANK, post->channel, &message->bytes);
    if (message->sender == PDEME_NO_RANK) {
        return false;
    }
    post->sent_less_taken--;
    message->reader = pdeme_reader_of(message->bytes);
    message->kind = pdeme_read_count(&message->reader);
    return true;
}
