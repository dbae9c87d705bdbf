/* The method of last resort, for when not even the quiet patterns fit in memory. It asks the
 * factoring for each solution afresh, so it holds just two. A greedy sweep comes first, because on
 * such a board it may be all that there is time for. */
#include <math.h>

#include "base/numbers.h"
#include "model/grid.h"
#include "search/state/cache.h"

/* A call to the factoring takes about a microsecond, and 40 ns for each switch that it chases.
 * Two-state plus-rule rectangles are chased a word at a time. */
static double try_nanoseconds(const Search *search) {
    const Puzzle *puzzle = search->reduced;
    return 1000 +
           (puzzle->modulus == 2 && grid_is_plus(puzzle) ? 0.5 : 40) * (double)puzzle->switches;
}

static Status estimate_rebuild(Search *search, double to_beat, Estimate *estimate) {
    (void)to_beat;
    estimate->nanoseconds = steady_exp2(MIN(search->log_solutions, 800)) * try_nanoseconds(search);
    estimate->bytes = 0; /* no more than the check of any answer takes */
    return DOUSE_OK;
}

/* Offers the solution that takes each quiet pattern so many times. */
static Status try_solution(Search *search, const uint32_t *times, Vector *presses, int64_t *cost) {
    TRY(search_clear(search, presses));
    TRY(factor_quiet_sum(search->job, search->factor, times, presses));
    if (search_should_stop(search, 0))
        return DOUSE_STOPPED;
    vector_add(presses, search->first, 1);
    *cost = puzzle_total_cost(search->reduced, presses);
    if (*cost <= search_ceiling(search))
        search_offer(search, presses, *cost);
    return DOUSE_OK;
}

/* Adds each pattern that helps, until none does or the tries run out. */
static Status sweep_greedily(Search *search, double *tries, uint32_t *times, Vector *presses) {
    const size_t count = factor_quiet_count(search->factor);
    int64_t least = puzzle_total_cost(search->reduced, search->first), cost;
    for (size_t i = 0, in_vain = 0; in_vain < count && --*tries >= 0; i = (i + 1) % count) {
        const uint32_t before = times[i];
        times[i] = (before + 1) % factor_quiet_order(search->factor, i);
        TRY(try_solution(search, times, presses, &cost));
        in_vain = cost < least ? 0 : in_vain + 1;
        times[i] = cost < least ? times[i] : before;
        least = MIN(least, cost);
    }
    return DOUSE_OK;
}

/* It is a proof if the tries do not run out. */
static Status try_solutions(Search *search, double tries) {
    const size_t count = factor_quiet_count(search->factor);
    uint32_t *times, *turns;
    Vector *presses;
    ALLOCATE(search->scratch, times, count);
    ALLOCATE(search->scratch, turns, count);
    TRY(vector_new(search->scratch, search->reduced->switches, search->reduced->modulus, &presses));
    if (search->log_solutions > 6)
        TRY(sweep_greedily(search, &tries, times, presses));
    /* An odometer with a wheel for each pattern, which starts where the sweep ended. It has shown
     * every solution when all the wheels have come full circle. */
    for (uint64_t tried = 1; (double)tried <= tries; tried++) {
        int64_t cost;
        TRY(try_solution(search, times, presses, &cost));
        search->job->done = MIN((double)tried / steady_exp2(search->log_solutions), 1);
        size_t wheel = 0;
        for (; wheel < count; wheel++) {
            const uint32_t order = factor_quiet_order(search->factor, wheel);
            times[wheel] = (times[wheel] + 1) % order;
            turns[wheel] = (turns[wheel] + 1) % order;
            if (turns[wheel] != 0)
                break;
        }
        if (wheel == count)
            break;
    }
    return DOUSE_OK;
}

static Status run_rebuild(Search *search) {
    return try_solutions(search, INFINITY);
}

/* The first solutions of a regular board are often good ones, and a search with plenty of memory
 * should not miss what one with little would find. Later ones are no better than luck. */
static Status warm_up(Search *search, double nanoseconds) {
    return try_solutions(search, MIN(nanoseconds / 2 / try_nanoseconds(search), 4096));
}

const Method rebuild_method = {.name = "rebuild",
                               .estimate = estimate_rebuild,
                               .run = run_rebuild,
                               .warm_up = warm_up,
                               .promise = 1,
                               .finds_least = true,
                               .lists_ties = true};
