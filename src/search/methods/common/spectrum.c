#include "search/methods/common/spectrum.h"

#include <math.h>

#include "base/numbers.h"

/* Each block adds every term afresh, so many switches are worth a table that leaves the caches. */
unsigned spectrum_block_bits(unsigned rank, size_t switches) {
    const unsigned best = switches < 16384 ? 17 : 19;
    return MAX(MIN(rank, best), (unsigned)LEAST_BLOCK_BITS);
}

/* Scores are compared by subtraction, so there must be room for twice the swing. */
static unsigned score_bytes(int64_t swing) {
    if (swing <= INT16_MAX / 2)
        return 2;
    return swing <= INT32_MAX / 2 ? 4 : 8;
}

static bool slices_fit_bytes(const Spectrum *spectrum) {
    for (size_t slice = 0; slice < SLICES; slice++) {
        int64_t swing = 0;
        for (size_t at = spectrum->starts[slice]; at < spectrum->starts[slice + 1]; at++)
            swing += MAX(spectrum->terms[at].weight, -spectrum->terms[at].weight);
        if (swing > INT8_MAX)
            return false;
    }
    return true;
}

Status spectrum_new(Arena *arena, unsigned rank, size_t switches, const uint64_t *columns,
                    const uint64_t *origin, const int64_t *costs, Spectrum *spectrum) {
    Term *terms;
    ALLOCATE(arena, terms, switches);
    *spectrum =
        (Spectrum){.rank = rank, .block_bits = spectrum_block_bits(rank, switches), .terms = terms};

    size_t next[SLICES + 1] = {0};
    for (size_t index = 0; index < switches; index++)
        next[slice_of(spectrum->block_bits, columns[index])] += columns[index] != 0;
    for (size_t slice = 0; slice <= SLICES; slice++) {
        spectrum->starts[slice + 1] = spectrum->starts[slice] + next[slice];
        next[slice] = spectrum->starts[slice];
    }
    for (size_t index = 0; index < switches; index++) {
        const int64_t cost = costs ? costs[index] : 1;
        const Term term = {columns[index], cost * (1 - 2 * bit_get(origin, index))};
        if (term.column) {
            terms[next[slice_of(spectrum->block_bits, term.column)]++] = term;
            spectrum->swing += cost;
        } else {
            spectrum->base += term.weight;
        }
    }
    spectrum->slice_size = score_bytes(spectrum->swing);
    if (spectrum->slice_size == 2 && slices_fit_bytes(spectrum))
        spectrum->slice_size = 1;
    return DOUSE_OK;
}

/* Rounded timings: 4 ns to list a term, and for each block 0.8 ns to add a term and 0.05 ns to
 * transform a byte of the table. With costs, slices seldom fit one byte, which doubles that. */
Estimate spectrum_estimate(unsigned rank, size_t switches, int64_t total_cost) {
    const unsigned block_bits = spectrum_block_bits(rank, switches);
    const double table = ldexp(score_bytes(total_cost), (int)block_bits);
    const double blocks = rank > block_bits ? ldexp(1, (int)(rank - block_bits)) : 1;
    const double each = total_cost > 2 * (int64_t)switches ? 0.1 : 0.05;
    return (Estimate){.nanoseconds =
                          4.0 * (double)switches + blocks * (each * table + 0.8 * (double)switches),
                      .bytes = table + (double)switches * sizeof(Term)};
}

int64_t total_of_costs(const int64_t *costs, size_t switches) {
    if (!costs)
        return (int64_t)switches;
    int64_t total = 0;
    for (size_t index = 0; index < switches; index++)
        total += costs[index];
    return total;
}

int64_t wanted_score(const Search *search, int64_t total) {
    const int64_t ceiling = search_ceiling(search);
    return total - 2 * MIN(ceiling, total);
}
