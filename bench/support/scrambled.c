#include "support/scrambled.h"

#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arch/isa.h"
#include "base/numbers.h"
#include "check/check.h"

Vector *scrambled_start(Arena *arena, const Puzzle *puzzle) {
    Random random = {puzzle->lights};
    Vector *presses, *start;
    MUST(vector_new(arena, puzzle->switches, puzzle->modulus, &presses));
    MUST(vector_new(arena, puzzle->lights, puzzle->modulus, &start));
    size_t i = 0;
    for (; presses->bits && !puzzle->locked && i + 64 <= presses->length; i += 64)
        presses->bits[i / 64] = random_next(&random);
    for (; i < presses->length; i++)
        if (!is_marked(puzzle->locked, i))
            vector_set(presses, i, (uint32_t)random_below(&random, puzzle->modulus));
    MUST(replay(puzzle, presses, start));
    arena_free(arena, presses);
    return start;
}

void require_solution(const Puzzle *puzzle, const Vector *start, const Vector *presses) {
    Job job;
    job_init(&job, (Allocator){0}, NULL);
    size_t wrong;
    bench_require(presses != NULL, "a solution");
    MUST(check_presses(&job, puzzle, start, presses, &wrong));
    bench_require(wrong == 0, "presses that reach the goal");
}

static void forget_peak_memory(void) {
    malloc_trim(0);
    FILE *file = fopen("/proc/self/clear_refs", "w");
    bench_require(file && fputs("5", file) >= 0 && fclose(file) == 0, "resetting the peak memory");
}

static double peak_memory(void) {
    const char *line = strstr(bench_read("/proc/self/status"), "VmHWM:");
    return line ? 1024 * strtod(line + strlen("VmHWM:"), NULL) : NAN;
}

static double solve_once(const Puzzle *puzzle, const Vector *start) {
    douse_options *options;
    douse_solver *solver;
    douse_result *result;
    MUST(douse_options_new(NULL, &options, NULL));
    MUST(douse_options_set(options, "any", "true", NULL));
    MUST(douse_options_set(options, "threads", "2", NULL));
    const double began = machine_seconds();
    MUST(douse_solver_new(puzzle, options, &solver, NULL));
    MUST(douse_solve(solver, start, options, &result, NULL));
    const double seconds = machine_seconds() - began;
    require_solution(puzzle, start, douse_result_presses(result));
    douse_result_free(result);
    douse_solver_free(solver);
    douse_options_free(options);
    return seconds;
}

Timing time_any_solution(int runs, const Puzzle *puzzle, const Vector *start) {
    forget_peak_memory();
    Timing best = {.seconds = INFINITY};
    for (int run = 0; run < runs; run++) {
        const double seconds = solve_once(puzzle, start);
        best.seconds = MIN(best.seconds, seconds);
    }
    best.peak_bytes = peak_memory();
    return best;
}

Result *time_question(const Puzzle *puzzle, const Vector *start, Question question,
                      unsigned threads, double time_limit, double *seconds) {
    Job job;
    Solver *solver;
    Result *result;
    job_init(&job, (Allocator){0}, NULL);
    job.isa = isa_best();
    job.threads = threads;
    job.time_limit = time_limit;
    const double began = machine_seconds();
    job_start_clock(&job);
    MUST(solver_new(&job, puzzle, &solver));
    MUST(solve(&job, solver, start, &question, &result));
    *seconds = machine_seconds() - began;
    solver_release(solver);
    return result;
}
