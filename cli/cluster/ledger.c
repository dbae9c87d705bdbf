/* The ledger of the process that prints the results. It answers the search from its records, saves
 * them now and then if there is a checkpoint, and posts each task for the other ranks if any. */
#include "cluster/ledger.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "cluster/checkpoint.h"
#include "cluster/shared_state.h"
#include "os/system.h"

#define DEFAULT_INTERVAL 60.0
/* A batch may hold millions of searches, and one quicker than this is not worth a record. */
#define WORTH_KEEPING 0.05
#define LONGEST_WAIT 0.05
#define PAUSE 1e-4

typedef struct Ledger {
    Run *run;
    SharedState *shared;
    TaskRecord *records;

    /* The task in hand. */
    TaskRecord *record;
    const douse_task *task;
    bool disposable; /* its record is new, and is not the first, which ties the file to a puzzle */
    double began, taken_at;
    void *best_copy; /* see exchange_best() */

    const char *path; /* of the checkpoint, or NULL */
    double interval, saved_at;
    bool unmatched;  /* a file was read, and no task of this run has yet been found in it */
    bool changed;    /* since the last save */
    bool unfinished; /* some task was stopped */
    int failure;     /* the errno of the last save, or 0 */
} Ledger;

static void save(Ledger *ledger) {
    ledger->failure = checkpoint_save(ledger->path, ledger->records);
    ledger->changed = ledger->failure != 0;
    ledger->saved_at = seconds_now();
}

/* A search of hours outlives a full disk, and saves again when it can. Any thread may be here, so
 * the warning does not go through the run's output. */
static void save_if_due(Ledger *ledger) {
    ledger->changed = true;
    if (!ledger->path || seconds_now() - ledger->saved_at < ledger->interval)
        return;
    const int before = ledger->failure;
    save(ledger);
    if (ledger->failure && !before)
        fprintf(stderr, translate("douse: cannot write the checkpoint: %s; the search goes on\n"),
                strerror(ledger->failure));
}

static douse_status fail_to_save(Ledger *ledger) {
    return fail(ledger->run, DOUSE_IO_ERROR,
                "cannot write the checkpoint %s: %s; any earlier one is left as it was",
                ledger->path, strerror(ledger->failure));
}

static douse_status refuse_other_puzzle(Ledger *ledger) {
    return fail(ledger->run, DOUSE_BAD_INPUT,
                "%s is the checkpoint of another puzzle, board or limit, and was left as it is; "
                "resume it with the command that wrote it, or name another file",
                ledger->path);
}

static douse_status open_record(Ledger *ledger, uint64_t fingerprint) {
    TaskRecord *record = ledger->records;
    while (record && record->fingerprint != fingerprint)
        record = record->older;
    if (!record && ledger->unmatched)
        return refuse_other_puzzle(ledger);
    const bool first = !ledger->records;
    ledger->unmatched = false;
    ledger->disposable = !record && !(first && ledger->path);
    ledger->record = record ? record : task_record_add(&ledger->records, fingerprint);
    if (!ledger->record)
        return fail_no_memory(ledger->run);
    task_release_units(ledger->record);
    if (!first || !ledger->path)
        return DOUSE_OK;
    /* A path that cannot be written should show now, not after the first interval. */
    save(ledger);
    return ledger->failure ? fail_to_save(ledger) : DOUSE_OK;
}

static douse_status begin(void *user, uint64_t fingerprint, const douse_task *task,
                          douse_error *error) {
    Ledger *ledger = user;
    ledger->task = task;
    ledger->began = seconds_now();
    const douse_status status = open_record(ledger, fingerprint);
    if (status != DOUSE_OK && error && error != &ledger->run->error)
        *error = ledger->run->error;
    return status;
}

/* The other ranks hear of a task when it first has units for them. */
static douse_status post_task(Ledger *ledger) {
    SharedState *shared = ledger->shared;
    if (!output_open_memory(&shared->encoded_task))
        return DOUSE_NO_MEMORY;
    const douse_writer writer = output_writer(&shared->encoded_task);
    if (douse_task_write(ledger->task, &writer, NULL) != DOUSE_OK) {
        output_close(&shared->encoded_task, false);
        return DOUSE_NO_MEMORY;
    }
    shared->record = ledger->record;
    shared->serial++;
    return DOUSE_OK;
}

/* The coordinator may change the record at any time, so the search is shown a copy of its best. */
static douse_status exchange_best(Ledger *ledger, douse_turn *turn) {
    TaskRecord *record = ledger->record;
    if (!task_offer_best(record, turn->best, turn->best_length))
        return DOUSE_NO_MEMORY;
    assert(record->best_length == turn->best_length);
    if (memcmp(record->best, turn->best, turn->best_length) == 0)
        return DOUSE_OK;
    free(ledger->best_copy);
    ledger->best_copy = malloc(record->best_length);
    if (!ledger->best_copy)
        return DOUSE_NO_MEMORY;
    turn->best = memcpy(ledger->best_copy, record->best, record->best_length);
    return DOUSE_OK;
}

/* A unit that another rank is running should end sooner than the leader could run it afresh. So
 * the leader waits for as long as its own last unit took. The coordinator may move the stage. */
static StageRecord *wait_for_ranks(Ledger *ledger, StageRecord *stage, const douse_turn *turn) {
    const double now = seconds_now(), until = now + fmin(now - ledger->taken_at, LONGEST_WAIT);
    while (stage && stage_units_left(stage) == 0 && stage_is_out(stage) && seconds_now() < until) {
        pthread_mutex_unlock(&ledger->shared->mutex);
        sleep_for(PAUSE);
        pthread_mutex_lock(&ledger->shared->mutex);
        stage = task_stage(ledger->record, turn);
    }
    ledger->taken_at = seconds_now();
    return stage;
}

static douse_status take_unit(Ledger *ledger, douse_turn *turn) {
    TRY(exchange_best(ledger, turn));
    if (turn->units == 0)
        return DOUSE_OK;
    if (ledger->run->cluster && !ledger->shared->record && turn->units > 1)
        TRY(post_task(ledger));
    StageRecord *stage = task_stage(ledger->record, turn);
    if (!stage)
        return DOUSE_NO_MEMORY;
    if (turn->finished != DOUSE_NO_UNIT) {
        stage_finish_unit(stage, turn->finished,
                          turn->words_each ? turn->findings + turn->finished * turn->words_each
                                           : NULL);
        save_if_due(ledger);
    }
    if (ledger->run->cluster && !(stage = wait_for_ranks(ledger, stage, turn)))
        return DOUSE_NO_MEMORY;
    turn->settled = stage_settled(stage);
    return stage_assign_unit(stage, LEADER, &turn->next) ? DOUSE_OK : DOUSE_NO_MEMORY;
}

/* The leader has run whatever others had not finished, so there is nothing to wait for. */
static douse_status gather_findings(Ledger *ledger, douse_turn *turn) {
    const StageRecord *stage = task_stage(ledger->record, turn);
    if (!stage || stage_settled(stage) < stage->units)
        return DOUSE_INTERNAL;
    if (stage->findings)
        memcpy(turn->findings, stage->findings, stage_findings_bytes(stage));
    return exchange_best(ledger, turn);
}

static douse_status with_lock(Ledger *ledger, douse_status (*work)(Ledger *, douse_turn *),
                              douse_turn *turn) {
    pthread_mutex_lock(&ledger->shared->mutex);
    const douse_status status = work(ledger, turn);
    pthread_mutex_unlock(&ledger->shared->mutex);
    return status;
}

static douse_status take(void *user, douse_turn *turn) {
    return with_lock(user, take_unit, turn);
}

static douse_status gather(void *user, douse_turn *turn) {
    return with_lock(user, gather_findings, turn);
}

static void end(void *user, bool stopped) {
    Ledger *ledger = user;
    SharedState *shared = ledger->shared;
    pthread_mutex_lock(&shared->mutex);
    if (shared->record)
        output_close(&shared->encoded_task, false);
    shared->record = NULL;
    pthread_mutex_unlock(&shared->mutex);

    const bool quick = !stopped && seconds_now() - ledger->began < WORTH_KEEPING;
    if (ledger->disposable && (quick || !ledger->path))
        task_record_drop(&ledger->records);
    else
        ledger->changed = true;
    ledger->unfinished |= stopped;
    if (stopped && ledger->path)
        save(ledger);
}

static douse_status read_options(Ledger *ledger) {
    Run *run = ledger->run;
    const char *threads = given(run, "threads");
    snprintf(ledger->shared->threads, THREADS_ROOM, "%s", threads ? threads : "0");
    TRY(given_seconds(run, "checkpoint-interval", &ledger->interval));
    if (!ledger->path && given(run, "checkpoint-interval"))
        return fail(run, DOUSE_BAD_INPUT, "--checkpoint-interval needs --checkpoint FILE");
    if (ledger->path && strcmp(ledger->path, "-") == 0)
        return fail(run, DOUSE_BAD_INPUT, "--checkpoint needs the name of a file, not '-'");
    return DOUSE_OK;
}

static douse_status run_with_ledger(Ledger *ledger, douse_status (*work)(Run *run)) {
    Run *run = ledger->run;
    TRY(read_options(ledger));
    if (ledger->path)
        TRY(checkpoint_load(run, ledger->path, &ledger->records));
    ledger->unmatched = ledger->records != NULL;

    const douse_ledger callbacks = {begin, take, gather, end, ledger};
    douse_options_set_ledger(run->options, &callbacks);
    const douse_status status = work(run);
    douse_options_set_ledger(run->options, NULL);
    if (ledger->path && ledger->changed)
        save(ledger);
    /* A lost checkpoint matters only if there is something left to resume. */
    if (ledger->failure && ledger->unfinished)
        return fail_to_save(ledger);
    TRY(status);
    return ledger->unmatched && run->exit_code != EXIT_STOPPED ? refuse_other_puzzle(ledger)
                                                               : DOUSE_OK;
}

douse_status with_ledger(Run *run, douse_status (*work)(Run *run)) {
    SharedState unshared = {.mutex = PTHREAD_MUTEX_INITIALIZER};
    Ledger ledger = {.run = run,
                     .shared = run->cluster ? run->cluster : &unshared,
                     .path = given(run, "checkpoint"),
                     .interval = DEFAULT_INTERVAL};
    if (!ledger.path && !run->cluster && !given(run, "checkpoint-interval"))
        return work(run);
    ledger.saved_at = seconds_now();
    const douse_status status = run_with_ledger(&ledger, work);
    while (ledger.records)
        task_record_drop(&ledger.records);
    free(ledger.best_copy);
    return status;
}
