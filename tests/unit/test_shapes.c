/* The trellis, information sets and merged tables: against brute force on small puzzles, and
 * against a walk or each other on puzzles large enough for threads and every path of the
 * kernels. */
#include <math.h>
#include <stdlib.h>

#include "model/reduction.h"
#include "search/methods/information/decoder.h"
#include "search/methods/trellis/trellis.h"
#include "search/state/state.h"
#include "support/brute_force.h"
#include "support/random_puzzle.h"
#include "support/search_case.h"
#include "support/shaped_puzzles.h"

static const uint32_t moduli[] = {2, 2, 3, 4, 5, 6, 8, 9, 12};

/* Takes the puzzle over, and scrambles it. */
static void open_case(SearchCase *test, Random *random, Puzzle *reduced) {
    case_open(test, reduced);
    case_scramble(test, random, SIZE_MAX);
}

/* Exactly so many different switches from the goal. */
static void aim_near(SearchCase *test, Random *random, size_t presses) {
    const size_t switches = test->reduced->switches, first = (size_t)random_below(random, switches);
    vector_fill(test->target, 0);
    for (size_t i = 0; i < presses; i++)
        press_naively(test->reduced, (first + i * 10007) % switches, 1, test->target);
}

/* Plans are kept in the cache, so each question gets a new one. */
static void forget(SearchCase *test) {
    search_cache_free(test->cache);
    OK(search_cache_new(test->job.allocator, test->reduced, test->factor, &test->cache));
}

static Found ask(SearchCase *test, const char *method, int64_t limit, Isa isa, unsigned threads) {
    test_job(&test->job, isa, threads);
    forget(test);
    return try_search(test, (Demand){.limit = limit, .method = method});
}

static int64_t fewest_by(SearchCase *test, const char *method) {
    const Found answer = ask(test, method, NO_LIMIT, isa_best(), 1);
    OK(answer.status);
    assert_true(answer.outcome.lower_bound == answer.outcome.cost);
    return answer.outcome.cost;
}

/* Returns whether the method applies. */
static bool expect_fewest(SearchCase *test, const char *method, int64_t fewest) {
    const Found reduced = ask(test, method, NO_LIMIT, ISA_PORTABLE, 1);
    if (reduced.status == DOUSE_BAD_ARGUMENT)
        return false;
    OK(reduced.status);
    assert_int_equal(reduced.outcome.cost, fewest);
    assert_int_equal(reduced.outcome.lower_bound, fewest);
    FOR_EACH_ISA (isa) {
        if (isa == ISA_PORTABLE)
            continue;
        const Found other = ask(test, method, NO_LIMIT, isa, 3);
        OK(other.status);
        assert_int_equal(vector_compare(other.presses, reduced.presses), 0);
    }
    for (int64_t limit = MAX(fewest - 1, 0); limit <= fewest; limit++) {
        const Found limited = ask(test, method, limit, isa_best(), 1);
        OK(limited.status);
        assert_int_equal(limited.outcome.lower_bound, fewest);
        assert_true(limit < fewest || limited.outcome.cost == fewest);
    }
    return true;
}

/* The trellis picks one of its kinds, so this runs each by itself. Returns a bit for each that
 * was quick enough. */
enum { BY_TABLE = 1, BY_TREE = 2, BY_FRONT = 4 };

static unsigned expect_each_trellis(SearchCase *test, int64_t fewest, double nanoseconds) {
    Search search;
    SearchState state;
    const Found any = must_search(test, (Demand){.limit = NO_LIMIT, .any = true});
    OK(search_open(&search, &state, &test->job, test->cache, test->target, any.presses,
                   &(Demand){.limit = NO_LIMIT}, &(PartContext){0}, &test->arena));
    unsigned ran = 0;
    for (const TrellisKind *kind = trellis_kinds; kind < trellis_kinds + TRELLIS_KINDS; kind++) {
        Estimate estimate = {INFINITY, 0};
        OK(kind->estimate(&search, INFINITY, &estimate));
        if (estimate.nanoseconds > nanoseconds)
            continue;
        Vector *presses;
        OK(vector_new(&test->arena, test->reduced->switches, test->reduced->modulus, &presses));
        OK(kind->solve(&search, presses));
        assert_solves(test, presses, fewest);
        ran |= 1U << (kind - trellis_kinds);
    }
    return ran;
}

TEST(every_feature_agrees_with_brute_force) {
    Random random = {1};
    size_t trellises = 0, merged = 0;
    for (size_t round = 0; round < 270; round++) {
        Puzzle *puzzle = random_puzzle(&random, moduli[round % COUNT_OF(moduli)],
                                       (unsigned)random_below(&random, EVERY_FEATURE + 1), 5000);
        Arena arena = arena_open(MALLOC);
        const Vector *start = scrambled_board(&random, &arena, puzzle), *target;
        const int64_t fewest = brute_force(&arena, puzzle, start).fewest;
        Reduction reduction;
        OK(reduction_open(&arena, puzzle, &reduction, NULL));
        OK(reduction_target(&reduction, puzzle, start, &arena, &target));
        SearchCase test;
        case_open(&test, (Puzzle *)puzzle_retain(reduction.reduced));
        vector_copy(test.target, target);
        if (factor_quiet_count(test.factor) > 0) {
            trellises += expect_each_trellis(&test, fewest, 1e7) == (BY_TABLE | BY_TREE | BY_FRONT);
            assert_true(expect_fewest(&test, "information", fewest));
            merged += expect_fewest(&test, "merging", fewest);
        }
        case_close(&test);
        reduction_close(&reduction);
        puzzle_release(puzzle);
        arena_close(&arena);
    }
    assert_true(trellises > 80 && merged > 15);
}

/* Too many solutions for the first trials to meet them all, so the bound has to do its job. */
TEST(information_sets_agree_with_the_trellis) {
    static const struct {
        uint32_t states;
        size_t lights, switches;
    } shapes[] = {{2, 14, 70}, {2, 16, 34}, {3, 8, 24}, {4, 7, 18}, {6, 5, 14},
                  {8, 4, 11},  {9, 4, 10},  {5, 5, 14}, {12, 4, 9}, {211, 2, 4}};
    Random random = {2};
    for (size_t round = 0; round < 5 * COUNT_OF(shapes); round++) {
        const size_t row = round % COUNT_OF(shapes);
        Puzzle *puzzle = random_wiring(&random, shapes[row].lights, shapes[row].switches,
                                       shapes[row].states, round % 4 ? 50 : 25);
        vary_costs(&random, puzzle, round);
        puzzle->metric = (douse_metric)(round % 3);
        SearchCase test;
        open_case(&test, &random, puzzle);
        const int64_t fewest = fewest_by(&test, "information");
        assert_true(expect_fewest(&test, "trellis", fewest));
        assert_true(expect_fewest(&test, "information", fewest));
        case_close(&test);
    }
}

TEST(large_tables_are_shared_among_threads) {
    Random random = {3};
    for (uint32_t states = 2; states <= 3; states++) {
        SearchCase test;
        open_case(&test, &random,
                  random_wiring(&random, states == 2 ? 20 : 12, states == 2 ? 40 : 16, states, 60));
        assert_true(expect_fewest(&test, "trellis", fewest_by(&test, "information")));
        case_close(&test);
    }
}

TEST(long_walks_are_cut_into_slices) {
    Random random = {4};
    SearchCase test;
    open_case(&test, &random, random_wiring(&random, 34, 50, 3, 60));
    assert_true(expect_fewest(&test, "information", fewest_by(&test, "branch")));
    case_close(&test);
}

TEST(a_board_near_the_goal_is_quick_at_any_nullity) {
    Random random = {5};
    SearchCase test;
    open_case(&test, &random, random_wiring(&random, 100, 200, 2, 50));
    for (size_t presses = 0; presses <= 8; presses += 1 + presses) {
        aim_near(&test, &random, presses);
        assert_true(expect_fewest(&test, "information", (int64_t)presses));
    }
    case_close(&test);
}

TEST(a_small_limit_is_settled_either_way_at_a_huge_nullity) {
    Random random = {6};
    SearchCase test;
    open_case(&test, &random, test_grid("plus", 159, 159, 2, false));
    const Found far = ask(&test, NULL, 30, isa_best(), 2);
    OK(far.status);
    assert_true(far.outcome.lower_bound > 30 && !far.outcome.stopped);
    aim_near(&test, &random, 25);
    const Found near = ask(&test, NULL, 30, isa_best(), 2);
    OK(near.status);
    assert_true(near.outcome.cost == 25 && near.outcome.lower_bound == 25);
    case_close(&test);
}

TEST(strips_are_thin) {
    Random random = {7};
    for (size_t round = 0; round < 7; round++) {
        Puzzle *puzzle =
            round % 2 ? domino_strip(&random, 3, 3, 3) : domino_strip(&random, 4, 4, 2);
        vary_costs(&random, puzzle, round);
        SearchCase test;
        open_case(&test, &random, puzzle);
        assert_int_equal(expect_each_trellis(&test, fewest_by(&test, "information"), 1e7),
                         BY_TABLE | BY_TREE | BY_FRONT);
        case_close(&test);
    }
    /* Dominoes tile a strip, and no switch moves more than two lights. */
    SearchCase test;
    open_case(&test, &random, domino_strip(&random, 7, 60, 2));
    case_all_on(&test);
    assert_int_equal(fewest_by(&test, "trellis"), 7 * 60 / 2);
    case_close(&test);
}

/* A grid of switches under the plus rule, where only some lights matter. */
static Puzzle *patchy_grid(Random *random, size_t side, uint32_t states, unsigned percent) {
    Puzzle *puzzle = test_grid("plus", side, side, states, false);
    for (size_t light = 0; light < side * side; light++)
        if (random_below(random, 100) >= percent)
            OK(puzzle_set_goal(puzzle, light, DOUSE_GOAL_FREE, NULL));
    Arena arena = arena_open(MALLOC);
    Reduction reduction;
    OK(reduction_open(&arena, puzzle, &reduction, NULL));
    Puzzle *reduced = (Puzzle *)puzzle_retain(reduction.reduced);
    reduction_close(&reduction);
    puzzle_release(puzzle);
    arena_close(&arena);
    return reduced;
}

/* Many legs, every size of entry, and in the last row a table of several pieces. */
TEST(a_front_crosses_a_grid_with_free_lights) {
    static const struct {
        unsigned states, side, rounds, percent;
    } shapes[] = {{2, 11, 14, 75}, {3, 8, 7, 75}, {4, 6, 7, 70}, {6, 5, 7, 70}, {2, 16, 1, 88}};
    Random random = {13};
    for (size_t row = 0; row < COUNT_OF(shapes); row++)
        for (size_t round = 0; round < shapes[row].rounds; round++) {
            Puzzle *puzzle =
                patchy_grid(&random, shapes[row].side, shapes[row].states, shapes[row].percent);
            vary_costs(&random, puzzle, round);
            puzzle->metric = (douse_metric)(round % 3);
            SearchCase test;
            open_case(&test, &random, puzzle);
            const int64_t fewest = fewest_by(&test, "merging");
            test_job(&test.job, round % 2 ? ISA_PORTABLE : isa_best(), 2);
            assert_true(expect_each_trellis(&test, fewest, round ? 1e8 : 2e9) & BY_FRONT);
            case_close(&test);
        }
}

TEST(fewer_states_give_a_bound) {
    Random random = {14};
    size_t below = 0;
    for (size_t round = 0; round < 21; round++) {
        Puzzle *puzzle = random_wiring(&random, 8, 13, (uint32_t[]){4, 6, 9}[round / 7], 60);
        vary_costs(&random, puzzle, round);
        puzzle->metric = (douse_metric)(round % 3);
        SearchCase test;
        open_case(&test, &random, puzzle);
        const int64_t fewest = fewest_by(&test, "branch");
        const Found any = must_search(&test, (Demand){.limit = NO_LIMIT, .any = true});
        Search search;
        SearchState search_state;
        OK(search_open(&search, &search_state, &test.job, test.cache, test.target, any.presses,
                       &(Demand){.limit = NO_LIMIT}, &(PartContext){0}, &test.arena));
        OK(divisors_method.attempt(&search, 1e10));
        assert_in_range(search_state.lower_bound, round % 7 == 0, fewest);
        /* The best so far caps a bound, so one that is too high shows as equal to it. */
        below += search_state.lower_bound < fewest;
        case_close(&test);
    }
    assert_true(below >= 18);
}

TEST(trees_are_thin_whatever_their_degrees) {
    Random random = {8};
    for (size_t round = 0; round < 21; round++) {
        Puzzle *puzzle = bushy_tree(&random, 100, 2 + (uint32_t)round % 3);
        vary_costs(&random, puzzle, round);
        SearchCase test;
        open_case(&test, &random, puzzle);
        assert_true(expect_fewest(&test, "trellis", fewest_by(&test, "branch")));
        case_close(&test);
    }
}

TEST(rows_and_columns_merge_into_lines) {
    static const size_t sides[][2] = {{3, 5}, {9, 11}, {11, 9}, {7, 6}, {5, 13}};
    Random random = {9};
    for (size_t round = 0; round < 7 * COUNT_OF(sides); round++) {
        const size_t *side = sides[round % COUNT_OF(sides)];
        Puzzle *puzzle = round % 3 ? test_grid("row-column", side[0], side[1], 2, false)
                                   : lines_and_cells(&random, side[0], side[1], round % 2 * 15);
        if (round % 3)
            vary_costs(&random, puzzle, round);
        SearchCase test;
        open_case(&test, &random, puzzle);
        if (round % 4 == 0)
            aim_near(&test, &random, round % 3);
        assert_true(expect_fewest(&test, "merging", fewest_by(&test, "branch")));
        case_close(&test);
    }
}

/* Every other solution differs from a few presses in a whole line or more. */
TEST(large_row_and_column_boards_are_cut_into_units) {
    Random random = {10};
    SearchCase test;
    open_case(&test, &random, test_grid("row-column", 23, 25, 2, false));
    aim_near(&test, &random, 20);
    assert_true(expect_fewest(&test, "merging", 20));
    case_close(&test);
    open_case(&test, &random, test_grid("row-column", 7, 101, 2, false));
    aim_near(&test, &random, 6);
    assert_true(expect_fewest(&test, "merging", 6));
    case_close(&test);
}

TEST(a_huge_thick_puzzle_is_turned_down) {
    Random random = {11};
    SearchCase test;
    open_case(&test, &random, domino_strip(&random, 250, 250, 2));
    assert_int_equal(ask(&test, "trellis", NO_LIMIT, isa_best(), 1).status, DOUSE_BAD_ARGUMENT);
    case_close(&test);
}

TEST(a_warm_up_comes_close_from_both_sides) {
    Random random = {12};
    SearchCase test;
    open_case(&test, &random, domino_strip(&random, 6, 100, 2));
    const int64_t fewest = fewest_by(&test, "trellis");
    const Found any = must_search(&test, (Demand){.limit = NO_LIMIT, .any = true});
    assert_true(any.outcome.cost > fewest * 3 / 2);
    Search search;
    SearchState search_state;
    OK(search_open(&search, &search_state, &test.job, test.cache, test.target, any.presses,
                   &(Demand){.limit = NO_LIMIT}, &(PartContext){0}, &test.arena));
    OK(information_method.warm_up(&search, 1e7));
    assert_solves(&test, search_state.best, search_state.cost);
    assert_in_range(search_state.cost, fewest, fewest * 11 / 10);
    assert_in_range(search_state.lower_bound, fewest * 8 / 10, fewest);
    case_close(&test);
}

/* At one allocation, either memory runs out or the job is told to stop. */
typedef struct Mishap {
    Job *stopped;
    size_t countdown, held;
} Mishap;

static void *mishap_allocate(void *user, size_t bytes) {
    Mishap *mishap = user;
    if (mishap->countdown > 0 && --mishap->countdown == 0) {
        if (!mishap->stopped)
            return NULL;
        mishap->stopped->stopped = true;
    }
    mishap->held++;
    return malloc(bytes);
}

static void mishap_release(void *user, void *memory) {
    ((Mishap *)user)->held--;
    free(memory);
}

/* Returns whether the search got as far as the mishap. */
static bool survive(SearchCase *test, const char *method, int64_t fewest, size_t when, bool stop) {
    Mishap mishap = {stop ? &test->job : NULL, 0, 0};
    test_job(&test->job, isa_best(), 1);
    test->job.allocator =
        (Allocator){.allocate = mishap_allocate, .release = mishap_release, .user = &mishap};
    forget(test);
    mishap.countdown = when;
    const Found found = try_search(test, (Demand){.limit = NO_LIMIT, .method = method});
    if (stop || found.status != DOUSE_NO_MEMORY) {
        OK(found.status);
        assert_in_range(fewest, found.outcome.lower_bound, found.outcome.cost);
        assert_true(found.outcome.stopped || found.outcome.lower_bound == found.outcome.cost);
    }
    test_job(&test->job, isa_best(), 1);
    forget(test);
    assert_int_equal(mishap.held, 0);
    return mishap.countdown == 0;
}

TEST(any_allocation_may_fail_and_a_stop_may_come_at_any_time) {
    Random random = {13};
    const struct {
        const char *method;
        Puzzle *puzzle;
    } cases[] = {{"trellis", random_wiring(&random, 6, 20, 4, 50)},
                 {"trellis", domino_strip(&random, 3, 20, 2)},
                 {"information", random_wiring(&random, 5, 10, 4, 50)},
                 {"merging", test_grid("row-column", 5, 7, 2, false)}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SearchCase test;
        draw_costs(&random, cases[i].puzzle, 0, 20);
        open_case(&test, &random, cases[i].puzzle);
        const int64_t fewest = fewest_by(&test, cases[i].method);
        size_t when = 1;
        while (survive(&test, cases[i].method, fewest, when, false))
            survive(&test, cases[i].method, fewest, when++, true);
        assert_true(when > 10);
        case_close(&test);
    }
}

static bool scales_are_blind(bool uneven) {
    Random random = {1};
    Puzzle *reduced = random_wiring(&random, 40, 80, 2, 50);
    for (size_t i = 0; i < reduced->switches; i++)
        OK(puzzle_set_cost(reduced, i,
                           uneven && i % 4 ? 1 : 1 + (int64_t)random_below(&random, 200), NULL));
    SearchCase test;
    open_case(&test, &random, reduced);
    const Vector *first = must_search(&test, (Demand){NO_LIMIT, .any = true}).presses;
    Search search;
    SearchState state;
    Decoder decoder;
    OK(search_open(&search, &state, &test.job, test.cache, test.target, first,
                   &(Demand){.limit = NO_LIMIT}, &(PartContext){0}, &test.arena));
    decoder_measure(&decoder, &search);
    OK(decoder_open(&decoder));
    case_close(&test);
    return decoder.weights_vanish;
}

/* A warm-up that overlooked this would do a hundred times the work that it counts. */
TEST(costs_too_uneven_for_the_scales_are_noticed) {
    assert_true(scales_are_blind(true));
    assert_false(scales_are_blind(false));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_feature_agrees_with_brute_force),
        cmocka_unit_test(information_sets_agree_with_the_trellis),
        cmocka_unit_test(large_tables_are_shared_among_threads),
        cmocka_unit_test(long_walks_are_cut_into_slices),
        cmocka_unit_test(a_board_near_the_goal_is_quick_at_any_nullity),
        cmocka_unit_test(a_small_limit_is_settled_either_way_at_a_huge_nullity),
        cmocka_unit_test(strips_are_thin),
        cmocka_unit_test(a_front_crosses_a_grid_with_free_lights),
        cmocka_unit_test(fewer_states_give_a_bound),
        cmocka_unit_test(trees_are_thin_whatever_their_degrees),
        cmocka_unit_test(rows_and_columns_merge_into_lines),
        cmocka_unit_test(large_row_and_column_boards_are_cut_into_units),
        cmocka_unit_test(a_huge_thick_puzzle_is_turned_down),
        cmocka_unit_test(a_warm_up_comes_close_from_both_sides),
        cmocka_unit_test(costs_too_uneven_for_the_scales_are_noticed),
        cmocka_unit_test(any_allocation_may_fail_and_a_stop_may_come_at_any_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
