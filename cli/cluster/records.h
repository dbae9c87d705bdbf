/* What a ledger remembers: for each task its best solution, and for each stage which units are
 * done.
 *
 * Units go out in rising order, so a stage needs only the next number and the few units that have
 * not come back. With next = 7 and 3 and 6 pending, units 0, 1, 2, 4 and 5 are done. */
#ifndef DOUSE_CLI_RECORDS_H
#define DOUSE_CLI_RECORDS_H

#include "douse.h"

/* The leader is rank 0, or the only process. Nobody runs what an earlier run left unfinished. */
enum { NOBODY = -1, LEADER = 0 };

typedef struct PendingUnit {
    uint64_t unit;
    int rank; /* that is running it */
} PendingUnit;

typedef struct StageRecord {
    uint64_t key, units;
    uint64_t next;        /* every unit below it is done or pending */
    PendingUnit *pending; /* by rising unit */
    size_t pending_count, pending_capacity;
    size_t unassigned; /* pending units that nobody runs */
    size_t words_each;
    uint64_t *findings;
    uint64_t room; /* for the findings of so many units */
} StageRecord;

typedef struct TaskRecord {
    uint64_t fingerprint;
    unsigned char *best; /* or NULL */
    size_t best_length;
    uint64_t best_version; /* rises whenever the best changes */
    StageRecord *stages;
    size_t stage_count, stage_capacity;
    size_t latest_stage; /* the one that was wanted last */
    struct TaskRecord *older;
} TaskRecord;

/* Functions that return a pointer or a bool give NULL or false when memory runs out. */

/* These two add an empty record at the head of a list, and free the one that is there. */
TaskRecord *task_record_add(TaskRecord **newest, uint64_t fingerprint);
void task_record_drop(TaskRecord **newest);
/* Keeps a solution if it is the best so far. */
bool task_offer_best(TaskRecord *record, const void *best, size_t length);
/* Forgets who was running the pending units, so that they go out again first. */
void task_release_units(TaskRecord *record);
/* Adds a stage with nothing done. The pointer lasts until the next is added. */
StageRecord *task_add_stage(TaskRecord *record, uint64_t key, uint64_t units, size_t words_each);
/* Finds a turn's stage, or adds it, with room for all its findings. */
StageRecord *task_stage(TaskRecord *record, const douse_turn *turn);

/* A file gets room only for the findings that it holds, whatever number of units it claims. */
bool stage_reserve_findings(StageRecord *stage, uint64_t units);
/* `unit` is above all that are pending. */
bool stage_add_pending(StageRecord *stage, uint64_t unit, int rank);
/* Records a unit as done, with its own `words_each` findings. A second report is ignored. */
void stage_finish_unit(StageRecord *stage, uint64_t unit, const void *findings);
/* Picks a unit for `rank`, or DOUSE_NO_UNIT. */
bool stage_assign_unit(StageRecord *stage, int rank, uint64_t *unit);
/* How many nobody has been given. */
uint64_t stage_units_left(const StageRecord *stage);
/* Whether a rank other than the leader is running a unit. */
bool stage_is_out(const StageRecord *stage);
/* Every unit below this one is done. */
uint64_t stage_settled(const StageRecord *stage);
size_t stage_findings_bytes(const StageRecord *stage);

#endif
