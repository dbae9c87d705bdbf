/* Every cheapest solution, in lexicographic order. There are two ways.
 *
 * Usually ties are few. Then a method that can list them runs again with the ceiling held at the
 * fewest, and its offers are sorted.
 *
 * Otherwise a walk through the tree of echelon.h meets them in order. Before it enters a large
 * branch it asks the planner whether the switches still open can finish at that cost, so the wait
 * for each solution is a few searches, however many solutions there are. */
#include <string.h>

#include "base/limits.h"
#include "base/numbers.h"
#include "search/methods/common/echelon.h"
#include "search/methods/common/subpuzzle.h"
#include "search/planner.h"
#include "search/state/cache.h"

enum { MANY_TIES = 1 << 15, LOG_SMALL_BRANCH = 10 };

typedef struct TieListing {
    Search *search;
    int64_t cost;
    SolutionVisitor visit;
    void *user;
    bool begun, more;
} TieListing;

static Status show(TieListing *listing, const Vector *presses) {
    listing->begun = true;
    return listing->visit(listing->user, presses, &listing->more);
}

/* ---- Collecting ties ---- */

/* The least few ties after a given one. */
typedef struct Ties {
    Arena *arena;
    Vector **sorted;
    size_t count, most;
    Vector *after;   /* or NULL */
    bool overflowed; /* some were left for another round */
    bool impatient;  /* an overflow ends the round */
    Status status;
} Ties;

static bool collect_tie(void *collector, const Vector *presses) {
    Ties *ties = collector;
    if (ties->after && vector_compare(presses, ties->after) <= 0)
        return true;
    size_t low = 0;
    for (size_t high = ties->count; low < high;) {
        const size_t middle = (low + high) / 2;
        const int order = vector_compare(presses, ties->sorted[middle]);
        if (order == 0)
            return true;
        low = order > 0 ? middle + 1 : low;
        high = order > 0 ? high : middle;
    }
    if (ties->count == ties->most) {
        ties->overflowed = true;
        if (low == ties->most || ties->impatient)
            return !ties->impatient;
        arena_free(ties->arena, ties->sorted[--ties->count]);
    }
    Vector *copy;
    ties->status = vector_clone(ties->arena, presses, &copy);
    if (ties->status != DOUSE_OK)
        return false;
    memmove(ties->sorted + low + 1, ties->sorted + low, (ties->count++ - low) * sizeof(Vector *));
    ties->sorted[low] = copy;
    return true;
}

static Status collect_round(TieListing *listing, const Method *method, Ties *ties) {
    Search *search = listing->search;
    ties->count = 0;
    ties->overflowed = false;
    (void)collect_tie(ties, search->first);
    TRY(ties->status);
    const Status status = run_method(search, method);
    TRY(ties->status);
    if (ties->overflowed && ties->impatient)
        return DOUSE_OK;
    TRY(status);
    for (size_t i = 0; i < ties->count && listing->more; i++) {
        TRY(show(listing, ties->sorted[i]));
        arena_free(ties->arena, ties->after);
        ties->after = ties->sorted[i];
    }
    listing->more &= ties->overflowed;
    return DOUSE_OK;
}

/* Leaves listing->more true if it listed nothing, and the walk should. */
static Status list_by_collecting(TieListing *listing) {
    Search *search = listing->search;
    Choice quickest, lister;
    TRY(choose_quickest(search, 0, &quickest));
    search->every_tie = true;
    TRY(choose_quickest(search, 0, &lister));
    const bool can_walk = cache_has_room(search, echelon_bytes(search));
    /* The walk makes a search at each row, though ever smaller ones. It is allowed 30 more
     * and a second, since it is the slower way wherever ties are few. */
    const double searches = 30 + (double)factor_quiet_count(search->factor);
    const double walk_nanoseconds = searches * quickest.nanoseconds + 1e9;
    if (!lister.method || (can_walk && lister.nanoseconds > walk_nanoseconds))
        return DOUSE_OK;

    const double bytes = vector_bytes(search->first->length, search->first->modulus);
    Arena arena = arena_open(search->job->allocator);
    Ties ties = {.arena = &arena, .most = MANY_TIES};
    while (ties.most > 1 && !job_can_use(search->job, 4 * bytes * (double)ties.most))
        ties.most /= 2;
    ties.impatient = can_walk && ties.most >= 256;
    ALLOCATE(&arena, ties.sorted, ties.most);
    search->state->collect = collect_tie;
    search->state->collector = &ties;
    Status status;
    do
        status = collect_round(listing, lister.method, &ties);
    while (status == DOUSE_OK && listing->more && !ties.impatient);
    search->state->collect = NULL;
    const bool listed_none = !ties.after;
    arena_close(&arena);
    /* A method may find only as it runs that it does not fit. */
    return status == DOUSE_NO_MEMORY && can_walk && listed_none ? DOUSE_OK : status;
}

/* ---- Walking ---- */

typedef struct GuidedWalk {
    TieListing *listing;
    Walk walk;
    Vector *known;     /* the cheapest solution found last */
    uint32_t *numbers; /* 0, 1, 2, ... for each switch */
} GuidedWalk;

static bool leads_to_known(const GuidedWalk *guide) {
    const Walk *walk = &guide->walk;
    for (size_t depth = walk->depth; depth-- > 0;) {
        const size_t pivot = walk->echelon->rows[depth].pivot;
        if (vector_get(walk->presses, pivot) != vector_get(guide->known, pivot))
            return false;
    }
    return true;
}

static Status search_rest(GuidedWalk *guide, Subpuzzle *rest, Arena *arena, bool *fruitful) {
    Search *search = guide->listing->search;
    const Vector *whole = guide->walk.presses;
    Vector *presses, *target;
    TRY(subpuzzle_open(search->job, search->reduced, search->reduced->lights, NULL, rest));
    TRY(subpuzzle_take(rest, whole, arena, &presses, &target));
    const int64_t spent =
        puzzle_total_cost(search->reduced, whole) - puzzle_total_cost(rest->reduced, presses);
    const Demand demand = {.limit = guide->listing->cost - spent, .any = true};
    Outcome outcome;
    TRY(search_part(search->job, rest->cache, target, &demand,
                    &(PartContext){.cost_elsewhere = spent, .bound_elsewhere = spent}, presses,
                    &outcome));
    *fruitful = outcome.cost <= demand.limit;
    if (*fruitful) {
        vector_copy(guide->known, whole);
        subpuzzle_put(rest, presses, guide->known);
    }
    return outcome.stopped ? DOUSE_STOPPED : DOUSE_OK;
}

/* Whether the branch where the walk stands holds a cheapest solution. */
static Status look_ahead(GuidedWalk *guide, bool *fruitful) {
    const Walk *walk = &guide->walk;
    *fruitful = leads_to_known(guide) ||
                puzzle_total_cost(walk->reduced, walk->presses) == guide->listing->cost;
    if (*fruitful)
        return DOUSE_OK;
    const size_t open = walk->echelon->rows[walk->depth].pivot;
    Subpuzzle rest = {.switches = guide->numbers + open, .count = walk->reduced->switches - open};
    Arena arena = arena_open(guide->listing->search->job->allocator);
    const Status status = search_rest(guide, &rest, &arena, fruitful);
    arena_close(&arena);
    subpuzzle_close(&rest);
    return status;
}

/* The depth from which branches are small enough to walk without looking ahead. */
static size_t first_small_depth(const Echelon *echelon) {
    size_t depth = echelon->count;
    for (uint64_t leaves = 1; depth > 0; depth--) {
        leaves *= echelon->rows[depth - 1].choices;
        if (leaves > 1 << LOG_SMALL_BRANCH)
            return depth;
    }
    return 0;
}

static Status walk_ties(GuidedWalk *guide, size_t small_depth) {
    TieListing *listing = guide->listing;
    Walk *walk = &guide->walk;
    walk_restart(walk, listing->search->first);
    for (bool going = true; going && listing->more;) {
        if (job_should_stop(listing->search->job, 0))
            return DOUSE_STOPPED;
        bool fruitful = walk->spent[walk->depth] <= listing->cost;
        if (fruitful && walk->depth < small_depth)
            TRY(look_ahead(guide, &fruitful));
        const bool leaf = walk->depth == walk->echelon->count;
        if (fruitful && leaf)
            TRY(show(listing, walk->presses));
        going = walk_step(walk, fruitful && !leaf, listing->cost);
    }
    return DOUSE_OK;
}

static Status list_by_walking(TieListing *listing) {
    Search *search = listing->search;
    const Echelon *echelon;
    TRY(search_echelon(search, false, &echelon));
    if (!echelon || search->reduced->switches > MAX_WIRED)
        return FAIL(search->job->error, DOUSE_NO_MEMORY, "all-memory",
                    "listing every cheapest solution needs more memory; raise --memory");
    GuidedWalk guide = {.listing = listing};
    TRY(walk_new(search->scratch, search->reduced, echelon, &guide.walk));
    const size_t small_depth = first_small_depth(echelon);
    if (small_depth > 0) {
        TRY(vector_clone(search->scratch, search->first, &guide.known));
        ALLOCATE(search->scratch, guide.numbers, search->reduced->switches);
        for (uint32_t i = 0; i < search->reduced->switches; i++)
            guide.numbers[i] = i;
    }
    return walk_ties(&guide, small_depth);
}

static Status list_ties(TieListing *listing) {
    Search *search = listing->search;
    if (search->log_solutions == 0)
        return show(listing, search->first);
    const bool tiny = steady_exp2(search->log_solutions) * (double)search->reduced->switches < 1e4;
    if (!tiny || !cache_has_room(search, echelon_bytes(search)))
        TRY(list_by_collecting(listing));
    return listing->more ? list_by_walking(listing) : DOUSE_OK;
}

Status search_all(Job *job, SearchCache *cache, const Vector *target, const Vector *cheapest,
                  SolutionVisitor visit, void *user) {
    Arena arena = arena_open(job->allocator);
    Search search;
    SearchState state;
    /* A ledger knows one best solution, so it has no part in a list. */
    const douse_ledger *ledger = job->ledger;
    job->ledger = NULL;
    Status status = search_open(&search, &state, job, cache, target, cheapest,
                                &(Demand){.limit = NO_LIMIT}, &(PartContext){0}, &arena);
    TieListing listing = {&search, state.cost, visit, user, .more = true};
    if (status == DOUSE_OK)
        status = list_ties(&listing);
    /* A list that is cut short still shows the one solution that was known. */
    if (status == DOUSE_STOPPED && !listing.begun) {
        const Status shown = show(&listing, cheapest);
        status = shown == DOUSE_OK ? status : shown;
    }
    job->ledger = ledger;
    arena_close(&arena);
    return status;
}
