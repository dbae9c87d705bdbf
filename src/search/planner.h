/* Choosing a method and running it. */
#ifndef DOUSE_SEARCH_PLANNER_H
#define DOUSE_SEARCH_PLANNER_H

#include "search/state/state.h"

/* The table of methods; NULL past the last. */
const Method *method_at(size_t row);
const Method *method_named(const char *name);

/* These three give each method a scratch arena of its own. The time is infinite where the method
 * does not apply, does not fit in memory or does not beat `to_beat`. */
Status estimate_method(Search *search, const Method *method, double to_beat, double *nanoseconds);
Status run_method(Search *search, const Method *method);
Status run_attempts(Search *search, double nanoseconds);
/* Unless *leader is NULL, the others get an eighth of its time. It becomes the last to raise the
 * bound. */
Status run_warm_ups(Search *search, double nanoseconds, const Method **leader);

typedef struct Choice {
    const Method *method; /* NULL if none applies and fits */
    double nanoseconds;
    unsigned row;
} Choice;

/* Both choose among the methods whose rows are not bits of `barred`. The second is for a search
 * that will never end, and keeps the choice that it is given if it finds no better. */
Status choose_quickest(Search *search, unsigned barred, Choice *choice);
Status choose_most_promising(Search *search, unsigned barred, Choice *choice);

/* search_fewest() for one part of a larger puzzle. */
Status search_part(Job *job, SearchCache *cache, const Vector *target, const Demand *demand,
                   const PartContext *context, Vector *presses, Outcome *outcome);

#endif
