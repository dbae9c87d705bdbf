#include "distance/distance_table.h"

#include <assert.h>
#include <string.h>

#include "arch/distances.h"
#include "base/numbers.h"

enum {
    SHORT_ROW = 64,           /* below this, the call for a row costs more than the row */
    LONG_ROW = 16384,         /* two rows of bytes fill a first-level cache */
    THREADED_BOARDS = 1 << 19 /* a smaller pass is over before a thread has started */
};

unsigned distance_log_size(uint64_t farthest) {
    unsigned log_size = 0;
    while (log_size < 3 && farthest >= low_bits((size_t)8 << log_size))
        log_size++;
    return log_size;
}

static void lay_out(DistanceTable *table) {
    table->boards = 1;
    table->binary = true;
    table->row_digits = 0;
    table->row_boards = 1;
    for (size_t i = 0; i < table->digit_count; i++) {
        const bool short_row = table->boards < SHORT_ROW;
        table->boards *= table->radices[i];
        table->binary &= table->radices[i] == 2;
        if (short_row || table->boards <= LONG_ROW) {
            table->row_digits = i + 1;
            table->row_boards = table->boards;
        }
    }
    table->reached = table->boards;
}

static Status allocate_entries(Arena *arena, uint64_t farthest, DistanceTable *table) {
    lay_out(table);
    ALLOCATE(arena, table->partners, table->row_boards);
    table->log_size = distance_log_size(farthest);
    table->entries = arena_allocate(arena, table->boards, (size_t)1 << table->log_size);
    return table->entries ? DOUSE_OK : DOUSE_NO_MEMORY;
}

static Status put_out_of_reach(Job *job, const DistanceTable *table, size_t first) {
    const size_t piece = (size_t)1 << 24, end = table->boards << table->log_size;
    for (size_t at = first << table->log_size; at < end; at += MIN(piece, end - at)) {
        memset((char *)table->entries + at, UINT8_MAX, MIN(piece, end - at));
        if (job_should_stop(job, 0))
            return DOUSE_STOPPED;
    }
    return DOUSE_OK;
}

Status distance_table_start(Job *job, Arena *arena, uint64_t farthest, DistanceTable *table) {
    TRY(allocate_entries(arena, farthest, table));
    table->reached = table->row_boards;
    return put_out_of_reach(job, table, 1);
}

Status distance_table_reserve(Arena *arena, uint64_t farthest, uint32_t radix, size_t boards,
                              DistanceTable *table) {
    *table = (DistanceTable){0};
    for (size_t i = 0; i < MAX_TABLE_DIGITS; i++)
        table->radices[i] = radix;
    for (; boards > 1; boards /= radix)
        table->digit_count++;
    TRY(allocate_entries(arena, farthest, table));
    table->digit_count = 0;
    lay_out(table);
    return DOUSE_OK;
}

Status distance_table_widen(Job *job, DistanceTable *table) {
    const size_t boards = table->boards;
    table->digit_count++;
    lay_out(table);
    return put_out_of_reach(job, table, boards);
}

void distance_table_narrow(DistanceTable *table) {
    table->digit_count--;
    lay_out(table);
}

size_t distance_table_sum(const DistanceTable *table, size_t a, size_t b, uint32_t times) {
    if (table->binary)
        return times & 1 ? a ^ b : a;
    size_t sum = 0, stride = 1;
    for (size_t i = 0; i < table->digit_count && (a || b); i++) {
        const uint32_t radix = table->radices[i];
        sum += stride * (size_t)((a % radix + (uint64_t)(b % radix) * times) % radix);
        a /= radix;
        b /= radix;
        stride *= radix;
    }
    return sum;
}

typedef struct TablePass {
    Job *job;
    const DistanceTable *table;
    Relax relax;
    Relaxation how;
    size_t row_step; /* the high digits of the move */
} TablePass;

/* A move sends rows round in cycles. The least row of each does all of it, so that no two workers
 * touch one row. Working in place may take a move twice, but never for less than it costs. */
static Status relax_cycle(void *shared, unsigned worker, uint64_t item) {
    const TablePass *pass = shared;
    const DistanceTable *table = pass->table;
    const size_t least = (size_t)item * table->row_boards;
    size_t row = least;
    do
        row = distance_table_sum(table, row, pass->row_step, 1);
    while (row > least);
    if (row < least)
        return DOUSE_OK;
    char *entries = table->entries;
    for (size_t done = 1;; done++) {
        const size_t to = distance_table_sum(table, row, pass->row_step, 1);
        pass->relax(entries + (to << table->log_size), entries + (row << table->log_size),
                    &pass->how);
        if (to == least)
            return DOUSE_OK;
        if (done % 64 == 0 && job_should_stop(pass->job, worker))
            return DOUSE_STOPPED;
        row = to;
    }
}

/* For each place in a row, the one from which the move leads to it. */
static void list_partners(const DistanceTable *table, size_t step) {
    uint32_t *partners = table->partners;
    partners[0] = 0;
    for (uint32_t i = 0, stride = 1; i < table->row_digits; i++) {
        const uint32_t radix = table->radices[i], shift = (uint32_t)(step % radix);
        for (uint32_t value = radix; value-- > 0;)
            for (uint32_t k = 0; k < stride; k++)
                partners[value * stride + k] =
                    partners[k] + mod_subtract(value, shift, radix) * stride;
        step /= radix;
        stride *= radix;
    }
}

Status distance_table_add_move(Job *job, DistanceTable *table, size_t step, uint64_t price) {
    assert(step < table->boards);
    if (step == 0 || price >= low_bits((size_t)8 << table->log_size))
        return DOUSE_OK;
    for (size_t i = 0, boards = 1; step >= table->reached; i++) {
        boards *= table->radices[i];
        table->reached = MAX(table->reached, boards);
    }
    const DistanceKernels *kernels = distance_kernels(job->isa);
    const size_t within = step % table->row_boards;
    TablePass pass = {job,
                      table,
                      kernels->twisted[table->log_size],
                      {table->row_boards, price, within, table->partners},
                      step - within};
    if (!table->binary || table->row_boards < LEAST_TWISTED_BYTES) {
        list_partners(table, within);
        pass.relax = kernels->listed[table->log_size];
    }
    const size_t rows = table->reached / table->row_boards;
    if (table->reached >= THREADED_BOARDS)
        return job_for_each(job, rows, relax_cycle, &pass);
    for (size_t row = 0; row < rows; row++)
        TRY(relax_cycle(&pass, 0, row));
    return job_should_stop(job, 0) ? DOUSE_STOPPED : DOUSE_OK;
}

uint32_t next_move(const Puzzle *puzzle, uint32_t presses) {
    const uint32_t modulus = puzzle->modulus;
    if (puzzle->metric == DOUSE_METRIC_SWITCHES)
        return (presses + 1) % modulus;
    if (puzzle->metric == DOUSE_METRIC_BOTH_WAYS && 2 * presses < modulus)
        return modulus - presses;
    const uint32_t twice = 2 * metric_charge(puzzle->metric, presses, modulus);
    return twice <= dearest_presses(puzzle->metric, modulus) ? twice : 0;
}
