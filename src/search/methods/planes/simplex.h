/* A linear programme, by the dual simplex method: the cheapest point with coordinates from 0 to 1
 * that meets some inequalities. Each says that a sum of literals is at least 0 or 1, where the
 * negation of x is 1 - x.
 *
 * The point is a corner, where as many inequalities are *tight* as there are variables. A pivot
 * makes a broken one tight in place of another, and the cost only rises. Rounding errors may lead
 * it astray, so nothing is proved but by simplex_bound(). */
#ifndef DOUSE_SEARCH_METHODS_PLANES_SIMPLEX_H
#define DOUSE_SEARCH_METHODS_PLANES_SIMPLEX_H

#include "base/numbers.h"
#include "search/method.h"
#include "search/methods/common/literal.h"
#include "search/methods/common/ranking.h"

#define NOT_TIGHT UINT32_MAX

typedef struct Inequality {
    uint32_t first, count; /* of its literals */
    uint32_t column;       /* or NOT_TIGHT */
    bool least;            /* that the sum may be */
    uint8_t idle;          /* how many solves in a row left it room to spare */
    double slack;          /* the sum less `least` */
    double weight;         /* about the square of its row's length; 0 until that is known */
} Inequality;

/* What a pivot does to a literal, or to a sum of them. */
typedef struct Change {
    double rise;    /* as the slack of the broken inequality rises by 1 */
    double overlap; /* the product of its row with that inequality's */
} Change;

typedef struct Simplex {
    Search *search;
    Arena *arena;
    const Ranked *variables; /* for their costs */
    uint32_t size, width;    /* how many there are, and that rounded up for the kernels */
    /* Number l, below 2 * size, is literal l alone. The rest are the caller's *cuts*. */
    Inequality *inequalities;
    size_t count, capacity;
    LiteralList literals;

    int64_t dearest; /* a variable that costs more is taken to cost this */
    double *point, cost;
    /* Each tight inequality has a column. As its slack rises by 1, variable j rises by
     * rows[j][column] and the cost by prices[column], which is never negative. A variable has no
     * row while one of its own two literals is tight. */
    uint32_t *tight;
    double **rows, *prices;
    double *broken;  /* the row of the inequality that is to become tight */
    Change *changes; /* of each literal */
    /* Unless 0, no point meets inequality `unmet`, and a bound gives it this price. */
    double unmet_price;
    size_t unmet;
    int64_t *left;      /* room for simplex_bound() */
    double nanoseconds; /* of work so far, counted and never timed */
} Simplex;

/* The caller has set the first four fields. */
Status simplex_open(Simplex *simplex);
/* Adds that the literals sum to at least 1. */
Status simplex_add_cut(Simplex *simplex, const LiteralList *cut);
/* Makes a literal 1, or frees it again. */
void simplex_fix(Simplex *simplex, Literal literal, bool fixed);

static inline bool simplex_is_fixed(const Simplex *simplex, Literal literal) {
    return simplex->inequalities[literal].least;
}

static inline int64_t simplex_cost_of(const Simplex *simplex, size_t variable) {
    return MIN(simplex->variables[variable].cost, simplex->dearest);
}

/* Pivots until the point is the cheapest or costs `too_dear`, and then drops idle cuts. It breaks
 * off once `nanoseconds` has passed `until`. */
Status simplex_solve(Simplex *simplex, double too_dear, double until);
/* No point that meets all cuts and fixings costs less than this. */
int64_t simplex_bound(Simplex *simplex);

#endif
