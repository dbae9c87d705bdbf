#include "search/state/state.h"

#include <assert.h>

#include "base/numbers.h"
#include "search/state/cache.h"

static void report(Search *search) {
    const SearchState *state = search->state;
    if (state->context.unreported)
        return;
    search->job->best = state->cost + state->context.cost_elsewhere;
    search->job->lower_bound = state->lower_bound + state->context.bound_elsewhere;
}

Status search_open(Search *search, SearchState *state, Job *job, SearchCache *cache,
                   const Vector *target, const Vector *first, const Demand *demand,
                   const PartContext *context, Arena *arena) {
    const int64_t cost = puzzle_total_cost(cache->reduced, first);
    *state = (SearchState){.demand = *demand,
                           .context = *context,
                           .best = first,
                           .cost = cost,
                           .spacing = 1,
                           .enough = -1,
                           .ceiling = MIN(cost, demand->limit)};
    mutex_init(&state->mutex);
    *search = (Search){.job = job,
                       .cache = cache,
                       .reduced = cache->reduced,
                       .factor = cache->factor,
                       .target = target,
                       .first = first,
                       .log_solutions = cache->log_solutions,
                       .scratch = arena,
                       .state = state};
    report(search);
    if ((demand->any && cost <= demand->limit) || cache->log_solutions == 0)
        return DOUSE_OK;
    return vector_new(arena, first->length, first->modulus, &state->room);
}

int64_t search_ceiling(const Search *search) {
    return atomic_load_explicit(&search->state->ceiling, memory_order_relaxed);
}

static bool is_better(const SearchState *state, const Vector *presses, int64_t cost) {
    return cost < state->cost || (cost == state->cost && vector_compare(presses, state->best) < 0);
}

static void adopt(Search *search, const Vector *presses, int64_t cost) {
    SearchState *state = search->state;
    vector_copy(state->room, presses);
    state->best = state->room;
    state->cost = cost;
    state->changes++;
    /* Under "any" the ceiling stays put, so that what a unit offers first never varies. */
    if (!state->demand.any && cost < state->ceiling)
        state->ceiling = cost;
    report(search);
}

void search_offer(Search *search, const Vector *presses, int64_t cost) {
    SearchState *state = search->state;
    assert(cost == puzzle_total_cost(search->reduced, presses));
    mutex_lock(&state->mutex);
    /* A solution under the bound shows a false proof, unless a ledger's word was taken for it. */
    assert(cost >= state->lower_bound || search->job->ledger);
    assert((cost - state->cost) % state->spacing == 0);
    if (state->met) {
        /* The first good offer stands. */
    } else if (state->collect) {
        if (cost <= state->ceiling)
            state->met = !state->collect(state->collector, presses);
    } else if (cost <= state->enough || (state->demand.any && cost <= state->demand.limit)) {
        adopt(search, presses, cost);
        state->met = true;
    } else if (is_better(state, presses, cost)) {
        adopt(search, presses, cost);
    }
    mutex_unlock(&state->mutex);
}

void search_offer_from_ledger(Search *search, const Vector *presses, int64_t cost) {
    SearchState *state = search->state;
    mutex_lock(&state->mutex);
    if (!state->met && is_better(state, presses, cost)) {
        adopt(search, presses, cost);
        state->met = cost <= state->enough;
        state->met_elsewhere = state->demand.any && cost <= state->demand.limit;
    }
    mutex_unlock(&state->mutex);
}

void search_prove(Search *search, int64_t bound) {
    SearchState *state = search->state;
    mutex_lock(&state->mutex);
    /* A method proves its bound for the solutions that it did not offer, so the best offer caps it.
     * Once the demand is met offers are dropped, and a bound would overlook those. */
    bound = MIN(bound, state->cost);
    bound += (state->cost - bound) % state->spacing;
    if (!state->met && bound > state->lower_bound) {
        state->lower_bound = bound;
        state->enough = state->bound_may_rise ? bound : state->enough;
        state->met = state->cost <= state->enough;
        report(search);
    }
    mutex_unlock(&state->mutex);
}

void search_prove_spacing(Search *search, int64_t spacing) {
    search->state->spacing = spacing;
    search_prove(search, search->state->lower_bound);
}

bool search_should_stop(Search *search, unsigned worker) {
    return search->state->met || job_should_stop(search->job, worker);
}

/* A method that finds the least of equal solutions goes on to the end of its own proof. */
void state_begin_turn(SearchState *state, const Method *method) {
    state->method = method->name;
    state->enough = state->ends_at_bound ? state->lower_bound : -1;
    state->bound_may_rise = state->ends_at_bound && !method->finds_least;
}

int64_t state_wanted_cost(const SearchState *state) {
    return MIN(state->demand.limit, state->cost - state->spacing);
}

bool state_is_settled(const SearchState *state) {
    const Demand *demand = &state->demand;
    return (demand->any && state->cost <= demand->limit) || state->lower_bound == state->cost ||
           state->lower_bound > demand->limit;
}
