/* One table of distances that moves across the puzzle with its front (front.h).
 *
 * A light that opens becomes the top digit. When it closes, only the entries that give it its
 * target are kept, and the top digit moves into its place. No choices are stored. Instead the table
 * is copied at the start of each leg, and on the way back the leg's presses are tried every way. */
#include "search/methods/trellis/front.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/numbers.h"
#include "distance/distance_table.h"
#include "model/effect.h"
#include "search/methods/trellis/trellis.h"
#include "search/state/cache.h"
#include "search/state/state.h"

enum { MOST_STATES = 64, PIECE = 1 << 22, WORD = 8 };
#define MOST_MOVES 2e5
/* Rounded timings in nanoseconds: for each move in a hasty order; for a way through a leg; and for
 * each byte of the table at each switch, with two states and for each pass with more. */
#define ORDER_TIME 600.0
#define WAY_TIME 20.0
#define BINARY_TIME 0.3
#define LISTED_TIME 1.2
#define THOROUGH_TIME 4e7

typedef struct Front {
    DistanceTable table;
    uint32_t lights[MAX_FRONT_BITS]; /* of each digit */
    size_t placed;                   /* switches so far */
} Front;

typedef struct FrontSolver {
    Search *search;
    const Matrix *matrix;
    const FrontOrder *order;
    Front front;
    uint32_t *taken; /* of each light, how many of its switches are placed */
    Front *copies;
    size_t copy_count;
    Vector *needs; /* on the way back: what the placed switches must add to each light */
} FrontSolver;

static size_t stride_of(const Front *front, uint32_t light, size_t *digit) {
    size_t stride = 1;
    for (*digit = 0; front->lights[*digit] != light; ++*digit)
        stride *= front->table.radices[0];
    assert(*digit < front->table.digit_count);
    return stride;
}

static Status open_light(FrontSolver *solver, uint32_t light) {
    DistanceTable *table = &solver->front.table;
    solver->front.lights[table->digit_count] = light;
    return distance_table_widen(solver->search->job, table);
}

/* Copies `run` bytes of every `period`. Short periods go a word at a time, through a mask, and the
 * commonest short runs have loops of their own, which need no call. */
static void copy_runs(char *to, const char *from, size_t bytes, size_t run, size_t period) {
    if (period > WORD || WORD % period != 0 || bytes < 2 * WORD) {
        for (size_t at = 0; at < bytes && run == WORD; at += period)
            memmove(to + at, from + at, WORD);
        for (size_t at = 0; at < bytes && run == 1; at += period)
            to[at] = from[at];
        for (size_t at = 0; at < bytes && run != WORD && run != 1; at += period)
            memmove(to + at, from + at, run);
        return;
    }
    uint64_t mask = 0, kept, moved;
    for (size_t at = 0; at < WORD; at += period)
        mask |= low_bits(8 * run) << 8 * at;
    for (size_t at = 0; at + WORD < bytes; at += WORD) {
        memcpy(&kept, to + at, WORD);
        memcpy(&moved, from + at, WORD);
        kept ^= (kept ^ moved) & mask;
        memcpy(to + at, &kept, WORD);
    }
    for (size_t at = bytes - WORD; at < bytes; at += period)
        memmove(to + at, from + at, run);
}

static Status close_light(FrontSolver *solver, uint32_t light) {
    DistanceTable *table = &solver->front.table;
    const size_t states = table->radices[0], top = table->digit_count - 1;
    size_t digit;
    const size_t run = stride_of(&solver->front, light, &digit) << table->log_size;
    const size_t bytes = table->boards / states << table->log_size;
    const size_t period = digit == top ? run : run * states;
    const size_t piece = MAX(PIECE / period / WORD * WORD, 1) * period;
    char *entries = table->entries;
    const char *kept = entries + vector_get(solver->search->target, light) * run;
    /* The top digit's 0 goes first, since it is read from where the others are written. */
    for (size_t value = 0; value < period / run; value++)
        for (size_t at = 0; at < bytes; at += piece) {
            copy_runs(entries + value * run + at, kept + value * bytes + at, MIN(piece, bytes - at),
                      run, period);
            if (bytes > PIECE / 4 && search_should_stop(solver->search, 0))
                return DOUSE_STOPPED;
        }
    solver->front.lights[digit] = solver->front.lights[top];
    distance_table_narrow(table);
    return DOUSE_OK;
}

static Status place_switch(FrontSolver *solver, uint32_t index) {
    const Puzzle *reduced = solver->search->reduced;
    const Lines *lines = &solver->matrix->by_switch;
    DistanceTable *table = &solver->front.table;
    size_t board = 0, digit;
    FOR_EACH_ENTRY (entry, lines, index) {
        if (solver->taken[entry->index]++ == 0)
            TRY(open_light(solver, entry->index));
        board += entry->amount * stride_of(&solver->front, entry->index, &digit);
    }
    for (uint32_t presses = 1; presses; presses = next_move(reduced, presses))
        TRY(distance_table_add_move(solver->search->job, table,
                                    distance_table_sum(table, 0, board, presses),
                                    (uint64_t)puzzle_press_cost(reduced, index, presses)));
    FOR_EACH_ENTRY (entry, lines, index)
        if (solver->taken[entry->index] == line_length(&solver->matrix->by_light, entry->index))
            TRY(close_light(solver, entry->index));
    solver->front.placed++;
    return DOUSE_OK;
}

static Status copy_front(FrontSolver *solver) {
    Arena *arena = solver->search->scratch;
    Front *copy = &solver->copies[solver->copy_count++];
    *copy = solver->front;
    const size_t bytes = copy->table.boards << copy->table.log_size;
    char *entries;
    ALLOCATE(arena, entries, bytes);
    copy->table.entries = entries;
    for (size_t at = 0; at < bytes; at += PIECE) {
        memcpy(entries + at, (const char *)solver->front.table.entries + at,
               MIN(PIECE, bytes - at));
        TRY(job_tick(solver->search->job,
                     (double)copy->placed / (double)solver->search->reduced->switches));
    }
    return DOUSE_OK;
}

static Status go_forward(FrontSolver *solver) {
    for (size_t at = 0; at < solver->search->reduced->switches; at++) {
        if (solver->order->steps[at].starts_leg)
            TRY(copy_front(solver));
        TRY(place_switch(solver, solver->order->steps[at].switch_index));
    }
    return DOUSE_OK;
}

/* Takes a press of a switch off the needs, or none, and adds `step` to how often it is placed.
 * Returns whether each light that no placed switch moves needs nothing. */
static bool take_back(FrontSolver *solver, uint32_t index, bool press, int step) {
    const uint32_t modulus = solver->matrix->modulus;
    bool fits = true;
    FOR_EACH_ENTRY (entry, &solver->matrix->by_switch, index) {
        const uint32_t need = mod_subtract(vector_get(solver->needs, entry->index),
                                           press ? entry->amount : 0, modulus);
        vector_set(solver->needs, entry->index, need);
        fits &= (solver->taken[entry->index] += (uint32_t)step) > 0 || need == 0;
    }
    return fits;
}

static uint64_t distance_in(const Front *front, const Vector *needs) {
    size_t board = 0;
    for (size_t digit = front->table.digit_count; digit-- > 0;)
        board = board * needs->modulus + vector_get(needs, front->lights[digit]);
    return distance_of(&front->table, board);
}

/* Depth first from the switch before `end`, until the presses and the copy's entry cost `total`. */
static void retrace_leg(FrontSolver *solver, const Front *copy, size_t end, uint64_t total,
                        Vector *presses) {
    const Puzzle *reduced = solver->search->reduced;
    const FrontStep *steps = solver->order->steps;
    uint64_t spent = 0;
    size_t at = end - 1;
    for (bool fits = take_back(solver, steps[at].switch_index, false, -1);;) {
        fits &= spent <= total;
        if (fits && at > copy->placed) {
            fits = take_back(solver, steps[--at].switch_index, false, -1);
            continue;
        }
        if (fits && distance_in(copy, solver->needs) == total - spent)
            return;
        for (uint32_t times = 0; times == 0; at += times == 0) {
            assert(at < end);
            const uint32_t index = steps[at].switch_index, before = vector_get(presses, index);
            times = mod_add(before, 1, reduced->modulus);
            vector_set(presses, index, times);
            spent += (uint64_t)(puzzle_press_cost(reduced, index, times) -
                                puzzle_press_cost(reduced, index, before));
            fits = take_back(solver, index, true, times == 0);
        }
    }
}

/* More tries seldom find an order that is over eight times better, and none helps where lights
 * are so few that most are open at once. */
static Status choose_order(Search *search, double to_beat, const FrontOrder **order) {
    TRY(front_order(search, false, order));
    const double time = BINARY_TIME * (*order ? (*order)->entries : ldexp(32, MAX_FRONT_BITS));
    const bool flat = (double)search->reduced->lights * steady_log2(search->reduced->modulus) >
                      1.5 * MAX_FRONT_BITS;
    const bool worth_it = flat && MIN(time, to_beat) > THOROUGH_TIME && time / 8 < to_beat;
    return worth_it ? front_order(search, true, order) : DOUSE_OK;
}

/* The best solution so far bounds every distance that matters, and so the size of an entry. */
Status front_solve(Search *search, Vector *presses) {
    FrontSolver solver = {.search = search};
    DistanceTable *table = &solver.front.table;
    TRY(search_matrix(search, &solver.matrix));
    TRY(choose_order(search, INFINITY, &solver.order));
    ALLOCATE(search->scratch, solver.taken, search->reduced->lights);
    ALLOCATE(search->scratch, solver.copies, solver.order->legs);
    TRY(vector_clone(search->scratch, search->target, &solver.needs));
    TRY(distance_table_reserve(search->scratch, (uint64_t)search->state->cost, presses->modulus,
                               (size_t)solver.order->most_entries, table));
    TRY(go_forward(&solver));
    for (const Front *later = &solver.front; solver.copy_count > 0;) {
        const Front *copy = &solver.copies[--solver.copy_count];
        retrace_leg(&solver, copy, later->placed, distance_in(later, solver.needs), presses);
        later = copy;
        TRY(job_tick(search->job, -1));
    }
    assert(puzzle_total_cost(search->reduced, presses) == (int64_t)distance_of(table, 0));
    return DOUSE_OK;
}

Status front_estimate(Search *search, double to_beat, Estimate *estimate) {
    const Puzzle *reduced = search->reduced;
    const double moves = effect_total_moves(reduced);
    if (reduced->modulus > MOST_STATES || moves > MOST_MOVES || moves * ORDER_TIME > to_beat / 4)
        return DOUSE_OK;
    const FrontOrder *order;
    TRY(choose_order(search, to_beat, &order));
    if (!order)
        return DOUSE_OK;
    const double size = 1 << distance_log_size((uint64_t)search->state->cost);
    const double legs = (double)order->legs;
    const double each =
        reduced->modulus == 2 ? BINARY_TIME * size : LISTED_TIME * moves_of_switch(reduced);
    estimate->nanoseconds = each * order->entries + legs * MOST_LEG_WAYS * WAY_TIME;
    estimate->bytes =
        size * (order->most_entries + order->leg_entries) + legs * sizeof(Front) + 1e5;
    return DOUSE_OK;
}
