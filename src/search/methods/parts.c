/* Independent parts. Switches that share no light, even through other switches, do not affect each
 * other, so the fewest presses of the whole are the sum of those of its parts. Each part goes to
 * the planner as a puzzle of its own. */
#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "base/limits.h"
#include "base/union_find.h"
#include "model/effect.h"
#include "search/methods/common/subpuzzle.h"
#include "search/planner.h"
#include "search/state/cache.h"

#define NONE UINT32_MAX

/* What even the smallest subpuzzle takes while it is open, with its factoring and its plans. */
enum { PART_BYTES = 4500 };

typedef struct SearchPart {
    Subpuzzle subpuzzle;
    uint32_t lights;
    double log_solutions;
} SearchPart;

typedef struct SearchParts {
    SearchPart *list; /* those with a choice of solutions, from the fewest choices up */
    size_t count;
    bool stay_open;           /* or else each is factored again for its search, to save memory */
    const uint32_t *light_of; /* its number within its part */
    const uint32_t *idle;     /* switches that move nothing */
    size_t idle_count;
} SearchParts;

/* ---- Finding the parts ---- */

/* Kept at the first switch of each part. */
typedef struct Group {
    uint32_t switches, lights;
    uint32_t filled; /* where its next switch goes in the list of members */
} Group;

/* Joins the switches that share a light, and leaves in `mover` one switch for each light. */
static Status join_switches(Search *search, uint32_t *parents, uint32_t *mover) {
    const Puzzle *reduced = search->reduced;
    for (size_t light = 0; light < reduced->lights; light++)
        mover[light] = NONE;
    size_t moves = 0;
    for (uint32_t i = 0; i < reduced->switches; i++) {
        parents[i] = i;
        Effect effect = effect_of(reduced, i);
        for (Move move; effect_next(&effect, &move);) {
            if (++moves % (1 << 16) == 0)
                TRY(job_tick(search->job, -1));
            if (mover[move.light] == NONE)
                mover[move.light] = i;
            unite(parents, i, mover[move.light]);
        }
    }
    return DOUSE_OK;
}

/* Lists the switches part by part, after the idle ones. Returns how many parts there are. */
static size_t list_members(Group *groups, uint32_t *parents, uint32_t switches, uint32_t *members,
                           SearchParts *parts) {
    for (uint32_t i = 0; i < switches; i++) {
        groups[find_root(parents, i)].switches++;
        if (groups[find_root(parents, i)].lights == 0)
            members[parts->idle_count++] = i;
    }
    parts->idle = members;
    size_t count = 0;
    uint32_t filled = (uint32_t)parts->idle_count;
    for (uint32_t i = 0; i < switches; i++) {
        if (groups[i].lights > 0) {
            groups[i].filled = filled;
            filled += groups[i].switches;
            count++;
        }
        Group *group = &groups[find_root(parents, i)];
        if (group->lights > 0)
            members[group->filled++] = i;
    }
    return count;
}

static int compare_parts(const void *left, const void *right) {
    const SearchPart *a = left, *b = right;
    if (a->log_solutions != b->log_solutions)
        return a->log_solutions < b->log_solutions ? -1 : 1;
    return (a->subpuzzle.switches > b->subpuzzle.switches) -
           (a->subpuzzle.switches < b->subpuzzle.switches);
}

static Status open_parts(Search *search, const Group *groups, SearchParts *parts) {
    for (const Group *group = groups; group < groups + search->reduced->switches; group++) {
        if (group->lights == 0)
            continue;
        SearchPart *part = &parts->list[parts->count++];
        part->subpuzzle.switches = parts->idle + (group->filled - group->switches);
        part->subpuzzle.count = group->switches;
        part->lights = group->lights;
        TRY(subpuzzle_open(search->job, search->reduced, part->lights, parts->light_of,
                           &part->subpuzzle));
        part->log_solutions = part->subpuzzle.cache->log_solutions;
        if (part->log_solutions == 0 || !parts->stay_open)
            subpuzzle_close(&part->subpuzzle);
        parts->count -= part->log_solutions == 0;
    }
    qsort(parts->list, parts->count, sizeof(SearchPart), compare_parts);
    return DOUSE_OK;
}

/* For the parts' copies of each move, and their numbering of lights and switches. */
static double parts_bytes(const Puzzle *reduced) {
    return 40 * effect_total_moves(reduced) + 64 * (double)(reduced->lights + reduced->switches);
}

static Status build_parts(Search *search, Arena *arena, const void **plan) {
    const Puzzle *reduced = search->reduced;
    if (!cache_has_room(search, parts_bytes(reduced)))
        return DOUSE_OK;
    Group *groups;
    uint32_t *parents, *light_of, *members;
    ALLOCATE(search->scratch, parents, reduced->switches);
    ALLOCATE(search->scratch, groups, reduced->switches);
    ALLOCATE(arena, light_of, reduced->lights);
    TRY(join_switches(search, parents, light_of));
    for (size_t light = 0; light < reduced->lights; light++)
        if (light_of[light] != NONE)
            light_of[light] = groups[find_root(parents, light_of[light])].lights++;

    SearchParts *parts;
    ALLOCATE(arena, parts, 1);
    ALLOCATE(arena, members, reduced->switches);
    const size_t count = list_members(groups, parents, (uint32_t)reduced->switches, members, parts);
    if (count < 2 && parts->idle_count == 0) {
        arena_free(arena, members);
        arena_free(arena, light_of);
        return DOUSE_OK;
    }
    ALLOCATE(arena, parts->list, count);
    parts->light_of = light_of;
    parts->stay_open =
        job_can_use(search->job, 2 * (parts_bytes(reduced) + PART_BYTES * (double)count));
    *plan = parts;
    return open_parts(search, groups, parts);
}

static void release_parts(const void *plan) {
    const SearchParts *parts = plan;
    for (size_t i = 0; i < parts->count; i++)
        subpuzzle_close(&parts->list[i].subpuzzle);
}

static Status find_parts(Search *search, const SearchParts **parts) {
    const void *plan;
    TRY(cache_keep(search, build_parts, release_parts, &plan));
    *parts = plan;
    return DOUSE_OK;
}

/* Parts are never harder than the whole, so only the price of splitting counts: 10
 * microseconds, and 100 ns to copy and factor each move of a light by a switch. */
static Status estimate_parts(Search *search, double to_beat, Estimate *estimate) {
    const Puzzle *reduced = search->reduced;
    const double nanoseconds = 1e4 + 100 * effect_total_moves(reduced);
    const bool joined = reduced->reach == REACH_ROW_COLUMN || reduced->reach == REACH_LINES;
    const SearchParts *parts = NULL;
    if (!joined && nanoseconds < to_beat && reduced->switches <= MAX_WIRED)
        TRY(find_parts(search, &parts));
    *estimate = (Estimate){parts ? nanoseconds : INFINITY, parts_bytes(reduced)};
    return DOUSE_OK;
}

/* ---- Searching them ---- */

typedef struct PartBounds {
    int64_t cost, bound;
} PartBounds;

typedef struct PartsSum {
    Search *search;
    Vector *presses;
    PartBounds total;
    PartBounds *shares; /* for each subpuzzle */
} PartsSum;

static Status improve_subpuzzle(PartsSum *sum, const Subpuzzle *subpuzzle, bool hasty, Arena *arena,
                                PartBounds *share) {
    const Demand *whole = &sum->search->state->demand;
    const PartContext context = {sum->total.cost - share->cost, sum->total.bound - share->bound,
                                 hasty, sum->search->state->context.unreported};
    const Demand demand = {.limit = whole->limit -
                                    (whole->limit == NO_LIMIT ? 0 : context.bound_elsewhere),
                           .any = whole->any && context.cost_elsewhere == context.bound_elsewhere};
    Vector *presses, *target;
    Outcome outcome;
    TRY(subpuzzle_take(subpuzzle, sum->presses, arena, &presses, &target));
    TRY(search_part(sum->search->job, subpuzzle->cache, target, &demand, &context, presses,
                    &outcome));
    assert(outcome.cost >= share->bound || sum->search->job->ledger);
    subpuzzle_put(subpuzzle, presses, sum->presses);
    *share = (PartBounds){outcome.cost, MAX(outcome.lower_bound, share->bound)};
    sum->total =
        (PartBounds){context.cost_elsewhere + share->cost, context.bound_elsewhere + share->bound};
    return outcome.stopped ? DOUSE_STOPPED : DOUSE_OK;
}

static Status improve_part(PartsSum *sum, const SearchParts *parts, size_t index, bool hasty) {
    Job *job = sum->search->job;
    const SearchPart *part = &parts->list[index];
    Subpuzzle subpuzzle = part->subpuzzle;
    Arena arena = arena_open(job->allocator);
    Status status = parts->stay_open ? DOUSE_OK
                                     : subpuzzle_open(job, sum->search->reduced, part->lights,
                                                      parts->light_of, &subpuzzle);
    if (status == DOUSE_OK)
        status = improve_subpuzzle(sum, &subpuzzle, hasty, &arena, &sum->shares[index]);
    arena_close(&arena);
    if (!parts->stay_open)
        subpuzzle_close(&subpuzzle);
    return status;
}

static Status improve_parts(PartsSum *sum, const SearchParts *parts, bool hasty) {
    const Demand *demand = &sum->search->state->demand;
    for (size_t i = 0; i < parts->count && sum->total.bound <= demand->limit; i++) {
        if (search_should_stop(sum->search, 0) || (demand->any && sum->total.cost <= demand->limit))
            return DOUSE_STOPPED;
        if (!hasty && sum->shares[i].bound == sum->shares[i].cost)
            continue;
        /* A part need not hurry if all the others are settled. */
        const bool alone =
            sum->total.cost - sum->total.bound == sum->shares[i].cost - sum->shares[i].bound;
        TRY(improve_part(sum, parts, i, hasty && !alone));
    }
    return DOUSE_OK;
}

static Status run_parts(Search *search) {
    const SearchParts *parts;
    TRY(find_parts(search, &parts));
    if (!parts)
        return DOUSE_NO_MEMORY;
    PartsSum sum = {.search = search};
    TRY(vector_clone(search->scratch, search->first, &sum.presses));
    ALLOCATE(search->scratch, sum.shares, parts->count);
    for (size_t i = 0; i < parts->idle_count; i++)
        vector_set(sum.presses, parts->idle[i], 0);
    sum.total.cost = sum.total.bound = puzzle_total_cost(search->reduced, sum.presses);
    for (size_t i = 0; i < parts->count; i++) {
        const Subpuzzle *subpuzzle = &parts->list[i].subpuzzle;
        for (size_t j = 0; j < subpuzzle->count; j++)
            sum.shares[i].cost +=
                puzzle_press_cost(search->reduced, subpuzzle->switches[j],
                                  vector_get(sum.presses, subpuzzle->switches[j]));
        sum.total.bound -= sum.shares[i].cost;
    }
    /* A quick round first, so that one hard part does not leave the others unimproved. */
    Status status = improve_parts(&sum, parts, true);
    if (status == DOUSE_OK)
        status = improve_parts(&sum, parts, false);
    search_prove(search, sum.total.bound);
    search_offer(search, sum.presses, sum.total.cost);
    return status;
}

const Method parts_method = {.name = "parts",
                             .estimate = estimate_parts,
                             .run = run_parts,
                             .delegates = true,
                             .not_for_plus = true};
