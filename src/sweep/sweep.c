#include "src/sweep/earlier.h"
#include "src/sweep/folder.h"
#include "src/sweep/hand.h"

typedef struct office {
    sweep_census census;
    sweep_director director;
    pdeme_lock lock;
    bool has_folder;
} office;

static pdeme_status prepare(office *self, sweep_posts *posts, pdeme_error *err)
{
    const sweep_request *request = self->census.request;
    PDEME_TRY(sweep_census_take(&self->census, err));
    PDEME_TRY(sweep_folder_check(request->folder, err));
    if (request->is_dry_run) {
        return sweep_review_folder(&self->census, err);
    }
    uint64_t token = 0;
    PDEME_TRY(sweep_folder_take(request->folder, &self->lock, &token, err));
    self->has_folder = true;
    PDEME_TRY(sweep_review_folder(&self->census, err));
    request->observer(request->context,
                      &(sweep_progress){self->census.findings->cell_count,
                                        self->census.findings->cells_finished_before},
                      NULL);
    return sweep_director_begin(&self->director, &self->census, posts, token, err);
}

static pdeme_status lead(office *self, sweep_posts *posts, pdeme_error *err)
{
    const sweep_request *request = self->census.request;
    pdeme_error cause;
    const pdeme_status prepared = prepare(self, posts, &cause);
    const bool goes_on = prepared == PDEME_OK && !request->is_dry_run;
    if (prepared != PDEME_OK) {
        sweep_findings_release(self->census.findings);
    }
    if (!goes_on && prepared != PDEME_COMM_BROKEN) {
        PDEME_TRY(sweep_dismiss_hands(&posts->orders, prepared, err));
    }
    const pdeme_status status =
        prepared == PDEME_COMM_BROKEN
            ? prepared
            : sweep_serve(request, posts, goes_on ? &self->director : NULL, err);
    if (status != PDEME_OK && (status != PDEME_COMM_BROKEN || status == prepared)) {
        *err = goes_on ? self->director.cause : cause;
    }
    return status;
}

pdeme_status sweep_perform(const sweep_request *request, pdeme_comm *comm, sweep_findings *out,
                           pdeme_error *err)
{
    *out = (sweep_findings){.ranks = comm->size};
    sweep_posts posts = {{comm, pdeme_comm_open_channel(comm)}, {comm}};
    posts.news.channel = pdeme_comm_open_channel(comm);
    if (comm->rank > 0) {
        return sweep_serve(request, &posts, NULL, err);
    }
    pdeme_beacon beacon = pdeme_beacon_open();
    office self = {{request, out, &beacon}};
    const pdeme_status status = lead(&self, &posts, err);
    if (self.has_folder) {
        sweep_folder_leave(request->folder, &self.lock);
    }
    sweep_director_release(&self.director);
    sweep_census_release(&self.census);
    return status;
}

bool sweep_is_in_study(const pdeme_study *study)
{
    return study->swept_count > 0;
}

pdeme_status sweep_select_first_cell(pdeme_study *study, pdeme_error *err)
{
    sweep_grid grid;
    pdeme_status status = sweep_grid_read(&grid, study, err);
    if (status == PDEME_OK) {
        status = sweep_grid_select(&grid, 0, err);
    }
    sweep_grid_release(&grid);
    return status;
}
