/* Sparse wirings beside PyMatching and CP-SAT (rivals/sparse.py), on one thread each. Both sides
 * are timed inside their process: douse from the puzzle in memory to the checked result, with its
 * factoring, and a rival for building its model and solving it. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "../tests/support/sparse_families.h"
#include "base/numbers.h"
#include "check/check.h"
#include "model/effect.h"
#include "support/gray_walk.h"
#include "support/scrambled.h"

enum { SEEDS = 5, DECODING_SEEDS = 10 };
#define PATIENCE 10.0 /* seconds */

typedef enum Family {
    PLANAR,
    TORIC,
    CUBIC,
    COLOUR,
    THREE,
    FREE,
    CUTGRID,
    CUTTORUS,
    CUTCUBIC
} Family;
static const char *const family_names[] = {"planar", "toric",   "cubic",    "colour",  "three",
                                           "free",   "cutgrid", "cuttorus", "cutcubic"};

/* `percent` of the switches are pressed; in FREE, of the lights are free. */
typedef struct Size {
    Family family;
    unsigned size, percent;
    uint32_t more_states; /* than two */
} Size;

static const Size matchings[] = {{PLANAR, 10, 10, 0},   {PLANAR, 30, 1, 0},  {PLANAR, 100, 1, 0},
                                 {PLANAR, 100, 10, 0},  {TORIC, 14, 10, 0},  {TORIC, 100, 1, 0},
                                 {TORIC, 100, 10, 0},   {CUBIC, 200, 10, 0}, {CUBIC, 10000, 1, 0},
                                 {CUBIC, 10000, 10, 0}, {CUTGRID, 30, 0, 0}, {CUTGRID, 100, 0, 0}};
static const Size proofs[] = {{COLOUR, 9, 7, 0},     {COLOUR, 18, 7, 0},   {COLOUR, 30, 7, 0},
                              {THREE, 400, 5, 0},    {THREE, 1000, 5, 0},  {CUTCUBIC, 100, 0, 0},
                              {CUTCUBIC, 150, 0, 0}, {CUTTORUS, 10, 0, 0}, {CUTTORUS, 14, 0, 0},
                              {FREE, 20, 40, 0},     {FREE, 20, 50, 0},    {FREE, 30, 70, 0}};
static const Size more_states[] = {
    {TORIC, 10, 7, 1}, {COLOUR, 9, 5, 1}, {THREE, 200, 3, 1}, {TORIC, 8, 7, 3}};
static const Size beyond_reach[] = {{THREE, 600, 7, 0}, {CUTCUBIC, 200, 0, 0}, {FREE, 30, 40, 0}};

typedef struct Instance {
    Arena arena;
    Puzzle *puzzle;
    Vector *start;
    bool closest;
} Instance;

typedef struct Bounds {
    long lower, upper; /* -1 for no solution */
    double seconds;
} Bounds;

static Puzzle *build_family(Size size, Random *random) {
    const uint32_t states = 2 + size.more_states;
    Puzzle *puzzle = NULL;
    switch (size.family) {
    case CUBIC:
        return switches_on_groups(regular_groups(random, size.size, 3, 2), states);
    case COLOUR:
        return switches_on_groups(lattice_groups(size.size, true, 3), states);
    case THREE:
        return switches_on_groups(regular_groups(random, size.size / 2, 6, 3), states);
    case CUTGRID:
    case CUTTORUS:
        return lights_on_groups(lattice_groups(size.size, size.family == CUTTORUS, 2));
    case CUTCUBIC:
        return lights_on_groups(regular_groups(random, size.size, 3, 2));
    case FREE:
        MUST(grid_new(
            (Allocator){0},
            &(GridPlan){.rule = "plus", .states = 2, .rows = size.size, .columns = size.size},
            &puzzle, NULL));
        for (size_t light = 0; light < puzzle->lights; light++)
            if (random_below(random, 100) < size.percent)
                MUST(puzzle_set_goal(puzzle, light, DOUSE_GOAL_FREE, NULL));
        return puzzle;
    default:
        return switches_on_groups(lattice_groups(size.size, size.family == TORIC, 2), states);
    }
}

static Instance draw_instance(Size size, unsigned seed) {
    Random random = {hash_add(hash_add(size.family, size.size), seed)};
    Instance made = {.puzzle = build_family(size, &random), .closest = size.family >= CUTGRID};
    bench_require(made.puzzle != NULL, "the puzzle is built");
    const Puzzle *puzzle = made.puzzle;
    Vector *presses;
    MUST(vector_new(&made.arena, puzzle->lights, puzzle->modulus, &made.start));
    MUST(vector_new(&made.arena, puzzle->switches, puzzle->modulus, &presses));
    for (size_t i = 0; i < puzzle->switches; i++)
        if (random_below(&random, 100) < (size.family == FREE ? 50 : size.percent))
            vector_set(presses, i, puzzle->modulus - 1);
    MUST(replay(puzzle, presses, made.start));
    for (size_t light = 0; made.closest && light < puzzle->lights; light++)
        vector_set(made.start, light, size.family == CUTCUBIC || random_below(&random, 2));
    return made;
}

static void close_instance(Instance *instance) {
    puzzle_release(instance->puzzle);
    arena_close(&instance->arena);
}

static Bounds solve_instance(const Instance *instance, double time_limit, Demand demand) {
    double seconds;
    const Question question = {.demand = demand, .closest = instance->closest};
    Result *result =
        time_question(instance->puzzle, instance->start, question, 1, time_limit, &seconds);
    const Bounds bounds = {(long)result->lower_bound,
                           (long)(instance->closest ? MAX(result->wrong, 0) : result->cost),
                           seconds};
    result_free(result);
    return bounds;
}

static void write_switches(FILE *file, const Puzzle *puzzle) {
    fputs("\"switches\":[", file);
    for (size_t i = 0; i < puzzle->switches; i++) {
        Effect effect = effect_of(puzzle, i);
        fputs(i ? ",[" : "[", file);
        size_t moves = 0;
        for (Move move; effect_next(&effect, &move);)
            fprintf(file, moves++ ? ",%zu" : "%zu", move.light);
        fputc(']', file);
    }
    fputc(']', file);
}

static void write_values(FILE *file, const char *key, const Vector *values) {
    fprintf(file, ",\"%s\":[", key);
    for (size_t i = 0; i < values->length; i++)
        fprintf(file, i ? ",%u" : "%u", vector_get(values, i));
    fputs("]}\n", file);
}

/* The rival gets the puzzle without its free lights. */
static void write_for_rival(FILE *file, Instance *instance, const char *rival, double seconds) {
    Reduction reduction;
    const Vector *target;
    MUST(reduction_open(&instance->arena, instance->puzzle, &reduction, NULL));
    MUST(
        reduction_target(&reduction, instance->puzzle, instance->start, &instance->arena, &target));
    fprintf(file, "{\"rival\":\"%s\",\"seconds\":%g,\"states\":%u,\"closest\":%s,", rival, seconds,
            target->modulus, instance->closest ? "true" : "false");
    write_switches(file, reduction.reduced);
    write_values(file, "target", target);
    reduction_close(&reduction);
}

static const char *name_of(Size size) {
    static char name[64];
    int length = snprintf(name, sizeof name, "%s-%u", family_names[size.family], size.size);
    if (size.percent)
        length += snprintf(name + length, sizeof name - (size_t)length, "-%u", size.percent);
    if (size.more_states)
        snprintf(name + length, sizeof name - (size_t)length, ", %u states", 2 + size.more_states);
    return name;
}

static bool is_proved(Bounds bounds) {
    return bounds.lower == bounds.upper;
}

/* Like PyMatching, douse has the best of three runs where those are short. */
static void race(Size size, const char *rival, double seconds, Bounds ours[], Bounds theirs[]) {
    FILE *file = fopen("puzzles.jsonl", "w");
    bench_require(file != NULL, "puzzles.jsonl");
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        Instance instance = draw_instance(size, seed);
        ours[seed] = solve_instance(&instance, seconds, (Demand){.limit = NO_LIMIT});
        for (int again = 0; again < 2 && strcmp(rival, "PyMatching") == 0; again++)
            ours[seed].seconds =
                fmin(ours[seed].seconds,
                     solve_instance(&instance, seconds, (Demand){.limit = NO_LIMIT}).seconds);
        write_for_rival(file, &instance, rival, seconds);
        close_instance(&instance);
    }
    bench_require(fclose(file) == 0, "puzzles.jsonl");
    const Timing run = bench_command(1, "puzzles.jsonl", "bounds.txt",
                                     SOURCE_FOLDER "/build/venv/bin/python " SOURCE_FOLDER
                                                   "/bench/rivals/sparse.py");
    bench_require(run.status == 0, "the rivals run; make bench installs them");
    char *text = (char *)bench_read("bounds.txt");
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        Bounds *other = &theirs[seed];
        other->lower = strtol(text, &text, 10);
        other->upper = strtol(text, &text, 10);
        other->seconds = strtod(text, &text);
        bench_require(other->seconds > 0 && other->lower <= ours[seed].upper &&
                          (other->upper < 0 || ours[seed].lower <= other->upper),
                      "the bounds agree");
    }
}

static void race_matching(Size size) {
    Bounds ours[SEEDS], theirs[SEEDS];
    race(size, "PyMatching", PATIENCE, ours, theirs);
    unsigned worst = 0;
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        bench_require(is_proved(ours[seed]), "a matching is proved");
        if (ours[seed].seconds * theirs[worst].seconds > ours[worst].seconds * theirs[seed].seconds)
            worst = seed;
    }
    bench_at_most(name_of(size), ours[worst].seconds, "PyMatching, on our worst seed",
                  theirs[worst].seconds, size.family == CUTGRID ? 10 : 1);
}

/* Over the puzzles that CP-SAT proves. */
typedef struct Standings {
    unsigned count, missed;
    double our_logs, their_logs;
    Bounds our_worst, their_worst;
} Standings;

static void race_proofs(Size size, double seconds, Standings *all) {
    Bounds ours[SEEDS], theirs[SEEDS];
    race(size, "CP-SAT", seconds, ours, theirs);
    unsigned proved[2] = {0};
    double means[2] = {1, 1};
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        const Bounds pair[] = {ours[seed], theirs[seed]};
        for (size_t side = 0; side < 2; side++) {
            proved[side] += is_proved(pair[side]);
            means[side] *= pow(pair[side].seconds, 1.0 / SEEDS);
        }
        if (!is_proved(pair[1]))
            continue;
        all->missed += !is_proved(pair[0]);
        all->our_logs += log(pair[0].seconds);
        all->their_logs += log(pair[1].seconds);
        if (all->count++ == 0 ||
            pair[0].seconds * all->their_worst.seconds > all->our_worst.seconds * pair[1].seconds) {
            all->our_worst = pair[0];
            all->their_worst = pair[1];
        }
    }
    bench_note(name_of(size), "%u of %d proved, %.1f ms in the geometric mean; CP-SAT %u, %.1f ms",
               proved[0], SEEDS, 1e3 * means[0], proved[1], 1e3 * means[1]);
}

static void race_bounds(Size size) {
    Bounds ours[SEEDS], theirs[SEEDS];
    race(size, "CP-SAT", gray_walk_seconds() / 20, ours, theirs);
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        const Bounds *a = &ours[seed], *b = &theirs[seed];
        const bool as_good = a->lower >= b->lower && (b->upper < 0 || a->upper <= b->upper);
        bench_note(name_of(size), "%ld..%ld at G / 20; CP-SAT %ld..%ld: %s", a->lower, a->upper,
                   b->lower, b->upper, as_good ? "as good" : "worse");
    }
}

static void write_puzzle(const char *path, const Instance *instance) {
    FILE *file = fopen(path, "w");
    bench_require(file != NULL, path);
    fprintf(file, "{\"lights\":%zu,", instance->puzzle->lights);
    write_switches(file, instance->puzzle);
    write_values(file, "start", instance->start);
    bench_require(fclose(file) == 0, path);
}

/* Exit code 0 means that the checker accepted the presses and the bound. */
static void solve_huge_torus(const char *name) {
    Instance instance = draw_instance((Size){TORIC, 1000, 5, 0}, 0);
    write_puzzle("torus.json", &instance);
    close_instance(&instance);
    const Timing run =
        bench_command(1, NULL, "answer.txt", "douse solve --threads 1 --format count torus.json");
    bench_require(run.status == 0, "the huge torus is proved");
    bench_at_most(name, run.seconds, "G", gray_walk_seconds(), 0.1);
    bench_memory(name, run.peak_bytes, 2.0 * (1 << 30));
}

static int compare_seconds(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* BENCH_OLD_DOUSE may name the command of an earlier release, to be raced. */
static void decode_dense_wirings(const char *name) {
    const char *commands[] = {"douse", getenv("BENCH_OLD_DOUSE")};
    double seconds[2][DECODING_SEEDS] = {{0}}, medians[2];
    for (unsigned seed = 0; seed < DECODING_SEEDS; seed++) {
        Random random = {seed};
        Instance instance = {.puzzle = dense_wiring(&random, 100, 2)};
        Vector *presses;
        MUST(vector_new(&instance.arena, 100, 2, &instance.start));
        MUST(vector_new(&instance.arena, 200, 2, &presses));
        while (vector_support(presses) < 25)
            vector_set(presses, (size_t)random_below(&random, 200), 1);
        MUST(replay(instance.puzzle, presses, instance.start));
        write_puzzle("dense.json", &instance);
        close_instance(&instance);
        for (size_t i = 0; i < 2 && commands[i]; i++) {
            char words[1000];
            snprintf(words, sizeof words,
                     "%s solve --threads 1 --any --limit 25 --format count dense.json",
                     commands[i]);
            const Timing run = bench_command(1, NULL, "answer.txt", words);
            const long cost = strtol(bench_read("answer.txt"), NULL, 10);
            bench_require(run.status == 0 && cost > 0 && cost <= 25, "25 presses are found");
            seconds[i][seed] = run.seconds;
        }
    }
    for (size_t i = 0; i < 2; i++) {
        qsort(seconds[i], DECODING_SEEDS, sizeof(double), compare_seconds);
        medians[i] = (seconds[i][DECODING_SEEDS / 2 - 1] + seconds[i][DECODING_SEEDS / 2]) / 2;
    }
    if (commands[1])
        bench_faster(name, medians[0], "the earlier release", medians[1], 4);
    else
        bench_note(name, "%.0f ms", 1e3 * medians[0]);
}

int main(int argc, char **argv) {
    bench_begin(argc, argv, "Sparse wirings");
    Standings all = {0}, unreported = {0};
    for (size_t i = 0; i < COUNT_OF(matchings); i++)
        if (bench_wants(name_of(matchings[i])))
            race_matching(matchings[i]);
    if (bench_wants("toric-1000-5"))
        solve_huge_torus("toric-1000-5, from its file");
    for (size_t i = 0; i < COUNT_OF(proofs); i++)
        if (bench_wants(name_of(proofs[i])))
            race_proofs(proofs[i], PATIENCE, &all);
    if (all.count > 0) {
        bench_note("those that CP-SAT proves", "%u of %u proved", all.count - all.missed,
                   all.count);
        bench_faster("their geometric mean", exp(all.our_logs / all.count), "CP-SAT",
                     exp(all.their_logs / all.count), 3);
        bench_at_most("our worst of them", all.our_worst.seconds, "CP-SAT", all.their_worst.seconds,
                      3);
    }
    for (size_t i = 0; i < COUNT_OF(more_states); i++)
        if (bench_wants(name_of(more_states[i])))
            race_proofs(more_states[i], PATIENCE / 5, &unreported);
    for (size_t i = 0; i < COUNT_OF(beyond_reach); i++)
        if (bench_wants(name_of(beyond_reach[i])))
            race_bounds(beyond_reach[i]);
    if (bench_wants("sdw-200-25"))
        decode_dense_wirings("sdw-200-25 with --any --limit 25, median");
    return 0;
}
