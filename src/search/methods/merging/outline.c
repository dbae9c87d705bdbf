/* Links are chosen greedily, with some luck. So several chains are tried, for a small share of the
 * time that the best of them would take, and a model of the search says which that is. */
#include "search/methods/merging/outline.h"

#include <math.h>

#include "search/methods/common/normal.h"
#include "search/methods/merging/finish.h"
#include "search/state/cache.h"

/* Timings in nanoseconds, which bench_planner shows against the real ones: to read or write one
 * entry for a unit's branches, at two bytes a cost; to call a kernel; and to add to one exact cost.
 */
#define ENTRY_TIME 1.2
#define CALL_TIME 35.0
#define COST_TIME 1.2
#define UNIT_TIME 1.5e7
/* Trying chains takes at most this long, and this share of the search. A short search gains little
 * by them, and gets a quarter of that. */
#define MOST_PLANNING 1e8
#define PLANNING_SHARE 0.07
enum { MOST_CHAINS = 48, MOST_PATTERN_VALUES = 1 << 25 };
enum { MOST_STEPS = 1 << 20, SHAPELESS_LINKS = 3 };

/* The model of one level. */
typedef struct LevelLoad {
    double branches; /* that reach it */
    double passing;  /* the share of them that no bound stops here or above */
    double time;     /* to make its tables once for all branches that get so far, in one lane */
} LevelLoad;

typedef struct ChainTrial {
    Chain chain;
    Outline outline;
    LevelLoad loads[MAX_LEVELS];
    bool by_cost;
    double deviations; /* by which the best solution should beat the mean */
} ChainTrial;

/* Costs are taken to be normal. The least of n entries then lies about sqrt(0.85 log2 n - 0.25)
 * deviations below their mean, a fit to the known values for n from 2 to 16, and keeps about 0.3 of
 * their variance. A branch passes if any of its lanes does. */
static double share_passing(const ChainTrial *trial) {
    const MergeLevel *level = &trial->chain.levels[trial->chain.last];
    double squares = 1e-9, drop = 0, variance = 1e-9;
    for (const MergedTable *table = level->tables; table < level->tables + level->count; table++) {
        squares += table->squares;
        variance += table->entries > 1 ? 0.3 * table->squares : table->squares;
        if (table->entries > 1)
            drop += sqrt(table->squares * (0.85 * steady_log2(table->entries) - 0.25));
    }
    const double gap = (trial->deviations * sqrt(squares) - drop) / sqrt(variance);
    return gap < 0 ? 1 : MIN(1, UNIT_BRANCHES * share_above(MIN(gap, 8)));
}

static void note_load(ChainTrial *trial) {
    const MergeLevel *level = &trial->chain.levels[trial->chain.last], *above = level - 1;
    LevelLoad *load = &trial->loads[trial->chain.last];
    /* A source is found and read, and its share of the new table is written. */
    double entries = (double)above->count / 16;
    for (const MergedTable *table = above->tables; table < above->tables + above->count; table++) {
        const MergedTable *merged = &level->tables[table->into];
        if (!table_stays(table, level))
            entries += 1 + merged->entries + (double)merged->entries / merged->sources;
    }
    load->branches = load[-1].branches * above->choices;
    load->passing = MIN(load[-1].passing, share_passing(trial));
    load->time = load->branches * load[-1].passing * (CALL_TIME + ENTRY_TIME * entries);
}

static double total_time(const Outline *outline) {
    return outline->scalar_time + outline->vector_time;
}

/* Suppose that the search finishes on the last level so far, and try each level as the top. Few
 * branches leave lanes idle, and many take long to fill in. */
static void consider_finish(ChainTrial *trial, double steps) {
    const Chain *chain = &trial->chain;
    const LevelLoad *last = &trial->loads[chain->last];
    const double switches = (double)chain->search->reduced->switches;
    const double building =
        chain->work / 2 + steps * (40 + 4 * (double)chain->levels[chain->last].count);
    double below =
        last->branches * last->passing *
        (2 * CALL_TIME + 2 * ENTRY_TIME * (steps + (double)chain->levels[chain->last].entries));
    double bytes = (8 + ENTRY_BYTES) * steps + 40 * switches + 3 * basis_bytes(chain->search);
    /* The lists of rotations. */
    const double modulus = chain->modulus, rotations = MIN(modulus, switches) * modulus * modulus;
    bytes += 2 * rotations;
    Outline best = {.scalar_time = INFINITY};
    for (size_t top = chain->last; top > 0; below += trial->loads[top--].time) {
        const MergeLevel *level = &chain->levels[top];
        bytes += (double)level->entries * (ENTRY_BYTES + 8);
        const double branches = trial->loads[top].branches, units = ceil(branches / UNIT_BRANCHES);
        const double widest = (double)level->entries / (double)MAX(level->count, 1);
        const double filling =
            COST_TIME * (switches * (3 + widest) + 3 * (double)level->entries) + 100;
        if ((top < chain->last && below / branches > MAX(UNIT_TIME, 20 * UNIT_BRANCHES * filling)))
            break;
        const Outline option = {.top = top,
                                .scalar_time = building + rotations + branches * filling,
                                .vector_time = units * below / branches,
                                .bytes = bytes};
        if (total_time(&option) < total_time(&best))
            best = option;
    }
    /* Branching on past a finish that is nearly as quick would be slower where costs tie. */
    Outline *outline = &trial->outline;
    if (total_time(&best) < 0.95 * total_time(outline)) {
        outline->link_count = chain->last - 1;
        outline->top = best.top;
        outline->scalar_time = best.scalar_time;
        outline->vector_time = best.vector_time;
        outline->bytes = best.bytes;
    }
}

/* The bits of all the tables together, if they were independent. */
static double log_entries(const MergeLevel *level) {
    double bits = 0;
    for (size_t i = 0; i < level->count; i++)
        bits += steady_log2(level->tables[i].entries);
    return bits;
}

/* Tables of few entries are quickest. So a chain may first shed every pattern that `prime` times
 * itself does not undo, after which no table has more entries than that. */
static bool sheds_pattern(const Chain *chain, uint32_t prime, ChainLink *link) {
    const MergeLevel *level = &chain->levels[chain->last];
    for (const MergedTable *table = level->tables; table < level->tables + level->count; table++)
        if (prime % table->entries != 0) {
            *link = (ChainLink){{table->leader}, {prime}};
            return true;
        }
    return false;
}

/* With only a few anchors, a chain still finds rows and columns. More find smaller gains. */
static size_t count_anchors(const Chain *chain) {
    const double tables = (double)chain->levels[chain->last].count + 1;
    const double affordable = MIN(steady_exp2(chain->search->log_solutions - 18), 1 << 16) / tables;
    return (size_t)MAX(tables > 500 ? 2 : 4, MIN(affordable, 24));
}

static Status grow_chain(ChainTrial *trial, uint32_t prime, Random *random, double to_beat) {
    Chain *chain = &trial->chain;
    const double log_solutions = chain->log_size;
    trial->deviations = MIN(deviations_for(1 / steady_exp2(log_solutions)), 6.5);
    const double values = (double)chain->rank * (double)chain->levels[0].count;
    trial->loads[0] = (LevelLoad){1, 1, 0};
    const double first_ties = log_entries(&chain->levels[chain->last]) - log_solutions;
    for (double spent = 0, bits_before = INFINITY;;) {
        const MergeLevel *level = &chain->levels[chain->last];
        note_load(trial);
        spent += trial->loads[chain->last].time / UNIT_BRANCHES;
        if (spent >= MIN(to_beat, total_time(&trial->outline)))
            return DOUSE_OK;
        /* Tables with many ties between them have too many states to be worth counting. */
        const double bits = log_entries(level), ties = bits - chain->log_size;
        double steps = INFINITY;
        if (ties <= 0.85 * chain->log_size || level->count <= 4)
            TRY(finish_measure(chain, &steps));
        if (steps <= MOST_STEPS)
            consider_finish(trial, steps);
        /* It ends when a finish is cheaper than one more link, or is too far at this pace. */
        const double bits_left = MAX_LINKS - (log_solutions - chain->log_size);
        const double pace = (bits_before - bits) / MAX(steady_log2(level[-1].choices), 1);
        if (steps <= (double)level->entries * prime || chain->last > MAX_LINKS || bits_left < 1 ||
            (chain->log_size > bits_left && ties - 0.6 * chain->log_size > pace * bits_left) ||
            (chain->log_size > bits_left && chain->work > MOST_PLANNING + 200 * values))
            return DOUSE_OK;
        /* If its links have undone no tie, the patterns have no shape to find. */
        if (chain->log_size > bits_left && chain->last > SHAPELESS_LINKS && steps > MOST_STEPS &&
            ties > first_ties - 0.5)
            return DOUSE_OK;
        ChainLink *link = &trial->outline.links[chain->last - 1];
        if (!sheds_pattern(chain, prime, link))
            TRY(choose_link(chain, random, count_anchors(chain), trial->by_cost, link));
        TRY(chain_extend(chain, *link));
        bits_before = bits;
    }
}

/* The chains that were tried so far. */
typedef struct ChainTries {
    Outline best;
    Random random;
    size_t count;
    double work;
    unsigned repeats; /* of the best: where chains keep coming out alike, luck has no part */
} ChainTries;

static Status try_chain(Search *search, const Basis *basis, uint32_t prime, bool by_cost,
                        ChainTries *tries) {
    Arena arena = arena_open(search->job->allocator);
    ChainTrial trial = {.outline.scalar_time = INFINITY, .by_cost = by_cost};
    Status status = chain_open(search, &arena, basis, &trial.chain);
    if (status == DOUSE_OK)
        status = grow_chain(&trial, prime, &tries->random, total_time(&tries->best));
    arena_close(&arena);
    tries->work += trial.chain.work;
    tries->repeats +=
        trial.outline.link_count > 0 && trial.outline.vector_time == tries->best.vector_time;
    if (total_time(&trial.outline) < total_time(&tries->best))
        tries->best = trial.outline;
    return status;
}

static double planning_allowance(const ChainTries *tries) {
    const double time = total_time(&tries->best);
    return isinf(time) ? MOST_PLANNING / 20
                       : MIN(MAX(time / 4, time - MOST_PLANNING) * PLANNING_SHARE, MOST_PLANNING);
}

static double cost_deviation(const Puzzle *puzzle) {
    double mean = 0, charges = 0, costs = 0;
    for (uint32_t presses = 0; presses < puzzle->modulus; presses++) {
        const double charge = metric_charge(puzzle->metric, presses, puzzle->modulus);
        mean += charge / puzzle->modulus;
        charges += charge * charge / puzzle->modulus;
    }
    for (size_t i = 0; i < puzzle->switches; i++)
        costs += (double)puzzle_cost(puzzle, i) * (double)puzzle_cost(puzzle, i);
    return sqrt(costs * (charges - mean * mean));
}

/* NULL unless there is room for a chain beside it. */
static Status find_basis(Search *search, const Basis **basis) {
    *basis = NULL;
    const double bytes = 3 * basis_bytes(search) + 400 * (double)search->reduced->switches;
    return cache_has_room(search, bytes) ? search_basis(search, basis) : DOUSE_OK;
}

/* Goes on from `earlier`, up to so many chains in all. */
static Status try_chains(Search *search, const ChainTries *earlier, size_t most, Arena *arena,
                         const void **plan) {
    const Basis *basis;
    TRY(find_basis(search, &basis));
    if (!basis)
        return DOUSE_OK;
    const uint32_t modulus = search->reduced->modulus;
    PrimePower parts[MAX_PRIME_POWERS];
    const size_t part_count = split_into_prime_powers(modulus, parts);
    /* The whole modulus, which sheds nothing, and then each of its primes. */
    const size_t kinds = parts[0].prime == modulus ? 1 : 1 + part_count;
    ChainTries *tries;
    ALLOCATE(arena, tries, 1);
    *tries = *earlier;
    for (; tries->count < most && (tries->repeats < 2 || tries->count < 2 * kinds);
         tries->count++) {
        const size_t kind = tries->count % kinds;
        if (tries->work > (tries->count < kinds ? 4 : 1) * planning_allowance(tries))
            break;
        TRY(try_chain(search, basis, kind ? parts[kind - 1].prime : modulus,
                      tries->count / kinds % 2 == 0, tries));
    }
    tries->best.deviation = cost_deviation(search->reduced);
    *plan = tries;
    return DOUSE_OK;
}

static Status plan_first_chain(Search *search, Arena *arena, const void **plan) {
    return try_chains(search, &(ChainTries){.best.scalar_time = INFINITY}, 1, arena, plan);
}

static Status plan_all_chains(Search *search, Arena *arena, const void **plan) {
    const void *first;
    TRY(search_plan(search, plan_first_chain, &first));
    return first ? try_chains(search, first, MOST_CHAINS, arena, plan) : DOUSE_OK;
}

/* It follows the links of the whole search as far as there are any. */
static Status grow_relaxed(ChainTrial *trial, const Outline *whole, double nanoseconds,
                           Outline *outline) {
    Chain *chain = &trial->chain;
    Random random = {0};
    /* No deviations, so no branch is expected to end early. */
    trial->loads[0] = (LevelLoad){1, 1, 0};
    for (;;) {
        note_load(trial);
        trial->outline.scalar_time = INFINITY;
        consider_finish(trial, 0);
        if (chain->work + total_time(&trial->outline) > nanoseconds)
            return DOUSE_OK;
        *outline = trial->outline;
        if (chain->log_size < 0.5 || chain->last > MAX_LINKS)
            return DOUSE_OK;
        ChainLink *link = &trial->outline.links[chain->last - 1];
        if (whole && chain->last <= whole->link_count)
            *link = whole->links[chain->last - 1];
        else
            TRY(choose_link(chain, &random, count_anchors(chain), true, link));
        TRY(chain_extend(chain, *link));
    }
}

Status outline_for_bound(Search *search, double nanoseconds, Outline *outline) {
    const Basis *basis;
    const Outline *whole;
    *outline = (Outline){0};
    TRY(outline_of(search, nanoseconds, &whole));
    TRY(find_basis(search, &basis));
    if (!basis)
        return DOUSE_OK;
    Arena arena = arena_open(search->job->allocator);
    ChainTrial trial = {0};
    Status status = chain_open(search, &arena, basis, &trial.chain);
    if (status == DOUSE_OK)
        status = grow_relaxed(&trial, whole, nanoseconds, outline);
    arena_close(&arena);
    outline->relaxed = true;
    outline->deviation = cost_deviation(search->reduced);
    return status;
}

/* A chain has a link for about every two bits, and each looks at every pattern and every switch. */
double outline_time(const Search *search) {
    const double switches = (double)search->reduced->switches;
    const double rank = (double)factor_quiet_count(search->factor);
    if (search->reduced->modulus > MAX_MERGED_MODULUS ||
        switches * MAX(rank, 64) > MOST_PATTERN_VALUES)
        return INFINITY;
    return 3e4 + MIN(search->log_solutions / 4, 8) * (5000 + switches * (250 + 6 * rank));
}

Status outline_of(Search *search, double most_planning, const Outline **outline) {
    const void *plan;
    TRY(search_plan(search, plan_first_chain, &plan));
    if (plan && planning_allowance(plan) < most_planning)
        TRY(search_plan(search, plan_all_chains, &plan));
    const ChainTries *tries = plan;
    *outline = tries && isfinite(tries->best.scalar_time) ? &tries->best : NULL;
    return DOUSE_OK;
}
