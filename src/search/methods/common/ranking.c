#include "search/methods/common/ranking.h"

#include <stdlib.h>

#include "base/random.h"

static int dearest_first(const void *left, const void *right) {
    const Ranked *a = left, *b = right;
    if (a->cost != b->cost)
        return a->cost > b->cost ? -1 : 1;
    const uint64_t a_lot = scramble(a->index), b_lot = scramble(b->index);
    return (a_lot > b_lot) - (a_lot < b_lot);
}

void sort_ranking(Ranked *list, size_t count) {
    qsort(list, count, sizeof *list, dearest_first);
}

Status rank_switches(Arena *arena, const Puzzle *reduced, Ranked **ranking) {
    Ranked *list;
    ALLOCATE(arena, list, reduced->switches);
    Random random = {0};
    for (size_t i = 0; i < reduced->switches; i++) {
        const size_t place = (size_t)random_below(&random, i + 1);
        list[i] = list[place];
        list[place] = (Ranked){puzzle_cost(reduced, i), i};
    }
    if (reduced->costs)
        sort_ranking(list, reduced->switches);
    *ranking = list;
    return DOUSE_OK;
}
