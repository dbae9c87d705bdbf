/* Every method in the planner's table against brute force and against the others, and the promises
 * that hold whichever runs. */
#include <stdlib.h>
#include <string.h>

#include "model/wiring.h"
#include "search/planner.h"
#include "support/brute_force.h"
#include "support/random_puzzle.h"
#include "support/search_case.h"

static const uint32_t moduli[] = {2, 2, 2, 3, 4, 5, 6, 8, 9, 12};

/* Runs each method that applies, at limits around the fewest, and counts it in `runs`. */
static void check_each_method(SearchCase *trial, const Truth *truth, size_t *runs) {
    for (size_t row = 0; method_at(row); row++) {
        const char *name = method_at(row)->name;
        Found found = try_search(trial, (Demand){NO_LIMIT, false, name});
        if (found.status == DOUSE_BAD_ARGUMENT)
            continue;
        OK(found.status);
        runs[row] += truth->solutions > 1;
        assert_int_equal(found.outcome.cost, truth->fewest);
        assert_int_equal(found.outcome.lower_bound, truth->fewest);
        if (method_at(row)->finds_least)
            assert_int_equal(vector_compare(found.presses, truth->least), 0);
        found = must_search(trial, (Demand){truth->fewest, true, name});
        assert_int_equal(found.outcome.cost, truth->fewest);
        assert_true(found.outcome.lower_bound <= truth->fewest);
        if (truth->fewest > 0) {
            found = must_search(trial, (Demand){truth->fewest - 1, false, name});
            assert_int_equal(found.outcome.lower_bound, truth->fewest);
        }
    }
}

typedef struct Tally {
    SearchCase *trial;
    int64_t cost;
    uint64_t count, most;
    Vector *last;
} Tally;

static Status tally_solution(void *user, const Vector *presses, bool *more) {
    Tally *tally = user;
    assert_solves(tally->trial, presses, tally->cost);
    assert_true(tally->count++ == 0 || vector_compare(tally->last, presses) < 0);
    vector_copy(tally->last, presses);
    *more = tally->count < tally->most;
    return DOUSE_OK;
}

/* Counts up to `most` cheapest solutions, and checks each and their order. */
static uint64_t count_ties(SearchCase *trial, uint64_t most) {
    const Found found = must_search(trial, (Demand){.limit = NO_LIMIT});
    Tally tally = {.trial = trial, .cost = found.outcome.cost, .most = most};
    OK(vector_clone(&trial->arena, found.presses, &tally.last));
    OK(search_all(&trial->job, trial->cache, trial->target, found.presses, tally_solution, &tally));
    return tally.count;
}

static void check_against_brute_force(SearchCase *trial, size_t *runs) {
    /* Brute force takes a start to all 0, so it is given the target's opposite. */
    Vector *start;
    OK(vector_new(&trial->arena, trial->target->length, trial->target->modulus, &start));
    vector_add(start, trial->target, start->modulus - 1);
    const Truth truth = brute_force(&trial->arena, trial->reduced, start);
    check_each_method(trial, &truth, runs);
    const Found found = must_search(trial, (Demand){.limit = NO_LIMIT});
    assert_int_equal(found.outcome.cost, truth.fewest);
    assert_int_equal(found.outcome.lower_bound, truth.fewest);
    assert_int_equal(count_ties(trial, UINT64_MAX), truth.cheapest);
}

/* Few lights under many switches, with amounts that often share a factor with the modulus. */
static Puzzle *wide_wiring(Random *random, uint32_t modulus) {
    Puzzle *reduced;
    OK(wiring_new(MALLOC, 1 + random_below(random, 5), modulus, &reduced, NULL));
    const bool has_costs = random_below(random, 2);
    reduced->metric = (douse_metric)random_below(random, 3);
    for (uint64_t patterns = modulus; patterns <= 8192; patterns *= modulus) {
        OK(wiring_add_switch(reduced, NULL));
        for (uint64_t moves = random_below(random, 4); moves > 0; moves--)
            OK(wiring_add_range(reduced, random_below(random, reduced->lights), 1, 1,
                                (int64_t)random_below(random, modulus), NULL));
        if (has_costs)
            OK(puzzle_set_cost(reduced, reduced->switches - 1, (int64_t)random_below(random, 4),
                               NULL));
    }
    return reduced;
}

TEST(methods_agree_with_brute_force) {
    Random random = {1};
    size_t runs[32] = {0};
    for (unsigned round = 0; round < 500; round++) {
        const uint32_t modulus = moduli[round / 2 % COUNT_OF(moduli)];
        const unsigned features = REDUCED_FEATURES & (unsigned)random_next(&random);
        SearchCase trial;
        case_open(&trial, round % 2 ? wide_wiring(&random, modulus)
                                    : random_puzzle(&random, modulus, features, 4096));
        const Isa isa = (Isa)random_below(&random, ISA_COUNT);
        test_job(&trial.job, isa_available(isa) ? isa : ISA_PORTABLE, 1 + round % 3);
        /* The empty board and one a press from the goal have the most ties. */
        const size_t presses[] = {SIZE_MAX, SIZE_MAX, SIZE_MAX, 0, 1};
        case_scramble(&trial, &random, presses[random_below(&random, COUNT_OF(presses))]);
        check_against_brute_force(&trial, runs);
        case_close(&trial);
    }
    /* The methods for grids need grids, and brute force needs them small. */
    const struct {
        const char *rule;
        size_t rows, columns;
    } grids[] = {
        {"plus", 4, 4}, {"plus", 2, 3}, {"plus", 2, 5}, {"row-column", 3, 3}, {"square", 2, 5}};
    for (unsigned round = 0; round < 10 * COUNT_OF(grids); round++) {
        const size_t i = round % COUNT_OF(grids);
        SearchCase trial;
        case_open(&trial, test_grid(grids[i].rule, grids[i].rows, grids[i].columns, 2, false));
        case_scramble(&trial, &random, SIZE_MAX);
        check_against_brute_force(&trial, runs);
        case_close(&trial);
    }
    for (size_t row = 0; method_at(row); row++)
        if (method_at(row)->run && runs[row] < 10)
            fail_msg("the method '%s' ran only %u times", method_at(row)->name,
                     (unsigned)runs[row]);
}

static void assert_same_everywhere(SearchCase *trial, Demand demand) {
    test_job(&trial->job, ISA_PORTABLE, 1);
    const Found alone = must_search(trial, demand);
    FOR_EACH_ISA (isa) {
        test_job(&trial->job, isa, 2 + (unsigned)isa);
        const Found found = must_search(trial, demand);
        assert_int_equal(vector_compare(found.presses, alone.presses), 0);
        assert_int_equal(found.outcome.lower_bound, alone.outcome.lower_bound);
    }
}

static bool is_quick(SearchCase *trial, const Method *method, const Vector *solution) {
    Search search;
    SearchState state;
    double nanoseconds;
    OK(search_open(&search, &state, &trial->job, trial->cache, trial->target, solution,
                   &(Demand){.limit = NO_LIMIT}, &(PartContext){0}, &trial->arena));
    OK(estimate_method(&search, method, 2e7, &nanoseconds));
    return nanoseconds < 2e7;
}

TEST(symmetric_boards_give_the_same_presses_everywhere) {
    const struct {
        const char *rule;
        size_t side;
        uint32_t states;
        int64_t fewest; /* or 0 where no figure is published */
    } boards[] = {{"plus", 4, 2, 4}, {"plus", 9, 2, 25},      {"plus", 11, 2, 55}, {"x", 9, 2, 0},
                  {"plus", 5, 3, 0}, {"row-column", 5, 2, 5}, {"square", 5, 2, 4}};
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        SearchCase trial;
        case_open(&trial, test_grid(boards[i].rule, boards[i].side, boards[i].side,
                                    boards[i].states, false));
        case_all_on(&trial);
        const Found planned = must_search(&trial, (Demand){.limit = NO_LIMIT});
        const int64_t fewest = planned.outcome.cost;
        assert_true(boards[i].fewest == 0 || boards[i].fewest == fewest);
        for (size_t row = 0; method_at(row); row++) {
            const Demand demand = {NO_LIMIT, false, method_at(row)->name};
            if (!is_quick(&trial, method_at(row), planned.presses))
                continue;
            assert_int_equal(must_search(&trial, demand).outcome.cost, fewest);
            assert_same_everywhere(&trial, demand);
        }
        case_close(&trial);
    }
}

TEST(many_units_give_the_same_presses_everywhere) {
    const struct {
        const char *method;
        size_t lights, switches;
        uint32_t states;
    } shapes[] = {{"gray", 1000, 1020, 2}, {"branch", 12, 23, 3}, {NULL, 40, 64, 2}};
    Random random = {2};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        SearchCase trial;
        case_open(&trial, random_wiring(&random, shapes[i].lights, shapes[i].switches,
                                        shapes[i].states, 40));
        case_scramble(&trial, &random, SIZE_MAX);
        const int64_t fewest = must_search(&trial, (Demand){.limit = NO_LIMIT}).outcome.cost;
        const Demand cheapest = {NO_LIMIT, false, shapes[i].method};
        assert_int_equal(must_search(&trial, cheapest).outcome.cost, fewest);
        assert_same_everywhere(&trial, cheapest);
        for (int64_t slack = 1; slack < 9; slack *= 2)
            assert_same_everywhere(&trial, (Demand){fewest + slack, true, shapes[i].method});
        case_close(&trial);
    }
}

/* One light under that many switches, all alike. */
static Puzzle *one_light(size_t switches, uint32_t modulus, int64_t cost) {
    Puzzle *reduced;
    OK(wiring_new(MALLOC, 1, modulus, &reduced, NULL));
    for (size_t i = 0; i < switches; i++) {
        OK(wiring_add_switch(reduced, NULL));
        OK(wiring_add_range(reduced, 0, 1, 1, 1, NULL));
        OK(puzzle_set_cost(reduced, i, cost, NULL));
    }
    return reduced;
}

/* Two lights: that many switches of cost 1 move the first, and that many free ones the second. */
static Puzzle *two_lights(size_t dear, size_t free_ones, uint32_t modulus) {
    Puzzle *reduced;
    OK(wiring_new(MALLOC, 2, modulus, &reduced, NULL));
    for (size_t i = 0; i < dear + free_ones; i++) {
        OK(wiring_add_switch(reduced, NULL));
        OK(wiring_add_range(reduced, i >= dear, 1, 1, 1, NULL));
        OK(puzzle_set_cost(reduced, i, i < dear, NULL));
    }
    return reduced;
}

static void assert_ties(Puzzle *reduced, uint64_t memory, uint64_t most, uint64_t expected) {
    SearchCase trial;
    case_open(&trial, reduced);
    case_all_on(&trial);
    trial.job.memory = memory;
    assert_int_equal(count_ties(&trial, most), expected);
    case_close(&trial);
}

TEST(ties_are_listed_however_many_solutions_there_are) {
    assert_ties(one_light(70, 2, 1), 0, UINT64_MAX, 70);
    assert_ties(one_light(40, 6, 1), 0, UINT64_MAX, 40);
    assert_ties(one_light(17, 2, 0), 0, UINT64_MAX, 1 << 16);
    assert_ties(one_light(200, 2, 0), 0, 3000, 3000);
    /* With room for a few at a time. */
    assert_ties(one_light(9, 2, 0), 2500, UINT64_MAX, 1 << 8);
    /* Too many to sort in that memory, in a tree where most branches hold none. */
    assert_ties(two_lights(24, 7, 2), 200000, UINT64_MAX, 24 << 6);
    assert_ties(two_lights(14, 5, 3), 250000, UINT64_MAX, 14 * 81);
    /* Any whole row or column. */
    assert_ties(test_grid("row-column", 9, 9, 2, false), 0, 18, 18);
}

TEST(switches_with_short_periods_add_no_work) {
    /* Half of the switches repeat every 2 presses and half every 3, which gives 6^30 ties. */
    Puzzle *reduced;
    OK(wiring_new(MALLOC, 60, 6, &reduced, NULL));
    reduced->metric = DOUSE_METRIC_SWITCHES;
    for (size_t i = 0; i < 60; i++) {
        OK(wiring_add_switch(reduced, NULL));
        OK(wiring_add_range(reduced, i, i < 59 ? 2 : 1, 1, i % 2 ? 2 : 3, NULL));
    }
    SearchCase trial;
    case_open(&trial, reduced);
    case_scramble(&trial, &(Random){3}, SIZE_MAX);
    const Found found = must_search(&trial, (Demand){NO_LIMIT, false, "branch"});
    assert_int_equal(found.outcome.lower_bound, found.outcome.cost);
    case_close(&trial);
}

TEST(less_memory_picks_a_leaner_method) {
    SearchCase trial;
    case_open(&trial, test_grid("plus", 109, 109, 2, false));
    case_all_on(&trial);
    assert_int_equal(factor_quiet_count(trial.factor), 8);
    trial.job.memory = 12000;
    const Found lean = must_search(&trial, (Demand){.limit = NO_LIMIT});
    assert_string_equal(lean.outcome.method, "slices");
    trial.job.memory = 0;
    const Found ample = must_search(&trial, (Demand){.limit = NO_LIMIT});
    assert_int_equal(lean.outcome.lower_bound, ample.outcome.cost);
    assert_int_equal(vector_compare(lean.presses, ample.presses), 0);
    case_close(&trial);
}

TEST(a_stopped_search_has_a_solution_and_a_true_bound) {
    const uint64_t memories[] = {0, 20000};
    for (size_t i = 0; i < COUNT_OF(memories); i++) {
        SearchCase trial;
        case_open(&trial, test_grid("plus", 79, 79, 2, false));
        case_all_on(&trial);
        trial.job.memory = memories[i];
        trial.job.time_limit = 0.002;
        job_start_clock(&trial.job);
        const Found found = must_search(&trial, (Demand){.limit = NO_LIMIT});
        assert_true(found.outcome.stopped);
        assert_in_range(found.outcome.lower_bound, 79 * 79 / 5, 2629);
        assert_true(found.outcome.cost >= 2629);
        case_close(&trial);
    }
}

TEST(a_small_limit_is_settled_at_a_huge_nullity) {
    const uint64_t memories[] = {0, 100000};
    for (size_t i = 0; i < COUNT_OF(memories); i++) {
        SearchCase trial;
        case_open(&trial, test_grid("plus", 159, 159, 2, false));
        trial.job.memory = memories[i];
        case_all_on(&trial);
        assert_true(must_search(&trial, (Demand){.limit = 9}).outcome.lower_bound > 9);
        /* A tight cluster of presses in the first rows, which leaves few lights on. */
        vector_fill(trial.target, 0);
        const size_t cells[] = {70, 71, 72, 159 + 70, 159 + 71, 159 + 72};
        for (size_t j = 0; j < COUNT_OF(cells); j++)
            press_naively(trial.reduced, cells[j], 1, trial.target);
        assert_int_equal(must_search(&trial, (Demand){.limit = 5}).outcome.lower_bound, 6);
        const Found found = must_search(&trial, (Demand){.limit = NO_LIMIT});
        assert_int_equal(found.outcome.cost, 6);
        assert_int_equal(found.outcome.lower_bound, 6);
        case_close(&trial);
    }
}

TEST(a_torus_that_tiles_ends_at_the_bound_from_counting) {
    const struct {
        const char *rule;
        size_t rows, columns, reach;
        uint32_t states;
    } boards[] = {{"plus", 40, 40, 5, 2},
                  {"plus", 80, 80, 5, 2},
                  {"square", 30, 48, 9, 3},
                  {"plus", 60, 30, 5, 4}};
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        SearchCase trial;
        case_open(&trial, test_grid(boards[i].rule, boards[i].rows, boards[i].columns,
                                    boards[i].states, true));
        vector_fill(trial.target, 1);
        const Found found = must_search(&trial, (Demand){.limit = NO_LIMIT});
        assert_int_equal(found.outcome.cost, boards[i].rows * boards[i].columns / boards[i].reach);
        assert_int_equal(found.outcome.lower_bound, found.outcome.cost);
        assert_false(found.outcome.stopped);
        case_close(&trial);
    }
}

/* At one of its allocations, it fails or stops the job. */
typedef struct Mishap {
    long countdown, held;
    Job *stopped;
} Mishap;

static void *allocate_or_not(void *user, size_t bytes) {
    Mishap *mishap = user;
    if (mishap->countdown-- == 0) {
        if (!mishap->stopped)
            return NULL;
        mishap->stopped->stopped = true;
    }
    mishap->held++;
    return malloc(bytes);
}

static void release(void *user, void *memory) {
    ((Mishap *)user)->held--;
    free(memory);
}

/* Searches in a cache of its own, and lists ties if no method is named. */
static void search_with_mishap(SearchCase *trial, const char *method, int64_t fewest,
                               Mishap *mishap) {
    const Allocator allocator = {allocate_or_not, release, mishap};
    SearchCache *const shared = trial->cache;
    job_init(&trial->job, allocator, NULL);
    trial->job.memory = 200000;
    Found found = {.status =
                       search_cache_new(allocator, trial->reduced, trial->factor, &trial->cache)};
    if (found.status == DOUSE_OK) {
        found = try_search(trial, (Demand){NO_LIMIT, false, method});
        if (found.status == DOUSE_OK) {
            assert_in_range(fewest, found.outcome.lower_bound, found.outcome.cost);
            assert_int_equal(found.outcome.stopped, found.outcome.lower_bound < found.outcome.cost);
        }
        Tally tally = {.trial = trial, .cost = fewest, .most = 3};
        OK(vector_clone(&trial->arena, found.presses, &tally.last));
        if (found.status == DOUSE_OK && !found.outcome.stopped && !method)
            found.status = search_all(&trial->job, trial->cache, trial->target, found.presses,
                                      tally_solution, &tally);
        search_cache_free(trial->cache);
    }
    trial->cache = shared;
    const Status failure = mishap->stopped ? DOUSE_STOPPED : DOUSE_NO_MEMORY;
    assert_true(found.status == DOUSE_OK || found.status == failure);
    assert_int_equal(mishap->held, 0);
}

TEST(a_failure_or_a_stop_may_come_at_any_allocation) {
    const struct {
        const char *method;
        Puzzle *reduced;
    } cases[] = {{"gray", test_grid("plus", 4, 4, 2, false)},
                 {"slices", test_grid("plus", 4, 4, 2, false)},
                 {"rebuild", test_grid("plus", 9, 9, 2, false)},
                 {"nearby", one_light(5, 3, 2)},
                 {"merging", test_grid("row-column", 4, 4, 3, false)},
                 {"branch", two_lights(3, 2, 12)},
                 {"planes", test_grid("plus", 4, 4, 2, false)},
                 {"parts", two_lights(4, 3, 4)},
                 {NULL, two_lights(9, 7, 2)}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SearchCase trial;
        case_open(&trial, cases[i].reduced);
        case_all_on(&trial);
        const int64_t fewest = must_search(&trial, (Demand){.limit = NO_LIMIT}).outcome.cost;
        for (long step = 0, left = -1; left < 0; step++) {
            Mishap mishap = {.countdown = step / 2, .stopped = step % 2 ? &trial.job : NULL};
            search_with_mishap(&trial, cases[i].method, fewest, &mishap);
            left = mishap.countdown;
        }
        case_close(&trial);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(methods_agree_with_brute_force),
        cmocka_unit_test(symmetric_boards_give_the_same_presses_everywhere),
        cmocka_unit_test(many_units_give_the_same_presses_everywhere),
        cmocka_unit_test(ties_are_listed_however_many_solutions_there_are),
        cmocka_unit_test(switches_with_short_periods_add_no_work),
        cmocka_unit_test(less_memory_picks_a_leaner_method),
        cmocka_unit_test(a_stopped_search_has_a_solution_and_a_true_bound),
        cmocka_unit_test(a_small_limit_is_settled_at_a_huge_nullity),
        cmocka_unit_test(a_torus_that_tiles_ends_at_the_bound_from_counting),
        cmocka_unit_test(a_failure_or_a_stop_may_come_at_any_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
