/* The coordinator is a thread of rank 0 that answers the other ranks from the leader's records. It
 * never waits for one of them: replies are sent without blocking, and a request that cannot be
 * answered yet is put aside. */
#include <assert.h>
#include <mpi.h>
#include <stdlib.h>

#include "cluster/mpi/message.h"
#include "os/system.h"

/* Seconds between looks for requests. MPI's own waits spin, which would take a core from the
 * search. It pauses less while they come quickly. */
#define SHORTEST_PAUSE 2e-5
#define LONGEST_PAUSE 5e-4

/* Many ranks are sent the same task or findings, so they share one copy. */
typedef struct Payload {
    size_t references, length;
    uint64_t serial, stage;
    char bytes[];
} Payload;

typedef struct Peer {
    Message request;
    bool waiting; /* for a reply to that */
    Buffer reply;
    Payload *payload;
    MPI_Request sends[2];
} Peer;

typedef struct Coordinator {
    SharedState *shared;
    Peer *peers; /* by rank */
    int ranks, waiting, dismissed;
    Payload *latest;
} Coordinator;

static void release_payload(Payload **payload) {
    if (*payload && --(*payload)->references == 0)
        free(*payload);
    *payload = NULL;
}

static Payload *share_payload(Coordinator *coordinator, uint64_t stage, const void *bytes,
                              size_t length) {
    Payload *payload = coordinator->latest;
    if (!payload || payload->serial != coordinator->shared->serial || payload->stage != stage) {
        release_payload(&coordinator->latest);
        payload = (void *)buffer_reserve(&(Buffer){0}, sizeof *payload + length);
        *payload = (Payload){1, length, coordinator->shared->serial, stage};
        memcpy(payload->bytes, bytes, length);
        coordinator->latest = payload;
    }
    payload->references++;
    return payload;
}

static void send_reply(Coordinator *coordinator, int rank, Message reply) {
    Peer *peer = &coordinator->peers[rank];
    assert(peer->waiting);
    const TaskRecord *record = coordinator->shared->record;
    const bool has_news = (reply.kind == KIND_TAKE || reply.kind == KIND_GATHER) &&
                          reply.best_version != record->best_version;
    reply.best_version = has_news ? record->best_version : reply.best_version;
    reply.best_length = has_news ? record->best_length : 0;
    reply.payload_length = peer->payload ? peer->payload->length : 0;
    const int length = buffer_compose(&peer->reply, &reply, has_news ? record->best : NULL, NULL);
    MPI_Isend(peer->reply.bytes, length, MPI_BYTE, rank, TAG_REPLY, MPI_COMM_WORLD,
              &peer->sends[0]);
    if (peer->payload)
        MPI_Isend(peer->payload->bytes, (int)peer->payload->length, MPI_BYTE, rank, TAG_PAYLOAD,
                  MPI_COMM_WORLD, &peer->sends[1]);
    peer->waiting = false;
    coordinator->waiting--;
}

/* NULL if the task is over, or there is no memory for it; either way the worker gives it up. */
static StageRecord *stage_of(SharedState *shared, const Message *request) {
    const douse_turn turn = {.stage = request->stage,
                             .units = request->units,
                             .words_each = (size_t)request->words_each};
    return shared->record && shared->serial == request->serial ? task_stage(shared->record, &turn)
                                                               : NULL;
}

static void answer_task(Coordinator *coordinator, int rank) {
    const SharedState *shared = coordinator->shared;
    Peer *peer = &coordinator->peers[rank];
    if (shared->closing) {
        coordinator->dismissed++;
        send_reply(coordinator, rank, (Message){.kind = KIND_OVER});
    } else if (shared->record && shared->serial > peer->request.serial) {
        Message reply = {.kind = KIND_TASK, .serial = shared->serial};
        memcpy(reply.threads, shared->threads, THREADS_ROOM);
        peer->payload =
            share_payload(coordinator, 0, shared->encoded_task.buffer, shared->encoded_task.used);
        send_reply(coordinator, rank, reply);
    }
}

static void answer(Coordinator *coordinator, int rank) {
    SharedState *shared = coordinator->shared;
    Peer *peer = &coordinator->peers[rank];
    Message reply = peer->request;
    if (reply.kind == KIND_TASK) {
        answer_task(coordinator, rank);
        return;
    }
    bool served = shared->record && shared->serial == reply.serial;
    StageRecord *stage = reply.units > 0 ? stage_of(shared, &reply) : NULL;
    if (stage && reply.kind == KIND_GATHER) {
        if (stage_settled(stage) < stage->units)
            return;
        if (stage->findings)
            peer->payload = share_payload(coordinator, stage->key, stage->findings,
                                          stage_findings_bytes(stage));
    } else if (reply.units > 0) {
        /* The last few units are kept for ranks that can start on them at once. */
        const bool kept =
            stage && reply.ahead && stage_units_left(stage) <= (uint64_t)coordinator->ranks;
        reply.unit = DOUSE_NO_UNIT;
        served = kept || (stage && stage_assign_unit(stage, rank, &reply.unit));
        reply.settled = stage ? stage_settled(stage) : 0;
    }
    send_reply(coordinator, rank, served ? reply : (Message){.kind = KIND_OVER});
}

static void record_request(Coordinator *coordinator, int rank, const char *bytes) {
    SharedState *shared = coordinator->shared;
    Peer *peer = &coordinator->peers[rank];
    const Message *request = memcpy(&peer->request, bytes, sizeof *request);
    peer->waiting = true;
    coordinator->waiting++;
    if (request->kind == KIND_TASK || !shared->record || shared->serial != request->serial)
        return;
    /* A unit counts as done only once what it found is safe. */
    const char *best = bytes + sizeof *request;
    const bool safe = task_offer_best(shared->record, best, (size_t)request->best_length);
    StageRecord *stage = request->unit != DOUSE_NO_UNIT ? stage_of(shared, request) : NULL;
    if (!safe)
        peer->request.serial = 0;
    else if (stage)
        stage_finish_unit(stage, request->unit, best + request->best_length);
}

static void finish_sending(Peer *peer) {
    /* NOLINTNEXTLINE(clang-analyzer-optin.mpi.MPI-Checker): send_reply() began them */
    MPI_Waitall(2, peer->sends, MPI_STATUSES_IGNORE);
    release_payload(&peer->payload);
}

static void serve(Coordinator *coordinator) {
    pthread_mutex_t *mutex = &coordinator->shared->mutex;
    Buffer incoming = {0};
    double pause = LONGEST_PAUSE;
    for (int served = 0; coordinator->dismissed < coordinator->ranks - 1;) {
        const int rank = buffer_poll(&incoming, MPI_ANY_SOURCE, TAG_REQUEST);
        /* A rank that asks again has had its last reply. */
        if (rank != NOBODY)
            finish_sending(&coordinator->peers[rank]);
        /* Requests that were put aside get another look when idle, and once in each round. */
        const bool recheck = rank == NOBODY || ++served % coordinator->ranks == 0;
        pthread_mutex_lock(mutex);
        if (rank != NOBODY) {
            record_request(coordinator, rank, incoming.bytes);
            answer(coordinator, rank);
        }
        for (int other = 1; recheck && coordinator->waiting > 0 && other < coordinator->ranks;
             other++)
            if (coordinator->peers[other].waiting)
                answer(coordinator, other);
        pthread_mutex_unlock(mutex);
        pause *= rank == NOBODY ? 1.25 : 0.5;
        pause = pause < SHORTEST_PAUSE  ? SHORTEST_PAUSE
                : pause > LONGEST_PAUSE ? LONGEST_PAUSE
                                        : pause;
        if (rank == NOBODY)
            sleep_for(pause);
    }
    free(incoming.bytes);
}

void *run_coordinator(void *shared) {
    Coordinator coordinator = {.shared = shared};
    MPI_Comm_size(MPI_COMM_WORLD, &coordinator.ranks);
    coordinator.peers =
        (void *)buffer_reserve(&(Buffer){0}, (size_t)coordinator.ranks * sizeof(Peer));
    for (int rank = 0; rank < coordinator.ranks; rank++)
        coordinator.peers[rank] = (Peer){.sends = {MPI_REQUEST_NULL, MPI_REQUEST_NULL}};
    serve(&coordinator);
    for (int rank = 0; rank < coordinator.ranks; rank++) {
        finish_sending(&coordinator.peers[rank]);
        free(coordinator.peers[rank].reply.bytes);
    }
    release_payload(&coordinator.latest);
    free(coordinator.peers);
    return NULL;
}
