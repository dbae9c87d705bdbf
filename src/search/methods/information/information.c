/* Information sets, after Brouwer and Zimmermann: the work grows with the answer.
 *
 * The switches are dealt into disjoint information sets. Once set s has been walked within a budget
 * b[s], a solution not yet seen spends more than that on it, so it costs at least the sum of all
 * b[s] + 1. Budgets rise in rounds of growing work until that sum meets the best solution. Between
 * rounds, random trials look for a better one. */
#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/numbers.h"
#include "base/random.h"
#include "search/methods/information/decoder.h"
#include "search/state/cache.h"
#include "search/state/state.h"

enum { MAX_SETS = 1024, GROWTH = 3, MAX_CUT_DEPTH = 5 };
/* Ranking more would keep a stop waiting. */
#define MOST_SWITCHES 4000000
#define NO_SET UINT16_MAX
#define MOST_VISITS 1e18
/* The rest are choices, not measurements. Trials get this share on top of each round. */
#define TRIAL_SHARE 0.3
#define HOPEFUL_SHARE 30
/* In nanoseconds. */
#define UNIT_TIME 2e6  /* short enough to share out evenly, long enough to be worth sharing */
#define LONG_ROUND 1e8 /* worth a forecast, for reports of progress */
#define MOST_ESTIMATE_TIME 5e7

typedef struct InformationSet {
    FormRow *rows; /* for their prices: the patterns are built again for each walk */
    size_t count;
    int64_t walked;   /* the largest budget that was walked, or -1 */
    int64_t forecast; /* the same, as forecast() plays the rounds through */
} InformationSet;

typedef struct SetProof {
    Decoder decoder;
    InformationSet *sets;
    size_t set_count, set_capacity;
    uint16_t *set_of; /* each switch */
    bool all_dealt;
    int64_t bound;    /* in grains, on the solutions not yet seen */
    int64_t cost;     /* of the best solution after the last stage */
    uint64_t recalls; /* how often that was taken */
    double visits;    /* for each set, in this round */
    double spent;     /* nanoseconds */
    double total;     /* that the whole proof is expected to take */
} SetProof;

/* Whether that bound, in grains, would end the search. */
static bool is_enough(const SetProof *proof, int64_t bound) {
    const Search *search = proof->decoder.search;
    const int64_t grain = proof->decoder.grain;
    if (search->every_tie)
        return bound > search_ceiling(search) / grain;
    return bound > MIN(search->state->demand.limit, proof->cost - search->state->spacing) / grain;
}

/* The path of the proof depends on the best cost, so a resumed search must see the same values. */
static Status recall_cost(SetProof *proof) {
    Search *search = proof->decoder.search;
    proof->cost = search->state->cost;
    TRY(search_recall(search, proof->recalls++, &proof->cost));
    /* A proof must not rest on a cost whose solution is not here. */
    proof->cost = MAX(proof->cost, search->state->cost);
    return DOUSE_OK;
}

/* A set that runs out of switches borrows pivots from earlier sets, and gives them no price. */
static Status build_set(SetProof *proof, size_t set) {
    const Decoder *decoder = &proof->decoder;
    DecoderWorker *worker = decoder->workers[0];
    size_t own = 0, borrowed = decoder->priced;
    for (size_t i = 0; i < decoder->priced; i++) {
        const size_t index = decoder->ranking[i].index;
        worker->columns[proof->set_of[index] >= set ? own++ : --borrowed] = (uint32_t)index;
    }
    worker->spent = 0;
    TRY(form_build(worker, own));
    proof->spent += worker->spent;
    return DOUSE_OK;
}

static Status deal_set(SetProof *proof) {
    const Search *search = proof->decoder.search;
    const SetForm *form = &proof->decoder.workers[0]->form;
    TRY(build_set(proof, proof->set_count));
    size_t own = 0;
    for (const FormRow *row = form->rows; row < form->rows + form->count; row++)
        if (proof->set_of[row->pivot] == NO_SET) {
            proof->set_of[row->pivot] = (uint16_t)proof->set_count;
            own++;
        }
    const size_t borrowed = form->count - own;
    proof->all_dealt = proof->set_count > 0 && (borrowed > own || own == 0);
    if (proof->all_dealt)
        return DOUSE_OK;
    InformationSet set = {.count = form->count, .walked = -1};
    ALLOCATE(search->scratch, set.rows, form->count);
    memcpy(set.rows, form->rows, form->count * sizeof(FormRow));
    RESERVE(search->scratch, proof->sets, proof->set_capacity, proof->set_count + 1);
    proof->sets[proof->set_count++] = set;
    proof->all_dealt = proof->set_count == MAX_SETS;
    return DOUSE_OK;
}

/* Each set adds at least a grain to the bound, so a small ceiling needs few. */
static Status deal_sets(SetProof *proof, double nanoseconds) {
    const double until = proof->spent + nanoseconds;
    while (proof->set_count == 0 || (!proof->all_dealt && proof->spent < until &&
                                     !is_enough(proof, (int64_t)proof->set_count)))
        TRY(deal_set(proof));
    return DOUSE_OK;
}

static double round_time(const SetProof *proof, double visits) {
    return (double)proof->set_count * visits * proof->decoder.visit_time;
}

/* The work still to do if no better solution turns up; ENDLESS if that is over `to_beat`. */
static double forecast(SetProof *proof, double to_beat) {
    const Decoder *decoder = &proof->decoder;
    const Puzzle *reduced = decoder->search->reduced;
    int64_t bound = proof->bound;
    double time = 0, visits = proof->visits;
    for (size_t i = 0; i < proof->set_count; i++)
        proof->sets[i].forecast = proof->sets[i].walked;
    while (!is_enough(proof, bound)) {
        if (time > to_beat || visits > MOST_VISITS)
            return ENDLESS;
        time += TRIAL_SHARE * round_time(proof, visits);
        for (size_t i = 0; i < proof->set_count && !is_enough(proof, bound); i++) {
            InformationSet *set = &proof->sets[i];
            const int64_t budget =
                afford_budget(reduced, set->rows, set->count, set->forecast, visits);
            if (budget == set->forecast)
                continue;
            if (search_should_stop(decoder->search, 0))
                return ENDLESS;
            const double needed = count_visits(reduced, set->rows, set->count, budget);
            time += decoder->form_time + MIN(needed, visits) * decoder->visit_time;
            bound += budget - set->forecast;
            set->forecast = budget;
        }
        visits *= GROWTH;
    }
    return time;
}

typedef struct WalkStage {
    const Decoder *decoder;
    int64_t budget;
    unsigned cut_depth;
} WalkStage;

static Status walk_slice(void *shared, unsigned number, uint64_t unit) {
    const WalkStage *walks = shared;
    DecoderWorker *worker = walks->decoder->workers[number];
    worker->in_trial = false;
    return form_walk(worker, &walks->decoder->workers[0]->form, walks->budget,
                     (WalkSlice){walks->cut_depth, unit});
}

/* Slices would repeat each other if they were cut deeper than the walk goes. */
static unsigned choose_cut(const SetForm *form, int64_t budget, double nanoseconds) {
    unsigned depth = 0;
    while (depth < MIN(MAX_CUT_DEPTH, form->count) && nanoseconds > 4 * UNIT_TIME) {
        budget -= form->rows[depth].price;
        if (budget < 0)
            break;
        nanoseconds /= CUT_WAYS;
        depth++;
    }
    return depth;
}

static Status walk_set(SetProof *proof, size_t index, int64_t budget) {
    Decoder *decoder = &proof->decoder;
    InformationSet *set = &proof->sets[index];
    TRY(build_set(proof, index));
    /* The bounds of the sets add up only if no switch has a price in two of them. */
    for (size_t i = 0; i < set->count; i++) {
        assert(set->rows[i].price == 0 || proof->set_of[set->rows[i].pivot] == index);
        assert(set->rows[i].pivot == decoder->workers[0]->form.rows[i].pivot);
    }
    assert(budget > set->walked);
    const double visits = count_visits(decoder->search->reduced, set->rows, set->count, budget);
    const double time = MIN(visits, proof->visits) * decoder->visit_time;
    WalkStage walks = {decoder, budget, choose_cut(&decoder->workers[0]->form, budget, time)};
    const double total = MAX(proof->total, proof->spent + time);
    const Stage stage = {.key =
                             hash_add(hash_add(~index & 0xffff, (uint64_t)budget), walks.cut_depth),
                         .units = UINT64_C(1) << (CUT_BITS * walks.cut_depth),
                         .run = walk_slice,
                         .shared = &walks,
                         .done_before = proof->spent / total,
                         .share = time / total};
    TRY(decoder_run_stage(decoder, stage));
    proof->spent += time;
    decoder->done = proof->spent / total;
    proof->bound += budget - set->walked;
    set->walked = budget;
    /* What was seen but not offered is known only to be over the ceiling. */
    const int64_t over = search_ceiling(decoder->search) / decoder->grain + 1;
    search_prove(decoder->search, MIN(proof->bound, over) * decoder->grain);
    return recall_cost(proof);
}

static Status run_round(SetProof *proof, double allowance) {
    Decoder *decoder = &proof->decoder;
    const double left = allowance - proof->spent;
    TRY(deal_sets(proof, MIN(left / 4, MAX(round_time(proof, proof->visits), UNIT_TIME))));
    /* Where any solution within the limit will do, trials get most of the work, until that has
     * grown to a third of what it would take to prove that there is none. */
    const bool hopeful =
        decoder->search->state->demand.any && 3 * proof->spent < forecast(proof, 3 * proof->spent);
    const double share = hopeful ? HOPEFUL_SHARE : TRIAL_SHARE;
    const double trial_time = MIN(left / 2, share * round_time(proof, proof->visits));
    if (trial_time > LONG_ROUND)
        proof->total = proof->spent + forecast(proof, ENDLESS);
    TRY(run_trials(decoder, trial_time));
    TRY(recall_cost(proof));
    proof->spent += MAX(trial_time, decoder->form_time);
    for (size_t i = 0; i < proof->set_count; i++) {
        const InformationSet *set = &proof->sets[i];
        if (is_enough(proof, proof->bound) || proof->spent >= allowance)
            break;
        const int64_t budget = afford_budget(decoder->search->reduced, set->rows, set->count,
                                             set->walked, proof->visits);
        if (budget > set->walked)
            TRY(walk_set(proof, i, budget));
    }
    proof->visits = MIN(proof->visits * GROWTH, MOST_VISITS);
    return DOUSE_OK;
}

static Status open_proof(SetProof *proof, double allowance) {
    Decoder *decoder = &proof->decoder;
    if (decoder->search->reduced->switches <= MOST_SWITCHES)
        TRY(decoder_open(decoder));
    if (!decoder->basis)
        return DOUSE_OK;
    const size_t switches = decoder->search->reduced->switches;
    /* Each sum is then priced in full. The scales may differ between ranks, so this must not change
     * how a whole proof is cut. */
    if (decoder->weights_vanish && isfinite(allowance))
        decoder->visit_time += 3 * (double)switches;
    ALLOCATE(decoder->search->scratch, proof->set_of, switches);
    memset(proof->set_of, 0xff, switches * sizeof *proof->set_of);
    proof->total = ENDLESS;
    proof->visits = MAX(1, decoder->form_time / decoder->visit_time / 4);
    return DOUSE_OK;
}

static Status search_within(Search *search, double allowance) {
    SetProof proof = {.cost = search->state->cost};
    Decoder *decoder = &proof.decoder;
    decoder_measure(decoder, search);
    const bool leads = !search_is_assisting(search);
    if (!search->every_tie && leads) {
        TRY(prove_by_sharing(search));
        if (is_enough(&proof, search->state->lower_bound))
            return DOUSE_OK;
        TRY(improve_in_windows(search, allowance));
    }
    if (basis_bytes(search) < allowance) /* at about a nanosecond a byte */
        TRY(open_proof(&proof, allowance));
    if (!decoder->basis)
        return isinf(allowance) ? DOUSE_NO_MEMORY : DOUSE_OK;
    if (leads)
        TRY(climb_basis(decoder));
    TRY(recall_cost(&proof));
    /* A proof that follows a warm-up should not repeat its trials. */
    decoder->trials = isinf(allowance) ? UINT64_C(1) << 40 : UINT64_C(1) << 20;
    while (!is_enough(&proof, proof.bound) && proof.spent + 2 * decoder->form_time < allowance)
        TRY(run_round(&proof, allowance));
    return DOUSE_OK;
}

static Status run_information(Search *search) {
    return search_within(search, INFINITY);
}

/* From the first set alone, which is the dearest: the work if as many sets as fit shared the bound
 * evenly. Dealing and forecasting a hundred sets only to lose is itself slow. */
static double hopeful_time(const SetProof *proof) {
    const Decoder *decoder = &proof->decoder;
    const InformationSet *first = proof->sets;
    const int64_t sets = (int64_t)(decoder->priced / MAX(first->count, 1)) + 1;
    const int64_t budget = search_ceiling(decoder->search) / decoder->grain / sets - 1;
    return budget < 0 ? 0
                      : decoder->visit_time * count_visits(decoder->search->reduced, first->rows,
                                                           first->count, budget);
}

/* The cost depends on the answer, so the estimate first tries for a good one. It adds
 * 20 microseconds for allocating and ranking. */
static Status estimate_information(Search *search, double to_beat, Estimate *estimate) {
    const double allowance = MIN(to_beat / 16, MOST_ESTIMATE_TIME);
    SetProof proof = {0};
    Decoder *decoder = &proof.decoder;
    decoder_measure(decoder, search);
    *estimate = (Estimate){search->reduced->switches > MOST_SWITCHES ? INFINITY : ENDLESS,
                           decoder_bytes(decoder)};
    if (2 * decoder->form_time + 2e4 > allowance)
        return DOUSE_OK;
    TRY(open_proof(&proof, allowance));
    if (!decoder->basis)
        return DOUSE_OK;
    TRY(run_trials(decoder, MIN(allowance / 4, UNIT_TIME / 2)));
    TRY(recall_cost(&proof));
    TRY(deal_sets(&proof, 0));
    if (hopeful_time(&proof) > to_beat)
        return DOUSE_OK;
    TRY(deal_sets(&proof, allowance / 2));
    estimate->nanoseconds = 2e4 + proof.spent + forecast(&proof, to_beat);
    return DOUSE_OK;
}

const Method information_method = {.name = "information",
                                   .version = "0.2.0",
                                   .estimate = estimate_information,
                                   .run = run_information,
                                   .warm_up = search_within,
                                   .promise = 2,
                                   .lists_ties = true,
                                   .builds_on_best = true};
