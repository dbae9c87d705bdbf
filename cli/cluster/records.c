#include "cluster/records.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Gives a list with room for one more item, or NULL. */
static void *make_room(void *items, size_t count, size_t *capacity, size_t size) {
    if (count < *capacity)
        return items;
    void *larger = realloc(items, (2 * count + 4) * size);
    if (larger)
        *capacity = 2 * count + 4;
    return larger;
}

TaskRecord *task_record_add(TaskRecord **newest, uint64_t fingerprint) {
    TaskRecord *record = malloc(sizeof *record);
    if (record) {
        *record = (TaskRecord){.fingerprint = fingerprint, .older = *newest};
        *newest = record;
    }
    return record;
}

void task_record_drop(TaskRecord **newest) {
    TaskRecord *record = *newest;
    *newest = record->older;
    for (size_t i = 0; i < record->stage_count; i++) {
        free(record->stages[i].pending);
        free(record->stages[i].findings);
    }
    free(record->stages);
    free(record->best);
    free(record);
}

bool task_offer_best(TaskRecord *record, const void *best, size_t length) {
    const bool comparable = record->best && length == record->best_length;
    if (length == 0 || (comparable && memcmp(best, record->best, length) >= 0))
        return true;
    unsigned char *room = comparable ? record->best : realloc(record->best, length);
    if (!room)
        return false;
    record->best = memcpy(room, best, length);
    record->best_length = length;
    record->best_version++;
    return true;
}

void task_release_units(TaskRecord *record) {
    for (size_t i = 0; i < record->stage_count; i++) {
        StageRecord *stage = &record->stages[i];
        for (size_t j = 0; j < stage->pending_count; j++)
            stage->pending[j].rank = NOBODY;
        stage->unassigned = stage->pending_count;
    }
}

StageRecord *task_add_stage(TaskRecord *record, uint64_t key, uint64_t units, size_t words_each) {
    StageRecord *stages =
        make_room(record->stages, record->stage_count, &record->stage_capacity, sizeof *stages);
    if (!stages)
        return NULL;
    record->stages = stages;
    record->latest_stage = record->stage_count++;
    stages[record->latest_stage] =
        (StageRecord){.key = key, .units = units, .words_each = words_each};
    return &stages[record->latest_stage];
}

bool stage_reserve_findings(StageRecord *stage, uint64_t units) {
    if (stage->words_each == 0 || units <= stage->room)
        return true;
    if (units > SIZE_MAX / sizeof(uint64_t) / stage->words_each)
        return false;
    uint64_t *findings = calloc((size_t)units * stage->words_each, sizeof *findings);
    if (!findings)
        return false;
    if (stage->findings)
        memcpy(findings, stage->findings,
               (size_t)stage->room * stage->words_each * sizeof *findings);
    free(stage->findings);
    stage->findings = findings;
    stage->room = units;
    return true;
}

static StageRecord *find_stage(TaskRecord *record, const douse_turn *turn) {
    /* Every rank and every run meets stages in much the same order, so start from the last. */
    for (size_t tried = 0, at = record->latest_stage; tried < record->stage_count; tried++) {
        StageRecord *stage = &record->stages[at];
        if (stage->key == turn->stage && stage->units == turn->units &&
            stage->words_each == turn->words_each) {
            record->latest_stage = at;
            return stage;
        }
        at = at + 1 < record->stage_count ? at + 1 : 0;
    }
    return task_add_stage(record, turn->stage, turn->units, turn->words_each);
}

StageRecord *task_stage(TaskRecord *record, const douse_turn *turn) {
    StageRecord *stage = find_stage(record, turn);
    return stage && stage_reserve_findings(stage, stage->units) ? stage : NULL;
}

bool stage_add_pending(StageRecord *stage, uint64_t unit, int rank) {
    assert(stage->pending_count == 0 || stage->pending[stage->pending_count - 1].unit < unit);
    PendingUnit *pending =
        make_room(stage->pending, stage->pending_count, &stage->pending_capacity, sizeof *pending);
    if (!pending)
        return false;
    stage->pending = pending;
    pending[stage->pending_count++] = (PendingUnit){unit, rank};
    stage->unassigned += rank == NOBODY;
    return true;
}

static int compare_with_pending(const void *unit, const void *entry) {
    const uint64_t wanted = *(const uint64_t *)unit, listed = ((const PendingUnit *)entry)->unit;
    return (wanted > listed) - (wanted < listed);
}

void stage_finish_unit(StageRecord *stage, uint64_t unit, const void *findings) {
    if (stage->pending_count == 0)
        return;
    PendingUnit *entry =
        bsearch(&unit, stage->pending, stage->pending_count, sizeof *entry, compare_with_pending);
    if (!entry)
        return;
    assert(stage->words_each == 0 || (findings && unit < stage->room));
    if (stage->words_each > 0)
        memcpy(stage->findings + unit * stage->words_each, findings,
               stage->words_each * sizeof(uint64_t));
    stage->unassigned -= entry->rank == NOBODY;
    memmove(entry, entry + 1,
            (size_t)(stage->pending + --stage->pending_count - entry) * sizeof *entry);
}

bool stage_assign_unit(StageRecord *stage, int rank, uint64_t *unit) {
    assert(stage->next <= stage->units && stage->unassigned <= stage->pending_count);
    PendingUnit *entry = NULL;
    if (stage->unassigned > 0) {
        for (entry = stage->pending; entry->rank != NOBODY;)
            entry++;
        stage->unassigned--;
    } else if (stage->next < stage->units) {
        if (!stage_add_pending(stage, stage->next, rank))
            return false;
        *unit = stage->next++;
        return true;
    }
    /* The leader does not wait long for a slow rank: it runs that rank's units too, starting with
     * the one least likely to have been begun. */
    for (size_t i = stage->pending_count; !entry && rank == LEADER && i-- > 0;)
        if (stage->pending[i].rank != LEADER)
            entry = &stage->pending[i];
    if (entry)
        entry->rank = rank;
    *unit = entry ? entry->unit : DOUSE_NO_UNIT;
    return true;
}

uint64_t stage_units_left(const StageRecord *stage) {
    return stage->units - stage->next + stage->unassigned;
}

bool stage_is_out(const StageRecord *stage) {
    for (size_t i = 0; i < stage->pending_count; i++)
        if (stage->pending[i].rank > LEADER)
            return true;
    return false;
}

uint64_t stage_settled(const StageRecord *stage) {
    return stage->pending_count > 0 ? stage->pending[0].unit : stage->next;
}

size_t stage_findings_bytes(const StageRecord *stage) {
    return stage->findings ? (size_t)stage->units * stage->words_each * sizeof(uint64_t) : 0;
}
