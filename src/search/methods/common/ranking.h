/* Switches in order of cost. */
#ifndef DOUSE_SEARCH_METHODS_COMMON_RANKING_H
#define DOUSE_SEARCH_METHODS_COMMON_RANKING_H

#include "model/puzzle.h"

typedef struct Ranked {
    int64_t cost;
    size_t index;
} Ranked;

/* Every switch, the dearest first. Equals come in a scrambled order that never changes. */
Status rank_switches(Arena *arena, const Puzzle *reduced, Ranked **ranking);
/* The same order for any list. */
void sort_ranking(Ranked *list, size_t count);

#endif
