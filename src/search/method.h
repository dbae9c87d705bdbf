/* What a search method is, and all that it may ask of the search around it.
 *
 * A method looks through the solutions `first` + (any quiet pattern) and offers the good ones. It
 * may skip whatever costs more than search_ceiling(). The search keeps the cheapest offer and, of
 * equals, the lexicographically least. So that the answer never depends on timing, a method that
 * runs to its end leaves the same cheapest solution however the ceiling fell meanwhile. */
#ifndef DOUSE_SEARCH_METHOD_H
#define DOUSE_SEARCH_METHOD_H

#include "model/matrix.h"
#include "search/search.h"

/* The generators of the quiet patterns, written out. */
typedef struct Basis {
    size_t count;
    Vector **patterns;
} Basis;

typedef struct Search {
    Job *job;
    SearchCache *cache;
    const Puzzle *reduced; /* with the costs and the metric */
    const Factor *factor;
    const Vector *target;
    const Vector *first;  /* one solution */
    double log_solutions; /* base 2, rounded the same on every machine */
    Arena *scratch;       /* closed when the method returns; for worker 0 alone */
    double best_estimate; /* of another method so far, in nanoseconds; 0 for none */
    bool every_tie;       /* see Method.lists_ties */
    struct SearchState *state;
} Search;

/* These two are built on first use and kept in the cache. For worker 0 alone. Each sets its output
 * to NULL if it would not fit in the job's memory. */
Status search_basis(Search *search, const Basis **basis);
Status search_matrix(Search *search, const Matrix **matrix);

/* What a method works out once for a puzzle, kept in the cache under the address of `build`, which
 * allocates in `arena` and may call the two above. For worker 0 alone. */
typedef Status (*PlanBuilder)(Search *search, Arena *arena, const void **plan);
Status search_plan(Search *search, PlanBuilder build, const void **plan);

/* Any worker may call these four, but several offer at once only inside a stage. */

/* The lesser of the limit and the best cost so far. One atomic load. */
int64_t search_ceiling(const Search *search);
void search_offer(Search *search, const Vector *presses, int64_t cost);
/* Records that no solution costs less than `bound`. */
void search_prove(Search *search, int64_t bound);
/* Whether to give up now and return DOUSE_STOPPED: time is up, or the demand is met. Call it at
 * least every 20 milliseconds; it reads the clock. */
bool search_should_stop(Search *search, unsigned worker);

/* What the method at work did in its earlier turns on this search, so that it need not repeat it.
 * It starts as zeros, and the method keeps it up. */
typedef struct Effort {
    double nanoseconds;
    unsigned tries;
} Effort;
Effort *search_effort(Search *search);

/* Whether the search is so small that, of equal solutions, it must find the lexicographically
 * least. A method that cannot should then give no estimate. */
bool search_prefers_least(const Search *search);

/* A stage is long work cut into numbered units, such as "the solutions whose first ten choices are
 * u". Units may run in any order, on any thread, in another process, or in a run that left a
 * checkpoint, and one may run twice. So a unit's only effects are its offers and its findings. A
 * method that keeps to this gets threads, checkpoints and MPI with no code of its own. Some
 * milliseconds is a good size for a unit. */
typedef struct Stage {
    /* Equal keys mean equal units, so it covers all that decides how the work is cut. Neither it
     * nor the cut depends on threads, instruction set or the ceiling. */
    uint64_t key;
    uint64_t units;
    ItemRunner run; /* its `worker` is below job_threads() */
    void *shared;
    /* Unless 0, each unit also writes this many words at its own place in `findings`, which starts
     * as zeros. Any run of the unit gives words that will do, and a finished stage has them all. */
    size_t words_each;
    uint64_t *findings;
    unsigned most_workers; /* unless 0 */
    /* For reports of progress: which part of the search this is. A share of 0 is the whole. */
    double done_before, share;
} Stage;

/* The share of a stage that should not show in reports. */
#define TRIFLING_SHARE 1e-9

/* How many workers a stage of so many units gets. With one unit it asks nothing of the machine. */
unsigned stage_workers(Search *search, uint64_t units);
/* Returns DOUSE_OK once every unit is done, DOUSE_STOPPED, or a unit's failure. */
Status search_run_stage(Search *search, const Stage *stage);
/* For a decision between stages that depends on the best solution so far. A run that resumes from a
 * checkpoint knows a better one than the first run did at this point, and might decide otherwise
 * and never come to the stages that are finished. So this replaces *value by what it was when a run
 * first came to the point that `key` names. */
Status search_recall(Search *search, uint64_t key, int64_t *value);
/* Whether this process only helps with the stages, and another decides the result. */
bool search_is_assisting(const Search *search);

/* An estimate uses the search alone, never the clock, threads or instruction set, so that every
 * machine chooses alike. Its constants are rough timings of the loops that they name. Only their
 * ratios matter, and a wrong one costs time, never correctness. */
typedef struct Estimate {
    double nanoseconds; /* on one core with AVX2; infinite where the method does not apply */
    double bytes;       /* of memory, at the leanest */
} Estimate;

/* The time of a method that applies, but whose end is not in sight. */
#define ENDLESS 1e300

/* A row of method_table.c. It is all that the planner knows about a method. */
typedef struct Method {
    const char *name;
    /* The last release that changed what a unit of one of its stages does under an equal key; NULL
     * is 0.1.0. A checkpoint's finished units count only under the same version. */
    const char *version;
    /* A row that proves nothing has neither of the next two.
     *
     * It should cost far less than `to_beat`, the best estimate so far, and may give up (with
     * infinity) as soon as it cannot beat that. */
    Status (*estimate)(Search *search, double to_beat, Estimate *estimate);
    /* DOUSE_OK is a proof: a cheapest solution was offered, unless all cost more than the limit.
     * After DOUSE_STOPPED or DOUSE_NO_MEMORY, the offers and bounds so far still hold. */
    Status (*run)(Search *search);
    /* Unless NULL, it runs before any search that takes more than a few moments, and tries to
     * settle it within about so much work. It is for a method whose time nothing foretells.
     * DOUSE_OK says nothing: its offers and bounds tell how far it came. */
    Status (*attempt)(Search *search, double nanoseconds);
    /* Unless NULL, it runs before any long search, whichever method that will use. It spends about
     * so much work, counted and never timed, on a good solution or a bound. */
    Status (*warm_up)(Search *search, double nanoseconds);
    /* Where no method can finish, the one with the highest promise runs: its solutions are the best
     * long before it ends. 0 is no better than luck. */
    unsigned promise;
    /* Of the cheapest solutions, it always offers the lexicographically least. */
    bool finds_least;
    /* Asked for `every_tie`, it offers every solution that is within the ceiling. */
    bool lists_ties;
    /* It improves the best solution before its first stage. A checkpoint's solution is held back
     * until that stage, so that a resumed run takes the same path as the first. */
    bool builds_on_best;
    /* It cuts the puzzle into subpuzzles and gives each to the planner. Those get the warm-ups and
     * are the tasks that processes share, so the whole needs neither. */
    bool delegates;
    /* It starts with a warm-up of its own that is better than the others, so they are kept short.
     */
    bool warms_itself;
    /* It never suits a plus-rule rectangle, and its estimate would be slow to find that out. */
    bool not_for_plus;
} Method;

extern const Method gray_method, branch_method, parts_method, slices_method, rebuild_method;
extern const Method nearby_method, walsh_method, classes_method, merging_method, periodic_method;
extern const Method matching_method, cores_method, collision_method, divisors_method;
extern const Method trellis_method, information_method, planes_method;

#endif
