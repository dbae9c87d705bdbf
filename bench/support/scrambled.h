/* Scrambled boards, and the time that the library takes to solve one. */
#ifndef DOUSE_BENCH_SCRAMBLED_H
#define DOUSE_BENCH_SCRAMBLED_H

#include "solve/solver.h"
#include "support/harness.h"

/* All 0, after seeded random presses. */
Vector *scrambled_start(Arena *arena, const Puzzle *puzzle);
void require_solution(const Puzzle *puzzle, const Vector *start, const Vector *presses);
/* The quickest of `runs` times to factor and find any solution on two threads, and the peak memory
 * of this process meanwhile. */
Timing time_any_solution(int runs, const Puzzle *puzzle, const Vector *start);
/* Factors and solves once, with a `time_limit` unless that is 0. The caller frees the result. */
Result *time_question(const Puzzle *puzzle, const Vector *start, Question question,
                      unsigned threads, double time_limit, double *seconds);

#endif
