#include "search/methods/planes/simplex.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "arch/reals.h"
#include "base/random.h"
#include "search/state/state.h"

/* The usual tolerances: a slack is broken, an entry will do for a pivot, and a number is 0. */
#define BROKEN (-1e-6)
#define LEAST_PIVOT 1e-6
#define NOISE 1e-10
/* Rough timings, in nanoseconds: for an entry of a row, and in a pivot for each variable and for
 * each literal of an inequality. */
#define ENTRY_TIME 0.3
#define VARIABLE_TIME 12.0
#define LITERAL_TIME 2.0
/* These were chosen by trying some values on the families of bench_sparse.c. */
#define STIR 0.2
#define LEAST_WEIGHT 0.1
enum { MOST_IDLE = 1, PIVOTS_PER_VARIABLE = 10 };

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name */
#define FOR_EACH_INEQUALITY(at, simplex)                                                           \
    for (Inequality *at = (simplex)->inequalities;                                                 \
         at < (simplex)->inequalities + (simplex)->count; at++)
/* NOLINTEND(bugprone-macro-parentheses) */

static Status append(Simplex *simplex, const Literal *literals, size_t count, bool least) {
    RESERVE(simplex->arena, simplex->inequalities, simplex->capacity, simplex->count + 1);
    simplex->inequalities[simplex->count++] =
        (Inequality){(uint32_t)simplex->literals.count, (uint32_t)count, NOT_TIGHT, .least = least};
    for (size_t i = 0; i < count; i++)
        TRY(list_literal(simplex->arena, &simplex->literals, literals[i]));
    return DOUSE_OK;
}

Status simplex_add_cut(Simplex *simplex, const LiteralList *cut) {
    return append(simplex, cut->items, cut->count, 1);
}

/* The corner where every variable is least. Equal costs would let pivots go round in circles, so
 * each is lowered a little: for a whole solution, by less than the next one may be cheaper. */
static void start_afresh(Simplex *simplex) {
    const SearchState *state = simplex->search->state;
    simplex->dearest = state->cost + 1;
    const double stir = STIR * (double)state->spacing / (double)simplex->dearest;
    Random random = {simplex->count};
    FOR_EACH_INEQUALITY (at, simplex) {
        at->column = NOT_TIGHT;
        at->weight = at->count;
    }
    simplex->cost = 0;
    for (uint32_t j = 0; j < simplex->size; j++) {
        simplex->tight[j] = 2 * j;
        simplex->inequalities[2 * (size_t)j].column = j;
        simplex->point[j] = simplex_is_fixed(simplex, 2 * j);
        simplex->prices[j] =
            (double)simplex_cost_of(simplex, j) * (1 - stir * random_share(&random));
        simplex->cost += simplex->point[j] * simplex->prices[j];
        arena_free(simplex->arena, simplex->rows[j]);
        simplex->rows[j] = NULL;
    }
}

Status simplex_open(Simplex *simplex) {
    Arena *arena = simplex->arena;
    const uint32_t size = simplex->size;
    simplex->width = (size + REALS_STEP - 1) / REALS_STEP * REALS_STEP;
    ALLOCATE(arena, simplex->point, size);
    ALLOCATE(arena, simplex->tight, size);
    ALLOCATE(arena, simplex->rows, size);
    ALLOCATE(arena, simplex->left, size);
    ALLOCATE(arena, simplex->prices, simplex->width);
    ALLOCATE(arena, simplex->broken, simplex->width);
    ALLOCATE(arena, simplex->changes, 2 * (size_t)size);
    for (Literal literal = 0; literal < 2 * size; literal++)
        TRY(append(simplex, &literal, 1, 0));
    start_afresh(simplex);
    return DOUSE_OK;
}

/* ---- Moving the point ---- */

static void add_row(Simplex *simplex, double *to, const double *from, double times) {
    real_kernels(simplex->search->job->isa)->add(to, from, times, simplex->width);
    simplex->nanoseconds += ENTRY_TIME * simplex->width;
}

static double overlap_with_broken(const Simplex *simplex, const double *row) {
    return real_kernels(simplex->search->job->isa)->dot(row, simplex->broken, simplex->width);
}

static double sign_of(Literal literal) {
    return literal & 1 ? -1 : 1;
}

/* Raises the slack of a column by `rate` times `distance`. */
static void move_along(Simplex *simplex, uint32_t column, double rate, double distance) {
    const uint32_t tight = simplex->tight[column];
    for (size_t j = 0; j < simplex->size; j++) {
        const double *row = simplex->rows[j];
        const double entry = row ? row[column] : tight / 2 == j ? sign_of(tight) : 0;
        const double rise = fabs(entry) > NOISE ? entry * rate : 0;
        simplex->changes[2 * j] = simplex->changes[2 * j + 1] = (Change){rise, 0};
        simplex->changes[2 * j + 1].rise = -rise;
        simplex->point[j] += rise * distance;
    }
    simplex->cost += simplex->prices[column] * rate * distance;
    simplex->nanoseconds += VARIABLE_TIME * simplex->size;
}

void simplex_fix(Simplex *simplex, Literal literal, bool fixed) {
    Inequality *own = &simplex->inequalities[literal];
    assert(own->least != fixed);
    own->least = fixed;
    if (own->column != NOT_TIGHT)
        move_along(simplex, own->column, 1, fixed ? 1 : -1);
}

static void write_row(Simplex *simplex, Inequality *inequality) {
    const Literal *literals = simplex->literals.items + inequality->first;
    memset(simplex->broken, 0, simplex->width * sizeof *simplex->broken);
    for (size_t i = 0; i < inequality->count; i++) {
        const uint32_t own = simplex->inequalities[literals[i]].column;
        if (simplex->rows[literals[i] / 2])
            add_row(simplex, simplex->broken, simplex->rows[literals[i] / 2], sign_of(literals[i]));
        else if (own != NOT_TIGHT)
            simplex->broken[own]++;
        else
            simplex->broken[simplex->inequalities[negated(literals[i])].column]--;
    }
    inequality->weight = MAX(overlap_with_broken(simplex, simplex->broken), LEAST_WEIGHT);
}

/* The furthest from the point, as the columns measure distance (the steepest edge). */
static Inequality *most_broken(const Simplex *simplex) {
    Inequality *worst = NULL;
    double most = 0;
    FOR_EACH_INEQUALITY (at, simplex)
        if (at->slack < BROKEN && at->column == NOT_TIGHT &&
            at->slack * at->slack > most * at->weight) {
            most = at->slack * at->slack / at->weight;
            worst = at;
        }
    return worst;
}

/* The column that mends the broken inequality most cheaply. Of those that are nearly as cheap it
 * takes the largest entry, which keeps errors small (Harris's test). */
static uint32_t choose_column(Simplex *simplex) {
    double *row = simplex->broken, *prices = simplex->prices;
    double cheapest = INFINITY, largest = LEAST_PIVOT;
    for (size_t column = 0; column < simplex->size; column++) {
        row[column] = fabs(row[column]) > NOISE ? row[column] : 0;
        prices[column] = MAX(prices[column], 0);
        if (row[column] > LEAST_PIVOT && prices[column] + NOISE < cheapest * row[column])
            cheapest = (prices[column] + NOISE) / row[column];
    }
    uint32_t chosen = NOT_TIGHT;
    for (uint32_t column = 0; column < simplex->size; column++)
        if (row[column] > largest && prices[column] <= cheapest * row[column] * (1 + NOISE)) {
            largest = row[column];
            chosen = column;
        }
    return chosen;
}

/* Rows that do not change are not even read, though the weights are less true for it. */
static Status update_rows(Simplex *simplex, uint32_t column) {
    const uint32_t freed = simplex->tight[column];
    if (freed < 2 * simplex->size) {
        ALLOCATE(simplex->arena, simplex->rows[freed / 2], simplex->width);
        simplex->rows[freed / 2][column] = sign_of(freed);
    }
    for (size_t j = 0; j < simplex->size; j++) {
        double *row = simplex->rows[j];
        Change *change = &simplex->changes[2 * j];
        if (row && change->rise != 0) {
            change->overlap = overlap_with_broken(simplex, row);
            change[1].overlap = -change->overlap;
            add_row(simplex, row, simplex->broken, -change->rise);
            row[column] = change->rise;
        }
    }
    return DOUSE_OK;
}

static void update_slacks(Simplex *simplex, double distance, double broken_weight) {
    FOR_EACH_INEQUALITY (at, simplex) {
        const Literal *literals = simplex->literals.items + at->first;
        Change sum = {0, 0};
        if (at->column != NOT_TIGHT)
            continue;
        for (size_t i = 0; i < at->count; i++) {
            sum.rise += simplex->changes[literals[i]].rise;
            sum.overlap += simplex->changes[literals[i]].overlap;
        }
        at->slack += sum.rise * distance;
        at->weight = MAX(at->weight + sum.rise * (sum.rise * broken_weight - 2 * sum.overlap),
                         LEAST_WEIGHT) +
                     sum.rise * sum.rise;
    }
    simplex->nanoseconds += LITERAL_TIME * (double)simplex->literals.count;
}

static Status pivot(Simplex *simplex, Inequality *broken, uint32_t column) {
    const double rate = 1 / simplex->broken[column], price = simplex->prices[column] * rate;
    move_along(simplex, column, rate, -broken->slack);
    TRY(update_rows(simplex, column));
    add_row(simplex, simplex->prices, simplex->broken, -price);
    simplex->prices[column] = price;
    Inequality *freed = &simplex->inequalities[simplex->tight[column]];
    freed->column = NOT_TIGHT;
    freed->weight = 1;
    update_slacks(simplex, -broken->slack, broken->weight);
    const uint32_t index = (uint32_t)(broken - simplex->inequalities);
    simplex->tight[column] = index;
    broken->column = column;
    if (index < 2 * simplex->size) {
        arena_free(simplex->arena, simplex->rows[index / 2]);
        simplex->rows[index / 2] = NULL;
    }
    return DOUSE_OK;
}

/* ---- Solving ---- */

/* Works every slack out anew. Returns whether those that should be 0 still are. */
static bool measure_slacks(Simplex *simplex) {
    bool sound = true;
    FOR_EACH_INEQUALITY (at, simplex) {
        const Literal *literals = simplex->literals.items + at->first;
        at->slack = -at->least;
        for (size_t i = 0; i < at->count; i++)
            at->slack += (literals[i] & 1) + sign_of(literals[i]) * simplex->point[literals[i] / 2];
        sound &= at->column == NOT_TIGHT || fabs(at->slack) < -BROKEN;
        if (at->weight == 0)
            write_row(simplex, at);
    }
    simplex->nanoseconds += 2 * LITERAL_TIME * (double)simplex->literals.count;
    return sound;
}

static void drop_idle_cuts(Simplex *simplex) {
    Literal *literals = simplex->literals.items;
    size_t kept = 2 * (size_t)simplex->size, end = kept;
    for (size_t i = kept; i < simplex->count; i++) {
        Inequality cut = simplex->inequalities[i];
        cut.idle = cut.column == NOT_TIGHT && cut.slack > BROKEN ? cut.idle + 1 : 0;
        if (cut.idle > MOST_IDLE)
            continue;
        memmove(literals + end, literals + cut.first, cut.count * sizeof *literals);
        cut.first = (uint32_t)end;
        end += cut.count;
        if (cut.column != NOT_TIGHT)
            simplex->tight[cut.column] = (uint32_t)kept;
        simplex->inequalities[kept++] = cut;
    }
    simplex->count = kept;
    simplex->literals.count = end;
}

Status simplex_solve(Simplex *simplex, double too_dear, double until) {
    while (!measure_slacks(simplex))
        start_afresh(simplex);
    simplex->unmet_price = 0;
    for (size_t left = PIVOTS_PER_VARIABLE * (size_t)simplex->size; left > 0; left--) {
        Inequality *broken = most_broken(simplex);
        if (!broken || simplex->cost >= too_dear)
            break;
        write_row(simplex, broken);
        const uint32_t column = choose_column(simplex);
        if (column == NOT_TIGHT) {
            simplex->unmet = (size_t)(broken - simplex->inequalities);
            simplex->unmet_price = 2 * (too_dear - simplex->cost) / -broken->slack;
            return DOUSE_OK;
        }
        TRY(pivot(simplex, broken, column));
        if (search_should_stop(simplex->search, 0))
            return DOUSE_STOPPED;
        if (simplex->nanoseconds > until)
            return DOUSE_OK;
    }
    drop_idle_cuts(simplex);
    return DOUSE_OK;
}
