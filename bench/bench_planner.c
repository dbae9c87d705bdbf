/* How well the planner chooses, on a sweep of rules, tori, states, sides, free lights and costs.
 * Each search stops at G / 100. BENCH_BOARDS is the size of the seeded sample, or 0 for all;
 * BENCH_SEED draws another. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arch/isa.h"
#include "base/numbers.h"
#include "search/planner.h"
#include "support/gray_walk.h"
#include "support/timed_search.h"

enum { USUAL_BOARDS = 400, THREADS = 2, STATES = 5, SIDES = 28, MOST_METHODS = 32 };
#define NOTICEABLE 0.01 /* seconds */
#define MOST_RATIO 3.0

static const Family shapes[] = {{.rule = "plus"},   {.rule = "plus", .wrap = true},
                                {.rule = "x"},      {.rule = "x", .wrap = true},
                                {.rule = "square"}, {.rule = "square", .wrap = true},
                                {.rule = "knight"}, {.rule = "knight", .wrap = true},
                                {.rule = "hex"},    {.rule = "row-column"}};
static const Family variations[] = {
    {0}, {.most_cost = 9}, {.free_percent = 10}, {.free_percent = 25, .most_cost = 9}};
enum { SWEEP = COUNT_OF(shapes) * COUNT_OF(variations) * STATES * SIDES };

static Family family_at(size_t index) {
    Family family = variations[index % COUNT_OF(variations)];
    index /= COUNT_OF(variations);
    family.rule = shapes[index % COUNT_OF(shapes)].rule;
    family.wrap = shapes[index % COUNT_OF(shapes)].wrap;
    index /= COUNT_OF(shapes);
    family.states = 2 + (uint32_t)(index % STATES);
    family.rows = 3 + index / STATES;
    /* A hexagon's width is odd. */
    family.rows -= strcmp(family.rule, "hex") == 0 && family.rows % 2 == 0;
    return family;
}

typedef struct SweepTotals {
    size_t boards, settled, compared, misjudged;
    double worst_planned, worst_forced;
    /* For each method, the logarithms of its real time over its estimate. */
    double errors[MOST_METHODS];
    size_t timed[MOST_METHODS];
} SweepTotals;

/* A short search is easily doubled by other work on the machine, so the quicker of two counts. */
static TimedSearch time_twice(SeededBoard *board, const char *method, double limit) {
    const SearchOrder order = {method, limit, THREADS, isa_best()};
    TimedSearch timed = time_search(board, order);
    if (timed.proved)
        timed.seconds = fmin(timed.seconds, time_search(board, order).seconds);
    return timed;
}

/* The quickest proof within the limit. A method that expects to need 100 times that is not tried.
 */
static TimedSearch best_forced(SeededBoard *board, const Outcome *planned, double limit,
                               SweepTotals *totals) {
    TimedSearch best = {.seconds = limit};
    for (size_t row = 0; method_at(row); row++) {
        const char *name = method_at(row)->name;
        const double estimate = estimate_search(board, name, INFINITY);
        if (isinf(estimate) || (estimate > 100 * limit && !method_at(row)->attempt))
            continue;
        const TimedSearch timed = time_twice(board, name, limit);
        if (!timed.proved)
            continue;
        bench_require(planned->lower_bound <= timed.outcome.cost &&
                          timed.outcome.cost <= planned->cost,
                      "methods that agree");
        if (timed.seconds > NOTICEABLE) {
            totals->errors[row] += log(THREADS * timed.seconds / estimate);
            totals->timed[row]++;
        }
        if (!best.proved || timed.seconds < best.seconds)
            best = timed;
    }
    return best;
}

static void sweep_board(size_t index, double limit, SweepTotals *totals) {
    const Family family = family_at(index);
    SeededBoard board;
    seeded_board_open(&family, index, &board);
    if (bench_wants(board.name) || bench_wants("planner")) {
        const TimedSearch planned = time_twice(&board, NULL, limit);
        totals->boards++;
        totals->settled += planned.proved;
        TimedSearch forced = {0};
        if (planned.seconds > NOTICEABLE)
            forced =
                best_forced(&board, &planned.outcome, MIN(limit, 1.5 * planned.seconds), totals);
        if (forced.proved) {
            const double ratio = planned.seconds / forced.seconds;
            bench_note(board.name, "%s %.0f ms%s, %.2f× the time of %s", planned.outcome.method,
                       1e3 * planned.seconds, planned.proved ? "" : " (stopped)", ratio,
                       forced.outcome.method);
            totals->compared++;
            totals->misjudged += ratio >= MOST_RATIO;
            if (ratio * totals->worst_forced >= totals->worst_planned) {
                totals->worst_planned = planned.seconds;
                totals->worst_forced = forced.seconds;
            }
        }
    }
    seeded_board_close(&board);
}

int main(int argc, char **argv) {
    bench_begin(argc, argv, "The planner's choices");
    const double limit = gray_walk_seconds() / 100;
    const char *wanted = getenv("BENCH_BOARDS");
    const size_t sample = wanted ? (size_t)strtoul(wanted, NULL, 10) : USUAL_BOARDS;
    size_t left = sample ? sample : SWEEP;
    SweepTotals totals = {0};
    const char *seed = getenv("BENCH_SEED");
    Random random = {seed ? strtoull(seed, NULL, 10) : 1};
    for (size_t index = 0; index < SWEEP; index++)
        if (random_below(&random, SWEEP - index) < left) {
            left--;
            sweep_board(index, limit, &totals);
        }
    if (totals.compared == 0)
        return 0;
    bench_note("settled within G / 100", "%zu of %zu boards", totals.settled, totals.boards);
    bench_note("three times the best method or more",
               "%zu of the %zu that took over 10 ms and that some method settles", totals.misjudged,
               totals.compared);
    bench_at_most("the planner's worst choice", totals.worst_planned, "the best method",
                  totals.worst_forced, MOST_RATIO);
    for (size_t row = 0; method_at(row); row++)
        if (totals.timed[row] > 0 && !method_at(row)->delegates)
            bench_note(method_at(row)->name,
                       "%.2g× its estimate, the geometric mean of %zu searches",
                       exp(totals.errors[row] / (double)totals.timed[row]), totals.timed[row]);
    return 0;
}
