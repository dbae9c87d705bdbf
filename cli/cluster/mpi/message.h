/* What ranks say to each other. A worker sends a request and gets one reply, and has no more than
 * one request open. Ranks run the same build, so a message is a struct as it lies in memory. */
#ifndef DOUSE_CLI_MESSAGE_H
#define DOUSE_CLI_MESSAGE_H

#include "cluster/shared_state.h"

typedef enum Tag {
    TAG_REQUEST, /* a Message, its best solution, and the findings of its finished unit */
    TAG_REPLY,   /* a Message and its best solution */
    TAG_PAYLOAD /* follows a reply whose `payload_length` is not 0: a task, or a stage's findings */
} Tag;

typedef enum Kind {
    KIND_TASK,   /* a task later than `serial` */
    KIND_TAKE,   /* as in a douse_ledger */
    KIND_GATHER, /* likewise */
    KIND_OVER    /* only as a reply: there is no more of what was asked for */
} Kind;

typedef struct Message {
    uint64_t kind, serial;
    uint64_t stage, units, words_each;
    uint64_t unit;         /* finished, or to run next */
    uint64_t ahead;        /* the worker has a unit to run meanwhile */
    uint64_t settled;      /* in a reply */
    uint64_t best_version; /* of the leader's best solution that the worker has, or gets here */
    uint64_t best_length, payload_length;
    char threads[THREADS_ROOM]; /* with a task */
} Message;

/* A buffer that grows. Without memory for a message, the whole job is ended. */
typedef struct Buffer {
    char *bytes;
    size_t capacity;
} Buffer;

char *buffer_reserve(Buffer *buffer, size_t length);
/* Lays a message out with up to two things after it, and returns the length. */
int buffer_compose(Buffer *buffer, const Message *message, const void *best, const void *findings);
/* Receives a message if one has come. Returns who sent it, or NOBODY. */
int buffer_poll(Buffer *buffer, int source, Tag tag);

/* The two sides: a thread of rank 0, and every other rank. */
void *run_coordinator(void *shared);
void run_worker(void);

#endif
