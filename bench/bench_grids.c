/* The fewest presses on plus-rule squares, against G, the time of a Gray-code walk on 39×39. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../tests/support/published.h"
#include "arch/isa.h"
#include "base/numbers.h"
#include "model/grid.h"
#include "search/search.h"
#include "support/gray_walk.h"
#include "support/scrambled.h"

typedef struct Work {
    size_t side;
    bool scrambled; /* or else all on */
    unsigned threads;
    const char *method; /* or NULL for the planner's choice */
    bool portable;
} Work;

typedef struct GridAnswer {
    double seconds;
    int64_t fewest;
} GridAnswer;

/* The time includes factoring. */
static GridAnswer solve_once(Work work) {
    Arena arena = {0};
    Job job;
    job_init(&job, arena.allocator, NULL);
    job.isa = work.portable ? ISA_PORTABLE : isa_best();
    job.threads = work.threads;
    const GridPlan plan = {.rule = "plus", .states = 2, .rows = work.side, .columns = work.side};
    Puzzle *puzzle;
    MUST(grid_new(arena.allocator, &plan, &puzzle, NULL));
    Vector *start = scrambled_start(&arena, puzzle), *presses;
    if (!work.scrambled)
        vector_fill(start, 1);
    MUST(vector_new(&arena, puzzle->switches, 2, &presses));

    const double began = machine_seconds();
    Factor *factor;
    SearchCache *cache;
    bool solvable;
    Outcome outcome;
    MUST(factor_new(&job, puzzle, &factor));
    MUST(factor_solve(&job, factor, start, presses, &solvable));
    MUST(search_cache_new(arena.allocator, puzzle, factor, &cache));
    MUST(search_fewest(&job, cache, start, &(Demand){.limit = NO_LIMIT, .method = work.method},
                       presses, &outcome));
    const GridAnswer answer = {machine_seconds() - began, outcome.cost};

    require_solution(puzzle, start, presses);
    bench_require(outcome.lower_bound == outcome.cost &&
                      (int64_t)vector_support(presses) == outcome.cost,
                  "a proved count");
    bench_require(work.scrambled || outcome.cost == published_fewest[work.side - 1],
                  "the published count");
    search_cache_free(cache);
    factor_free(factor);
    puzzle_release(puzzle);
    arena_close(&arena);
    return answer;
}

static GridAnswer solve_thrice(Work work) {
    GridAnswer best = solve_once(work);
    for (int run = 1; run < 3; run++) {
        const double seconds = solve_once(work).seconds;
        best.seconds = MIN(best.seconds, seconds);
    }
    return best;
}

static void race_transform(double gray) {
    const char *name = "all-on 39×39 by the transform, one thread";
    if (!bench_wants(name))
        return;
    /* On a shared host both cores are seldom free at once, so the two take many turns. */
    double one = gray, two = gray;
    for (int turn = 0; turn < 5; turn++) {
        const GridAnswer alone = solve_thrice((Work){.side = 39, .threads = 1, .method = "walsh"});
        const GridAnswer paired = solve_thrice((Work){.side = 39, .threads = 2, .method = "walsh"});
        one = MIN(one, alone.seconds);
        two = MIN(two, paired.seconds);
    }
    bench_faster(name, one, "G", gray, 50);
    bench_faster("the same on two threads", two, "one thread", one, 1.7);
}

static void race_published(double gray) {
    const char *name = "all 78 published all-on boards";
    if (!bench_wants(name))
        return;
    double seconds = 0;
    for (size_t side = 1; side <= COUNT_OF(published_fewest); side++)
        seconds += solve_once((Work){.side = side, .threads = 2}).seconds;
    bench_faster(name, seconds, "G", gray, 100);
}

/* `check` is another way to the same count. */
static void race_scrambled(const char *name, Work check, double gray, double times) {
    if (!bench_wants(name))
        return;
    const GridAnswer answer =
        solve_thrice((Work){.side = check.side, .scrambled = true, .threads = 2});
    bench_require(answer.fewest == solve_once(check).fewest, "the same count by another route");
    bench_faster(name, answer.seconds, "G", gray, times);
}

static void race_command(size_t side, long fewest, double gray, double times) {
    char name[64], words[128];
    snprintf(name, sizeof name, "all-on %zu×%zu", side, side);
    if (!bench_wants(name))
        return;
    snprintf(words, sizeof words, "douse solve --size %zux%zu --fill 1 --threads 2 --format count",
             side, side);
    const Timing timing = bench_command(1, NULL, "count", words);
    bench_require(timing.status == 0 && strtol(bench_read("count"), NULL, 10) == fewest,
                  "the count in docs/table.md");
    bench_faster(name, timing.seconds, "G", gray, times);
    if (bench_earlier("count", strchr(words, ' ')))
        bench_require(strtol(bench_read("count"), NULL, 10) == fewest, "the same count as before");
    bench_memory(name, timing.peak_bytes, 1 << 30);
}

int main(int argc, char **argv) {
    bench_begin(argc, argv, "The fewest presses on large grids");
    const double gray = gray_walk_seconds();
    race_transform(gray);
    race_published(gray);
    race_scrambled("a random 39×39",
                   (Work){.side = 39, .scrambled = true, .threads = 2, .method = "walsh"}, gray,
                   1000);
    race_scrambled("a random 65×65",
                   (Work){.side = 65, .scrambled = true, .threads = 1, .portable = true}, gray,
                   200);
    race_command(39, 561, gray, 1000);
    race_command(65, 1867, gray, 200);
    race_command(79, 2629, gray, 10);
    race_command(95, 4095, gray, 2);
    return 0;
}
