#include "src/run/outcome.h"

pdeme_error pdeme_error_of_rank(int rank, const pdeme_error *cause)
{
    pdeme_error told = {""};
    if (rank > 0) {
        pdeme_error_set(&told, "on rank %d: ", rank);
    }
    pdeme_error_append(&told, "%s", cause->message);
    return told;
}

void pdeme_outcome_enter(pdeme_outcome *outcome, pdeme_status status, const pdeme_error *cause)
{
    if (status != PDEME_OK && outcome->status == PDEME_OK) {
        outcome->status = status;
        pdeme_error_set(&outcome->error, "%s", cause->message);
    }
}

static pdeme_bytes combine(pdeme_bytes lower, pdeme_bytes upper)
{
    if (lower.size != sizeof(pdeme_outcome) || upper.size != sizeof(pdeme_outcome)) {
        return (pdeme_bytes){0};
    }
    pdeme_outcome sum = *(const pdeme_outcome *)lower.data;
    const pdeme_outcome *more = upper.data;
    sum.messages_under_way += more->messages_under_way;
    sum.evaluations += more->evaluations;
    sum.earlier_evaluations += more->earlier_evaluations;
    sum.oversized += more->oversized;
    sum.asked_to_stop += more->asked_to_stop;
    sum.reached_end += more->reached_end;
    sum.failing_from =
        more->failing_from < sum.failing_from ? more->failing_from : sum.failing_from;
    sum.islands_on_avx2 += more->islands_on_avx2;
    if (sum.status == PDEME_OK) {
        sum.status = more->status;
        sum.error = more->error;
    }
    return pdeme_bytes_copy(&sum, sizeof sum);
}

pdeme_hypercube pdeme_outcome_share(pdeme_comm *comm, pdeme_channel channel,
                                    const pdeme_outcome *own)
{
    return pdeme_hypercube_start(comm, channel, combine, pdeme_bytes_copy(own, sizeof *own));
}

pdeme_outcome pdeme_outcome_take(pdeme_hypercube *cube)
{
    const pdeme_outcome outcome = *(const pdeme_outcome *)cube->held.data;
    free(cube->held.data);
    cube->held = (pdeme_bytes){0};
    return outcome;
}

pdeme_status pdeme_agree(pdeme_comm *comm, pdeme_status own, pdeme_error *err)
{
    if (own == PDEME_COMM_BROKEN) {
        return own;
    }
    pdeme_outcome outcome = {.status = own};
    if (own != PDEME_OK) {
        outcome.error = pdeme_error_of_rank(comm->rank, err);
    }
    pdeme_hypercube cube = pdeme_outcome_share(comm, PDEME_COLLECTIVE_CHANNEL, &outcome);
    PDEME_TRY(pdeme_hypercube_finish(&cube, err));
    outcome = pdeme_outcome_take(&cube);
    *err = outcome.error;
    return (pdeme_status)outcome.status;
}

pdeme_status pdeme_share_text(pdeme_comm *comm, const char *text, pdeme_bytes *copy,
                              pdeme_error *err)
{
    if (comm->rank == 0) {
        *copy = pdeme_bytes_copy(text, strlen(text) + 1);
        if (!copy->data) {
            return pdeme_comm_break_on(comm, PDEME_NO_MEMORY(err));
        }
    }
    return pdeme_comm_broadcast(comm, 0, copy, err);
}

pdeme_status pdeme_share_numbers(pdeme_comm *comm, uint64_t *numbers, size_t count,
                                 pdeme_error *err)
{
    pdeme_bytes bytes = {numbers, count * sizeof *numbers};
    PDEME_TRY(pdeme_comm_broadcast(comm, 0, &bytes, err));
    if (comm->rank > 0) {
        memcpy(numbers, bytes.data, count * sizeof *numbers);
        free(bytes.data);
    }
    return PDEME_OK;
}
