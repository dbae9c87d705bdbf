/* Puzzles with far too many solutions to try, through the command. Each must be proved in a fifth
 * of the time of the Gray-code walk.
 *
 * The command replays its presses before it prints their cost. The costs expected here are those
 * of these seeds: ten presses were planted, and the rest come from separate, naive programs. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"
#include "support/gray_walk.h"
#include "support/harness.h"

#define INPUT "puzzle.txt"

typedef struct ShapeCase ShapeCase;
struct ShapeCase {
    const char *name;
    void (*write)(FILE *file, Random *random, const ShapeCase *shape);
    size_t lights, switches; /* or rows and columns */
    unsigned states;
    unsigned most_cost; /* 0 for no costs */
    size_t presses;     /* from the goal; 0 for a full scramble */
    const char *options;
    long long expected; /* cost, or wrong lights of all boards together */
};

static size_t below(Random *random, size_t bound) {
    return (size_t)random_below(random, bound);
}

static size_t *numbers(size_t count) {
    size_t *list = calloc(count, sizeof *list);
    if (!list)
        abort();
    return list;
}

static size_t *shuffled(Random *random, size_t count) {
    size_t *list = numbers(count);
    for (size_t i = 0; i < count; i++) {
        const size_t place = below(random, i + 1);
        list[i] = list[place];
        list[place] = i;
    }
    return list;
}

/* A puzzle in JSON as it is written, with the board that its presses undo. */
typedef struct Writer {
    FILE *file;
    const ShapeCase *shape;
    size_t *start;
    size_t lights, switches;
    size_t times; /* that the next switch is pressed */
} Writer;

static Writer begin_wiring(FILE *file, const ShapeCase *shape, size_t lights) {
    fprintf(file, "{\"states\": %u, \"lights\": %zu, \"switches\": [", shape->states, lights);
    return (Writer){file, shape, numbers(lights), lights, 0, 0};
}

static void put_switch(Writer *writer, const size_t *lights, size_t count) {
    fputs(writer->switches++ ? ",[" : "[", writer->file);
    for (size_t i = 0; i < count; i++) {
        fprintf(writer->file, i ? ",%zu" : "%zu", lights[i]);
        writer->start[lights[i]] += writer->shape->states - writer->times;
    }
    fputc(']', writer->file);
}

static void end_wiring(Writer *writer, Random *random) {
    const ShapeCase *shape = writer->shape;
    for (size_t i = 0; i < writer->lights; i++)
        fprintf(writer->file, i ? ",%zu" : "], \"start\": [%zu", writer->start[i] % shape->states);
    for (size_t i = 0; shape->most_cost && i < writer->switches; i++)
        fprintf(writer->file, i ? ",%zu" : "], \"costs\": [%zu",
                1 + below(random, shape->most_cost));
    fputs("]}\n", writer->file);
    free(writer->start);
}

/* Switches come in a random order, so that the first solution found is not the one pressed. */
static void write_random(FILE *file, Random *random, const ShapeCase *shape) {
    Writer writer = begin_wiring(file, shape, shape->lights);
    size_t *lights = numbers(shape->lights), *order = shuffled(random, shape->switches);
    for (size_t i = 0; i < shape->switches; i++) {
        size_t count = 0;
        for (size_t light = 0; light < shape->lights; light++)
            if (below(random, 2))
                lights[count++] = light;
        writer.times = shape->presses ? order[i] < shape->presses : below(random, shape->states);
        put_switch(&writer, lights, count);
    }
    end_wiring(&writer, random);
    free(lights);
    free(order);
}

static void write_strip(FILE *file, Random *random, const ShapeCase *shape) {
    const size_t columns = shape->switches, cells = shape->lights * columns;
    Writer writer = begin_wiring(file, shape, cells);
    size_t *order = shuffled(random, 3 * cells);
    for (size_t i = 0; i < 3 * cells; i++) {
        const size_t cell = order[i] / 3, kind = order[i] % 3;
        const size_t lights[] = {cell, cell + (kind == 1 ? 1 : columns)};
        writer.times = below(random, shape->states);
        if (kind == 0 || (kind == 1 ? lights[1] % columns != 0 : lights[1] < cells))
            put_switch(&writer, lights, kind ? 2 : 1);
    }
    end_wiring(&writer, random);
    free(order);
}

/* End 2i and end 2i + 1 of light i each hang in the list of a random switch. */
static void write_pairs(FILE *file, Random *random, const ShapeCase *shape) {
    size_t *newest = numbers(shape->switches), *older = numbers(2 * shape->lights);
    for (size_t end = 0, owner = 0; end < 2 * shape->lights; end++) {
        owner = (owner + 1 + below(random, shape->switches - 1)) % shape->switches;
        older[end] = newest[owner];
        newest[owner] = end + 1;
    }
    Writer writer = begin_wiring(file, shape, shape->lights);
    size_t *lights = numbers(shape->lights);
    for (size_t i = 0; i < shape->switches; i++) {
        size_t count = 0;
        for (size_t end = newest[i]; end; end = older[end - 1])
            lights[count++] = (end - 1) / 2;
        writer.times = below(random, shape->states);
        put_switch(&writer, lights, count);
    }
    end_wiring(&writer, random);
    free(lights);
    free(newest);
    free(older);
}

static void write_tree(FILE *file, Random *random, const ShapeCase *shape) {
    size_t *names = shuffled(random, shape->lights), *order = shuffled(random, shape->lights);
    for (size_t i = 0; i < shape->lights; i++)
        if (order[i] > 0)
            fprintf(file, "%zu %zu\n", names[order[i]] + 1, names[below(random, order[i])] + 1);
    free(names);
    free(order);
}

static void write_board(FILE *file, Random *random, const ShapeCase *shape) {
    for (size_t cell = 0; cell < shape->lights * shape->switches; cell++)
        fprintf(file, (cell + 1) % shape->switches ? "%zu" : "%zu\n", below(random, 2));
}

static void write_boards(FILE *file, Random *random, const ShapeCase *shape) {
    for (size_t board = 0; board < 10000; board++) {
        write_board(file, random, shape);
        fputc('\n', file);
    }
}

/* A light changes by its row's presses, its column's, and its own. */
static void write_row_column(FILE *file, Random *random, const ShapeCase *shape) {
    const size_t side = shape->lights;
    size_t *presses = numbers(side * side), *sums = numbers(2 * side);
    for (size_t cell = 0; cell < side * side; cell++) {
        presses[cell] = below(random, 2);
        sums[cell / side] ^= presses[cell];
        sums[side + cell % side] ^= presses[cell];
    }
    for (size_t cell = 0; cell < side * side; cell++)
        fprintf(file, (cell + 1) % side ? "%zu" : "%zu\n",
                sums[cell / side] ^ sums[side + cell % side] ^ presses[cell]);
    free(presses);
    free(sums);
}

#define COUNT "--format count"
#define CLOSEST "--closest --format json"

static const ShapeCase shapes[] = {
    {"24 lights, 200 switches", write_random, 24, 200, 2, 0, 0, COUNT, 4},
    {"24 lights, 200 switches, costs to 100", write_random, 24, 200, 2, 100, 0, COUNT, 49},
    {"100 lights, 200 switches, ten presses away", write_random, 100, 200, 2, 0, 10, COUNT, 10},
    {"row-column 25×25", write_row_column, 25, 25, 2, 0, 0, COUNT " --rule row-column", 225},
    {"tree of 100,000 vertices", write_tree, 100000, 0, 2, 0, 0, COUNT " --graph", 46271},
    {"4×5000 strip of cells and dominoes", write_strip, 4, 5000, 2, 0, 0, COUNT, 6055},
    {"200,000 three-state lights on two switches each", write_pairs, 200000, 150000, 3, 0, 0, COUNT,
     137646},
    {"three states, 100 switches, nullity 18", write_random, 82, 100, 3, 0, 0, COUNT, 54},
    {"closest, lines 24×24", write_board, 24, 24, 2, 0, 0, CLOSEST " --rule lines", 200},
    {"closest, 9×9", write_board, 9, 9, 2, 0, 0, CLOSEST, 1},
    {"closest, 10,000 boards of 9×9", write_boards, 9, 9, 2, 0, 0, CLOSEST, 17764},
};

/* A line holds a count, or an object that may tell of wrong lights. */
static long long read_total(const char *path) {
    FILE *file = fopen(path, "r");
    bench_require(file != NULL, path);
    long long total = 0;
    char *line = NULL;
    for (size_t room = 0; getline(&line, &room, file) > 0;) {
        const char *wrong = strstr(line, "\"wrong\":");
        total += strtoll(wrong ? wrong + strlen("\"wrong\":") : line, NULL, 10);
    }
    free(line);
    fclose(file);
    return total;
}

static void measure(const ShapeCase *shape) {
    Random random = {shape->lights + shape->switches};
    FILE *file = fopen(INPUT, "w");
    bench_require(file != NULL, INPUT);
    shape->write(file, &random, shape);
    bench_require(fclose(file) == 0, INPUT);
    char command[200];
    snprintf(command, sizeof command, "douse solve --threads 2 %s " INPUT, shape->options);
    const Timing timing = bench_command(2, NULL, "answer.txt", command);
    bench_require(timing.status == (strstr(shape->options, "--closest") != NULL), "a proof");
    bench_require(read_total("answer.txt") == shape->expected, "the fewest");
    bench_at_most(shape->name, timing.seconds, "G", gray_walk_seconds(), 0.2);
    if (bench_earlier("answer.txt", strchr(command, ' ')))
        bench_require(read_total("answer.txt") == shape->expected, "the fewest, as before");
}

int main(int argc, char **argv) {
    bench_begin(argc, argv, "Other shapes");
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        if (bench_wants(shapes[i].name))
            measure(&shapes[i]);
    return 0;
}
