/* From an order of elimination to the steps of a tree, and what they will cost. */
#include "search/methods/trellis/tree.h"

#include <assert.h>
#include <math.h>

#include "base/numbers.h"
#include "model/effect.h"

#define MAX_EDGES 2e7
#define MAX_TABLE ((double)(1 << MAX_OPEN))
#define MAX_PICK_BITS ((double)(SIZE_MAX / 2))
/* Rounded timings and sizes: planning takes about this for each edge. */
#define PLAN_NANOSECONDS 400.0
#define PLAN_BYTES 250.0
/* Setting a step up. It then takes 1 ns to pack the pick of each entry, and for each choice 20 ns
 * to list a block and 2 ns for each entry. */
#define STEP_NANOSECONDS 70.0
#define FRESH_BYTE_NANOSECONDS 1.0 /* the system clears memory as it is first touched */

typedef struct TreeBuilder {
    Arena arena;
    JoinTree *tree;
    const Matrix *matrix;
    uint32_t *axis_of; /* each node */
    uint32_t *waiting; /* the join of the tables whose first axis is this; the last has none */
    uint32_t count;
    bool too_thick;
} TreeBuilder;

static Status add_step(TreeBuilder *builder, TreeStep step, double choices, uint32_t *index) {
    JoinTree *tree = builder->tree;
    double size = 1;
    for (size_t i = step.scope; i < tree->scope_count; i++)
        size *= tree->axes[tree->scopes[i]].radix;
    const size_t width = tree->scope_count - step.scope;
    if (size > MAX_TABLE || choices > MAX_TABLE || width > MAX_OPEN ||
        (double)tree->pick_bits + 32 * size > MAX_PICK_BITS || tree->scope_count > INT32_MAX) {
        builder->too_thick = true;
        *index = 0;
        return DOUSE_OK;
    }
    step.size = (uint32_t)size;
    step.choices = (uint32_t)choices;
    step.width = (uint8_t)width;
    RESERVE(&builder->arena, tree->steps, tree->step_capacity, tree->step_count + 1);
    *index = (uint32_t)tree->step_count;
    tree->steps[tree->step_count++] = step;
    tree->pick_bits += pick_bits(&step);
    tree->largest = MAX(tree->largest, step.size);
    tree->estimate.nanoseconds += STEP_NANOSECONDS + size + choices * (20 + 2 * size);
    return DOUSE_OK;
}

static Status add_edge(TreeBuilder *builder, uint32_t axis, uint32_t later_axis, uint32_t amount,
                       uint32_t *index) {
    JoinTree *tree = builder->tree;
    const TreeStep step = {.amount = amount, .scope = (uint32_t)tree->scope_count};
    RESERVE(&builder->arena, tree->scopes, tree->scope_capacity, tree->scope_count + 2);
    tree->scopes[tree->scope_count++] = axis;
    tree->scopes[tree->scope_count++] = later_axis;
    return add_step(builder, step, 0, index);
}

/* Joins step `right` into step *left. */
static Status join(TreeBuilder *builder, uint32_t *left, uint32_t right, bool closes) {
    JoinTree *tree = builder->tree;
    if (right == 0 || (*left == 0 && !closes)) {
        *left += right;
        return DOUSE_OK;
    }
    const TreeStep a = tree->steps[*left], b = tree->steps[right];
    const TreeStep step = {
        .left = *left, .right = right, .scope = (uint32_t)tree->scope_count, .closes = closes};
    RESERVE(&builder->arena, tree->scopes, tree->scope_capacity,
            tree->scope_count + a.width + b.width);
    double choices = 1;
    for (uint32_t i = 0, k = 0; i < a.width || k < b.width; closes = false) {
        const uint32_t in_a = i < a.width ? tree->scopes[a.scope + i] : NO_NODE;
        const uint32_t in_b = k < b.width ? tree->scopes[b.scope + k] : NO_NODE;
        const uint32_t axis = MIN(in_a, in_b);
        if (tree->axes[axis].node < tree->lights ? in_a == in_b : closes)
            choices *= tree->axes[axis].radix;
        if (!closes)
            tree->scopes[tree->scope_count++] = axis;
        i += in_a == axis;
        k += in_b == axis;
    }
    return add_step(builder, step, choices, left);
}

/* Joins all that touches a node, and closes it. The edges of a light join each other first, while
 * their table is small. Those of a switch go in one by one, or their lights would multiply the
 * choices. */
static Status close_axis(TreeBuilder *builder, uint32_t axis) {
    const JoinTree *tree = builder->tree;
    const uint32_t node = tree->axes[axis].node;
    const bool is_light = node < tree->lights;
    uint32_t joined = 0, last = is_light ? 0 : builder->waiting[axis];
    const Edges edges = edges_of(builder->matrix, node);
    for (const Entry *edge = edges.first; edge < edges.end && !builder->too_thick; edge++) {
        const uint32_t other = builder->axis_of[edges.base + edge->index];
        if (other < axis)
            continue;
        TRY(join(builder, &joined, last, false));
        TRY(add_edge(builder, axis, other, edge->amount, &last));
    }
    if (is_light && builder->waiting[axis]) {
        TRY(join(builder, &joined, last, false));
        last = builder->waiting[axis];
    }
    TRY(join(builder, &joined, last, true));
    const TreeStep *closed = &tree->steps[joined];
    const uint32_t next = closed->width ? tree->scopes[closed->scope] : builder->count;
    return join(builder, &builder->waiting[next], joined, false);
}

static unsigned size_class(const TreeStep *step) {
    return highest_one(2 * (uint64_t)step->size - 1);
}

/* A table is read once, and then its place goes to a later one of the same size class. */
static Status place_tables(Arena *scratch, JoinTree *tree) {
    uint32_t *next_spent, spent[MAX_OPEN + 1] = {0};
    ALLOCATE(scratch, next_spent, tree->step_count);
    uint64_t entries = 1;
    for (size_t i = 1; i < tree->step_count; i++) {
        TreeStep *step = &tree->steps[i];
        uint32_t *reused = &spent[size_class(step)];
        step->place = *reused ? tree->steps[*reused].place : (size_t)entries;
        entries += *reused ? 0 : UINT64_C(1) << size_class(step);
        *reused = next_spent[*reused];
        const uint32_t read[] = {step->left, step->right};
        for (size_t k = 0; k < 2; k++)
            if (read[k]) {
                next_spent[read[k]] = spent[size_class(&tree->steps[read[k]])];
                spent[size_class(&tree->steps[read[k]])] = read[k];
            }
    }
    tree->entries = (size_t)MIN(entries, SIZE_MAX);
    tree->estimate.bytes = 8 * (double)entries + (double)tree->pick_bits / 8 + 4.0 * tree->largest +
                           (double)tree->step_count * (sizeof(TreeStep) + 4) +
                           4 * (double)tree->scope_count;
    tree->estimate.nanoseconds += FRESH_BYTE_NANOSECONDS * tree->estimate.bytes;
    return DOUSE_OK;
}

/* Leaves planner->tree NULL unless it beats `to_beat`. */
static Status plan_order(Job *job, Arena *scratch, TreeBuilder *builder,
                         const EliminationOrder *order, double to_beat) {
    const Matrix *matrix = builder->matrix;
    JoinTree *tree;
    ALLOCATE(&builder->arena, tree, 1);
    ALLOCATE(&builder->arena, tree->axes, order->count);
    ALLOCATE(scratch, builder->axis_of, order->count);
    ALLOCATE(scratch, builder->waiting, order->count + 1);
    builder->tree = tree;
    builder->count = order->count;
    tree->lights = (uint32_t)matrix->by_light.count;
    for (uint32_t axis = 0; axis < order->count; axis++) {
        const uint32_t node = order->nodes[axis];
        const uint32_t step = node < tree->lights ? light_step(matrix, node) : 1;
        tree->axes[axis] = (Axis){node, matrix->modulus / step};
        builder->axis_of[node] = axis;
    }
    uint32_t no_edges;
    TRY(add_step(builder, (TreeStep){0}, 0, &no_edges));
    for (uint32_t axis = 0; axis < order->count; axis++) {
        TRY(close_axis(builder, axis));
        if (builder->too_thick || tree->estimate.nanoseconds >= to_beat) {
            builder->tree = NULL;
            return DOUSE_OK;
        }
        if (axis % 1024 == 1023 && job_should_stop(job, 0))
            return DOUSE_STOPPED;
    }
    assert(tree->steps[tree->step_count - 1].width == 0); /* every node has closed */
    return place_tables(scratch, tree);
}

/* Replaces `best` if the order that `arrange` gives is better. */
static Status try_order(Job *job,
                        Status (*arrange)(Job *, Arena *, const Matrix *, EliminationOrder *),
                        EliminationOrder *order, TreeBuilder *best) {
    Arena scratch = arena_open(job->allocator);
    Status status = arrange(job, &scratch, best->matrix, order);
    arena_close(&scratch);
    if (status != DOUSE_OK || order->placed < order->count)
        return status;
    scratch = arena_open(job->allocator);
    TreeBuilder builder = {.arena = arena_open(job->allocator), .matrix = best->matrix};
    status = plan_order(job, &scratch, &builder, order,
                        best->tree ? best->tree->estimate.nanoseconds : INFINITY);
    arena_close(&scratch);
    const bool better = status == DOUSE_OK && builder.tree;
    arena_close(better ? &best->arena : &builder.arena);
    if (better)
        *best = builder;
    return status;
}

static Status plan_tree(Search *search, Arena *arena, const void **plan) {
    Job *job = search->job;
    TreeBuilder best = {.arena = arena_open(job->allocator)};
    EliminationOrder order = {.count =
                                  (uint32_t)(search->reduced->lights + search->reduced->switches)};
    TRY(search_matrix(search, &best.matrix));
    if (!best.matrix)
        return DOUSE_OK;
    ALLOCATE(search->scratch, order.nodes, order.count);
    bool thick;
    TRY(order_probe(job, best.matrix, &order, &thick));
    if (thick)
        return DOUSE_OK;
    Status status = try_order(job, order_by_degree, &order, &best);
    const bool tiny_tables = best.tree && best.tree->largest <= 32;
    if (status == DOUSE_OK && !tiny_tables)
        status = try_order(job, order_by_sweep, &order, &best);
    arena_adopt(arena, &best.arena);
    *plan = best.tree;
    return status;
}

Status tree_of(Search *search, const JoinTree **tree) {
    const void *plan;
    TRY(search_plan(search, plan_tree, &plan));
    *tree = plan;
    return DOUSE_OK;
}

Status tree_estimate(Search *search, double to_beat, Estimate *estimate) {
    const Puzzle *reduced = search->reduced;
    const double edges =
        effect_total_moves(reduced) + (double)(reduced->lights + reduced->switches) / 2;
    const bool wide_board = reduced->reach != REACH_WIRING && reduced->reach != REACH_LINES &&
                            MIN(reduced->rows, reduced->columns) > MAX_OPEN;
    if (wide_board || edges > MAX_EDGES || edges * PLAN_NANOSECONDS > to_beat ||
        !job_can_use(search->job, edges * PLAN_BYTES))
        return DOUSE_OK;
    const JoinTree *tree;
    TRY(tree_of(search, &tree));
    if (tree)
        *estimate = tree->estimate;
    return DOUSE_OK;
}
