/* Taking the switches one at a time. A light is *open* from its first switch to its last, and the
 * open lights are the *front*. The table of distances needs a digit for each of those alone. */
#ifndef DOUSE_SEARCH_METHODS_TRELLIS_FRONT_H
#define DOUSE_SEARCH_METHODS_TRELLIS_FRONT_H

#include "search/method.h"

/* The most entries that a table may have, as a power of two. */
enum { MAX_FRONT_BITS = 30 };
/* The order is cut into *legs*, each short enough for its presses to be tried every way. */
enum { MOST_LEG = 64, MOST_LEG_WAYS = 1 << 13 };

typedef struct FrontStep {
    uint32_t switch_index;
    bool starts_leg;
} FrontStep;

typedef struct FrontOrder {
    FrontStep *steps;
    size_t legs;
    /* The entries of the table: at the most, and summed over the steps and the starts of legs. */
    double most_entries, entries, leg_entries;
} FrontOrder;

/* A narrow order, kept for later boards. `thorough` allows some hundredths of a second for it.
 * *order is NULL if the puzzle is too thick. */
Status front_order(Search *search, bool thorough, const FrontOrder **order);

#endif
