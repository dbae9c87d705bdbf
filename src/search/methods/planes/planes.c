/* Let each switch be pressed any fraction of once. The cheapest such point that meets some true
 * inequalities, the *cuts*, is a bound, and a linear programme finds it. Cuts that the point breaks
 * are added until it is a solution. When they stop helping, one switch is tried both ways. */
#include "search/methods/planes/planes.h"

#include <math.h>

#include "search/methods/planes/parities.h"
#include "search/state/state.h"

/* The rows of the programme are dense, so a pivot on more switches would keep a stop waiting. */
enum { MOST_SWITCHES = 4096 };
/* The rest were chosen by trying some values on the families of bench_sparse.c. A round stalls
 * unless the cost has gained this much of the gap since the last one that did not. */
#define LEAST_GAIN 0.1
enum { FIRST_STALLS = 40, LATER_STALLS = 5 };
/* Of the work that cores get: more while the best bound is that of the planes. */
#define LEADING_SHARE 1.2
#define LAGGING_SHARE 0.2
#define LEAST_TURN 4e5 /* nanoseconds */

typedef struct Branch {
    Literal literal;
    bool is_second;
} Branch;

typedef struct PlaneSearch {
    Simplex simplex;
    Parities parities;
    Branch *branches;
    size_t depth;
    int64_t root_bound; /* with no branch taken */
    double mark;        /* the cost when it last rose well */
    unsigned stalls;    /* rounds since then */
    uint32_t *uses;     /* room to count the tight cuts of each variable */
} PlaneSearch;

static bool applies(const Puzzle *reduced) {
    return reduced->modulus == 2 && MAX(reduced->switches, reduced->lights) <= MOST_SWITCHES;
}

/* Every variable may have a row, and as many cuts may be tight. */
static double planes_bytes(const Puzzle *reduced) {
    const double switches = (double)reduced->switches + 64;
    return 16 * switches * switches + (double)reduced->lights * (switches / 4 + 400);
}

static Status planes_new(Search *search, Arena *arena, PlaneSearch **planes) {
    const Puzzle *reduced = search->reduced;
    const Matrix *matrix;
    TRY(search_matrix(search, &matrix));
    if (!matrix)
        return DOUSE_NO_MEMORY;
    Ranked *ranking;
    TRY(rank_switches(arena, reduced, &ranking));
    uint32_t priced = 0;
    while (priced < reduced->switches && ranking[priced].cost > 0)
        priced++;
    ALLOCATE(arena, *planes, 1);
    ALLOCATE(arena, (*planes)->branches, priced);
    ALLOCATE(arena, (*planes)->uses, priced);
    (*planes)->simplex = (Simplex){search, arena, ranking, .size = priced};
    TRY(simplex_open(&(*planes)->simplex));
    return parities_open(&(*planes)->parities, &(*planes)->simplex, matrix);
}

static void enter_branch(PlaneSearch *planes, Branch branch) {
    planes->branches[planes->depth++] = branch;
    planes->stalls = 0;
    planes->mark = 0;
    simplex_fix(&planes->simplex, branch.literal, true);
}

/* Nothing that is wanted lies below the present branch. */
static void leave_branch(PlaneSearch *planes) {
    while (planes->depth > 0) {
        const Branch last = planes->branches[--planes->depth];
        simplex_fix(&planes->simplex, last.literal, false);
        if (!last.is_second) {
            enter_branch(planes, (Branch){negated(last.literal), true});
            return;
        }
    }
    search_prove(planes->simplex.search, state_wanted_cost(planes->simplex.search->state) + 1);
}

/* The nearer end of a variable that is in much doubt, and in many tight cuts. */
static Literal choose_branch(PlaneSearch *planes) {
    const Simplex *simplex = &planes->simplex;
    for (uint32_t column = 0; column < simplex->size; column++) {
        const Inequality *tight = &simplex->inequalities[simplex->tight[column]];
        for (size_t i = 0; i < tight->count; i++)
            planes->uses[simplex->literals.items[tight->first + i] / 2]++;
    }
    Literal chosen = 0;
    double most = -1;
    for (uint32_t j = 0; j < simplex->size; j++) {
        const double worth = doubt_of(simplex, j) > 0 ? doubt_of(simplex, j) * planes->uses[j] : 0;
        planes->uses[j] = 0;
        if (worth > most && !simplex_is_fixed(simplex, 2 * j) &&
            !simplex_is_fixed(simplex, 2 * j + 1)) {
            most = worth;
            chosen = 2 * j + (simplex->point[j] < 0.5);
        }
    }
    return chosen;
}

static Status take_round(PlaneSearch *planes, double until) {
    Simplex *simplex = &planes->simplex;
    const int64_t wanted = state_wanted_cost(simplex->search->state);
    /* Where the cost was already too dear and proved nothing, rounding misled it. */
    const double too_dear = (double)wanted + 0.001;
    TRY(simplex_solve(simplex, simplex->cost < too_dear ? too_dear : 2 * simplex->cost, until));
    const int64_t bound = simplex_bound(simplex);
    if (planes->depth == 0)
        search_prove(simplex->search, planes->root_bound = bound);
    if (bound <= wanted) {
        if (simplex->nanoseconds > until)
            return DOUSE_OK;
        TRY(parities_separate(&planes->parities));
    }
    const double gap = MIN((double)wanted + 1 - simplex->cost, simplex->cost / 20);
    if (bound > wanted || planes->depth == simplex->size) {
        leave_branch(planes);
    } else if (simplex->cost > planes->mark + LEAST_GAIN * fabs(gap) + 1e-6) {
        planes->mark = simplex->cost;
        planes->stalls = 0;
    } else if (++planes->stalls > (planes->depth ? LATER_STALLS : FIRST_STALLS)) {
        enter_branch(planes, (Branch){choose_branch(planes), false});
    }
    return search_should_stop(simplex->search, 0) ? DOUSE_STOPPED : DOUSE_OK;
}

static Status work_until(PlaneSearch *planes, double until) {
    while (planes->simplex.nanoseconds <= until && !state_is_settled(planes->simplex.search->state))
        TRY(take_round(planes, until));
    return DOUSE_OK;
}

Status planes_take_turn(Search *search, PlaneTurns *turns, double nanoseconds) {
    const bool leads = turns->planes && turns->planes->root_bound >
                                            search->state->lower_bound - search->state->spacing;
    turns->owed += (leads ? LEADING_SHARE : LAGGING_SHARE) * nanoseconds;
    /* Half of the memory is for the other method. */
    if (turns->owed < LEAST_TURN || search->state->demand.method || !applies(search->reduced) ||
        state_is_settled(search->state) ||
        !job_can_use(search->job, 2 * planes_bytes(search->reduced)))
        return DOUSE_OK;
    if (!turns->planes)
        TRY(planes_new(search, &turns->arena, &turns->planes));
    const double until = turns->spent + turns->owed;
    const Status status = work_until(turns->planes, until);
    turns->spent = turns->planes->simplex.nanoseconds;
    turns->owed = until - turns->spent;
    if (state_is_settled(search->state))
        search->state->method = planes_method.name;
    return status;
}

static Status run_planes(Search *search) {
    PlaneSearch *planes;
    if (search_is_assisting(search))
        return DOUSE_OK;
    TRY(planes_new(search, search->scratch, &planes));
    return work_until(planes, INFINITY);
}

/* Alone, it runs only when it is forced. */
static Status estimate_planes(Search *search, double to_beat, Estimate *estimate) {
    (void)to_beat;
    const bool forced = search->state->demand.method && applies(search->reduced);
    *estimate = (Estimate){forced ? ENDLESS : INFINITY, planes_bytes(search->reduced)};
    return DOUSE_OK;
}

const Method planes_method = {.name = "planes", .estimate = estimate_planes, .run = run_planes};
