/* The proof. Each cut is paid a price, and that price is taken off the cost of each of its
 * literals. A cut's sum is at least 1, so this makes no point dearer. What is left to pay is least
 * with each variable at one end.
 *
 * Say a, b and c cost 1 each, and the cuts are a + b, b + c and a + c. Prices of 1/2 pay 3/2 and
 * leave the variables free, so a solution costs at least 2.
 *
 * This holds for any prices at all. So those of the simplex method are rounded to whole numbers of
 * a small unit, and the sums are exact. */
#include "search/methods/planes/simplex.h"

static double price_of(const Simplex *simplex, size_t index) {
    const uint32_t column = simplex->inequalities[index].column;
    double price = index == simplex->unmet ? simplex->unmet_price : 0;
    if (column != NOT_TIGHT)
        price = simplex->prices[column] - simplex->unmet_price * simplex->broken[column];
    return price > 0 ? price : 0;
}

/* How many units make 1, so that no sum overflows; 0 if none would do. */
static int64_t choose_scale(const Simplex *simplex) {
    double most = 1;
    for (size_t j = 0; j < simplex->size; j++)
        most += (double)simplex_cost_of(simplex, j);
    for (size_t i = 2 * (size_t)simplex->size; i < simplex->count; i++)
        most += price_of(simplex, i) * (2 * simplex->inequalities[i].count + 1);
    return (int64_t)(0x1p61 / most);
}

int64_t simplex_bound(Simplex *simplex) {
    const int64_t scale = choose_scale(simplex);
    int64_t *left = simplex->left, bound = 0;
    if (scale == 0)
        return 0;
    for (size_t j = 0; j < simplex->size; j++)
        left[j] = simplex_cost_of(simplex, j) * scale;
    for (size_t i = 2 * (size_t)simplex->size; i < simplex->count; i++) {
        const Inequality *cut = &simplex->inequalities[i];
        const Literal *literals = simplex->literals.items + cut->first;
        const int64_t price = (int64_t)(price_of(simplex, i) * (double)scale);
        bound += price;
        for (size_t k = 0; k < cut->count; k++) {
            left[literals[k] / 2] += literals[k] & 1 ? price : -price;
            bound -= literals[k] & 1 ? price : 0;
        }
    }
    for (uint32_t j = 0; j < simplex->size; j++)
        if (simplex_is_fixed(simplex, 2 * j) ||
            (left[j] < 0 && !simplex_is_fixed(simplex, 2 * j + 1)))
            bound += left[j];
    return (MAX(bound, 0) + scale - 1) / scale;
}
