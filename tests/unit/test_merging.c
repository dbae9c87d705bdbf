/* Merged tables against branch and bound, on puzzles large enough to take many links and units. */
#include "model/wiring.h"
#include "search/methods/merging/program.h"
#include "search/state/state.h"
#include "support/random_puzzle.h"
#include "support/search_case.h"

static Demand by(const char *method) {
    return (Demand){.limit = NO_LIMIT, .method = method};
}

/* Even, small, with some free, too large for a byte, too large for two, and one far above the rest.
 */
static void vary_costs(Random *random, Puzzle *puzzle, unsigned kind) {
    static const uint64_t spreads[] = {1, 9, 3, 3000, 40000000, 5};
    puzzle->metric = (douse_metric)random_below(random, 3);
    for (size_t i = 0; kind > 0 && i < puzzle->switches; i++)
        OK(puzzle_set_cost(puzzle, i, (int64_t)random_below(random, spreads[kind]) + (kind != 2),
                           NULL));
    if (kind == 5)
        OK(puzzle_set_cost(puzzle, puzzle->switches / 2, 1000000, NULL));
}

typedef struct Coverage {
    unsigned with_steps, with_states, with_bound;
} Coverage;

static void check_inside(SearchCase *trial, const Vector *solution, Coverage *coverage) {
    Search search;
    SearchState state;
    const MergeProgram *program;
    OK(search_open(&search, &state, &trial->job, trial->cache, trial->target, solution,
                   &(Demand){.limit = NO_LIMIT}, &(PartContext){0}, &trial->arena));
    /* The search starts from a worse solution, which would not cap a bound that was too high. */
    const int64_t fewest = state.cost;
    Vector *first;
    bool solvable;
    OK(vector_new(&trial->arena, solution->length, solution->modulus, &first));
    OK(factor_solve(&trial->job, trial->factor, trial->target, first, &solvable));
    OK(search_open(&search, &state, &trial->job, trial->cache, trial->target, first,
                   &(Demand){.limit = NO_LIMIT}, &(PartContext){0}, &trial->arena));
    OK(merging_method.warm_up(&search, 3e6));
    assert_true(state.lower_bound <= fewest);
    coverage->with_bound += state.lower_bound > fewest / 2;
    OK(program_of(&search, &program));
    coverage->with_steps += program->last > program->top + 1;
    coverage->with_states += program->finish.states > program->finish.sums.run_count + 1;
}

static void expect_agreement(SearchCase *trial, const char *rival, Coverage *coverage) {
    const Found found = must_search(trial, by("merging"));
    const int64_t fewest = must_search(trial, by(rival)).outcome.cost;
    assert_int_equal(found.outcome.cost, fewest);
    assert_int_equal(found.outcome.lower_bound, fewest);
    assert_int_equal(must_search(trial, (Demand){fewest, true, "merging"}).outcome.cost, fewest);
    FOR_EACH_ISA (isa) {
        test_job(&trial->job, isa, 1 + (unsigned)isa);
        assert_int_equal(vector_compare(must_search(trial, by("merging")).presses, found.presses),
                         0);
    }
    check_inside(trial, found.presses, coverage);
}

TEST(wirings_agree_under_every_modulus_cost_and_metric) {
    static const struct {
        uint32_t states;
        size_t nullity;
    } groups[] = {{2, 17}, {3, 10}, {4, 8},  {5, 7},  {6, 6},  {7, 6},
                  {8, 5},  {9, 5},  {12, 4}, {31, 3}, {256, 2}};
    Random random = {1};
    Coverage coverage = {0};
    for (unsigned round = 0; round < 6 * COUNT_OF(groups); round++) {
        const size_t group = round % COUNT_OF(groups),
                     lights = 10 + (size_t)random_below(&random, 25);
        Puzzle *puzzle = random_wiring(&random, lights, lights + groups[group].nullity,
                                       groups[group].states, round % 2 ? 50 : 25);
        vary_costs(&random, puzzle, round % 6);
        SearchCase trial;
        case_open(&trial, puzzle);
        trial.job.isa = isa_best();
        case_scramble(&trial, &random, round % 5 ? SIZE_MAX : 3);
        expect_agreement(&trial, "information", &coverage);
        case_close(&trial);
    }
    assert_true(coverage.with_steps > 30 && coverage.with_bound > 20);
}

TEST(rows_and_columns_agree_with_and_without_ties) {
    static const struct {
        const char *rule;
        size_t rows, columns;
        uint32_t states;
        bool wrap;
    } boards[] = {{"square", 5, 5, 3, false},     {"square", 5, 5, 4, false},
                  {"square", 2, 5, 6, false},     {"square", 6, 6, 2, true},
                  {"square", 3, 6, 3, true},      {"square", 3, 3, 4, true},
                  {"row-column", 4, 7, 3, false}, {"row-column", 5, 5, 4, false},
                  {"row-column", 7, 4, 6, false}, {"plus", 6, 6, 3, true}};
    Random random = {2};
    Coverage coverage = {0};
    for (unsigned round = 0; round < 6 * COUNT_OF(boards); round++) {
        const size_t i = round / 6;
        Puzzle *puzzle = test_grid(boards[i].rule, boards[i].rows, boards[i].columns,
                                   boards[i].states, boards[i].wrap);
        vary_costs(&random, puzzle, round % 6);
        SearchCase trial;
        case_open(&trial, puzzle);
        case_scramble(&trial, &random, SIZE_MAX);
        expect_agreement(&trial, "branch", &coverage);
        case_close(&trial);
    }
    assert_true(coverage.with_states > 20);
}

TEST(long_chains_agree_with_the_transform) {
    Random random = {3};
    Coverage coverage = {0};
    for (unsigned round = 0; round < 6; round++) {
        Puzzle *puzzle = random_wiring(&random, 120, 143, 2, 50);
        vary_costs(&random, puzzle, round);
        SearchCase trial;
        case_open(&trial, puzzle);
        trial.job.isa = isa_best();
        case_scramble(&trial, &random, SIZE_MAX);
        expect_agreement(&trial, "walsh", &coverage);
        case_close(&trial);
    }
    assert_int_equal(coverage.with_steps, 6);
}

/* Every third cell of every third row is as few as counting allows. */
TEST(boards_of_games_are_within_reach) {
    static const struct {
        size_t side;
        uint32_t states;
        bool wrap;
        int64_t fewest;
    } boards[] = {{14, 3, false, 25}, {11, 4, false, 16}, {8, 6, false, 9}, {12, 2, true, 16}};
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        SearchCase trial;
        case_open(&trial, test_grid("square", boards[i].side, boards[i].side, boards[i].states,
                                    boards[i].wrap));
        trial.job.isa = isa_best();
        vector_fill(trial.target, 1);
        const Found found = must_search(&trial, by("merging"));
        assert_int_equal(found.outcome.cost, boards[i].fewest);
        assert_int_equal(found.outcome.lower_bound, boards[i].fewest);
        case_close(&trial);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wirings_agree_under_every_modulus_cost_and_metric),
        cmocka_unit_test(rows_and_columns_agree_with_and_without_ties),
        cmocka_unit_test(long_chains_agree_with_the_transform),
        cmocka_unit_test(boards_of_games_are_within_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
