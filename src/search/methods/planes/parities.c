#include "search/methods/planes/parities.h"

#include "linalg/span/howell.h"

#define WHOLE 1e-6 /* less doubt is none */
#define FINE 1e9   /* turns a share into a whole number to sort by */
/* These were chosen by trying some values on the families of bench_sparse.c. A few strong cuts
 * raise the bound sooner than many weak ones, since each costs pivots. */
#define LEAST_BREACH 0.2
#define MOST_STIR 0.05
enum { FEW_CUTS = 5, ROWS_PER_CUT = 10 };

static Status eliminate(Howell *howell, size_t place, uint32_t *pivots) {
    uint32_t step;
    TRY(howell_place(howell, column_at(place), &step));
    if (step == 0)
        return DOUSE_OK;
    pivots[howell->placed - 1] = (uint32_t)place;
    return howell_clear(howell, column_at(place), 0, howell->placed);
}

Status parities_open(Parities *parities, Simplex *simplex, const Matrix *matrix) {
    const size_t switches = matrix->by_switch.count, lights = matrix->by_light.count;
    Arena *arena = simplex->arena;
    *parities = (Parities){.simplex = simplex, .count = lights};
    ALLOCATE(arena, parities->rows, lights);
    ALLOCATE(arena, parities->sums, lights);
    ALLOCATE(arena, parities->placed, lights);
    ALLOCATE(arena, parities->pivots, lights);
    ALLOCATE(arena, parities->ranking, MAX(lights, switches));
    TRY(vector_new(arena, switches + 1, 2, &parities->nearest));
    TRY(vector_new(arena, switches, 2, &parities->presses));
    for (size_t light = 0; light < lights; light++) {
        TRY(vector_new(arena, switches + 1, 2, &parities->rows[light]));
        TRY(vector_new(arena, switches + 1, 2, &parities->sums[light]));
        vector_set(parities->rows[light], switches, vector_get(simplex->search->target, light));
    }
    for (size_t place = 0; place < switches; place++)
        FOR_EACH_ENTRY (entry, &matrix->by_switch, simplex->variables[place].index)
            vector_set(parities->rows[entry->index], place, 1);
    Howell howell = {.job = simplex->search->job, .rows = parities->rows, .count = lights};
    for (size_t place = simplex->size; place < switches; place++)
        TRY(eliminate(&howell, place, parities->pivots));
    parities->solved = howell.placed;
    return DOUSE_OK;
}

/* A row forbids each pattern of the wrong parity on its switches, so the distances of a solution
 * from such a pattern sum to at least 1. Only the pattern nearest to the point can be too near.
 * Writes its cut, and by how much the point breaks that for each literal, or else 0. */
static Status write_cut(Parities *parities, const Vector *row, double *merit) {
    Simplex *simplex = parities->simplex;
    LiteralList *cut = &parities->cut;
    double breach = 1, most = -1;
    size_t least_sure = 0;
    *merit = 0;
    cut->count = 0;
    for (size_t j = vector_next(row, 0); j < simplex->size; j = vector_next(row, j + 1)) {
        const double doubt = doubt_of(simplex, j);
        simplex->nanoseconds += 15;
        if ((breach -= doubt) < LEAST_BREACH)
            return DOUSE_OK;
        least_sure = doubt > most ? cut->count : least_sure;
        most = MAX(most, doubt);
        TRY(list_literal(simplex->arena, cut, 2 * (Literal)j + vector_get(parities->nearest, j)));
    }
    if (cut->count > 0 && vector_dot(row, parities->nearest) == 0) {
        cut->items[least_sure] ^= 1;
        breach -= 1 - 2 * most;
    }
    *merit = cut->count > 0 && breach > LEAST_BREACH ? MIN(breach, 1) / (double)cut->count : 0;
    return DOUSE_OK;
}

static Status cut_by(Parities *parities, const Vector *row) {
    double merit;
    TRY(write_cut(parities, row, &merit));
    return merit > 0 ? simplex_add_cut(parities->simplex, &parities->cut) : DOUSE_OK;
}

/* A sum of rows makes a better cut the less doubt it holds, so the variables in most doubt are
 * eliminated from all rows but one. Their order is stirred, for other sums next time. */
static Status eliminate_doubts(Parities *parities, size_t *placed) {
    Simplex *simplex = parities->simplex;
    const double stir = MOST_STIR * random_share(&parities->random);
    size_t count = 0;
    for (size_t j = 0; j < simplex->size; j++)
        if (doubt_of(simplex, j) > WHOLE) {
            const double doubt = doubt_of(simplex, j) + stir * random_share(&parities->random);
            parities->ranking[count++] = (Ranked){(int64_t)(FINE * doubt), j};
        }
    sort_ranking(parities->ranking, count);
    Howell howell = {.job = simplex->search->job,
                     .rows = parities->placed + parities->solved,
                     .count = parities->count - parities->solved};
    for (size_t i = parities->solved; i < parities->count; i++)
        vector_copy(parities->placed[i] = parities->sums[i], parities->rows[i]);
    for (size_t i = 0; i < count; i++)
        TRY(eliminate(&howell, parities->ranking[i].index, parities->pivots + parities->solved));
    *placed = parities->solved + howell.placed;
    /* Rough timings: to sort and to find a pivot, and for each sum. */
    simplex->nanoseconds += (double)count * (100 + 2 * (double)howell.count) +
                            (double)(howell.sums + howell.count) * (10 + simplex->size / 100.0);
    return DOUSE_OK;
}

static Status cut_by_best_sums(Parities *parities) {
    size_t count = 0;
    for (size_t i = parities->solved; i < parities->count; i++) {
        double merit = 0;
        if (vector_compare(parities->sums[i], parities->rows[i]) != 0)
            TRY(write_cut(parities, parities->sums[i], &merit));
        if (merit > 0)
            parities->ranking[count++] = (Ranked){(int64_t)(FINE * merit), i};
    }
    sort_ranking(parities->ranking, count);
    count = MIN(count, FEW_CUTS + (parities->count - parities->solved) / ROWS_PER_CUT);
    for (size_t i = 0; i < count; i++)
        TRY(cut_by(parities, parities->sums[parities->ranking[i].index]));
    return DOUSE_OK;
}

/* Keeps the rounded point where that is sure, and lets each pivot mend its row. */
static void offer_nearest(Parities *parities, size_t placed) {
    const Simplex *simplex = parities->simplex;
    Vector *nearest = parities->nearest, *presses = parities->presses;
    for (size_t i = parities->count; i-- > 0;)
        if (vector_dot((i < parities->solved ? parities->rows : parities->placed)[i], nearest)) {
            if (i >= placed)
                return;
            bit_flip(nearest->bits, parities->pivots[i]);
        }
    for (size_t place = 0; place < presses->length; place++)
        vector_set(presses, simplex->variables[place].index, vector_get(nearest, place));
    search_offer(simplex->search, presses, puzzle_total_cost(simplex->search->reduced, presses));
}

Status parities_separate(Parities *parities) {
    const Simplex *simplex = parities->simplex;
    size_t placed;
    vector_fill(parities->nearest, 0);
    vector_set(parities->nearest, parities->presses->length, 1);
    for (uint32_t j = 0; j < simplex->size; j++)
        if (!simplex_is_fixed(simplex, 2 * j + 1))
            vector_set(parities->nearest, j,
                       simplex_is_fixed(simplex, 2 * j) || simplex->point[j] > 0.5);
    for (size_t i = parities->solved; i < parities->count; i++)
        TRY(cut_by(parities, parities->rows[i]));
    TRY(eliminate_doubts(parities, &placed));
    TRY(cut_by_best_sums(parities));
    offer_nearest(parities, placed);
    return DOUSE_OK;
}
