/* Every rank but the first. It sees no arguments, input or output: it is sent a task, and works on
 * it with a ledger that asks the leader. It asks for each unit while it runs the one before, so it
 * seldom waits for the answer. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

#include "cluster/mpi/message.h"
#include "os/system.h"
#include "run.h"

/* In seconds. */
#define EAGER_WAIT 1e-3 /* how long to look for a reply without pausing */
#define LONGEST_PAUSE 1e-3
#define LONG_SILENCE 0.1 /* after which a long unit asks whether its task is still wanted */

typedef struct MpiWorker {
    pthread_mutex_t mutex; /* the ledger and the progress callback run on different threads */
    Buffer out, in, payload;
    Buffer best,
        best_copy;      /* the best that the leader is known to have, and a copy for the search */
    size_t best_length; /* or 0 */
    uint64_t serial, best_version;
    bool asking; /* a request is open */
    bool over;   /* the task is */
    Message reply;
    Message prefetched; /* the reply that brought a unit for later */
    double replied_at;
} MpiWorker;

static void wait_for(Buffer *buffer, Tag tag) {
    const double began = seconds_now();
    while (buffer_poll(buffer, LEADER, tag) == NOBODY) {
        const double waited = seconds_now() - began;
        if (waited > EAGER_WAIT)
            sleep_for(waited / 8 < LONGEST_PAUSE ? waited / 8 : LONGEST_PAUSE);
    }
}

static bool keep_if_better(MpiWorker *worker, const void *best, size_t length) {
    if (length == 0 || (worker->best_length > 0 && memcmp(best, worker->best.bytes, length) >= 0))
        return false;
    memcpy(buffer_reserve(&worker->best, length), best, length);
    worker->best_length = length;
    return true;
}

/* Waits for the reply to the open request, if there is one. */
static void await_reply(MpiWorker *worker) {
    if (!worker->asking)
        return;
    wait_for(&worker->in, TAG_REPLY);
    const Message *reply = memcpy(&worker->reply, worker->in.bytes, sizeof *reply);
    keep_if_better(worker, worker->in.bytes + sizeof *reply, (size_t)reply->best_length);
    if (reply->payload_length > 0)
        wait_for(&worker->payload, TAG_PAYLOAD);
    if (reply->kind == KIND_TAKE && reply->units > 0)
        worker->prefetched = *reply;
    worker->best_version = reply->best_version;
    worker->over = reply->kind == KIND_OVER;
    worker->asking = false;
    worker->replied_at = seconds_now();
}

static void ask(MpiWorker *worker, Kind kind, const douse_turn *turn, bool has_unit) {
    await_reply(worker);
    const bool news = keep_if_better(worker, turn->best, turn->best_length);
    const Message request = {.kind = kind,
                             .serial = worker->serial,
                             .stage = turn->stage,
                             .units = turn->units,
                             .words_each = turn->words_each,
                             .unit = turn->finished,
                             .ahead = has_unit,
                             .best_version = worker->best_version,
                             .best_length = news ? turn->best_length : 0};
    const bool found = turn->finished != DOUSE_NO_UNIT && turn->words_each > 0;
    const int length =
        buffer_compose(&worker->out, &request, turn->best,
                       found ? turn->findings + turn->finished * turn->words_each : NULL);
    MPI_Send(worker->out.bytes, length, MPI_BYTE, LEADER, TAG_REQUEST, MPI_COMM_WORLD);
    worker->asking = true;
}

static douse_status end_turn(MpiWorker *worker, douse_turn *turn) {
    if (memcmp(worker->best.bytes, turn->best, turn->best_length) < 0)
        turn->best = memcpy(buffer_reserve(&worker->best_copy, turn->best_length),
                            worker->best.bytes, turn->best_length);
    const douse_status status = worker->over ? DOUSE_STOPPED : DOUSE_OK;
    pthread_mutex_unlock(&worker->mutex);
    return status;
}

static bool has_prefetched(const MpiWorker *worker, const douse_turn *turn) {
    return turn->units > 0 && worker->prefetched.units > 0 &&
           worker->prefetched.stage == turn->stage && worker->prefetched.unit != DOUSE_NO_UNIT;
}

static douse_status take(void *user, douse_turn *turn) {
    MpiWorker *worker = user;
    pthread_mutex_lock(&worker->mutex);
    await_reply(worker);
    if (!has_prefetched(worker, turn)) {
        ask(worker, KIND_TAKE, turn, false);
        await_reply(worker);
        turn->finished = DOUSE_NO_UNIT;
    }
    turn->next = DOUSE_NO_UNIT;
    turn->settled = worker->prefetched.settled;
    if (has_prefetched(worker, turn)) {
        turn->next = worker->prefetched.unit;
        worker->prefetched.units = 0;
        ask(worker, KIND_TAKE, turn, true);
    }
    return end_turn(worker, turn);
}

/* Even with no findings to fetch, a worker waits for the best solution of the whole stage. Without
 * it, it might search on past the proof, and turn up a tie that one process would never see. */
static douse_status gather(void *user, douse_turn *turn) {
    MpiWorker *worker = user;
    pthread_mutex_lock(&worker->mutex);
    ask(worker, KIND_GATHER, turn, false);
    await_reply(worker);
    if (worker->reply.payload_length > 0)
        memcpy(turn->findings, worker->payload.bytes, (size_t)worker->reply.payload_length);
    return end_turn(worker, turn);
}

static douse_status begin(void *user, uint64_t fingerprint, const douse_task *task,
                          douse_error *error) {
    (void)user, (void)fingerprint, (void)task, (void)error;
    return DOUSE_OK;
}

static void end(void *user, bool stopped) {
    (void)user, (void)stopped;
}

static bool task_is_over(void *user, const douse_progress *progress) {
    MpiWorker *worker = user;
    (void)progress;
    pthread_mutex_lock(&worker->mutex);
    if (seconds_now() - worker->replied_at > LONG_SILENCE) {
        ask(worker, KIND_TAKE, &(douse_turn){.finished = DOUSE_NO_UNIT}, false);
        await_reply(worker);
    }
    const bool over = worker->over;
    pthread_mutex_unlock(&worker->mutex);
    return over;
}

static douse_status assist(MpiWorker *worker, const Message *task, const char *encoded_task,
                           douse_options **options, douse_error *error) {
    const douse_ledger callbacks = {begin, take, gather, end, worker};
    TRY(douse_options_new(NULL, options, error));
    TRY(douse_options_set(*options, "threads", task->threads, error));
    TRY(douse_options_set(*options, "time-limit", "0", error));
    douse_options_set_progress(*options, task_is_over, worker);
    douse_options_set_ledger(*options, &callbacks);
    return douse_task_assist(encoded_task, (size_t)task->payload_length, *options, error);
}

void run_worker(void) {
    MpiWorker worker = {.mutex = PTHREAD_MUTEX_INITIALIZER};
    for (;;) {
        ask(&worker, KIND_TASK, &(douse_turn){.finished = DOUSE_NO_UNIT}, false);
        await_reply(&worker);
        if (worker.over)
            break;
        const Message task = worker.reply;
        char *encoded_task = worker.payload.bytes;
        worker.payload = (Buffer){0};
        worker.serial = task.serial;
        worker.best_length = 0;
        worker.prefetched = (Message){0};
        douse_options *options = NULL;
        douse_error error;
        /* The leader runs whatever is left undone, so a failure here only costs time. */
        if (assist(&worker, &task, encoded_task, &options, &error) != DOUSE_OK)
            fprintf(stderr, translate("douse: a rank could not join the search: %s\n"),
                    error.message);
        douse_options_free(options);
        free(encoded_task);
    }
    const Buffer buffers[] = {worker.out, worker.in, worker.payload, worker.best, worker.best_copy};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        free(buffers[i].bytes);
}
