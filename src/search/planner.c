/* The planner asks each row of method_table.c what it would cost, and runs the cheapest:
 *
 *   - A small search goes straight to its method.
 *   - A larger one first gets the bound from counting, which may settle it.
 *   - Methods whose time cannot be foretold then get a share of the best estimate for an attempt.
 *   - A long one gets a warm-up too, so that a stop has a good solution and a bound to show.
 *   - One that no method could finish goes to the method whose solutions improve fastest.
 *
 * It never looks at the clock, the threads or the processor, so the same question always takes the
 * same path. */
#include "search/planner.h"

#include <assert.h>
#include <math.h>

#include "base/limits.h"
#include "base/numbers.h"
#include "search/sharing/task.h"
#include "search/state/cache.h"
#include "search/state/switch_stats.h"

/* In nanoseconds on one core. These are choices about a user's patience, not measurements. */
#define MOMENT 1e6        /* too quick to be worth a bound, a ledger or a second attempt */
#define LONG_WAIT 1e9     /* worth a warm-up first */
#define TEDIOUS 5e9       /* likely to be stopped, so its bounds are worth more */
#define MOST_WARM_UP 8e9  /* see warm_up_time() */
#define HASTY_WARM_UP 2e7 /* the most in a first round over many parts */
#define OUT_OF_REACH 3e15 /* a month */
#define MOST_ATTEMPT 6e10 /* and otherwise 1 / ATTEMPT_RATIO of the estimate */
enum { WARM_UP_RATIO = 500, TEDIOUS_RATIO = 12, ATTEMPT_RATIO = 4 };

/* Whether even a look at every solution takes only a moment. */
static bool is_small(const Search *search) {
    return (double)words_for(search->reduced->switches) * steady_exp2(search->log_solutions) <
           MOMENT;
}

bool search_prefers_least(const Search *search) {
    return is_small(search) && !search->state->demand.method;
}

static bool is_long(const Choice *choice) {
    return choice->nanoseconds > LONG_WAIT && !(choice->method && choice->method->delegates);
}

static bool uses_ledger(const Search *search) {
    return SHARES_WORK && search->job->ledger &&
           (!is_small(search) || search->state->demand.method);
}

static Status run_to_proof(Search *search, const Method *method) {
    /* Tasks do not nest: each part is one of its own, after the whole has been announced. */
    assert(method);
    const bool whole_task = !method->delegates;
    if (uses_ledger(search))
        TRY(task_run(search, whole_task ? method : NULL, false));
    if (!uses_ledger(search) || !whole_task)
        TRY(run_method(search, method));
    search_prove(search, MIN(search->state->demand.limit, MAX_TOTAL_COST) + 1);
    return DOUSE_OK;
}

/* A method may find only as it runs that it does not fit. The next best then takes over. */
static Status run_while_memory_allows(Search *search, Choice choice) {
    for (unsigned barred = 0; !state_is_settled(search->state) || barred == 0;) {
        if (choice.nanoseconds > OUT_OF_REACH)
            TRY(choose_most_promising(search, barred, &choice));
        if (!choice.method)
            return DOUSE_NO_MEMORY;
        const Status status = run_to_proof(search, choice.method);
        if (status != DOUSE_NO_MEMORY || choice.nanoseconds <= MOMENT)
            return status;
        error_clear(search->job->error);
        barred |= 1U << choice.row;
        TRY(choose_quickest(search, barred, &choice));
    }
    return DOUSE_OK;
}

static double warm_up_time(const Search *search, const Choice *choice) {
    const double usual = choice->nanoseconds / WARM_UP_RATIO;
    if (search->state->context.hasty)
        return MIN(usual, HASTY_WARM_UP);
    if (choice->method && choice->method->warms_itself)
        return MIN(usual, LONG_WAIT / 4);
    return MIN(MAX(usual, (choice->nanoseconds - TEDIOUS) / TEDIOUS_RATIO), MOST_WARM_UP);
}

/* Each round is eight times the last, so that every method has had a turn whenever a stop comes. */
static Status warm_up_in_rounds(Search *search, double nanoseconds) {
    const Method *leader = NULL;
    double round = nanoseconds;
    while (round > 8 * HASTY_WARM_UP)
        round /= 8;
    do
        TRY(run_warm_ups(search, round, &leader));
    while (round > 0 && (round *= 8) <= nanoseconds);
    return DOUSE_OK;
}

/* Before a long search, a warm-up gives a stop something to show. A much lower ceiling may also
 * make another method the quickest. */
static Status prepare(Search *search, Choice *choice) {
    const SearchState *state = search->state;
    /* On a large puzzle even the estimates take time, which a bound may save. */
    TRY(prove_by_counting(search));
    if (state_is_settled(state))
        return DOUSE_OK;
    job_begin_activity(search->job, "planning");
    TRY(choose_quickest(search, 0, choice));
    const int64_t ceiling = search_ceiling(search);
    if (choice->nanoseconds > MOMENT && !(choice->method && choice->method->delegates))
        TRY(run_attempts(search, MIN(choice->nanoseconds / ATTEMPT_RATIO,
                                     state->context.hasty ? HASTY_WARM_UP : MOST_ATTEMPT)));
    if (state_is_settled(state) || !is_long(choice))
        return DOUSE_OK;
    TRY(warm_up_in_rounds(search, warm_up_time(search, choice)));
    if (state_is_settled(state) || state->context.hasty ||
        search_ceiling(search) > ceiling - ceiling / 16)
        return DOUSE_OK;
    return choose_quickest(search, 0, choice);
}

static Status run_large(Search *search) {
    Choice choice = {0};
    search->state->ends_at_bound = true;
    const Status status = prepare(search, &choice);
    if (status == DOUSE_OK && !state_is_settled(search->state)) {
        const bool put_off = search->state->context.hasty && is_long(&choice);
        return put_off ? DOUSE_OK : run_while_memory_allows(search, choice);
    }
    /* However early it ends, a search leaves its best with a ledger, and learns the ledger's. */
    if (uses_ledger(search) && (status == DOUSE_OK || status == DOUSE_STOPPED))
        TRY(task_run(search, NULL, false));
    return status;
}

/* No bound cuts a small search short, so of equal solutions it finds the least. */
static Status run_small(Search *search) {
    Choice choice;
    TRY(choose_quickest(search, 0, &choice));
    return run_while_memory_allows(search, choice);
}

static Status run_forced(Search *search, const char *name) {
    const Method *method = method_named(name);
    double nanoseconds = INFINITY;
    if (method)
        TRY(estimate_method(search, method, INFINITY, &nanoseconds));
    if (nanoseconds == INFINITY)
        return FAIL(search->job->error, DOUSE_BAD_ARGUMENT, "method-does-not-apply",
                    "the method '%s' does not apply", name);
    return run_to_proof(search, method);
}

static Status settle(Search *search) {
    SearchState *state = search->state;
    if (search->log_solutions == 0) {
        state->method = "unique";
        search_prove(search, state->cost);
        return DOUSE_OK;
    }
    state->method = "counting";
    if (state->demand.any && state->cost <= state->demand.limit)
        return prove_by_counting(search);
    if (state->demand.method)
        return run_forced(search, state->demand.method);
    return is_small(search) ? run_small(search) : run_large(search);
}

Status search_part(Job *job, SearchCache *cache, const Vector *target, const Demand *demand,
                   const PartContext *context, Vector *presses, Outcome *outcome) {
    /* With nothing to change, no presses are both the cheapest and the least. */
    if (!demand->method && vector_next(target, 0) == target->length)
        vector_fill(presses, 0);
    Arena arena = arena_open(job->allocator);
    Search search;
    SearchState state;
    Status status =
        search_open(&search, &state, job, cache, target, presses, demand, context, &arena);
    if (status == DOUSE_OK)
        status = settle(&search);
    if (state.best != presses)
        vector_copy(presses, state.best);
    arena_close(&arena);
    *outcome = (Outcome){.cost = state.cost,
                         .lower_bound = state.lower_bound,
                         .stopped = status == DOUSE_STOPPED && !state_is_settled(&state),
                         .method = state.method};
    return status == DOUSE_STOPPED ? DOUSE_OK : status;
}

Status search_fewest(Job *job, SearchCache *cache, const Vector *target, const Demand *demand,
                     Vector *presses, Outcome *outcome) {
    return search_part(job, cache, target, demand, &(PartContext){0}, presses, outcome);
}
