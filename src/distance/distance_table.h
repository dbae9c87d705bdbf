/* The cheapest way to reach every board of a small puzzle, in one table.
 *
 * A board is a number in mixed radix, and pressing a switch adds to each digit on its own, with no
 * carries. The table starts with board 0 alone and takes in one *move* at a time: a pass lets every
 * board improve on the one that lies that move before it. The order of presses does not matter, so
 * after one pass for each move the table is final, whatever the costs and the metric. */
#ifndef DOUSE_DISTANCE_DISTANCE_TABLE_H
#define DOUSE_DISTANCE_DISTANCE_TABLE_H

#include "base/job.h"
#include "model/puzzle.h"

enum { MAX_TABLE_DIGITS = 64 };

typedef struct DistanceTable {
    uint32_t radices[MAX_TABLE_DIGITS]; /* the lowest digit first */
    size_t digit_count;
    size_t boards;
    bool binary;
    void *entries;
    unsigned log_size; /* of an entry in bytes */
    /* The low digits make a row, which fits in the cache. A move takes rows to rows. */
    size_t row_digits, row_boards;
    size_t reached;     /* no board from here on is within reach yet */
    uint32_t *partners; /* room for a place in a row for each place in a row */
} DistanceTable;

/* The smallest entry whose greatest value, which means "out of reach", is above `farthest`. */
unsigned distance_log_size(uint64_t farthest);

/* The caller has set the radices and their count. Distances up to `farthest` will be exact. */
Status distance_table_start(Job *job, Arena *arena, uint64_t farthest, DistanceTable *table);
/* For a table whose digits come and go. It starts with none, and has room for so many boards.
 * A new digit is the top one, and only its 0 is within reach. The caller moves the entries that it
 * wants out of the top digit before dropping that. */
Status distance_table_reserve(Arena *arena, uint64_t farthest, uint32_t radix, size_t boards,
                              DistanceTable *table);
Status distance_table_widen(Job *job, DistanceTable *table);
void distance_table_narrow(DistanceTable *table);

/* One pass, for the move that adds the board `step` at this price. */
Status distance_table_add_move(Job *job, DistanceTable *table, size_t step, uint64_t price);

/* a + times * b, digit by digit. */
size_t distance_table_sum(const DistanceTable *table, size_t a, size_t b, uint32_t times);

static inline uint64_t distance_of(const DistanceTable *table, size_t board) {
    const void *all = table->entries;
    return table->log_size == 0   ? ((const uint8_t *)all)[board]
           : table->log_size == 1 ? ((const uint16_t *)all)[board]
           : table->log_size == 2 ? ((const uint32_t *)all)[board]
                                  : ((const uint64_t *)all)[board];
}

/* A switch's moves are the numbers of presses 1, next_move(1), ... until 0. Where each press is
 * charged, 1, 2, 4, ... presses add up to any number at its true cost, so they are few. */
uint32_t next_move(const Puzzle *puzzle, uint32_t presses);

#endif
