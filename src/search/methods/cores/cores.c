/* Core-guided search, for any sparse wiring. Deny every literal that costs anything, and ask the
 * solver. A refusal names a core, which raises the bound (objective.h); the first solution costs
 * just the bound. A core is found near the lights that cause it, so this method gains from a wiring
 * being local. Nothing foretells how long it takes, so it is simply tried. */
#include <assert.h>
#include <math.h>

#include "base/numbers.h"
#include "base/random.h"
#include "model/effect.h"
#include "search/methods/cores/objective.h"
#include "search/methods/information/trials.h"
#include "search/methods/planes/planes.h"
#include "search/state/cache.h"
#include "search/state/state.h"

/* These were chosen by trying some values on the families of bench_sparse.c. */
enum { CONFLICTS_PER_STEP = 300, LEAST_SHRUNK = 7, MOST_SHRUNK = 300, WIDEST_LOCAL = 9 };
enum { CAREFUL_CONFLICTS = 10, CONFLICTS_PER_WINDOW = 40, FIRST_WINDOW = 32, COVERINGS = 6 };
#define PAUSE_SHARE 0.1
/* In nanoseconds. */
#define FIRST_PAUSE 2e6
#define FIRST_TRY 5e7
#define SECOND_TRY 3.5e8 /* and each later one half as much again */
#define SHORT_PROBE 3e7
#define LONG_PROBE 1.3e9
#define CLAUSE_TIME 200.0 /* a rough timing of setting up */
/* Each core costs a pass over all switches, so more would never end. */
#define MOST_SWITCHES 200000
#define MOST_CLAUSES 5e6

typedef struct CoreSearch {
    Search *search;
    Objective objective;
    LiteralList denied, core, smaller;
    Random random;
    uint64_t care; /* how many conflicts each step of shrinking a core may take */
    const Matrix *matrix;
    /* Unless it is 0, only the terms of so many neighbouring switches are denied. */
    size_t window;
    size_t misses; /* windows of that size that gave no core; with none, 0 until they are tried */
    uint32_t *nearest; /* its switches */
    Vector *inside;    /* the same as a mask */
    Vector *presses;
} CoreSearch;

/* The switches of a wrong light are a core, which takes no search to find. */
static Status relax_wrong_lights(CoreSearch *cores, const Lines *lights) {
    const Vector *target = cores->search->target;
    const size_t first = cores->care ? (size_t)random_below(&cores->random, target->length + 1) : 0;
    for (size_t step = 0; step < target->length; step++) {
        const size_t i = (first + step) % target->length;
        if (vector_get(target, i) == 0)
            continue;
        cores->core.count = 0;
        FOR_EACH_ENTRY (entry, lights, i) {
            const Literal pressed = is_pressed(entry->index, target->modulus);
            if (cores->objective.terms[pressed / 2].weight > 0)
                TRY(list_literal(cores->objective.arena, &cores->core, pressed));
        }
        if (cores->core.count == line_length(lights, i))
            TRY(objective_relax(&cores->objective, &cores->core));
        TRY(job_tick(cores->search->job, -1));
    }
    return DOUSE_OK;
}

/* A term that would alone take the cost past what is wanted is made false for good. The rest are
 * denied together: taking the heavy ones first, as is usual, gave larger cores and weaker bounds.
 */
static Status list_denials(CoreSearch *cores) {
    Objective *objective = &cores->objective;
    const int64_t slack = state_wanted_cost(cores->search->state) - objective->bound;
    cores->denied.count = 0;
    for (size_t i = 0; i < objective->term_count; i++) {
        CostTerm *term = &objective->terms[i];
        if (term->weight > slack) {
            TRY(sat_add_clause(objective->sat, (Literal[]){negated(term->literal)}, 1));
            term->weight = 0;
        } else if (term->weight > 0 && (!cores->window || is_marked(cores->inside, term->anchor))) {
            TRY(list_literal(objective->arena, &cores->denied, term->literal));
        }
    }
    return DOUSE_OK;
}

/* The switches nearest to a random one. */
static void move_window(CoreSearch *cores) {
    const Matrix *matrix = cores->matrix;
    size_t count = 1;
    vector_fill(cores->inside, 0);
    cores->nearest[0] = (uint32_t)random_below(&cores->random, cores->inside->length);
    bit_flip(cores->inside->bits, cores->nearest[0]);
    for (size_t i = 0; i < count && count < cores->window; i++)
        FOR_EACH_ENTRY (light, &matrix->by_switch, cores->nearest[i])
            FOR_EACH_ENTRY (other, &matrix->by_light, light->index)
                if (!is_marked(cores->inside, other->index))
                    bit_flip(cores->inside->bits, cores->nearest[count++] = other->index);
}

/* After a step that gave no core. A search of the whole may lose itself in one vast core while
 * small ones are left, so windows are tried, and grow only when they have covered the wiring in
 * vain. */
static void widen_window(CoreSearch *cores) {
    const size_t switches = cores->inside->length;
    if (cores->window == 0 && cores->misses == 0)
        cores->window = FIRST_WINDOW;
    if (++cores->misses * cores->window > COVERINGS * switches) {
        cores->window += cores->window / 2;
        cores->misses = 1;
    }
    if (2 * cores->window > switches)
        cores->window = 0;
}

static bool is_listed(const LiteralList *list, Literal literal) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == literal)
            return true;
    return false;
}

/* Small cores make small counters. Each literal is left out in turn, to see whether the rest
 * soon fail. */
static Status shrink_core(CoreSearch *cores) {
    LiteralList *core = &cores->core, *rest = &cores->denied;
    for (size_t tried = 0; tried < core->count && core->count >= LEAST_SHRUNK;) {
        rest->count = 0;
        for (size_t i = 0; i < core->count; i++)
            if (i != tried)
                TRY(list_literal(cores->objective.arena, rest, core->items[i]));
        SatAnswer answer;
        TRY(sat_solve(cores->objective.sat, rest, cores->care, &answer, &cores->smaller));
        if (answer != SAT_REFUTED) {
            tried++;
            continue;
        }
        size_t kept = 0, kept_tried = 0;
        for (size_t i = 0; i < core->count; i++)
            if (is_listed(&cores->smaller, core->items[i])) {
                core->items[kept++] = core->items[i];
                kept_tried += i < tried;
            }
        core->count = kept;
        tried = kept_tried;
    }
    return DOUSE_OK;
}

static Status take_step(CoreSearch *cores) {
    Search *search = cores->search;
    Objective *objective = &cores->objective;
    const bool widest = cores->window == 0 && cores->misses > 0;
    const uint64_t conflicts = widest ? CONFLICTS_PER_STEP : CONFLICTS_PER_WINDOW;
    SatAnswer answer;
    if (cores->window)
        move_window(cores);
    TRY(list_denials(cores));
    TRY(sat_solve(objective->sat, &cores->denied, conflicts, &answer, &cores->core));
    if (answer == SAT_REFUTED) {
        if (cores->core.count <= MOST_SHRUNK)
            TRY(shrink_core(cores));
        if (cores->core.count > 0)
            return objective_relax(objective, &cores->core);
        objective->bound = state_wanted_cost(search->state) + 1;
    } else if (answer == SAT_SATISFIED) {
        decode_presses(objective->sat, cores->presses);
        const int64_t cost = puzzle_total_cost(search->reduced, cores->presses);
        assert(cores->window || cost == objective->bound);
        search_offer(search, cores->presses, cost);
    }
    widen_window(cores);
    return DOUSE_OK;
}

/* What goes on between the steps, through all tries. */
typedef struct Pauses {
    double next_trials; /* once so many nanoseconds are spent */
    PlaneTurns planes;
} Pauses;

/* The bound comes from below, so good solutions for a stop, and for ending early, need trials. */
static Status pause_for_trials(Search *search, double spent, Pauses *pauses) {
    if (spent < pauses->next_trials || state_is_settled(search->state))
        return DOUSE_OK;
    pauses->next_trials = 2 * spent;
    return improve_by_trials(search, PAUSE_SHARE * spent, (uint64_t)(spent / FIRST_PAUSE));
}

/* Even an easy puzzle has a core for every few switches, and each costs a pass over all. */
static double length_of_try(const Search *search, unsigned number) {
    const double switches = (double)search->reduced->switches;
    double length = number == 0 ? FIRST_TRY : SECOND_TRY;
    for (; number > 1; number--)
        length *= 1.5;
    return length + 20 * switches * switches;
}

static Status try_once(Search *search, const Matrix *matrix, Effort *effort, double allowance,
                       Pauses *pauses) {
    CoreSearch cores = {.search = search,
                        .objective = {.arena = search->scratch},
                        .matrix = matrix,
                        .random = {effort->tries},
                        .care = effort->tries % 4 >= 2 ? CAREFUL_CONFLICTS : 0,
                        .misses = effort->tries % 3 == 0};
    TRY(vector_new(search->scratch, search->reduced->switches, matrix->modulus, &cores.presses));
    TRY(vector_new(search->scratch, search->reduced->switches, 2, &cores.inside));
    ALLOCATE(search->scratch, cores.nearest, search->reduced->switches);
    TRY(sat_new(search, &cores.objective.sat));
    TRY(encode_puzzle(search, matrix, &cores.objective));
    TRY(relax_wrong_lights(&cores, &matrix->by_light));
    const double length = length_of_try(search, effort->tries);
    const double planes_before = pauses->planes.spent;
    for (double own = 0;;) {
        /* Terms are made false for good on the strength of the wanted cost, so that caps it. */
        search_prove(search, MIN(cores.objective.bound, state_wanted_cost(search->state) + 1));
        const double last_step = sat_nanoseconds(cores.objective.sat) - own;
        own += last_step;
        TRY(planes_take_turn(search, &pauses->planes, last_step));
        const double spent = own + pauses->planes.spent - planes_before;
        if (state_is_settled(search->state) || own > length ||
            effort->nanoseconds + spent > allowance) {
            effort->nanoseconds += spent;
            effort->tries += own > length / 4;
            return DOUSE_OK;
        }
        TRY(pause_for_trials(search, effort->nanoseconds + spent, pauses));
        if (!state_is_settled(search->state) &&
            cores.objective.bound <= state_wanted_cost(search->state))
            TRY(take_step(&cores));
    }
}

/* The time varies a hundredfold with the cores that happen to come first. So the search starts
 * afresh, each time in another way and with more work, until all tries have taken `allowance`. */
static Status search_cores(Search *search, double allowance) {
    const Matrix *matrix;
    TRY(search_matrix(search, &matrix));
    Status status = matrix ? DOUSE_OK : DOUSE_NO_MEMORY;
    Effort *effort = search_effort(search);
    Pauses pauses = {MAX(FIRST_PAUSE, effort->nanoseconds),
                     {.arena = arena_open(search->job->allocator)}};
    while (status == DOUSE_OK && effort->nanoseconds < allowance &&
           !state_is_settled(search->state)) {
        Arena *outer = search->scratch, scratch = arena_open(search->job->allocator);
        search->scratch = &scratch;
        status = try_once(search, matrix, effort, allowance, &pauses);
        search->scratch = outer;
        arena_close(&scratch);
    }
    arena_close(&pauses.planes.arena);
    return status;
}

static double count_clauses(const Puzzle *reduced) {
    const double states = reduced->modulus;
    return (effect_total_moves(reduced) + (double)reduced->switches) *
           (states == 2 ? 0.25 : 3 * states * states);
}

static bool can_encode(const Puzzle *reduced) {
    return reduced->modulus <= MOST_ENCODED_STATES && reduced->switches <= MOST_SWITCHES &&
           count_clauses(reduced) <= MOST_CLAUSES;
}

/* It needs short equations, and so many quiet patterns that the cheapest solution presses few of
 * the switches. Otherwise the work is elimination, at which clause learning is poor. */
static bool is_promising(const Search *search) {
    const Puzzle *reduced = search->reduced;
    const double switches = (double)reduced->switches;
    const double freedom = search->log_solutions / (switches * steady_log2(reduced->modulus));
    return freedom > 1.0 / 8 && can_encode(reduced) &&
           effect_total_moves(reduced) <= (freedom > 1.0 / 4 ? WIDEST_LOCAL + 1 : 6) * switches;
}

/* Whether every switch moves few lights. One is let off, for the goal "all alike". */
static bool is_local(const Matrix *matrix) {
    size_t wide = 0;
    for (size_t i = 0; i < matrix->by_switch.count; i++)
        wide += line_length(&matrix->by_switch, i) > WIDEST_LOCAL;
    return wide <= 1;
}

static Status try_cores(Search *search, double nanoseconds) {
    if (nanoseconds < CLAUSE_TIME * count_clauses(search->reduced))
        return DOUSE_OK;
    const Status status = search_cores(search, nanoseconds);
    return status == DOUSE_NO_MEMORY ? DOUSE_OK : status; /* another method may fit */
}

static Status attempt_cores(Search *search, double nanoseconds) {
    return is_promising(search) ? try_cores(search, nanoseconds) : DOUSE_OK;
}

static Status run_cores(Search *search) {
    if (search_is_assisting(search))
        return DOUSE_OK;
    TRY(search_cores(search, INFINITY));
    return search->state->met ? DOUSE_STOPPED : DOUSE_OK;
}

/* Most local puzzles of two states are settled sooner than the later methods could warm up. */
static Status estimate_cores(Search *search, double to_beat, Estimate *estimate) {
    *estimate = (Estimate){INFINITY, 0};
    if (search->state->demand.method) {
        estimate->nanoseconds = can_encode(search->reduced) ? ENDLESS : INFINITY;
        return DOUSE_OK;
    }
    const Matrix *matrix = NULL;
    if (!search_prefers_least(search) && is_promising(search) &&
        CLAUSE_TIME * count_clauses(search->reduced) < to_beat / 4)
        TRY(search_matrix(search, &matrix));
    if (!matrix)
        return DOUSE_OK;
    const bool local = is_local(matrix);
    const double most =
        search->best_estimate > 0 ? MIN(to_beat, search->best_estimate / 6) : to_beat;
    const bool brief = !local || matrix->modulus > 2;
    TRY(try_cores(search,
                  brief ? MIN(MIN(most, to_beat / 8), SHORT_PROBE) : MIN(most, LONG_PROBE)));
    estimate->nanoseconds = state_is_settled(search->state) ? 0 : local ? ENDLESS : INFINITY;
    return DOUSE_OK;
}

const Method cores_method = {.name = "cores",
                             .estimate = estimate_cores,
                             .run = run_cores,
                             .attempt = attempt_cores,
                             .promise = 3,
                             .builds_on_best = true};
