/* Merging tables: a transform, and blocks of switches, for any modulus, costs and metric.
 *
 * Each switch starts with a table of its cost under each amount that the quiet patterns may add.
 * The search decides how often one pattern is taken, and then switches that the other patterns move
 * in step share one table (chain.h). Tables get fewer on the way down, so most of the work for a
 * solution is shared with its neighbours, however many switches there are. A branch ends when the
 * least entries of its tables add up to too much, or when so few ties are left between the tables
 * that their cheapest entries can be found at once (finish.h). On a board of rows and columns that
 * happens as soon as the columns are decided.
 *
 * The vector code follows 32 or 64 branches side by side, with costs that are rounded down if they
 * do not fit. It can only let too many through, and those are worked out again exactly. */
#include <assert.h>
#include <math.h>
#include <string.h>

#include "model/grid.h"
#include "search/methods/merging/program.h"
#include "search/state/state.h"

enum { READS_PER_POLL = 1 << 19 };

typedef struct MergeWorker {
    Search *search;
    const MergeProgram *program;
    unsigned index;
    void *memory;   /* for the kernels */
    int64_t *costs; /* exact, for one branch */
    Vector *presses;
    uint32_t choices[MAX_LEVELS];
    size_t reads; /* since the last look for a stop */

    /* The branches in hand. A lane holds its costs less its base, shifted right until they fit. */
    uint64_t first_branch;
    unsigned lanes, cost_bytes;
    int64_t bases[UNIT_BRANCHES];
    unsigned shifts[UNIT_BRANCHES];
    LaneBounds limits;
    int64_t blurred_at; /* what was wanted when some lane was shifted; otherwise 0 */

    /* The best of the unit: of equals, the first in the lowest branch. That does not depend on how
     * many branches go side by side. */
    Vector *best;
    int64_t best_cost;
    uint64_t best_branch;
    int64_t least_bound; /* of its units, under a relaxed program */
} MergeWorker;

static int64_t wanted_in(const MergeWorker *worker, uint64_t branch) {
    const int64_t ceiling = search_ceiling(worker->search);
    return MIN(ceiling, worker->best_cost - (branch >= worker->best_branch));
}

/* The compiler cannot know that these stores leave the worker alone, so it is read first. */
static void store_lane(MergeWorker *worker, unsigned lane, size_t entries) {
    const int64_t *costs = worker->costs;
    const unsigned shift = worker->shifts[lane], bytes = worker->cost_bytes;
    uint8_t *narrow = worker->memory;
    uint16_t *wide = worker->memory;
    for (size_t entry = 0; bytes == 1 && entry < entries; entry++)
        narrow[entry * ENTRY_BYTES + lane] = (uint8_t)MIN(costs[entry], UINT8_MAX);
    for (size_t entry = 0; bytes == 2 && entry < entries; entry++)
        wide[entry * ENTRY_BYTES / 2 + lane] = (uint16_t)MIN(costs[entry] >> shift, UINT16_MAX);
}

static void set_limits(MergeWorker *worker) {
    worker->limits = (LaneBounds){0};
    for (unsigned lane = 0; lane < worker->lanes; lane++) {
        const int64_t left = wanted_in(worker, worker->first_branch + lane) - worker->bases[lane];
        if (left < 0)
            continue;
        /* A sum that stopped at the top of its lane is then rightly too much. */
        assert(left >> worker->shifts[lane] < UINT16_MAX);
        worker->limits.lanes[bound_place(worker->cost_bytes, lane)] =
            (uint16_t)((left >> worker->shifts[lane]) + 1);
    }
}

/* Sets the presses to where a branch of the top level starts. */
static void start_branch(MergeWorker *worker, uint64_t branch) {
    vector_copy(worker->presses, worker->search->first);
    for (size_t depth = worker->program->top - 1; depth > 0; depth--) {
        const ProgramLevel *level = &worker->program->levels[depth];
        worker->choices[depth] = (uint32_t)(branch % level->choices);
        branch /= level->choices;
        vector_add(worker->presses, level->pattern, worker->choices[depth]);
    }
}

static void start_next_branch(MergeWorker *worker) {
    for (size_t depth = worker->program->top - 1; depth > 0; depth--) {
        const ProgramLevel *level = &worker->program->levels[depth];
        if (++worker->choices[depth] < level->choices) {
            vector_add(worker->presses, level->pattern, 1);
            return;
        }
        worker->choices[depth] = 0;
        vector_add(worker->presses, level->pattern, worker->presses->modulus + 1 - level->choices);
    }
}

/* The exact entries of a level's tables, for the worker's presses. */
static void fill_costs(MergeWorker *worker, size_t depth) {
    const MergeProgram *program = worker->program;
    const Puzzle *puzzle = worker->search->reduced;
    const uint32_t modulus = puzzle->modulus;
    int64_t charges[MAX_MERGED_MODULUS];
    for (uint32_t presses = 0; presses < modulus; presses++)
        charges[presses] = metric_charge(puzzle->metric, presses, modulus);
    memset(worker->costs, 0, program->levels[depth].entries * sizeof *worker->costs);
    const SwitchPlace *place = depth == program->top ? program->top_places : program->last_places;
    for (const SwitchPlace *end = place + program->place_count; place < end; place++) {
        const int64_t cost = puzzle_cost(puzzle, place->index);
        uint32_t presses = vector_get(worker->presses, place->index);
        int64_t *entries = worker->costs + place->first;
        for (size_t entry = 0; entry < place->entries; entry++) {
            entries[entry] += cost * charges[presses];
            presses = mod_add(presses, place->stride, modulus);
        }
    }
    worker->reads += 4 * program->place_count * modulus;
}

/* Takes each table's least entry off all its entries, and returns the sum of those. */
static int64_t take_base(const MergeStep *layout, int64_t *costs) {
    int64_t base = 0;
    for (const TableRun *run = layout->runs; run < layout->runs + layout->run_count; run++)
        for (size_t table = 0; table < run->tables; table++, costs += run->entries) {
            int64_t least = costs[0];
            for (size_t entry = 1; entry < run->entries; entry++)
                least = MIN(least, costs[entry]);
            for (size_t entry = 0; entry < run->entries; entry++)
                costs[entry] -= least;
            base += least;
        }
    return base;
}

static Status poll(MergeWorker *worker) {
    if (worker->reads < READS_PER_POLL)
        return DOUSE_OK;
    worker->reads = 0;
    return search_should_stop(worker->search, worker->index) ? DOUSE_STOPPED : DOUSE_OK;
}

/* With costs of one byte, it gives up if a bound might not fit. */
static Status fill_lanes(MergeWorker *worker, bool *filled) {
    const MergeProgram *program = worker->program;
    const size_t top = program->top;
    worker->blurred_at = 0;
    start_branch(worker, worker->first_branch);
    for (unsigned lane = 0; lane < worker->lanes; lane++, start_next_branch(worker)) {
        fill_costs(worker, top);
        const int64_t wanted = wanted_in(worker, worker->first_branch + lane);
        worker->bases[lane] = take_base(&program->levels[top - 1].step, worker->costs);
        unsigned shift = 0;
        while (MAX(wanted - worker->bases[lane], 0) >> shift >= UINT16_MAX)
            shift++;
        *filled = shift == 0 || worker->cost_bytes == 2;
        if (!*filled)
            return DOUSE_OK;
        worker->shifts[lane] = shift;
        worker->blurred_at = shift > 0 ? wanted : worker->blurred_at;
        store_lane(worker, lane, program->levels[top].entries);
        TRY(poll(worker));
    }
    set_limits(worker);
    return DOUSE_OK;
}

/* Works out one lane of the last level exactly, and keeps its best solution if that is wanted. */
static void finish_lane(MergeWorker *worker, uint64_t branch) {
    const MergeProgram *program = worker->program;
    start_branch(worker, branch);
    for (size_t depth = program->top; depth + 1 < program->last; depth++)
        vector_add(worker->presses, program->levels[depth].pattern, worker->choices[depth]);
    fill_costs(worker, program->last);
    const int64_t cost = finish_cost(&program->finish, worker->costs);
    worker->reads += 4 * program->finish.steps;
    if (cost > wanted_in(worker, branch))
        return;
    finish_press(&program->finish, worker->costs, worker->presses);
    vector_copy(worker->best, worker->presses);
    worker->best_cost = cost;
    worker->best_branch = branch;
    set_limits(worker);
}

/* With no finish, the bound of a branch stands for its best solution. */
static void take_bounds(MergeWorker *worker, const LaneBounds *bounds) {
    for (unsigned lane = 0; lane < worker->lanes; lane++) {
        const size_t place = bound_place(worker->cost_bytes, lane);
        const int64_t bound =
            worker->bases[lane] + ((int64_t)bounds->lanes[place] << worker->shifts[lane]);
        if (bounds->lanes[place] < worker->limits.lanes[place])
            worker->best_cost = MIN(worker->best_cost, bound);
    }
    set_limits(worker);
}

static Status finish_lanes(MergeWorker *worker, const MergingKernels *kernels) {
    const Finish *finish = &worker->program->finish;
    const MergeStep *step = &worker->program->levels[worker->program->last - 1].step;
    char *tables = (char *)worker->memory + step->tables;
    LaneBounds *totals = (void *)((char *)worker->memory + step->bound);
    if (worker->program->relaxed) {
        take_bounds(worker, totals);
        return DOUSE_OK;
    }
    worker->reads += 2 * finish->steps;
    if (!kernels->minimise[worker->cost_bytes - 1](&finish->sums, tables,
                                                   tables + (finish->entries + 1) * ENTRY_BYTES,
                                                   totals, &worker->limits))
        return DOUSE_OK;
    /* Other workers may have lowered the ceiling. */
    set_limits(worker);
    for (unsigned lane = 0; lane < worker->lanes; lane++) {
        const size_t place = bound_place(worker->cost_bytes, lane);
        if (totals->lanes[place] < worker->limits.lanes[place])
            finish_lane(worker, worker->first_branch + lane);
        TRY(poll(worker));
    }
    return DOUSE_OK;
}

/* Depth first from the top. It leaves off, with *again set, if the lanes would now be much sharper.
 */
static Status descend(MergeWorker *worker, bool *again) {
    const MergeProgram *program = worker->program;
    const MergingKernels *kernels = merging_kernels(worker->search->job->isa);
    uint32_t *choices = worker->choices;
    size_t depth = program->top;
    choices[depth] = 0;
    for (;;) {
        const ProgramLevel *level = &program->levels[depth];
        if (depth == program->last) {
            TRY(finish_lanes(worker, kernels));
            *again = worker->best_cost < worker->blurred_at / 4;
        } else if (choices[depth] < level->choices) {
            worker->reads += level->reads + 16;
            if (kernels->merge[worker->cost_bytes - 1](&level->step, choices[depth] == 0,
                                                       worker->memory, &worker->limits))
                choices[++depth] = 0;
            else
                choices[depth]++;
            continue;
        }
        if (depth == program->top || *again)
            return DOUSE_OK;
        choices[--depth]++;
        TRY(poll(worker));
    }
}

/* Entries seldom pass the deviation of a whole solution's cost. Where they do stop at the top of
 * their lanes, a bound is only weaker. */
static bool fits_bytes(double deviation, int64_t wanted) {
    return deviation < 200 || wanted < UINT8_MAX;
}

static Status search_branches(MergeWorker *worker, uint64_t first, uint64_t end) {
    for (worker->first_branch = first; worker->first_branch < end;) {
        bool filled = false, again = false;
        for (unsigned bytes = fits_bytes(worker->program->deviation, wanted_in(worker, first)) ? 1
                                                                                               : 2;
             !filled; bytes++) {
            worker->cost_bytes = bytes;
            worker->lanes = (unsigned)MIN(ENTRY_BYTES / bytes, end - worker->first_branch);
            TRY(fill_lanes(worker, &filled));
        }
        TRY(descend(worker, &again));
        worker->first_branch += again ? 0 : worker->lanes;
    }
    return DOUSE_OK;
}

static Status run_unit(void *shared, unsigned index, uint64_t unit) {
    MergeWorker *worker = ((MergeWorker **)shared)[index];
    const uint64_t first = unit * UNIT_BRANCHES;
    /* The least over all units would add nothing to what is proved. */
    if (worker->program->relaxed && worker->least_bound <= worker->search->state->lower_bound)
        return DOUSE_OK;
    worker->best_cost = INT64_MAX;
    const Status status =
        search_branches(worker, first, MIN(first + UNIT_BRANCHES, worker->program->branches));
    worker->least_bound = MIN(worker->least_bound, worker->best_cost);
    if (worker->best_cost != INT64_MAX && !worker->program->relaxed)
        search_offer(worker->search, worker->best, worker->best_cost);
    return status;
}

static Status open_worker(Search *search, const MergeProgram *program, MergeWorker *worker) {
    const Finish *finish = &program->finish;
    worker->search = search;
    worker->program = program;
    worker->least_bound = search_ceiling(search) + 1;
    /* A kilobyte or more starts on a cache line. */
    ALLOCATE(search->scratch, worker->memory, MAX(program->bytes, 1024));
    ALLOCATE(search->scratch, worker->costs,
             program->levels[program->top].entries + finish->states);
    TRY(vector_clone(search->scratch, search->first, &worker->presses));
    return vector_clone(search->scratch, search->first, &worker->best);
}

static Status run_program(Search *search, const MergeProgram *program) {
    Stage stage = {.key = program->key,
                   .units = (program->branches + UNIT_BRANCHES - 1) / UNIT_BRANCHES,
                   .run = run_unit};
    const unsigned count = stage_workers(search, stage.units);
    MergeWorker **workers;
    ALLOCATE(search->scratch, workers, count);
    for (unsigned index = 0; index < count; index++) {
        ALLOCATE(search->scratch, workers[index], 1);
        workers[index]->index = index;
        TRY(open_worker(search, program, workers[index]));
    }
    stage.shared = workers;
    TRY(search_run_stage(search, &stage));
    int64_t bound = INT64_MAX;
    for (unsigned index = 0; index < count; index++)
        bound = MIN(bound, workers[index]->least_bound);
    if (program->relaxed)
        search_prove(search, bound);
    return DOUSE_OK;
}

static Status run_merging(Search *search) {
    const MergeProgram *program;
    TRY(program_of(search, &program));
    return run_program(search, program);
}

/* The quiet patterns of a two-state rectangle under the plus rule are for classes.c. */
static bool is_for_classes(const Puzzle *puzzle) {
    return puzzle->modulus == 2 && grid_is_plus(puzzle);
}

/* Every solution lies in some branch of a level, so the least bound there is a bound on all. */
static Status prove_on_a_level(Search *search, double nanoseconds) {
    if (outline_time(search) > nanoseconds / 8 || is_for_classes(search->reduced))
        return DOUSE_OK;
    Outline outline;
    TRY(outline_for_bound(search, nanoseconds, &outline));
    if (outline.link_count == 0 || !job_can_use(search->job, outline.bytes))
        return DOUSE_OK;
    const MergeProgram *program;
    TRY(program_new(search, &outline, search->scratch, &program));
    return run_program(search, program);
}

static Status estimate_merging(Search *search, double to_beat, Estimate *estimate) {
    *estimate = (Estimate){INFINITY, 0};
    /* Where the patterns have no shape, a chain takes several times the least. */
    const double longest =
        outline_time(search) * MAX(1, MIN(search->log_solutions, MAX_LINKS) / 8 - 2);
    if (outline_time(search) >= to_beat / 2 ||
        (search->best_estimate > 0 && longest >= search->best_estimate / 2) ||
        (is_for_classes(search->reduced) && isfinite(to_beat)))
        return DOUSE_OK;
    const Outline *outline;
    TRY(outline_of(search, to_beat / 4, &outline));
    if (!outline)
        return DOUSE_OK;
    const double share = fits_bytes(outline->deviation, search_ceiling(search)) ? 0.5 : 1;
    *estimate =
        (Estimate){2e4 + outline->scalar_time + share * outline->vector_time, outline->bytes};
    return DOUSE_OK;
}

const Method merging_method = {.name = "merging",
                               .estimate = estimate_merging,
                               .run = run_merging,
                               .warm_up = prove_on_a_level};
