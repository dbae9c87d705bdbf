/* Meeting in the middle, for few presses among many switches of equal cost.
 *
 * A solution of w steps is a steps plus w - a steps. So put the effect of every set of a steps into
 * a table, and for every set of the rest, look up what the board would still need. Trying w = 1, 2,
 * ... in turn finds the fewest for about the square root of the work of trying all sets of w.
 *
 * Half of any solution's steps, rounded up, lie in one half of the list of steps. So the sets that
 * are looked up need only start within the first half, of the list and then of its reverse. */
#include <assert.h>
#include <math.h>

#include "base/numbers.h"
#include "base/random.h"
#include "check/check.h"
#include "model/effect.h"
#include "search/state/cache.h"
#include "search/state/state.h"

enum { MOST_STEPS = 1 << 20, MOST_DEPTH = 48, BATCH = 64, BATCHES_PER_POLL = 4096 };
#define MOST_TABLE_SETS 4e7
/* In nanoseconds. The first three are rough timings, for a table that leaves the caches. */
#define STORE_TIME 14.0
#define LOOK_UP_TIME 10.0
#define MOVE_TIME 20.0
#define LONGEST_PROBE 1e8
#define WITHIN_REACH 2e10

/* The effect of some presses, as numbers modulo the modulus in the lanes of two words. Where there
 * are more lights than lanes, each later light adds to all lanes at random. That is still linear,
 * so no solution is missed, and a false one fails when it is replayed. */
typedef struct Digest {
    uint64_t words[2];
} Digest;

typedef struct PressStep {
    Digest digest;
    uint32_t switch_index, times;
} PressStep;

/* Sets of `size` steps, in the order of `steps`. The first `early` lie in the first half. */
typedef struct StepSets {
    const PressStep *steps;
    unsigned size, early;
    size_t chosen[MOST_DEPTH + 1]; /* from 1; the last is the start of the batch in hand */
    Digest sums[MOST_DEPTH + 1];   /* before each */
    size_t batch;                  /* how many values of the last step are in hand */
    size_t first_end;
} StepSets;

typedef struct Collider {
    Search *search;
    int64_t step_cost;
    size_t count;  /* of steps */
    size_t stride; /* 0 if a step may be repeated, and otherwise 1 */
    uint32_t modulus;
    unsigned lane_bits;
    uint64_t ones; /* the lowest bit of each lane */
    /* What the steps add; and what they take away, forward and in reverse. */
    PressStep *adding, *removing[2];
    Digest target;
    uint32_t *table; /* of marks of digests, or 0 */
    size_t slots;
    unsigned stored, total; /* steps in the sets of the table, and in a solution */
    size_t first_unit;
    Vector **vectors; /* presses and a board for each worker */
} Collider;

/* ---- Digests ---- */

/* A lane has a bit to spare, which shows whether it reached the modulus. */
static inline Digest digest_sum(const Collider *collider, Digest a, Digest b) {
    const unsigned top = collider->lane_bits - 1;
    const uint64_t lift = collider->ones * ((UINT64_C(1) << top) - collider->modulus);
    for (size_t i = 0; i < 2; i++) {
        const uint64_t sum = a.words[i] + b.words[i];
        a.words[i] = top == 0 ? a.words[i] ^ b.words[i]
                              : sum - ((sum + lift) >> top & collider->ones) * collider->modulus;
    }
    return a;
}

static Digest digest_times(const Collider *collider, Digest digest, uint32_t times) {
    Digest product = {{0}};
    for (; times; times /= 2, digest = digest_sum(collider, digest, digest))
        if (times % 2)
            product = digest_sum(collider, product, digest);
    return product;
}

static Digest digest_of_light(const Collider *collider, size_t light) {
    const size_t lanes = 64 / collider->lane_bits;
    Digest digest = {{0}};
    Random random = {scramble(light)};
    if (light < 2 * lanes)
        digest.words[light / lanes] = UINT64_C(1) << light % lanes * collider->lane_bits;
    for (size_t lane = 0; light >= 2 * lanes && lane < 2 * lanes; lane++)
        digest.words[lane / lanes] |= random_below(&random, collider->modulus)
                                      << lane % lanes * collider->lane_bits;
    return digest;
}

static inline uint64_t digest_hash(Digest digest) {
    const uint64_t mixed = (digest.words[0] ^ digest.words[0] >> 29) * UINT64_C(0x9e3779b97f4a7c15);
    return scramble(mixed + digest.words[1]);
}

static inline size_t home_of(const Collider *collider, uint64_t hash) {
    return (size_t)((hash >> 32) * collider->slots >> 32);
}

/* The slot that has the hash's mark, or the empty one where it belongs. */
static inline uint32_t *slot_of(const Collider *collider, uint64_t hash) {
    size_t slot = home_of(collider, hash);
    while (collider->table[slot] && collider->table[slot] != ((uint32_t)hash | 1))
        slot = slot + 1 < collider->slots ? slot + 1 : 0;
    return &collider->table[slot];
}

/* ---- Sets of steps ---- */

static size_t first_half(const Collider *collider) {
    return (collider->count + 1) / 2;
}

/* `size` is above 0. The first step is one of `first` to `end` - 1. */
static void begin_sets(StepSets *sets, Digest start, size_t first, size_t end) {
    sets->sums[1] = start;
    sets->chosen[1] = first;
    sets->first_end = end;
    sets->batch = 0;
}

/* Hashes the next sets, which differ in their last step alone, and starts to fetch their slots. */
static bool next_batch(const Collider *collider, StepSets *sets, uint64_t hashes[BATCH]) {
    unsigned depth = sets->batch ? sets->size : 1;
    size_t end;
    for (sets->chosen[depth] += sets->batch;;) {
        end = depth == 1             ? sets->first_end
              : depth <= sets->early ? first_half(collider)
                                     : collider->count;
        const size_t chosen = sets->chosen[depth];
        if (chosen >= end) {
            if (--depth == 0)
                return false;
            sets->chosen[depth]++;
        } else if (depth < sets->size) {
            sets->sums[depth + 1] =
                digest_sum(collider, sets->sums[depth], sets->steps[chosen].digest);
            sets->chosen[++depth] = chosen + collider->stride;
        } else {
            break;
        }
    }
    const PressStep *steps = sets->steps + sets->chosen[depth];
    const Digest before = sets->sums[depth];
    const size_t batch = sets->batch = MIN(end - sets->chosen[depth], BATCH);
    for (size_t i = 0; i < batch; i++) {
        hashes[i] = digest_hash(digest_sum(collider, before, steps[i].digest));
        __builtin_prefetch(&collider->table[home_of(collider, hashes[i])]);
    }
    return true;
}

static void press_set(const StepSets *sets, size_t in_batch, Vector *presses) {
    for (unsigned depth = 1; depth <= sets->size; depth++) {
        const PressStep *step =
            &sets->steps[sets->chosen[depth] + (depth == sets->size ? in_batch : 0)];
        vector_set(presses, step->switch_index,
                   mod_add(vector_get(presses, step->switch_index), step->times, presses->modulus));
    }
}

static double count_sets(const Collider *collider, size_t steps, unsigned size) {
    double sets = 1;
    for (unsigned i = 0; i < size; i++)
        sets *= MAX(0, (double)steps + (collider->stride ? -1.0 : 1.0) * i) / (i + 1);
    return sets;
}

static double count_look_ups(const Collider *collider, unsigned total, unsigned size) {
    const size_t half = first_half(collider);
    double sets = 0;
    for (unsigned early = (total + 1) / 2; early <= size; early++)
        sets += count_sets(collider, half, early) *
                count_sets(collider, collider->count - half, size - early);
    return 2 * sets;
}

/* ---- Searching ---- */

static Status fill_table(Collider *collider, unsigned stored) {
    Search *search = collider->search;
    arena_free(search->scratch, collider->table);
    collider->table = NULL;
    collider->stored = stored;
    collider->slots = (size_t)(2 * count_sets(collider, collider->count, stored)) + 4096;
    ALLOCATE(search->scratch, collider->table, collider->slots);
    StepSets sets = {.steps = collider->adding, .size = stored};
    uint64_t hashes[BATCH] = {digest_hash((Digest){{0}})};
    if (stored == 0)
        *slot_of(collider, hashes[0]) = (uint32_t)hashes[0] | 1;
    begin_sets(&sets, (Digest){{0}}, 0, stored ? collider->count : 0);
    for (uint64_t batches = 1; next_batch(collider, &sets, hashes); batches++) {
        for (size_t i = 0; i < sets.batch; i++)
            *slot_of(collider, hashes[i]) = (uint32_t)hashes[i] | 1;
        if (batches % (BATCHES_PER_POLL / 8) == 0 && search_should_stop(search, 0))
            return DOUSE_STOPPED;
    }
    return DOUSE_OK;
}

static Status offer_if_solved(const Collider *collider, unsigned worker, bool *solved) {
    Search *search = collider->search;
    Vector *presses = collider->vectors[2 * worker], *board = collider->vectors[2 * worker + 1];
    vector_fill(board, 0);
    TRY(replay(search->reduced, presses, board));
    *solved = vector_compare(board, search->target) == 0;
    if (*solved)
        search_offer(search, presses, puzzle_total_cost(search->reduced, presses));
    return DOUSE_OK;
}

/* The table does not say which set it saw, so that is found by listing them again. */
static Status complete_set(const Collider *collider, unsigned worker, const StepSets *found,
                           size_t in_batch, uint64_t hash, bool *solved) {
    Vector *presses = collider->vectors[2 * worker];
    StepSets sets = {.steps = collider->adding, .size = collider->stored};
    uint64_t hashes[BATCH];
    if (collider->stored == 0) {
        vector_fill(presses, 0);
        press_set(found, in_batch, presses);
        return offer_if_solved(collider, worker, solved);
    }
    begin_sets(&sets, (Digest){{0}}, 0, collider->count);
    for (uint64_t batches = 1; !*solved && next_batch(collider, &sets, hashes); batches++) {
        for (size_t i = 0; i < sets.batch && !*solved; i++)
            if (hashes[i] == hash) {
                vector_fill(presses, 0);
                press_set(found, in_batch, presses);
                press_set(&sets, i, presses);
                TRY(offer_if_solved(collider, worker, solved));
            }
        if (batches % BATCHES_PER_POLL == 0 && search_should_stop(collider->search, worker))
            return DOUSE_STOPPED;
    }
    return DOUSE_OK;
}

/* A unit is a direction and a first step, and ends at its first solution. */
static Status look_up_sets(void *shared, unsigned worker, uint64_t number) {
    const Collider *collider = shared;
    const size_t unit = collider->first_unit + (size_t)number;
    StepSets sets = {.steps = collider->removing[unit % 2],
                     .size = collider->total - collider->stored,
                     .early = (collider->total + 1) / 2};
    assert(sets.early <= sets.size);
    uint64_t hashes[BATCH];
    bool solved = false;
    begin_sets(&sets, collider->target, unit / 2, unit / 2 + 1);
    for (uint64_t batches = 1; !solved && next_batch(collider, &sets, hashes); batches++) {
        for (size_t i = 0; i < sets.batch && !solved; i++)
            if (*slot_of(collider, hashes[i]))
                TRY(complete_set(collider, worker, &sets, i, hashes[i], &solved));
        if (batches % BATCHES_PER_POLL == 0 && search_should_stop(collider->search, worker))
            return DOUSE_STOPPED;
    }
    return DOUSE_OK;
}

/* The quickest way to rule `total` steps out, given a table of *stored, which it may raise. */
static double plan_total(const Collider *collider, unsigned total, unsigned *stored) {
    double least = LOOK_UP_TIME * count_look_ups(collider, total, total - *stored);
    for (unsigned size = *stored + 1; size <= total / 2; size++) {
        const double sets = count_sets(collider, collider->count, size);
        if (sets > MOST_TABLE_SETS || !job_can_use(collider->search->job, 10 * sets + 1e5))
            break;
        const double time =
            STORE_TIME * sets + LOOK_UP_TIME * count_look_ups(collider, total, total - size);
        if (time < least) {
            least = time;
            *stored = size;
        }
    }
    return least;
}

static int64_t most_steps(const Collider *collider) {
    const SearchState *state = collider->search->state;
    const int64_t wanted = MIN(state->demand.limit, state->cost - 1);
    return wanted < 0 ? -1 : wanted / collider->step_cost;
}

static unsigned least_steps(const Collider *collider) {
    const int64_t bound = collider->search->state->lower_bound;
    return (unsigned)MAX(
        1, MIN((bound + collider->step_cost - 1) / collider->step_cost, MOST_DEPTH + 1));
}

/* Units run in waves that double, so that a solution ends the search soon, and at the same place
 * for any number of threads. */
static Status try_total(Collider *collider, double *allowance) {
    Search *search = collider->search;
    unsigned stored = collider->stored;
    plan_total(collider, collider->total, &stored);
    if (!collider->table || stored != collider->stored) {
        if ((*allowance -= STORE_TIME * count_sets(collider, collider->count, stored)) < 0)
            return DOUSE_OK;
        TRY(fill_table(collider, stored));
    }
    const size_t units = 2 * first_half(collider);
    const unsigned size = collider->total - stored;
    /* No unit is longer than the first, which has about `size` times its share. */
    const double time = LOOK_UP_TIME * count_look_ups(collider, collider->total, size);
    const double unit_time = time * size / (double)units;
    for (size_t first = 0, wave; first < units; first += wave) {
        wave = MIN(MAX(first, 2), units - first);
        *allowance -= MIN(unit_time * (double)wave, time / 2);
        if (*allowance < 0 || collider->total > most_steps(collider))
            return DOUSE_OK;
        collider->first_unit = first;
        const Stage stage = {.key = hash_add(hash_add(collider->total, stored), first),
                             .units = wave,
                             .run = look_up_sets,
                             .shared = collider,
                             .most_workers = unit_time * (double)wave < 1e6,
                             .done_before = (double)first / (double)units,
                             .share = (double)wave / (double)units};
        TRY(search_run_stage(search, &stage));
    }
    search_prove(search, (collider->total + 1) * collider->step_cost);
    return DOUSE_OK;
}

/* A step costs one press: a press forward, or backward too, or under the metric "switches" any
 * number of presses. Returns false where the method does not apply. */
static bool measure_steps(Search *search, Collider *collider) {
    const Puzzle *reduced = search->reduced;
    const uint32_t modulus = reduced->modulus;
    const bool once = modulus == 2 || reduced->metric == DOUSE_METRIC_SWITCHES;
    const uint64_t each = once ? modulus - 1 : reduced->metric == DOUSE_METRIC_BOTH_WAYS ? 2 : 1;
    if (MAX(reduced->switches, reduced->lights) > MOST_STEPS || reduced->switches == 0 ||
        each * reduced->switches > MOST_STEPS)
        return false;
    *collider = (Collider){.search = search,
                           .step_cost = puzzle_cost(reduced, 0),
                           .count = (size_t)each * reduced->switches,
                           .stride = once,
                           .modulus = modulus,
                           .lane_bits = modulus == 2 ? 1 : highest_one(modulus - 1) + 2};
    for (unsigned lane = 0; lane < 64 / collider->lane_bits; lane++)
        collider->ones |= UINT64_C(1) << lane * collider->lane_bits;
    for (size_t i = 0; reduced->costs && i < reduced->switches; i++)
        if (reduced->costs[i] != collider->step_cost)
            return false;
    return collider->step_cost > 0;
}

static double listing_time(const Collider *collider) {
    const Puzzle *reduced = collider->search->reduced;
    return 2e4 + MOVE_TIME * (effect_total_moves(reduced) + 5 * (double)collider->count +
                              30 * (double)reduced->lights);
}

static double listing_bytes(const Collider *collider) {
    return 3e4 + 3 * (double)collider->count * sizeof(PressStep) +
           (double)collider->search->reduced->lights * sizeof(Digest);
}

static Status list_steps(Collider *collider) {
    Search *search = collider->search;
    const Puzzle *reduced = search->reduced;
    const size_t count = collider->count, each = count / reduced->switches;
    Digest *lights;
    ALLOCATE(search->scratch, lights, reduced->lights);
    ALLOCATE(search->scratch, collider->adding, 3 * count);
    collider->removing[0] = collider->adding + count;
    collider->removing[1] = collider->adding + 2 * count;
    for (size_t light = 0; light < reduced->lights; light++) {
        lights[light] = digest_of_light(collider, light);
        collider->target =
            digest_sum(collider, collider->target,
                       digest_times(collider, lights[light], vector_get(search->target, light)));
        if (light % 1024 == 1023)
            TRY(job_tick(search->job, -1));
    }
    Digest once = {{0}};
    for (size_t i = 0; i < count; i++) {
        if (i % each == 0) {
            Effect effect = effect_of(reduced, i / each);
            once = (Digest){{0}};
            for (Move move; effect_next(&effect, &move);)
                once = digest_sum(collider, once,
                                  digest_times(collider, lights[move.light], move.amount));
            TRY(job_tick(search->job, -1));
        }
        const uint32_t times =
            collider->stride || i % each == 0 ? (uint32_t)(i % each + 1) : collider->modulus - 1;
        PressStep step = {digest_times(collider, once, times), (uint32_t)(i / each), times};
        collider->adding[i] = step;
        step.digest = digest_times(collider, once, collider->modulus - times);
        collider->removing[0][i] = collider->removing[1][count - 1 - i] = step;
    }
    const size_t vectors = 2 * (size_t)job_threads(search->job);
    ALLOCATE(search->scratch, collider->vectors, vectors);
    for (size_t i = 0; i < vectors; i++)
        TRY(vector_new(search->scratch, i % 2 ? reduced->lights : reduced->switches,
                       collider->modulus, &collider->vectors[i]));
    return DOUSE_OK;
}

/* *allowance ends below 0 if it was not enough. */
static Status collide(Collider *collider, double *allowance) {
    Search *search = collider->search;
    if ((*allowance -= listing_time(collider)) < 0)
        return DOUSE_OK;
    TRY(list_steps(collider));
    bool solved;
    TRY(offer_if_solved(collider, 0, &solved)); /* by no presses at all */
    search_prove(search, collider->step_cost);
    for (collider->total = least_steps(collider);
         *allowance >= 0 && collider->total <= most_steps(collider); collider->total++) {
        if (collider->total > MOST_DEPTH)
            *allowance = -1;
        else
            TRY(try_total(collider, allowance));
    }
    return DOUSE_OK;
}

static double time_up_to(const Collider *collider, int64_t most) {
    if (most > MOST_DEPTH)
        return INFINITY;
    double time = listing_time(collider);
    for (unsigned total = least_steps(collider), stored = 0; total <= most; total++)
        time += plan_total(collider, total, &stored);
    return time;
}

/* Whether it can reach the steps that most boards need: as many as make a set for each board. */
static bool is_hopeful(const Collider *collider) {
    const Search *search = collider->search;
    const double boards = steady_exp2(
        (double)search->reduced->switches * steady_log2(collider->modulus) - search->log_solutions);
    unsigned usual = 1;
    while (usual <= MOST_DEPTH && count_sets(collider, collider->count, usual) < boards)
        usual++;
    return time_up_to(collider, MIN(usual - 1, most_steps(collider))) < WITHIN_REACH &&
           MIN(usual, most_steps(collider)) <= MOST_DEPTH;
}

static Status attempt_collision(Search *search, double nanoseconds) {
    Collider collider;
    if (!measure_steps(search, &collider) || !job_can_use(search->job, listing_bytes(&collider)) ||
        !is_hopeful(&collider))
        return DOUSE_OK;
    double allowance = MIN(nanoseconds, 2 * WITHIN_REACH);
    return collide(&collider, &allowance);
}

static Status run_collision(Search *search) {
    Collider collider;
    double allowance = INFINITY;
    measure_steps(search, &collider);
    TRY(collide(&collider, &allowance));
    return allowance < 0 ? DOUSE_NO_MEMORY : DOUSE_OK;
}

/* The time depends on the answer, which a short attempt often finds. */
static Status estimate_collision(Search *search, double to_beat, Estimate *estimate) {
    Collider collider;
    *estimate = (Estimate){INFINITY, 0};
    if (search_prefers_least(search) || !measure_steps(search, &collider))
        return DOUSE_OK;
    if (search->state->demand.method) {
        *estimate = (Estimate){ENDLESS, listing_bytes(&collider)};
        return DOUSE_OK;
    }
    TRY(attempt_collision(search, MIN(to_beat / 8, LONGEST_PROBE)));
    *estimate = (Estimate){
        state_is_settled(search->state) ? 0 : time_up_to(&collider, most_steps(&collider)),
        listing_bytes(&collider)};
    return DOUSE_OK;
}

const Method collision_method = {.name = "collision",
                                 .estimate = estimate_collision,
                                 .run = run_collision,
                                 .attempt = attempt_collision};
