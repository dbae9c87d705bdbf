/* The trellis: presses matter only through what they add to the lights, so keep the cheapest way
 * to each partial sum. That takes one table where lights are few; and where few are ever open
 * at once, a table that moves or many small ones. */
#include "search/methods/trellis/trellis.h"

#include <math.h>

#include "base/numbers.h"
#include "distance/distance_table.h"

uint32_t light_step(const Matrix *matrix, size_t light) {
    const Lines *lines = &matrix->by_light;
    uint32_t step = matrix->modulus;
    for (size_t i = lines->starts[light]; i < lines->starts[light + 1] && step > 1; i++)
        step = greatest_common_divisor(step, lines->entries[i].amount);
    return step;
}

double moves_of_switch(const Puzzle *reduced) {
    if (reduced->metric == DOUSE_METRIC_SWITCHES)
        return reduced->modulus - 1;
    double moves = 0;
    for (uint32_t presses = 1; presses; presses = next_move(reduced, presses))
        moves++;
    return moves;
}

const TrellisKind trellis_kinds[TRELLIS_KINDS] = {
    {table_estimate, table_solve}, {tree_estimate, tree_solve}, {front_estimate, front_solve}};

static Status choose(Search *search, double to_beat, Estimate *best, const TrellisKind **chosen) {
    *best = (Estimate){INFINITY, 0};
    *chosen = NULL;
    for (const TrellisKind *kind = trellis_kinds; kind < trellis_kinds + TRELLIS_KINDS; kind++) {
        Estimate own = {INFINITY, 0};
        TRY(kind->estimate(search, MIN(to_beat, best->nanoseconds), &own));
        if (own.nanoseconds < best->nanoseconds && job_can_use(search->job, own.bytes)) {
            *best = own;
            *chosen = kind;
        }
    }
    return DOUSE_OK;
}

static Status estimate_trellis(Search *search, double to_beat, Estimate *estimate) {
    /* A walk is as quick on a tiny puzzle, and breaks ties as the packed solver does. */
    if (search->log_solutions <= 12 && search->reduced->switches <= 64 && isfinite(to_beat)) {
        *estimate = (Estimate){INFINITY, 0};
        return DOUSE_OK;
    }
    const TrellisKind *kind;
    return choose(search, to_beat, estimate, &kind);
}

static Status run_trellis(Search *search) {
    Estimate estimate;
    const TrellisKind *kind;
    TRY(choose(search, INFINITY, &estimate, &kind));
    if (!kind)
        return DOUSE_NO_MEMORY;
    Vector *presses;
    TRY(vector_new(search->scratch, search->reduced->switches, search->reduced->modulus, &presses));
    TRY(kind->solve(search, presses));
    search_offer(search, presses, puzzle_total_cost(search->reduced, presses));
    return DOUSE_OK;
}

const Method trellis_method = {.name = "trellis", .estimate = estimate_trellis, .run = run_trellis};
