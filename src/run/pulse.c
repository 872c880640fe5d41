#include "src/run/pulse.h"
#include "internal/error.h"

pdeme_effort pdeme_pulse_total(const pdeme_pulse *pulse, pdeme_effort own)
{
    for (size_t i = 0; i < pulse->roster->child_count; i++) {
        own.evaluations += pulse->below[i].evaluations;
        own.busy_seconds += pulse->below[i].busy_seconds;
        own.idle_seconds += pulse->below[i].idle_seconds;
    }
    return own;
}

pdeme_status pdeme_pulse_beat(pdeme_pulse *pulse, pdeme_effort total, double now, pdeme_error *err)
{
    if (total.evaluations == pulse->evaluations_told ||
        now - pulse->told_at < PDEME_SECONDS_BETWEEN_PULSES) {
        return PDEME_OK;
    }
    pulse->evaluations_told = total.evaluations;
    pulse->told_at = now;
    pdeme_writer writer = pdeme_post_begin(PDEME_PULSE);
    pdeme_write_count(&writer, total.evaluations);
    pdeme_write_doubles(&writer, &total.busy_seconds, 1);
    pdeme_write_doubles(&writer, &total.idle_seconds, 1);
    return pdeme_post_send(pulse->post, pulse->roster->parent, &writer, err);
}

pdeme_status pdeme_pulse_receive(pdeme_pulse *pulse, pdeme_message *message, pdeme_error *err)
{
    const pdeme_roster *roster = pulse->roster;
    pdeme_effort *effort =
        &pulse->below[pdeme_place_of(message->sender, roster->children, roster->child_count)];
    effort->evaluations = pdeme_read_count(&message->reader);
    pdeme_read_doubles(&message->reader, &effort->busy_seconds, 1);
    pdeme_read_doubles(&message->reader, &effort->idle_seconds, 1);
    return pdeme_read_end(&message->reader, err);
}
