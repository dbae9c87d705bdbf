/* The state of one search: its best solution so far, and its lower bound.
 *
 * Work that is shared between processes or saved to a checkpoint goes through a *ledger* (douse.h),
 * which records the finished units and the best solution that anyone has found. */
#ifndef DOUSE_SEARCH_STATE_STATE_H
#define DOUSE_SEARCH_STATE_STATE_H

#include "base/thread.h"
#include "search/method.h"

/* How a search of one part relates to the whole puzzle. All zeros for a search of the whole. */
typedef struct PartContext {
    int64_t cost_elsewhere; /* of the other parts, for reports of progress */
    int64_t bound_elsewhere;
    bool hasty;      /* settle for a warm-up where the proof would take long */
    bool unreported; /* its costs are not those of the whole */
} PartContext;

enum { METHOD_COUNT = 17 }; /* the rows of method_table.c */

typedef struct SearchState {
    Mutex mutex;
    Demand demand;
    PartContext context;
    const char *method; /* the one at work, or that was last */
    Effort efforts[METHOD_COUNT];
    const Vector *best; /* the first solution, or `room` */
    Vector *room;       /* NULL if there is nothing to search for */
    int64_t cost;
    uint64_t changes; /* how often the best was replaced */
    _Atomic int64_t ceiling;
    _Atomic int64_t lower_bound;
    int64_t spacing; /* the costs of any two solutions differ by a multiple of it */
    /* A large search ends at the first solution that meets its bound, though a lexicographically
     * less one may exist. `enough` is that bound, or else -1. */
    bool ends_at_bound, bound_may_rise;
    int64_t enough;
    /* A solution that ends the search was offered here; one within the limit of "any" came from a
     * ledger. */
    atomic_bool met, met_elsewhere;
    /* Unless NULL, it takes the offers instead, and returns whether it wants more. */
    bool (*collect)(void *collector, const Vector *presses);
    void *collector;
    struct douse_task *task; /* NULL unless a ledger hands out the units */
} SearchState;

/* Sets a search up around a first solution, with its memory in `arena`. */
Status search_open(Search *search, SearchState *state, Job *job, SearchCache *cache,
                   const Vector *target, const Vector *first, const Demand *demand,
                   const PartContext *context, Arena *arena);

/* Names the method at work, and sets what is enough for it. For worker 0, between stages. */
void state_begin_turn(SearchState *state, const Method *method);

/* Records the spacing, which from now on rounds every bound up. For worker 0, between stages. */
void search_prove_spacing(Search *search, int64_t spacing);

/* The dearest solution that is still of interest. */
int64_t state_wanted_cost(const SearchState *state);

/* Whether the demand needs no more searching. For worker 0, between stages. */
bool state_is_settled(const SearchState *state);

/* search_offer() for a solution that a ledger knew. */
void search_offer_from_ledger(Search *search, const Vector *presses, int64_t cost);

#endif
