/* The order is greedy: next comes the switch that opens the fewest lights and brings the most near
 * to closing. How narrow that is depends on where it starts, so many starts are tried. */
#include <math.h>
#include <string.h>

#include "base/numbers.h"
#include "base/random.h"
#include "search/methods/trellis/front.h"

enum { HASTY_TRIES = 4, MOST_TRIES = 200, WHOLE = 840 };
/* In looks at a light of a waiting switch, of up to 4 ns. Tries take at most a tenth of the time
 * that the table will. */
#define MOST_LOOKS 1e7
#define LOOKS_PER_ENTRY 0.007

typedef struct OrderTrial {
    const Matrix *matrix;
    FrontOrder order;
    uint32_t *left;    /* of each light, the switches still to come */
    uint32_t *waiting; /* the switches that move an open light, the oldest first */
    size_t waiting_count, waiting_moves;
    int64_t *growth; /* of each waiting switch, the sum of growth_by() over its lights */
    bool *seen;      /* placed or waiting */
    uint32_t last;
    double looks;
} OrderTrial;

static bool is_unopened(const OrderTrial *trial, uint32_t light) {
    return trial->left[light] == line_length(&trial->matrix->by_light, light);
}

/* Opening a light counts in full, and each of its switches takes back a share of closing it. */
static int64_t growth_by(const OrderTrial *trial, uint32_t light) {
    return (is_unopened(trial, light) ? WHOLE : 0) - (int64_t)(WHOLE / trial->left[light]);
}

static void add_waiting(OrderTrial *trial, uint32_t index) {
    if (trial->seen[index])
        return;
    trial->seen[index] = true;
    trial->waiting[trial->waiting_count++] = index;
    trial->waiting_moves += line_length(&trial->matrix->by_switch, index);
    trial->growth[index] = 0;
    FOR_EACH_ENTRY (light, &trial->matrix->by_switch, index)
        trial->growth[index] += growth_by(trial, light->index);
}

/* One more of the light's switches is placed. Returns whether that closes it. */
static bool count_down(OrderTrial *trial, uint32_t light) {
    const int64_t before = growth_by(trial, light);
    if (--trial->left[light] == 0)
        return true;
    const int64_t change = growth_by(trial, light) - before;
    if (change != 0)
        FOR_EACH_ENTRY (other, &trial->matrix->by_light, light)
            trial->growth[other->index] += change;
    return false;
}

static uint32_t take_best(OrderTrial *trial) {
    size_t best = 0;
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < trial->waiting_count; i++) {
        const int64_t growth = trial->growth[trial->waiting[i]];
        best = growth < least ? i : best;
        least = MIN(least, growth);
    }
    const uint32_t index = trial->waiting[best];
    trial->looks += (double)trial->waiting_moves;
    trial->waiting_moves -= line_length(&trial->matrix->by_switch, index);
    memmove(trial->waiting + best, trial->waiting + best + 1,
            (--trial->waiting_count - best) * sizeof *trial->waiting);
    return index;
}

/* Going backwards, a light that the switch opens leaves it few ways to be pressed. */
static uint32_t count_ways(const OrderTrial *trial, uint32_t index) {
    uint32_t ways = trial->matrix->modulus;
    FOR_EACH_ENTRY (entry, &trial->matrix->by_switch, index)
        if (is_unopened(trial, entry->index))
            ways = greatest_common_divisor(ways, entry->amount);
    return ways;
}

/* Returns whether the order came to fewer entries than `to_beat`. */
static bool grow_order(OrderTrial *trial, size_t start, double to_beat) {
    const Matrix *matrix = trial->matrix;
    const size_t switches = matrix->by_switch.count;
    FrontOrder *order = &trial->order;
    *order = (FrontOrder){.steps = order->steps};
    for (size_t light = 0; light < matrix->by_light.count; light++)
        trial->left[light] = (uint32_t)line_length(&matrix->by_light, light);
    memset(trial->seen, 0, switches * sizeof *trial->seen);
    trial->waiting_count = trial->waiting_moves = 0;
    uint64_t size = 1;
    for (size_t placed = 0, leg = MOST_LEG, ways = 1; placed < switches; placed++, leg++) {
        for (; trial->waiting_count == 0; start = (start + 1) % switches)
            add_waiting(trial, (uint32_t)start);
        trial->last = take_best(trial);
        order->steps[placed] = (FrontStep){trial->last, false};
        const uint32_t own = count_ways(trial, trial->last);
        if ((ways *= own) > MOST_LEG_WAYS || leg == MOST_LEG) {
            order->steps[placed].starts_leg = true;
            order->legs++;
            order->leg_entries += (double)size;
            ways = own;
            leg = 0;
        }
        FOR_EACH_ENTRY (light, &matrix->by_switch, trial->last) {
            if (!is_unopened(trial, light->index))
                continue;
            if ((size *= matrix->modulus) > UINT64_C(1) << MAX_FRONT_BITS)
                return false;
            FOR_EACH_ENTRY (other, &matrix->by_light, light->index)
                add_waiting(trial, other->index);
        }
        order->most_entries = MAX(order->most_entries, (double)size);
        if ((order->entries += (double)size) >= to_beat || trial->looks > 2 * MOST_LOOKS)
            return false;
        FOR_EACH_ENTRY (light, &matrix->by_switch, trial->last)
            size /= count_down(trial, light->index) ? matrix->modulus : 1;
    }
    return true;
}

static Status plan_order(Search *search, unsigned tries, Arena *arena, const void **plan) {
    const size_t switches = search->reduced->switches;
    OrderTrial trial = {0};
    FrontOrder *best;
    TRY(search_matrix(search, &trial.matrix));
    if (!trial.matrix)
        return DOUSE_OK;
    ALLOCATE(arena, best, 1);
    ALLOCATE(arena, best->steps, switches);
    ALLOCATE(arena, trial.order.steps, switches);
    ALLOCATE(search->scratch, trial.waiting, switches);
    ALLOCATE(search->scratch, trial.growth, switches);
    ALLOCATE(search->scratch, trial.seen, switches);
    ALLOCATE(search->scratch, trial.left, search->reduced->lights);
    best->entries = INFINITY;
    Random random = {0};
    for (unsigned tried = 0;
         tried < tries && trial.looks < MIN(MOST_LOOKS, LOOKS_PER_ENTRY * best->entries); tried++) {
        /* Where one try ended is far from the middle, which suits a strip. */
        const size_t start = tried % 2 ? trial.last : (size_t)random_below(&random, switches);
        if (grow_order(&trial, start, best->entries)) {
            FrontStep *spare = best->steps;
            *best = trial.order;
            trial.order.steps = spare;
            *plan = best;
        }
        TRY(job_tick(search->job, -1));
    }
    return DOUSE_OK;
}

static Status plan_hastily(Search *search, Arena *arena, const void **plan) {
    return plan_order(search, HASTY_TRIES, arena, plan);
}

static Status plan_thoroughly(Search *search, Arena *arena, const void **plan) {
    return plan_order(search, MOST_TRIES, arena, plan);
}

Status front_order(Search *search, bool thorough, const FrontOrder **order) {
    const void *plan;
    TRY(search_plan(search, thorough ? plan_thoroughly : plan_hastily, &plan));
    *order = plan;
    return DOUSE_OK;
}
