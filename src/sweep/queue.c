#include "src/sweep/queue.h"

#include <stdlib.h>

static size_t *fill_lane(sweep_queue *queue, size_t number, size_t *room)
{
    const sweep_findings *findings = queue->findings;
    const sweep_problem *problem = &findings->problems[number % findings->problem_count];
    const bool is_for_suspects = number >= findings->problem_count;
    sweep_lane *lane = &queue->lanes[number];
    lane->cells = room;
    for (size_t i = 0; i < problem->cell_count; i++) {
        const sweep_cell *cell = &findings->cells[problem->cells[i]];
        const bool is_suspect = cell->has_died_often && problem->has_reference;
        if (cell->result.state != CELL_FINISHED && is_suspect == is_for_suspects) {
            lane->cells[lane->count++] = problem->cells[i];
        }
    }
    queue->waiting += lane->count;
    return room + lane->count;
}

bool sweep_queue_init(sweep_queue *queue, const sweep_findings *findings)
{
    const size_t lanes = 2 * findings->problem_count;
    *queue = (sweep_queue){findings, calloc(lanes, sizeof *queue->lanes),
                           calloc(findings->cell_count, sizeof *queue->room)};
    size_t *room = queue->room;
    for (size_t i = 0; queue->lanes && room && i < lanes; i++) {
        room = fill_lane(queue, i, room);
    }
    return queue->lanes && room;
}

void sweep_queue_release(sweep_queue *queue)
{
    free(queue->lanes);
    free(queue->room);
}

bool sweep_queue_take(sweep_queue *queue, size_t *cell, size_t *lane)
{
    const size_t problems = queue->findings->problem_count;
    for (*lane = queue->first_lane; *lane < 2 * problems; ++*lane) {
        sweep_lane *from = &queue->lanes[*lane];
        if (from->next == from->count) {
            queue->first_lane += *lane == queue->first_lane;
        } else if (from->running == 0 ||
                   queue->findings->problems[*lane % problems].has_reference) {
            *cell = from->cells[from->next++];
            from->running++;
            queue->waiting--;
            return true;
        }
    }
    return false;
}

void sweep_queue_settle(sweep_queue *queue, size_t cell, size_t lane, bool returns)
{
    sweep_lane *from = &queue->lanes[lane];
    from->running--;
    if (returns) {
        from->cells[--from->next] = cell;
        queue->waiting++;
        queue->first_lane = lane < queue->first_lane ? lane : queue->first_lane;
    }
}
