/* A lower bound from fewer states. Presses that solve a puzzle of six states also solve it modulo 3
 * and modulo 2, and under every metric their remainders cost no more than they do. So the fewest
 * modulo a divisor, which has far fewer solutions to search, is a bound on the whole. */
#include "base/numbers.h"
#include "model/effect.h"
#include "search/methods/common/subpuzzle.h"
#include "search/methods/information/trials.h"
#include "search/planner.h"

/* In nanoseconds. A hasty search may take a second, so only a far longer one waits for it. */
#define LEAST_ALLOWANCE 1e10
#define FIRST_TRIALS 5e7
#define MOST_MOVES 1e5

static Status bound_by(Search *search, Subpuzzle *remainders, Arena *arena) {
    Vector *presses, *target;
    Outcome outcome;
    TRY(subpuzzle_open(search->job, search->reduced, search->reduced->lights, NULL, remainders));
    TRY(subpuzzle_take(remainders, search->state->best, arena, &presses, &target));
    TRY(search_part(search->job, remainders->cache, target,
                    &(Demand){.limit = search->state->demand.limit},
                    &(PartContext){.hasty = true, .unreported = true}, presses, &outcome));
    search_prove(search, outcome.lower_bound);
    return outcome.stopped ? DOUSE_STOPPED : DOUSE_OK;
}

static Status try_divisors(Search *search, double nanoseconds) {
    const Puzzle *reduced = search->reduced;
    PrimePower parts[MAX_PRIME_POWERS];
    size_t count = split_into_prime_powers(reduced->modulus, parts);
    if (nanoseconds < LEAST_ALLOWANCE || parts[0].prime == reduced->modulus ||
        effect_total_moves(reduced) > MOST_MOVES)
        return DOUSE_OK;
    TRY(improve_by_trials(search, FIRST_TRIALS, 0)); /* for a stop meanwhile */
    uint32_t *switches;
    ALLOCATE(search->scratch, switches, reduced->switches);
    for (uint32_t i = 0; i < reduced->switches; i++)
        switches[i] = i;
    /* A ledger would take these searches for other puzzles. */
    const douse_ledger *ledger = search->job->ledger;
    search->job->ledger = NULL;
    Status status = DOUSE_OK;
    while (status == DOUSE_OK && count > 0) {
        Subpuzzle remainders = {switches, reduced->switches,
                                .modulus = reduced->modulus / parts[--count].prime};
        status = bound_by(search, &remainders, search->scratch);
        subpuzzle_close(&remainders);
    }
    search->job->ledger = ledger;
    return status;
}

const Method divisors_method = {.name = "divisors", .attempt = try_divisors};
