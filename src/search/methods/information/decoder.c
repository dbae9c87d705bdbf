/* Setting up: the scales, the workers, and what their steps cost. */
#include "search/methods/information/decoder.h"

#include "base/numbers.h"
#include "search/state/cache.h"
#include "search/state/state.h"

#define CHECK_NANOSECONDS 1e6

void decoder_measure(Decoder *decoder, Search *search) {
    const Puzzle *reduced = search->reduced;
    const size_t patterns = factor_quiet_count(search->factor);
    PrimePower parts[MAX_PRIME_POWERS];
    const bool prime =
        split_into_prime_powers(reduced->modulus, parts) == 1 && parts->exponent == 1;
    const double switches = (double)reduced->switches, words = (double)words_for(reduced->switches);
    const bool binary = reduced->modulus == 2;
    *decoder =
        (Decoder){.search = search, .grain = 1, .kernels = weighing_kernels(search->job->isa)};
    /* Each pivot at least halves the patterns left, and may leave one more row behind. */
    decoder->most_rows = patterns + (prime ? 0 : (size_t)search->log_solutions + 2);
    /* A walk that could go deeper would never end. */
    decoder->most_depth = prime ? MIN(patterns, 64) : decoder->most_rows;
    /* Rounded timings of the three loops: adding two vectors, weighing a sum (with costs, on
     * several bit planes), and an elimination, which adds each pivot row to half of the others.
     * They also decide how a proof is cut into stages, so a change makes old checkpoints useless.
     */
    decoder->sum_time = 5 + (binary ? 0.3 * words : 1.5 * switches);
    decoder->visit_time =
        binary ? (reduced->costs ? 8 + 2 * words : 1 + 0.35 * words) : 15 + 0.12 * switches;
    decoder->form_time =
        500 + 6 * switches + (double)patterns * (60 + (double)patterns * decoder->sum_time / 2);
    decoder->worker_bytes =
        4 * switches + (double)(decoder->most_rows + decoder->most_depth + 3) *
                           (vector_bytes(reduced->switches, reduced->modulus) + sizeof(FormRow));
}

double decoder_bytes(const Decoder *decoder) {
    return basis_bytes(decoder->search) + decoder->worker_bytes +
           64 * (double)decoder->search->reduced->switches;
}

static int64_t common_cost(const Decoder *decoder) {
    int64_t grain = 0;
    for (size_t i = 0; i < decoder->priced && grain != 1; i++)
        for (int64_t cost = decoder->ranking[i].cost; cost;) {
            const int64_t rest = grain % cost;
            grain = cost;
            cost = rest;
        }
    return MAX(grain, 1);
}

/* In grains. Modulo `period`, costs add up as presses do, so a solution's cost changes only by
 * those of the quiet patterns. If each of them presses an even number of switches, say, then all
 * solutions are even or all are odd, and one of 46 presses is the best once 44 are too few. */
static uint32_t cost_spacing(const Decoder *decoder) {
    const Puzzle *reduced = decoder->search->reduced;
    const bool plain = reduced->metric == DOUSE_METRIC_PRESSES;
    const bool keeps_parity = reduced->metric == DOUSE_METRIC_BOTH_WAYS ? reduced->modulus % 2 == 0
                                                                        : reduced->modulus == 2;
    uint32_t period = plain ? reduced->modulus : keeps_parity ? 2 : 1;
    for (size_t i = 0; i < decoder->basis->count && period > 1; i++) {
        const int64_t grains =
            puzzle_total_cost(reduced, decoder->basis->patterns[i]) / decoder->grain;
        period = greatest_common_divisor(period, (uint32_t)(grains % period));
    }
    return period;
}

/* The scale ignores the dearest eighth, so that a few outliers do not round the rest to nothing. */
static Status set_scales(Decoder *decoder) {
    const Puzzle *reduced = decoder->search->reduced;
    Arena *arena = decoder->search->scratch;
    Scales *scales = &decoder->scales;
    scales->metric = reduced->metric;
    decoder->weight = decoder->grain;
    if (decoder->ranking[0].cost == decoder->grain &&
        decoder->ranking[reduced->switches - 1].cost == decoder->grain)
        return DOUSE_OK;
    const int64_t most = reduced->modulus == 2 ? MOST_BIT_WEIGHT : MOST_VALUE_WEIGHT;
    const int64_t high =
        MIN(decoder->ranking[decoder->priced / 8].cost, search_ceiling(decoder->search) / 2);
    decoder->weight *= MAX(1, high / decoder->grain / most);
    if (reduced->modulus == 2)
        ALLOCATE(arena, scales->planes, WEIGHT_PLANES * words_for(reduced->switches));
    else
        ALLOCATE(arena, scales->weights, reduced->switches);
    size_t weightless = 0;
    for (size_t i = 0; i < reduced->switches; i++) {
        const uint32_t weight = (uint32_t)MIN(most, puzzle_cost(reduced, i) / decoder->weight);
        weightless += weight == 0 && puzzle_cost(reduced, i) > 0;
        if (scales->weights)
            scales->weights[i] = weight;
        for (size_t bit = 0; scales->planes && bit < WEIGHT_PLANES; bit++)
            bit_put(&scales->planes[i / 64 * WEIGHT_PLANES + bit], i % 64, weight >> bit & 1);
    }
    decoder->weights_vanish = weightless > decoder->priced / 2;
    return DOUSE_OK;
}

static Status add_worker(Decoder *decoder) {
    Arena *arena = decoder->search->scratch;
    const size_t switches = decoder->search->reduced->switches;
    const uint32_t modulus = decoder->search->reduced->modulus;
    DecoderWorker *worker;
    ALLOCATE(arena, worker, 1);
    ALLOCATE(arena, worker->columns, switches);
    ALLOCATE(arena, worker->form.rows, decoder->most_rows);
    if (!(worker->room = arena_allocate(arena, decoder->room_words, sizeof(uint64_t))))
        return DOUSE_NO_MEMORY;
    ALLOCATE(arena, worker->patterns, decoder->most_rows);
    ALLOCATE(arena, worker->form.bits, decoder->most_rows);
    ALLOCATE(arena, worker->levels, decoder->most_depth + 1);
    TRY(vector_new(arena, switches, modulus, &worker->form.start));
    TRY(vector_new(arena, switches, modulus, &worker->best));
    for (size_t i = 0; i < decoder->most_rows; i++) {
        TRY(vector_new(arena, switches, modulus, &worker->patterns[i]));
        if (i % 64 == 63 && search_should_stop(decoder->search, 0))
            return DOUSE_STOPPED;
    }
    for (size_t i = 0; i <= decoder->most_depth; i++)
        TRY(vector_new(arena, switches, modulus, &worker->levels[i].sum));
    worker->decoder = decoder;
    worker->number = decoder->worker_count;
    decoder->workers[decoder->worker_count++] = worker;
    return DOUSE_OK;
}

Status decoder_open(Decoder *decoder) {
    Search *search = decoder->search;
    const Puzzle *reduced = search->reduced;
    if (!job_can_use(search->job, decoder_bytes(decoder)))
        return DOUSE_OK;
    TRY(search_basis(search, &decoder->basis));
    if (!decoder->basis)
        return DOUSE_OK;
    TRY(rank_switches(search->scratch, reduced, &decoder->ranking));
    /* A pattern of free switches alone changes no cost, and matters only as a tie. */
    while (decoder->priced < reduced->switches &&
           (search->every_tie || decoder->ranking[decoder->priced].cost > 0))
        decoder->priced++;
    decoder->grain = common_cost(decoder);
    search_prove_spacing(search, decoder->grain * cost_spacing(decoder));
    TRY(set_scales(decoder));
    TRY(beliefs_suit(decoder));
    const size_t words = MAX(decoder->sparse ? belief_words(decoder) : 0,
                             pairs_suit(decoder) ? pair_words(decoder) : 0);
    if (job_can_use(search->job, decoder_bytes(decoder) + 8 * (double)words))
        decoder->room_words = words;
    decoder->worker_bytes += 8 * (double)decoder->room_words;
    ALLOCATE(search->scratch, decoder->workers, job_threads(search->job));
    return add_worker(decoder);
}

Status decoder_run_stage(Decoder *decoder, Stage stage) {
    Search *search = decoder->search;
    stage.most_workers = stage_workers(search, stage.units);
    while (stage.most_workers > 1 &&
           !job_can_use(search->job,
                        decoder_bytes(decoder) + (stage.most_workers - 1) * decoder->worker_bytes))
        stage.most_workers--;
    while (decoder->worker_count < stage.most_workers)
        TRY(add_worker(decoder));
    return search_run_stage(search, &stage);
}

Status worker_spend(DecoderWorker *worker, double nanoseconds) {
    worker->spent += nanoseconds;
    worker->next_check -= nanoseconds;
    if (worker->next_check > 0)
        return DOUSE_OK;
    worker->next_check = CHECK_NANOSECONDS;
    return search_should_stop(worker->decoder->search, worker->number) ? DOUSE_STOPPED : DOUSE_OK;
}
