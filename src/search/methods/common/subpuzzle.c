#include "search/methods/common/subpuzzle.h"

#include "base/numbers.h"
#include "model/effect.h"
#include "model/wiring.h"

Status subpuzzle_open(Job *job, const Puzzle *whole, size_t lights, const uint32_t *light_of,
                      Subpuzzle *subpuzzle) {
    const uint32_t modulus = subpuzzle->modulus ? subpuzzle->modulus : whole->modulus;
    TRY(wiring_new(job->allocator, lights, modulus, &subpuzzle->reduced, job->error));
    Puzzle *reduced = subpuzzle->reduced;
    reduced->metric = whole->metric;
    for (size_t i = 0; i < subpuzzle->count; i++) {
        if (i % 1024 == 0)
            TRY(job_tick(job, -1));
        TRY(wiring_add_switch(reduced, job->error));
        Effect effect = effect_of(whole, subpuzzle->switches[i]);
        for (Move move; effect_next(&effect, &move);)
            TRY(wiring_add_range(reduced, light_of ? light_of[move.light] : move.light, 1, 1,
                                 move.amount, job->error));
        const int64_t cost = puzzle_cost(whole, subpuzzle->switches[i]);
        if (cost != 1)
            TRY(puzzle_set_cost(reduced, i, cost, job->error));
    }
    TRY(factor_new(job, reduced, &subpuzzle->factor));
    return search_cache_new(job->allocator, reduced, subpuzzle->factor, &subpuzzle->cache);
}

void subpuzzle_close(Subpuzzle *subpuzzle) {
    search_cache_free(subpuzzle->cache);
    factor_free(subpuzzle->factor);
    puzzle_release(subpuzzle->reduced);
    *subpuzzle = (Subpuzzle){subpuzzle->switches, subpuzzle->count, .modulus = subpuzzle->modulus};
}

Status subpuzzle_take(const Subpuzzle *subpuzzle, const Vector *whole, Arena *arena,
                      Vector **presses, Vector **target) {
    const uint32_t modulus = subpuzzle->reduced->modulus;
    TRY(vector_new(arena, subpuzzle->count, modulus, presses));
    TRY(vector_new(arena, subpuzzle->reduced->lights, modulus, target));
    for (size_t i = 0; i < subpuzzle->count; i++) {
        const uint32_t times = vector_get(whole, subpuzzle->switches[i]) % modulus;
        vector_set(*presses, i, times);
        Effect effect = effect_of(subpuzzle->reduced, i);
        for (Move move; times != 0 && effect_next(&effect, &move);) {
            const uint32_t rise = mod_multiply(move.amount, times, modulus);
            vector_set(*target, move.light,
                       mod_add(vector_get(*target, move.light), rise, modulus));
        }
    }
    return DOUSE_OK;
}

void subpuzzle_put(const Subpuzzle *subpuzzle, const Vector *presses, Vector *whole) {
    for (size_t i = 0; i < subpuzzle->count; i++)
        vector_set(whole, subpuzzle->switches[i], vector_get(presses, i));
}
