/* Belief propagation: a guess at which switches of a sparse wiring are pressed.
 *
 * Each switch starts out more likely unpressed, the more so the more it costs. Each light then
 * tells each of its switches how likely each of its values is, given what the light has heard about
 * the others, and so on in rounds. On a tree this is exact. Elsewhere it still ranks the switches
 * well, and an information set of those least likely to be pressed is a good place for a short walk
 * (ordered statistics). Only + * and / are used, which every machine rounds alike. */
#include <stdlib.h>

#include "base/numbers.h"
#include "model/effect.h"
#include "search/methods/information/decoder.h"
#include "search/state/cache.h"

enum { MOST_STATES = 8, MOST_MOVERS = 32, ROUNDS = 24 };
/* Nothing is ever ruled out, so that a message can be divided out of a belief again. A belief is a
 * product of messages, and must be free to fall far lower. */
#define LEAST_MESSAGE 1e-6
#define LEAST_BELIEF 1e-100

typedef struct Chances {
    double of[MOST_STATES];
} Chances;

typedef struct Suspect {
    double pressed; /* its chances of that, summed over the rounds, since beliefs may swing */
    uint32_t index;
} Suspect;

Status beliefs_suit(Decoder *decoder) {
    Search *search = decoder->search;
    const Puzzle *reduced = search->reduced;
    const double switches = (double)reduced->switches;
    const Matrix *matrix = NULL;
    /* With few quiet patterns, even the cheapest solution presses too many switches to guess. */
    if (reduced->modulus <= MOST_STATES && search->log_solutions > MAX(32, switches / 8) &&
        effect_total_moves(reduced) < 6 * switches)
        TRY(search_matrix(search, &matrix));
    decoder->sparse = matrix;
    return DOUSE_OK;
}

size_t belief_words(const Decoder *decoder) {
    const Lines *lines = &decoder->sparse->by_light;
    const size_t switches = decoder->search->reduced->switches;
    return (lines->starts[lines->count] + switches) * decoder->sparse->modulus + 2 * switches;
}

static inline void normalise(double *chances, double least, uint32_t modulus) {
    double sum = 0;
    for (uint32_t value = 0; value < modulus; value++)
        sum += chances[value];
    const double scale = 1 / sum;
    for (uint32_t value = 0; value < modulus; value++)
        chances[value] = chances[value] * scale + least;
}

/* The chances of a sum, once a switch has added its amount some number of times. */
static inline void add_switch(Chances *after, const Chances *before, const double *presses,
                              uint32_t amount, uint32_t modulus) {
    for (uint32_t sum = 0; sum < modulus; sum++)
        after->of[sum] = 0;
    for (uint32_t times = 0, rise = 0; times < modulus; times++) {
        for (uint32_t sum = 0; sum < modulus; sum++)
            after->of[mod_add(sum, rise, modulus)] += before->of[sum] * presses[times];
        rise = mod_add(rise, amount, modulus);
    }
}

static inline void hear_light(const Lines *lines, size_t light, uint32_t target, double *beliefs,
                              double *messages, uint32_t modulus) {
    const Entry *movers = lines->entries + lines->starts[light];
    const size_t count = line_length(lines, light);
    Chances given[MOST_MOVERS + 1], needed[2] = {{{0}}}; /* by the switches before one */
    messages += lines->starts[light] * modulus;
    given[0] = (Chances){{1}};
    for (size_t i = 0; i < count; i++) {
        double *belief = beliefs + movers[i].index * (size_t)modulus;
        for (uint32_t times = 0; times < modulus; times++)
            belief[times] /= messages[i * modulus + times];
        normalise(belief, LEAST_BELIEF, modulus);
        add_switch(&given[i + 1], &given[i], belief, movers[i].amount, modulus);
    }
    needed[count % 2].of[target] = 1;
    for (size_t i = count; i-- > 0;) {
        double *belief = beliefs + movers[i].index * (size_t)modulus;
        double *message = messages + i * modulus;
        const Chances *later = &needed[(i + 1) % 2];
        add_switch(&needed[i % 2], later, belief, modulus - movers[i].amount, modulus);
        for (uint32_t times = 0, rise = 0; times < modulus; times++) {
            message[times] = LEAST_BELIEF;
            for (uint32_t sum = 0; sum < modulus; sum++)
                message[times] += given[i].of[sum] * later->of[mod_add(sum, rise, modulus)];
            rise = mod_add(rise, movers[i].amount, modulus);
        }
        normalise(message, LEAST_MESSAGE, modulus);
        for (uint32_t times = 0; times < modulus; times++)
            belief[times] *= message[times];
    }
}

/* A press of middling cost is 4 to 32 times less likely than none. That and some noise are drawn
 * afresh for each trial. The noise also parts switches that cost nothing. A scramble pays no heed
 * to costs, so how far they count is drawn too. */
static void draw_beliefs(const Decoder *decoder, Random *random, double *beliefs) {
    const Puzzle *reduced = decoder->search->reduced;
    const double middling = (double)MAX(1, decoder->ranking[decoder->priced / 2].cost);
    const double slope = (2 + 3 * random_share(random)) / middling;
    const double noise = 2 / steady_exp2(6 * random_share(random));
    const double heed = reduced->costs ? (double)random_below(random, 3) / 2 : 1;
    for (size_t i = 0; i < reduced->switches; i++)
        for (uint32_t times = 0; times < reduced->modulus; times++) {
            const double cost = heed * (double)puzzle_cost(reduced, i) + (1 - heed) * middling;
            const double bits =
                slope * cost * metric_charge(reduced->metric, times, reduced->modulus);
            *beliefs++ = 1 / steady_exp2(MIN(bits, 30) + noise * random_share(random));
        }
}

static int compare_suspects(const void *left, const void *right) {
    const Suspect *a = left, *b = right;
    if (a->pressed != b->pressed)
        return a->pressed < b->pressed ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

Status rank_by_beliefs(DecoderWorker *worker, Random *random) {
    const Decoder *decoder = worker->decoder;
    const Lines *lines = &decoder->sparse->by_light;
    const Vector *target = decoder->search->target;
    const uint32_t modulus = target->modulus;
    const size_t switches = decoder->search->reduced->switches, moves = lines->starts[lines->count];
    double *beliefs = worker->room, *messages = beliefs + switches * modulus;
    Suspect *suspects = (Suspect *)(void *)(messages + moves * modulus);
    draw_beliefs(decoder, random, beliefs);
    for (size_t i = 0; i < moves * modulus; i++)
        messages[i] = 1;
    for (size_t i = 0; i < decoder->priced; i++)
        suspects[i] = (Suspect){0, (uint32_t)decoder->ranking[i].index};
    for (unsigned round = 1; round <= ROUNDS; round++) {
        for (size_t light = 0; light < lines->count; light++) {
            if (line_length(lines, light) > MOST_MOVERS)
                continue;
            if (modulus == 2) /* so that the loops unroll */
                hear_light(lines, light, vector_get(target, light), beliefs, messages, 2);
            else
                hear_light(lines, light, vector_get(target, light), beliefs, messages, modulus);
        }
        for (Suspect *at = suspects; at < suspects + decoder->priced; at++) {
            double *belief = beliefs + at->index * (size_t)modulus;
            normalise(belief, LEAST_BELIEF, modulus);
            for (uint32_t times = 1; times < modulus; times++)
                at->pressed += round * belief[times];
        }
        /* A rough timing: three sums over pairs of values for each move. */
        TRY(worker_spend(worker, (double)moves * (15 + 4.0 * modulus * modulus)));
    }
    qsort(suspects, decoder->priced, sizeof *suspects, compare_suspects);
    for (size_t i = 0; i < decoder->priced; i++)
        worker->columns[i] = suspects[i].index;
    return worker_spend(worker, 100 * (double)decoder->priced);
}
