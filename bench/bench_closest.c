/* The fewest lights that must stay wrong on random boards, timed from the puzzle in memory. */
#include <stdio.h>

#include "base/numbers.h"
#include "check/check.h"
#include "model/grid.h"
#include "support/gray_walk.h"
#include "support/scrambled.h"

enum { SEEDS = 5, WANTED_PROOFS = 11, LOCKED_PERCENT = 10 };

typedef struct Family {
    const char *rule;
    uint32_t states;
    uint32_t side;
    bool locks, wrap;
} Family;

static const Family hard[] = {
    {"square", 2, 20, false, false},     {"square", 4, 14, false, false},
    {"square", 2, 14, true, false},      {"hex", 6, 23, false, false},
    {"hex", 6, 11, true, false},         {"row-column", 2, 15, false, false},
    {"row-column", 3, 10, false, false}, {"row-column", 4, 9, false, false},
    {"row-column", 2, 15, true, false},  {"plus", 2, 18, true, false},
    {"plus", 3, 14, true, false},        {"plus", 2, 20, false, true},
    {"lines", 3, 14, false, false}};

/* The slowest of the seeds. *proved counts those that were settled within `time_limit`. */
static double time_family(const Family *family, double time_limit, unsigned *proved) {
    double slowest = 0;
    *proved = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Random random = {seed};
        Arena arena = {0};
        Puzzle *puzzle;
        Vector *start;
        const GridPlan plan = {family->rule, family->wrap, family->states,
                               family->side, family->side, NULL};
        MUST(grid_new(arena.allocator, &plan, &puzzle, NULL));
        MUST(vector_new(&arena, puzzle->lights, puzzle->modulus, &start));
        for (size_t i = 0; i < puzzle->lights; i++) {
            if (!is_marked(puzzle->holes, i))
                vector_set(start, i, (uint32_t)random_below(&random, family->states));
            if (family->locks && random_below(&random, 100) < LOCKED_PERCENT)
                MUST(puzzle_lock(puzzle, i));
        }

        double seconds;
        const Question question = {.demand.limit = NO_LIMIT, .closest = true};
        Result *result = time_question(puzzle, start, question, 2, time_limit, &seconds);
        slowest = MAX(slowest, seconds);
        *proved += !result->stopped;

        Job job;
        size_t wrong;
        job_init(&job, arena.allocator, NULL);
        bench_require(result->presses != NULL, "presses");
        MUST(check_presses(&job, puzzle, start, result->presses, &wrong));
        bench_require((int64_t)wrong == MAX(result->wrong, 0), "as many wrong lights as stated");
        result_free(result);
        puzzle_release(puzzle);
        arena_close(&arena);
    }
    return slowest;
}

int main(int argc, char **argv) {
    bench_begin(argc, argv, "The closest board");
    const double gray = gray_walk_seconds();
    unsigned proved, families = 0;
    for (const Family *family = hard; family < hard + COUNT_OF(hard); family++) {
        char name[96];
        snprintf(name, sizeof name, "%s %u×%u%s, %u states%s", family->rule, (unsigned)family->side,
                 (unsigned)family->side, family->wrap ? " torus" : "", (unsigned)family->states,
                 family->locks ? ", locks" : "");
        const double seconds = time_family(family, gray / 20, &proved);
        bench_note(name, "%u of %d proved; the slowest took G / %.0f", proved, SEEDS,
                   gray / seconds);
        families += proved == SEEDS;
    }
    bench_note("families proved on every seed within G / 20", "%u of %zu; the target is %d",
               families, COUNT_OF(hard), WANTED_PROOFS);
    const double seconds = time_family(&(Family){"plus", 2, 39, false, false}, 0, &proved);
    bench_require(proved == SEEDS, "a proof");
    bench_faster("plus 39×39, 2 states, the slowest", seconds, "G", gray, 500);
    return 0;
}
