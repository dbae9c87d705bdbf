/* Timing, and the table of ratios. Any failure here ends the benchmark with a message. */
#ifndef DOUSE_BENCH_HARNESS_H
#define DOUSE_BENCH_HARNESS_H

#include "base/machine.h"
#include "base/random.h"

/* Moves into a fresh folder that is removed at exit, and puts the command and the rivals on the
 * PATH. An argument to the benchmark selects the rows whose names contain it. */
void bench_begin(int argc, char **argv, const char *title);
bool bench_wants(const char *name);

/* A wrong answer makes every figure worthless. */
_Noreturn void bench_fail(const char *what);
#define bench_require(condition, what) ((condition) ? (void)0 : bench_fail(what))
#define MUST(call) bench_require((call) == DOUSE_OK, #call)

typedef struct Timing {
    double seconds;
    double peak_bytes;
    int status;
} Timing;

/* The quickest of `runs` runs of a command, with no shell. `words` is split at spaces. `input` and
 * `output` are files, or NULL for none. */
Timing bench_command(int runs, const char *input, const char *output, const char *words);
/* If BENCH_OLD_DOUSE names the command of an earlier release, runs it and douse in turn with the
 * same arguments, and prints a row. Returns whether it did; `output` is then the earlier one's. */
bool bench_earlier(const char *output, const char *arguments);
/* The start of a small text file, until the next call. */
const char *bench_read(const char *path);

/* Each prints one row: both times, their ratio, and whether it meets the target. */
void bench_at_most(const char *name, double seconds, const char *rival, double rival_seconds,
                   double times);
void bench_faster(const char *name, double seconds, const char *rival, double rival_seconds,
                  double times);
void bench_memory(const char *name, double bytes, double most_bytes);
/* A row with no target. */
void bench_note(const char *name, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
