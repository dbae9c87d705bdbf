/* The table of methods, and choosing among them. */
#include <math.h>
#include <string.h>

#include "base/numbers.h"
#include "model/grid.h"
#include "search/planner.h"

/* In nanoseconds: about what the remaining estimates would take, so no quicker method is sought. */
#define TRIFLE 5e3

/* Those whose estimates are cheapest come first, and spare the others the trouble. Warm-ups run in
 * this order too. */
static const Method *const methods[METHOD_COUNT] = {
    &matching_method,    &periodic_method,  &divisors_method, &gray_method,   &branch_method,
    &slices_method,      &rebuild_method,   &walsh_method,    &parts_method,  &classes_method,
    &trellis_method,     &collision_method, &cores_method,    &nearby_method, &merging_method,
    &information_method, &planes_method,
};

const Method *method_at(size_t row) {
    return row < COUNT_OF(methods) ? methods[row] : NULL;
}

const Method *method_named(const char *name) {
    for (size_t row = 0; method_at(row); row++)
        if (strcmp(method_at(row)->name, name) == 0)
            return method_at(row);
    return NULL;
}

Effort *search_effort(Search *search) {
    size_t row = 0;
    while (methods[row]->name != search->state->method)
        row++;
    return &search->state->efforts[row];
}

/* Puts a method to work with a scratch arena of its own. Returns the arena that end_turn()
 * restores. */
static Arena *begin_turn(Search *search, const Method *method, Arena *scratch) {
    Arena *outer = search->scratch;
    *scratch = arena_open(search->job->allocator);
    search->scratch = scratch;
    state_begin_turn(search->state, method);
    return outer;
}

static Status end_turn(Search *search, Arena *outer, Status status) {
    arena_close(search->scratch);
    search->scratch = outer;
    return status;
}

/* Unlike estimate_method(), it keeps a time that does not beat `to_beat`, if the method gave one.
 */
static Status ask_method(Search *search, const Method *method, double to_beat,
                         double *nanoseconds) {
    *nanoseconds = INFINITY;
    if (!method->estimate)
        return DOUSE_OK;
    Arena scratch, *outer = begin_turn(search, method, &scratch);
    Estimate estimate = {INFINITY, 0};
    const Status status = end_turn(search, outer, method->estimate(search, to_beat, &estimate));
    if (isfinite(estimate.nanoseconds) && job_can_use(search->job, estimate.bytes))
        *nanoseconds = estimate.nanoseconds;
    return status;
}

Status estimate_method(Search *search, const Method *method, double to_beat, double *nanoseconds) {
    const Status status = ask_method(search, method, to_beat, nanoseconds);
    *nanoseconds = *nanoseconds < to_beat ? *nanoseconds : INFINITY;
    return status;
}

Status run_method(Search *search, const Method *method) {
    Arena scratch, *outer = begin_turn(search, method, &scratch);
    job_begin_activity(search->job, method->name);
    return end_turn(search, outer, method->run(search));
}

Status run_attempts(Search *search, double nanoseconds) {
    for (size_t row = 0; method_at(row) && !state_is_settled(search->state); row++) {
        const Method *method = method_at(row);
        if (!method->attempt)
            continue;
        Arena scratch, *outer = begin_turn(search, method, &scratch);
        job_begin_activity(search->job, method->name);
        TRY(end_turn(search, outer, method->attempt(search, nanoseconds)));
    }
    return DOUSE_OK;
}

Status run_warm_ups(Search *search, double nanoseconds, const Method **leader) {
    const Method *favoured = *leader;
    for (size_t row = 0; method_at(row) && !state_is_settled(search->state); row++) {
        const Method *method = method_at(row);
        if (!method->warm_up)
            continue;
        Arena scratch, *outer = begin_turn(search, method, &scratch);
        job_begin_activity(search->job, method->name);
        const int64_t bound = search->state->lower_bound;
        const double share = !favoured || method == favoured ? nanoseconds : nanoseconds / 8;
        TRY(end_turn(search, outer, method->warm_up(search, share)));
        *leader = search->state->lower_bound > bound ? method : *leader;
    }
    return DOUSE_OK;
}

/* Some estimates are short trials, and one may have been enough. */
static bool is_chosen(const Search *search, const Choice *choice, double enough) {
    const SearchState *state = search->state;
    return choice->nanoseconds <= enough || (choice->method && state->lower_bound > 0 &&
                                             !search->every_tie && state_is_settled(state));
}

static Status ask_each(Search *search, unsigned barred, double most, Choice *choice) {
    for (unsigned row = 0; method_at(row) && !is_chosen(search, choice, TRIFLE); row++) {
        const Method *method = method_at(row);
        if ((barred >> row & 1) || (search->every_tie && !method->lists_ties) ||
            (method->not_for_plus && grid_is_plus(search->reduced)))
            continue;
        double nanoseconds;
        search->best_estimate = choice->method ? choice->nanoseconds : 0;
        TRY(ask_method(search, method, MIN(most, choice->nanoseconds), &nanoseconds));
        if (nanoseconds < choice->nanoseconds)
            *choice = (Choice){method, nanoseconds, row};
    }
    return DOUSE_OK;
}

/* An estimate may spend a share of the time that it has to beat. If that were an early row's years,
 * one trial could take far longer than a later row's whole search. So all are first asked to beat
 * 8 milliseconds, then half a second, and only then anything at all. */
Status choose_quickest(Search *search, unsigned barred, Choice *choice) {
    static const double rounds[] = {8e6, 5e8, INFINITY};
    *choice = (Choice){.nanoseconds = INFINITY};
    for (size_t round = 0; round < COUNT_OF(rounds); round++) {
        TRY(ask_each(search, barred, rounds[round], choice));
        if (is_chosen(search, choice, rounds[round]))
            break;
    }
    return DOUSE_OK;
}

Status choose_most_promising(Search *search, unsigned barred, Choice *choice) {
    unsigned promise = 0;
    for (unsigned row = 0; method_at(row); row++) {
        if ((barred >> row & 1) || method_at(row)->promise <= promise)
            continue;
        double nanoseconds;
        TRY(estimate_method(search, method_at(row), INFINITY, &nanoseconds));
        if (nanoseconds < INFINITY) {
            *choice = (Choice){method_at(row), nanoseconds, row};
            promise = method_at(row)->promise;
        }
    }
    return DOUSE_OK;
}
