/* Matching, cores, planes and collisions, at sizes past brute force: against each other, the other
 * methods and the checker. test_search.c holds each to brute force. */
#include <string.h>

#include "check/cut_check.h"
#include "linalg/graph/faces.h"
#include "model/effect.h"
#include "search/methods/information/trials.h"
#include "search/planner.h"
#include "solve/solver.h"
#include "support/factor_check.h"
#include "support/random_puzzle.h"
#include "support/search_case.h"
#include "support/shaped_puzzles.h"
#include "support/sparse_families.h"

static int64_t fewest_by(SearchCase *trial, const char *method) {
    const Outcome outcome = must_search(trial, (Demand){NO_LIMIT, false, method}).outcome;
    assert_int_equal(outcome.lower_bound, outcome.cost);
    return outcome.cost;
}

static void expect_fewest(SearchCase *trial, const char *method, int64_t fewest) {
    assert_int_equal(fewest_by(trial, method), fewest);
    assert_int_equal(must_search(trial, (Demand){fewest, true, method}).outcome.cost, fewest);
    if (fewest > 0)
        assert_int_equal(
            must_search(trial, (Demand){fewest - 1, false, method}).outcome.lower_bound, fewest);
}

/* With loops, repeated switches, switches of one light and of none, and often several parts. */
static Puzzle *random_graph(Random *random, size_t lights, size_t switches, size_t wide) {
    Puzzle *puzzle;
    OK(wiring_new(MALLOC, lights, 2, &puzzle, NULL));
    const bool has_boundary = random_below(random, 2);
    for (size_t i = 0; i < switches + wide; i++) {
        OK(wiring_add_switch(puzzle, NULL));
        const bool short_one = has_boundary && random_below(random, 12) == 0;
        for (size_t moves = i >= switches ? 7
                            : short_one   ? random_below(random, 2)
                                          : 2;
             moves > 0; moves--)
            OK(wiring_add_range(puzzle, random_below(random, lights), 1, 1, 1, NULL));
    }
    return puzzle;
}

TEST(matching_agrees_with_the_trellis) {
    Random random = {1};
    for (unsigned round = 0; round < 600; round++) {
        const size_t lights = 2 + random_below(&random, 12);
        Puzzle *puzzle =
            round % 4 ? random_graph(&random, lights, random_below(&random, 4 * lights), round % 3)
                      : switches_on_groups(lattice_groups(3 + round % 3, false, 2), 2);
        vary_costs(&random, puzzle, round / 4);
        SearchCase trial;
        case_open(&trial, puzzle);
        case_scramble(&trial, &random, SIZE_MAX);
        expect_fewest(&trial, "matching", fewest_by(&trial, "trellis"));
        case_close(&trial);
    }
}

/* Blossoms nest and fall apart only in larger graphs. There the checker's bound is the judge. */
TEST(matching_meets_its_checked_bound) {
    Random random = {2};
    for (unsigned round = 0; round < 240; round++) {
        const size_t size = 8 + random_below(&random, 16);
        Puzzle *puzzle = round % 3 == 0 ? random_graph(&random, 20 * size, 36 * size, round % 2)
                         : round % 3 == 1
                             ? switches_on_groups(lattice_groups(size, round % 2, 2), 2)
                             : switches_on_groups(regular_groups(&random, 20 * size, 3, 2), 2);
        if (round % 5)
            draw_costs(&random, puzzle, round % 5 > 1,
                       (int64_t[]){0, 3, 2, 20, 1000000}[round % 5]);
        SearchCase trial;
        case_open(&trial, puzzle);
        case_scramble(&trial, &random, puzzle->switches / (1 + round % 7 * 3));
        assert_int_equal(fewest_by(&trial, NULL), fewest_by(&trial, "matching"));
        case_close(&trial);
    }
}

static int64_t checked_bound(SearchCase *trial, const CutTree *tree) {
    int64_t bound;
    OK(check_cuts(&trial->job, &trial->arena, trial->reduced, trial->target, NULL, tree, &bound));
    return bound;
}

TEST(the_checker_refuses_false_cuts) {
    /* Lights 0 and 3 are wrong, at opposite corners of a square of switches. */
    SearchCase trial;
    case_open(&trial, switches_on_groups(lattice_groups(2, false, 2), 2));
    vector_set(trial.target, 0, 1);
    vector_set(trial.target, 3, 1);
    CutNode nodes[] = {{0, 0}, {0, 2}, {0, 2}};
    uint32_t node_of[] = {1, 0, 0, 2};
    const CutTree tree = {nodes, COUNT_OF(nodes), node_of};
    assert_int_equal(checked_bound(&trial, &tree), 2);
    nodes[1].length = 3;
    assert_int_equal(checked_bound(&trial, &tree), -1);
    nodes[1].length = -2;
    assert_int_equal(checked_bound(&trial, &tree), -1);
    nodes[1] = (CutNode){2, 0};
    assert_int_equal(checked_bound(&trial, &tree), -1);
    nodes[1] = (CutNode){0, 2};
    node_of[3] = 1; /* an even cut proves nothing */
    assert_int_equal(checked_bound(&trial, &tree), 0);
    node_of[3] = 3;
    assert_int_equal(checked_bound(&trial, &tree), -1);
    case_close(&trial);
}

TEST(a_forest_factors_like_elimination) {
    Random random = {3};
    for (unsigned round = 0; round < 20; round++)
        expect_like_dense(random_graph(&random, 70, 20 + 8 * round, 0), &forest_factoring);
}

TEST(cores_agree_with_the_other_methods) {
    Random random = {4};
    for (unsigned round = 0; round < 150; round++) {
        const uint32_t states = round % 2 ? 2 : 3 + round / 2 % 4;
        const size_t lights = states == 2 ? 14 : states < 5 ? 5 : 4;
        Puzzle *puzzle = switches_on_groups(regular_groups(&random, lights, 6, 3), states);
        puzzle->metric = (douse_metric)random_below(&random, 3);
        if (round % 3)
            draw_costs(&random, puzzle, round % 3 - 1, round % 5 ? 3 : 50);
        SearchCase trial;
        case_open(&trial, puzzle);
        case_scramble(&trial, &random, SIZE_MAX);
        expect_fewest(&trial, "cores", fewest_by(&trial, "trellis"));
        case_close(&trial);
    }
    for (unsigned round = 0; round < 12; round++) {
        SearchCase trial;
        case_open(&trial, switches_on_groups(lattice_groups(9, true, 2), 2));
        case_scramble(&trial, &random, 20);
        expect_fewest(&trial, "cores", fewest_by(&trial, "matching"));
        case_close(&trial);
    }
}

/* Denser wirings leave a wider gap, and so need branches. Costs that are huge and nearly equal
 * leave the proof to the branches alone. */
TEST(planes_agree_with_the_other_methods) {
    static const int64_t costs[][2] = {{1, 1}, {0, 2}, {1, 9}, {50, 100}, {0, 1000000000}};
    Random random = {11};
    for (unsigned round = 0; round < 120; round++) {
        const bool huge = round % 20 == 19;
        Puzzle *puzzle = huge             ? dense_wiring(&random, 5, 2)
                         : round % 3 == 0 ? dense_wiring(&random, 14, 2)
                         : round % 3 == 1 ? switches_on_groups(regular_groups(&random, 18, 6, 3), 2)
                                          : switches_on_groups(lattice_groups(7, true, 2), 2);
        draw_costs(&random, puzzle, huge ? 100000000000000 : costs[round % 5][0],
                   huge ? 100000000000003 : costs[round % 5][1]);
        SearchCase trial;
        case_open(&trial, puzzle);
        case_scramble(&trial, &random, SIZE_MAX);
        expect_fewest(&trial, "planes",
                      fewest_by(&trial, huge || round % 3 < 2 ? "trellis" : "matching"));
        case_close(&trial);
    }
}

TEST(planes_take_over_from_cores_alike_at_every_width) {
    Random random = {12};
    SearchCase trial;
    Puzzle *puzzle = switches_on_groups(lattice_groups(12, true, 3), 2);
    draw_costs(&random, puzzle, 50, 100);
    case_open(&trial, puzzle);
    case_scramble(&trial, &random, 36);
    const Found first = must_search(&trial, (Demand){.limit = NO_LIMIT});
    assert_string_equal(first.outcome.method, "planes");
    assert_int_equal(first.outcome.lower_bound, first.outcome.cost);
    FOR_EACH_ISA (isa) {
        test_job(&trial.job, isa, 2);
        const Found found = must_search(&trial, (Demand){.limit = NO_LIMIT});
        assert_int_equal(vector_compare(found.presses, first.presses), 0);
    }
    case_close(&trial);
}

TEST(collisions_agree_with_information_sets) {
    Random random = {5};
    for (unsigned round = 0; round < 60; round++) {
        const uint32_t states = (uint32_t[]){2, 3, 4, 6, 7}[round % 5];
        /* The larger have more lights than a digest has lanes. */
        const bool large = round % 4 == 0;
        Puzzle *puzzle =
            dense_wiring(&random, states == 2 ? 24 + 110 * large : 6 + 40 * large, states);
        puzzle->metric = (douse_metric)(round % 3);
        if (round % 7 == 0)
            draw_costs(&random, puzzle, 5, 5);
        SearchCase trial;
        case_open(&trial, puzzle);
        case_scramble(&trial, &random, !large ? SIZE_MAX : states == 2 ? 3 : 1);
        test_job(&trial.job, ISA_PORTABLE, 1 + round % 3);
        expect_fewest(&trial, "collision", fewest_by(&trial, "information"));
        case_close(&trial);
    }
}

/* The work is counted, so this is the same on every machine. */
static SearchState after_trials(SearchCase *trial, double nanoseconds) {
    Vector *first;
    bool solvable;
    Search search;
    SearchState search_state;
    OK(vector_new(&trial->arena, trial->reduced->switches, trial->reduced->modulus, &first));
    OK(factor_solve(&trial->job, trial->factor, trial->target, first, &solvable));
    OK(search_open(&search, &search_state, &trial->job, trial->cache, trial->target, first,
                   &(Demand){.limit = NO_LIMIT}, &(PartContext){0}, &trial->arena));
    OK(improve_by_trials(&search, nanoseconds, 0));
    assert_solves(trial, search_state.best, search_state.cost);
    return search_state;
}

TEST(trials_find_the_presses_of_a_scramble) {
    Random random = {6};
    SearchCase trial;
    for (uint32_t states = 2; states <= 3; states++) { /* by beliefs */
        Puzzle *puzzle = switches_on_groups(regular_groups(&random, 600 / states, 6, 3), states);
        puzzle->metric = DOUSE_METRIC_SWITCHES;
        case_open(&trial, puzzle);
        case_scramble(&trial, &random, 32);
        assert_in_range(after_trials(&trial, 1e8).cost, 1, 32);
        case_close(&trial);
    }
    case_open(&trial, dense_wiring(&random, 80, 2)); /* by pairs */
    case_scramble(&trial, &random, 12);
    assert_in_range(after_trials(&trial, 5e7).cost, 1, 12);
    case_close(&trial);
}

/* Each triangle moves one light of each of three colours, so the sum of one colour tells the
 * presses modulo the states. On 7x7 the colours do not close up, and only parity is left. */
TEST(costs_of_solutions_are_spaced) {
    const struct {
        size_t side;
        uint32_t states;
        douse_metric metric;
        int64_t cost, spacing;
    } cases[] = {{6, 2, DOUSE_METRIC_PRESSES, 1, 2},   {6, 2, DOUSE_METRIC_SWITCHES, 5, 10},
                 {6, 3, DOUSE_METRIC_PRESSES, 1, 3},   {7, 3, DOUSE_METRIC_PRESSES, 1, 1},
                 {7, 6, DOUSE_METRIC_PRESSES, 1, 2},   {6, 4, DOUSE_METRIC_BOTH_WAYS, 1, 2},
                 {6, 3, DOUSE_METRIC_BOTH_WAYS, 1, 1}, {6, 4, DOUSE_METRIC_SWITCHES, 3, 3}};
    Random random = {13};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Puzzle *puzzle =
            switches_on_groups(lattice_groups(cases[i].side, true, 3), cases[i].states);
        puzzle->metric = cases[i].metric;
        draw_costs(&random, puzzle, cases[i].cost, cases[i].cost);
        SearchCase trial;
        case_open(&trial, puzzle);
        case_scramble(&trial, &random, SIZE_MAX);
        const SearchState after = after_trials(&trial, 3e6);
        assert_int_equal(after.spacing, cases[i].spacing);
        assert_int_equal(after.lower_bound, after.cost % cases[i].spacing);
        case_close(&trial);
    }
}

TEST(answers_do_not_depend_on_threads_and_stay_within_memory) {
    Random random = {7};
    for (unsigned round = 0; round < 4; round++) {
        SearchCase trial;
        case_open(&trial, round % 2 ? dense_wiring(&random, 30, 2)
                                    : switches_on_groups(lattice_groups(12, true, 3), 2));
        case_scramble(&trial, &random, 20);
        const Demand demand = {NO_LIMIT, false, round % 2 ? "collision" : NULL};
        const Found alone = must_search(&trial, demand);
        assert_string_equal(alone.outcome.method, round % 2 ? "collision" : "cores");
        test_job(&trial.job, isa_best(), 3);
        assert_int_equal(vector_compare(must_search(&trial, demand).presses, alone.presses), 0);
        trial.job.memory = 20000;
        assert_int_equal(try_search(&trial, (Demand){NO_LIMIT, false, "cores"}).status,
                         DOUSE_NO_MEMORY);
        case_close(&trial);
    }
}

/* Some edges of a triangulation, a few of them twice, under a random numbering. */
static NodeGroups planar_edges(Random *random, size_t nodes) {
    NodeGroups faces = new_groups(nodes, 3, 2 * nodes), edges = new_groups(nodes, 2, 7 * nodes);
    const uint64_t kept = 5 + random_below(random, 6), shift = random_below(random, nodes);
    add_group(&faces, 0, 1, 2);
    add_group(&faces, 0, 1, 2);
    for (size_t node = 3; node < nodes; node++) {
        uint32_t *face = faces.members + 3 * random_below(random, faces.count);
        for (size_t i = 0; i < 3; i++)
            for (unsigned copy = 0; copy < 2; copy++)
                if (random_below(random, copy ? 100 : 10) < kept)
                    add_group(&edges, (node + shift) % nodes, (face[i] + shift) % nodes, 0);
        add_group(&faces, face[0], face[2], node);
        add_group(&faces, face[1], face[2], node);
        face[2] = (uint32_t)node;
    }
    for (size_t i = 1; i < edges.count; i++) {
        uint32_t edge[2], *other = edges.members + 2 * random_below(random, i + 1);
        memcpy(edge, other, sizeof edge);
        memmove(other, edges.members + 2 * i, sizeof edge);
        memcpy(edges.members + 2 * i, edge, sizeof edge);
    }
    free(faces.members);
    return edges;
}

/* find_faces() fails unless its drawing meets Euler's formula. */
static bool is_planar(NodeGroups edges) {
    Job job;
    uint32_t faces;
    test_job(&job, ISA_PORTABLE, 1);
    OK(find_faces(&job, (uint32_t)edges.nodes, (uint32_t)edges.count, edges.members, &faces));
    free(edges.members);
    return faces > 0;
}

TEST(planar_graphs_are_drawn_and_others_refused) {
    Random random = {8};
    size_t drawn = 0;
    for (unsigned round = 0; round < 3000; round++) {
        assert_true(is_planar(planar_edges(&random, 9 + round % 60)));
        NodeGroups edges = new_groups(6 + round % 10, 2, 30);
        while (edges.count < edges.nodes * 2)
            add_group(&edges, random_below(&random, edges.nodes),
                      random_below(&random, edges.nodes), 0);
        drawn += is_planar(edges);
    }
    assert_in_range(drawn, 300, 2900);
    assert_true(is_planar(lattice_groups(60, false, 2)));
    assert_false(is_planar(lattice_groups(3, true, 2)));
}

static int64_t fewest_wrong(const Puzzle *puzzle, const Vector *start, const char **method) {
    Job job;
    Solver *solver;
    Result *result;
    test_job(&job, isa_best(), 1);
    OK(solver_new(&job, puzzle, &solver));
    OK(solve(&job, solver, start, &(Question){.demand.limit = NO_LIMIT, .closest = true}, &result));
    assert_false(result->stopped);
    const int64_t wrong = MAX(result->wrong, 0);
    *method = result->method;
    result_free(result);
    solver_release(solver);
    return wrong;
}

/* The same question as a search of its own: the presses are free, and each light may be changed. */
static int64_t fewest_changes(const Puzzle *puzzle, const Vector *start, const char *method) {
    Puzzle *changes;
    OK(wiring_new(MALLOC, puzzle->lights, 2, &changes, NULL));
    for (size_t i = 0; i < puzzle->lights; i++) {
        OK(wiring_add_switch(changes, NULL));
        OK(wiring_add_range(changes, i, 1, 1, 1, NULL));
    }
    for (size_t i = 0; i < puzzle->switches; i++) {
        OK(wiring_add_switch(changes, NULL));
        OK(puzzle_set_cost(changes, changes->switches - 1, 0, NULL));
        Effect effect = effect_of(puzzle, i);
        for (Move move; !is_marked(puzzle->locked, i) && effect_next(&effect, &move);)
            OK(wiring_add_range(changes, move.light, 1, 1, 1, NULL));
    }
    SearchCase trial;
    case_open(&trial, changes);
    vector_copy(trial.target, start);
    const int64_t fewest = fewest_by(&trial, method);
    case_close(&trial);
    return fewest;
}

TEST(the_closest_board_of_a_graph_agrees_with_the_trellis) {
    Random random = {9};
    size_t matched = 0;
    for (unsigned round = 0; round < 60; round++) {
        Arena arena = arena_open(MALLOC);
        Puzzle *puzzle = lights_on_groups(round % 4 ? planar_edges(&random, 40)
                                                    : regular_groups(&random, 30, 3, 2));
        if (round % 3 == 0)
            OK(puzzle_lock(puzzle, round % 30));
        const Vector *start = random_board(&random, &arena, puzzle);
        const char *method;
        assert_int_equal(fewest_wrong(puzzle, start, &method),
                         fewest_changes(puzzle, start, "trellis"));
        matched += strcmp(method, "matching") == 0;
        puzzle_release(puzzle);
        arena_close(&arena);
    }
    assert_true(matched > 30);
}

/* Under the square rule, the tests of such a side are its rows and its columns, less every third
 * cell. A change mends a row, a column, or one of each where neither is a third one. */
TEST(sparse_tests_make_the_square_rule_a_matching) {
    Random random = {10};
    for (size_t side = 17; side < 80; side += 27) {
        Arena arena = arena_open(MALLOC);
        Puzzle *puzzle = test_grid("square", side, side, 2, false);
        const Vector *start = random_board(&random, &arena, puzzle);
        int64_t rows = 0, columns = 0, thirds = 0;
        for (size_t line = 0; line < side; line++) {
            uint32_t row = 0, column = 0;
            for (size_t i = 0; i < side; i++) {
                row ^= i % 3 < 2 && vector_get(start, line * side + i);
                column ^= i % 3 < 2 && vector_get(start, i * side + line);
            }
            *(line % 3 < 2 ? &rows : &thirds) += row;
            *(line % 3 < 2 ? &columns : &thirds) += column;
        }
        const char *method;
        assert_int_equal(fewest_wrong(puzzle, start, &method), thirds + MAX(rows, columns));
        assert_string_equal(method, "matching");
        puzzle_release(puzzle);
        arena_close(&arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matching_agrees_with_the_trellis),
        cmocka_unit_test(matching_meets_its_checked_bound),
        cmocka_unit_test(the_checker_refuses_false_cuts),
        cmocka_unit_test(a_forest_factors_like_elimination),
        cmocka_unit_test(cores_agree_with_the_other_methods),
        cmocka_unit_test(planes_agree_with_the_other_methods),
        cmocka_unit_test(planes_take_over_from_cores_alike_at_every_width),
        cmocka_unit_test(collisions_agree_with_information_sets),
        cmocka_unit_test(trials_find_the_presses_of_a_scramble),
        cmocka_unit_test(costs_of_solutions_are_spaced),
        cmocka_unit_test(answers_do_not_depend_on_threads_and_stay_within_memory),
        cmocka_unit_test(planar_graphs_are_drawn_and_others_refused),
        cmocka_unit_test(the_closest_board_of_a_graph_agrees_with_the_trellis),
        cmocka_unit_test(sparse_tests_make_the_square_rule_a_matching),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
