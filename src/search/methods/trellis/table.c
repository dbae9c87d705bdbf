/* A table of distances with a digit for each light. It serves a whole batch of boards.
 *
 * Under every metric a + b presses cost no more than a and b apart, so the entries end as shortest
 * paths, and the presses are read off by walking downhill: no choices are stored. */
#include <assert.h>

#include "base/numbers.h"
#include "distance/distance_table.h"
#include "model/effect.h"
#include "search/methods/common/ranking.h"
#include "search/methods/trellis/trellis.h"
#include "search/state/cache.h"

enum { MAX_DIGITS = 40 };
#define MAX_BOARDS MIN((double)(SIZE_MAX / 16 + 1), 1e12)
#define MAX_MOVES 1e8

typedef struct LightDigit {
    size_t light;
    uint32_t step, radix;
} LightDigit;

typedef struct BoardLayout {
    LightDigit digits[MAX_DIGITS]; /* the largest radix first */
    size_t digit_count;
    size_t boards;
    bool binary;
    const Matrix *matrix;
    Ranked *ranking;
    uint64_t farthest[2]; /* bounds on a distance: by cost, and by presses of free switches */
    Estimate estimate;
} BoardLayout;

typedef struct TableMove {
    size_t switch_index;
    size_t step; /* the board that it adds */
    uint64_t price;
    uint32_t presses;
} TableMove;

typedef struct MoveTable {
    DistanceTable distances;
    TableMove *moves;
    size_t move_count, move_capacity;
} MoveTable;

static size_t board_of_switch(const BoardLayout *layout, size_t switch_index) {
    const Lines *lines = &layout->matrix->by_switch;
    size_t board = 0, stride = 1;
    for (size_t i = 0; i < layout->digit_count; stride *= layout->digits[i++].radix)
        FOR_EACH_ENTRY (entry, lines, switch_index)
            if (entry->index == layout->digits[i].light)
                board += stride * (entry->amount / layout->digits[i].step);
    return board;
}

/* False if there are too many boards. */
static bool choose_digits(BoardLayout *layout) {
    const Matrix *matrix = layout->matrix;
    layout->boards = 1;
    for (size_t light = 0; light < matrix->by_light.count; light++) {
        const uint32_t step = light_step(matrix, light), radix = matrix->modulus / step;
        if (radix == 1)
            continue;
        if ((double)layout->boards * radix > MAX_BOARDS)
            return false;
        layout->boards *= radix;
        size_t place = layout->digit_count++;
        for (; place > 0 && layout->digits[place - 1].radix < radix; place--)
            layout->digits[place] = layout->digits[place - 1];
        layout->digits[place] = (LightDigit){light, step, radix};
    }
    layout->binary = layout->digits[0].radix <= 2;
    return true;
}

/* Each switch that is needed at least doubles the boards in reach, which bounds every distance. */
static void estimate_layout(const Puzzle *reduced, BoardLayout *layout) {
    const size_t needed = MIN(reduced->switches, highest_one(layout->boards) + 1);
    for (size_t i = 0; i < needed; i++) {
        layout->farthest[0] +=
            (uint64_t)layout->ranking[i].cost * highest_charge(reduced->metric, reduced->modulus);
        if (layout->ranking[reduced->switches - 1 - i].cost == 0)
            layout->farthest[1] += highest_charge(reduced->metric, reduced->modulus);
    }
    double entry = 1 << distance_log_size(layout->farthest[0]);
    const double moves = (double)reduced->switches * moves_of_switch(reduced);
    /* A pass, for each board: a few cycles for a vector of 32 bytes, or two for one alone. */
    const double pass = 100 + (double)layout->boards * (layout->binary ? 0.1 * entry : 0.7);
    if (layout->farthest[1])
        entry += 1 << distance_log_size(layout->farthest[1]);
    /* A small table is as good as free, because small puzzles come in batches. */
    layout->estimate.nanoseconds =
        200 + moves * (layout->binary ? 3 : 60) + moves * pass * (moves * pass < 1e5 ? 0.01 : 1);
    layout->estimate.bytes = (double)layout->boards * entry +
                             4 * (double)MIN(layout->boards, 1 << 16) +
                             2 * moves * sizeof(TableMove);
}

static Status plan_layout(Search *search, Arena *arena, const void **plan) {
    BoardLayout *layout;
    ALLOCATE(arena, layout, 1);
    TRY(search_matrix(search, &layout->matrix));
    if (!layout->matrix || !choose_digits(layout))
        return DOUSE_OK;
    TRY(rank_switches(arena, search->reduced, &layout->ranking));
    estimate_layout(search->reduced, layout);
    *plan = layout;
    return DOUSE_OK;
}

/* Takes in the moves of a switch, but for those that cheaper switches already match. */
static Status add_switch(Search *search, Arena *arena, const BoardLayout *layout, MoveTable *table,
                         size_t switch_index, uint64_t cost) {
    const Puzzle *reduced = search->reduced;
    DistanceTable *distances = &table->distances;
    const size_t board = board_of_switch(layout, switch_index), first = table->move_count;
    for (uint32_t presses = 1; presses; presses = next_move(reduced, presses)) {
        const uint64_t price = cost * metric_charge(reduced->metric, presses, reduced->modulus);
        const size_t step = distance_table_sum(distances, 0, board, presses);
        if (distance_of(distances, step) <= price)
            continue;
        RESERVE(arena, table->moves, table->move_capacity, table->move_count + 1);
        table->moves[table->move_count++] = (TableMove){switch_index, step, price, presses};
    }
    for (size_t i = first; i < table->move_count; i++)
        TRY(distance_table_add_move(search->job, distances, table->moves[i].step,
                                    table->moves[i].price));
    return DOUSE_OK;
}

/* Free switches make no slope to walk down, so a second table counts their presses alone. */
static Status fill_table(Search *search, Arena *arena, const BoardLayout *layout, bool free_only,
                         MoveTable *table) {
    const size_t switches = search->reduced->switches;
    table->distances.digit_count = layout->digit_count;
    for (size_t i = 0; i < layout->digit_count; i++)
        table->distances.radices[i] = layout->digits[i].radix;
    TRY(distance_table_start(search->job, arena, layout->farthest[free_only], &table->distances));
    for (size_t i = 0; i < switches; i++) {
        const Ranked next = layout->ranking[switches - 1 - i];
        if (free_only && next.cost > 0)
            break;
        const size_t moves = table->move_count;
        TRY(add_switch(search, arena, layout, table, next.index,
                       free_only ? 1 : (uint64_t)next.cost));
        if (i % 1024 == 0 || table->move_count > moves)
            TRY(job_tick(search->job, (double)i / (double)switches));
    }
    return DOUSE_OK;
}

static Status plan_tables(Search *search, Arena *arena, const void **plan) {
    const void *found;
    TRY(search_plan(search, plan_layout, &found));
    const BoardLayout *layout = found;
    MoveTable *tables;
    ALLOCATE(arena, tables, 2);
    *plan = tables;
    TRY(fill_table(search, arena, layout, false, &tables[0]));
    return layout->farthest[1] ? fill_table(search, arena, layout, true, &tables[1]) : DOUSE_OK;
}

/* Returns the board at distance 0 where the walk ends. */
static size_t walk_down(const MoveTable *table, size_t board, Vector *presses) {
    uint64_t distance = distance_of(&table->distances, board);
    for (size_t i = 0; distance > 0;) {
        const TableMove *move = &table->moves[i];
        const size_t before =
            distance_table_sum(&table->distances, board, move->step, presses->modulus - 1);
        if (move->price == 0 || distance_of(&table->distances, before) + move->price != distance) {
            i = i + 1 < table->move_count ? i + 1 : 0;
            continue;
        }
        const uint32_t so_far = vector_get(presses, move->switch_index);
        vector_set(presses, move->switch_index, mod_add(so_far, move->presses, presses->modulus));
        distance -= move->price;
        board = before;
    }
    return board;
}

Status table_estimate(Search *search, double to_beat, Estimate *estimate) {
    (void)to_beat;
    const Puzzle *reduced = search->reduced;
    /* The table holds at least the solvable boards. */
    const double log_boards =
        (double)reduced->switches * steady_log2(reduced->modulus) - search->log_solutions;
    if (log_boards > MAX_DIGITS || effect_total_moves(reduced) > MAX_MOVES ||
        (double)reduced->switches * moves_of_switch(reduced) > MAX_MOVES)
        return DOUSE_OK;
    const void *found;
    TRY(search_plan(search, plan_layout, &found));
    const BoardLayout *layout = found;
    if (layout)
        *estimate = layout->estimate;
    return DOUSE_OK;
}

Status table_solve(Search *search, Vector *presses) {
    const void *found, *filled;
    TRY(search_plan(search, plan_layout, &found));
    TRY(search_plan(search, plan_tables, &filled));
    const BoardLayout *layout = found;
    const MoveTable *tables = filled;
    size_t board = 0;
    for (size_t i = layout->digit_count; i-- > 0;) {
        const LightDigit *digit = &layout->digits[i];
        board = board * digit->radix + vector_get(search->target, digit->light) / digit->step;
    }
    board = walk_down(&tables[0], board, presses);
    if (board != 0)
        board = walk_down(&tables[1], board, presses);
    assert(board == 0);
    return DOUSE_OK;
}
