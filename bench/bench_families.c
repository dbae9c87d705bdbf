/* The boards beside the easy ones: more states, other rules, tori, free lights, costs and metrics.
 */
#include <math.h>
#include <stdio.h>

#include "arch/isa.h"
#include "base/numbers.h"
#include "support/gray_walk.h"
#include "support/timed_search.h"

#define GRID(name, count, side) .rule = (name), .states = (count), .rows = (side)
#define TORUS(name, count, side) GRID(name, count, side), .wrap = true

/* The smallest board of each family that has too many solutions to try one by one. */
static const Family hard[] = {{GRID("plus", 4, 19)},
                              {GRID("plus", 5, 24)},
                              {GRID("plus", 6, 19)},
                              {TORUS("plus", 2, 20)},
                              {TORUS("plus", 3, 12)},
                              {TORUS("plus", 4, 12)},
                              {TORUS("plus", 5, 12)},
                              {TORUS("plus", 6, 10)},
                              {GRID("x", 3, 26)},
                              {GRID("x", 5, 24)},
                              {TORUS("x", 3, 15)},
                              {TORUS("x", 4, 20)},
                              {TORUS("x", 5, 15)},
                              {TORUS("x", 6, 15)},
                              {GRID("square", 3, 11)},
                              {GRID("square", 4, 8)},
                              {GRID("square", 5, 8)},
                              {GRID("square", 6, 8)},
                              {TORUS("square", 2, 12)},
                              {TORUS("square", 3, 9)},
                              {TORUS("square", 4, 9)},
                              {TORUS("square", 5, 9)},
                              {TORUS("square", 6, 6)},
                              {GRID("knight", 6, 28)},
                              {TORUS("knight", 2, 18)},
                              {TORUS("knight", 3, 10)},
                              {TORUS("knight", 4, 9)},
                              {TORUS("knight", 5, 13)},
                              {TORUS("knight", 6, 9)},
                              {GRID("hex", 3, 23)},
                              {GRID("hex", 6, 23)},
                              {GRID("row-column", 3, 10)},
                              {GRID("row-column", 4, 9)},
                              {GRID("row-column", 5, 11)},
                              {GRID("row-column", 6, 7)},
                              {GRID("plus", 2, 18), .free_percent = 10},
                              {GRID("plus", 3, 13), .free_percent = 10},
                              {GRID("square", 2, 21), .free_percent = 10},
                              {GRID("hex", 6, 11), .free_percent = 10},
                              {GRID("row-column", 2, 20), .free_percent = 10},
                              {GRID("plus", 2, 13), .free_percent = 25},
                              {GRID("plus", 3, 10), .free_percent = 25},
                              {GRID("square", 2, 13), .free_percent = 25},
                              {GRID("hex", 6, 9), .free_percent = 25},
                              {GRID("row-column", 2, 12), .free_percent = 25},
                              {GRID("plus", 2, 25), .free_percent = 50},
                              {GRID("plus", 3, 13), .free_percent = 50},
                              {GRID("square", 2, 14), .free_percent = 50},
                              {GRID("hex", 6, 9), .free_percent = 50},
                              {GRID("row-column", 2, 10), .free_percent = 50},
                              {GRID("hex", 6, 23), .most_cost = 9},
                              {GRID("row-column", 4, 9), .metric = DOUSE_METRIC_BOTH_WAYS},
                              {GRID("row-column", 4, 9), .metric = DOUSE_METRIC_SWITCHES},
                              {GRID("row-column", 4, 9), .uniform = true},
                              {GRID("hex", 6, 23), .metric = DOUSE_METRIC_BOTH_WAYS},
                              {GRID("square", 4, 8), .uniform = true},
                              {TORUS("plus", 2, 24), .all_on = true},
                              {TORUS("plus", 3, 15), .all_on = true},
                              {GRID("square", 3, 14), .all_on = true},
                              {GRID("square", 4, 11), .all_on = true},
                              {TORUS("square", 3, 9), .all_on = true},
                              {TORUS("knight", 2, 18), .all_on = true},
                              {GRID("row-column", 4, 15), .all_on = true},
                              {GRID("square", 16, 5), .all_on = true},
                              {TORUS("plus", 2, 40), .all_on = true},
                              {TORUS("plus", 2, 80), .all_on = true}};
enum { WANTED_PROOFS = 50, TORUS_SEEDS = 30 };

static SearchOrder planned(double time_limit) {
    return (SearchOrder){NULL, time_limit, 2, isa_best()};
}

static void race_hard(double gray) {
    size_t tried = 0, proved = 0;
    for (size_t i = 0; i < COUNT_OF(hard); i++) {
        SeededBoard board;
        seeded_board_open(&hard[i], i, &board);
        if (bench_wants(board.name)) {
            const TimedSearch timed = time_search(&board, planned(gray / 20));
            tried++;
            proved += timed.proved;
            bench_note(board.name, "%lld..%lld by %s in G / %.0f",
                       (long long)timed.outcome.lower_bound, (long long)timed.outcome.cost,
                       timed.outcome.method, gray / timed.seconds);
        }
        seeded_board_close(&board);
    }
    if (tried == COUNT_OF(hard))
        bench_note("families proved within G / 20", "%zu of %zu; the target is %d", proved, tried,
                   WANTED_PROOFS);
}

/* Where a search prunes, its time depends on the board, so the slowest of `seeds` counts. */
static void race_family(Family family, unsigned seeds, double gray, double times) {
    SeededBoard board;
    double slowest = 0;
    unsigned in_time = 0;
    for (unsigned seed = 1; seed <= seeds; seed++) {
        seeded_board_open(&family, seed, &board);
        if (bench_wants(board.name)) {
            const TimedSearch timed = time_search(&board, planned(0));
            bench_require(timed.proved, "a proof");
            slowest = MAX(slowest, timed.seconds);
            in_time += timed.seconds <= gray / times;
        }
        seeded_board_close(&board);
    }
    if (slowest > 0)
        bench_faster(board.name, slowest, "G", gray, times);
    if (slowest > 0 && seeds > 1)
        bench_note("its seeds", "%u of %u within G / %.0f", in_time, seeds, times);
}

/* The quickest of three, for 10^9 solutions of a puzzle of 1000 switches with no shape at all. */
static double dense_seconds(uint32_t states, size_t nullity, const char *method) {
    SeededBoard board;
    seeded_board_open(&(Family){.states = states, .rows = 1000 - nullity, .columns = nullity}, 1,
                      &board);
    double seconds = INFINITY;
    for (int run = 0; run < 3; run++) {
        const TimedSearch timed = time_search(&board, (SearchOrder){method, 0, 2, isa_best()});
        bench_require(timed.proved, "a proof");
        seconds = MIN(seconds, timed.seconds);
    }
    seeded_board_close(&board);
    return seconds * 1e9 / pow(states, (double)nullity);
}

static void race_transform(void) {
    double transform = 0;
    for (uint32_t states = 2; states <= 9; states++) {
        const size_t nullity = (size_t)ceil(8 / log10(states));
        char name[96];
        snprintf(name, sizeof name, "1000 switches, %u^%zu solutions, scaled to 10^9",
                 (unsigned)states, nullity);
        if (!bench_wants(name))
            continue;
        transform = transform > 0 ? transform : dense_seconds(2, 30, "walsh");
        bench_at_most(name, dense_seconds(states, nullity, NULL), "the two-state transform",
                      transform, 4);
    }
}

int main(int argc, char **argv) {
    /* Each has up to 10^7 sums on its shorter side. */
    static const Family lines[] = {{GRID("square", 2, 23), .columns = 200},
                                   {GRID("square", 3, 14), .columns = 101},
                                   {GRID("square", 4, 11), .columns = 50, .most_cost = 9},
                                   {GRID("square", 7, 29), .columns = 8},
                                   {GRID("row-column", 2, 23), .columns = 101},
                                   {GRID("row-column", 3, 13), .columns = 100},
                                   {GRID("row-column", 5, 11), .columns = 31, .most_cost = 9},
                                   {GRID("row-column", 7, 50), .columns = 8}};
    bench_begin(argc, argv, "Families of grids");
    const double gray = gray_walk_seconds();
    race_hard(gray);
    race_transform();
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        race_family(lines[i], 1, gray, 50);
    race_family((Family){TORUS("plus", 2, 20)}, TORUS_SEEDS, gray, 1000);
    race_family((Family){TORUS("knight", 2, 18)}, TORUS_SEEDS, gray, 50);
    return 0;
}
