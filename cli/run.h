/* One run of the command: what was asked, where results go, and how it is to end.
 *
 * Functions return a douse_status and explain a failure in run->error. Only command_main() prints
 * that and turns it into an exit code. */
#ifndef DOUSE_CLI_RUN_H
#define DOUSE_CLI_RUN_H

#include "common/macros.h"
#include "io/output.h"
#include "options.h"

typedef enum ExitCode {
    EXIT_DONE,
    EXIT_NO, /* the honest answer is "no": unsolvable, over the limit, missed, faulty or too few */
    EXIT_BAD_INPUT,
    EXIT_STOPPED,
    EXIT_RESOURCES
} ExitCode;

/* An argument that is not an option, or the text of -b. */
typedef struct Operand {
    const char *text;
    bool is_board;
} Operand;

struct SharedState;

typedef struct Run {
    struct SharedState *cluster; /* the way to the other ranks of douse-mpi, or NULL */
    const struct Command *command;
    const char *values[MAX_OPTIONS]; /* by row of the table; read them with given() */
    char *repeated;                  /* the joined values of the option that repeats */
    Operand *operands;
    size_t operand_count;
    char **program; /* what follows `--` for judge, ended by NULL; or NULL */

    douse_options *options; /* every option that the library knows, progress and JSON input */
    Format format;
    bool verbose;
    Output *out;
    douse_cache *cache;    /* see find_solver() */
    struct Photo *photo;   /* that the level at hand came from, or NULL */
    struct Canvas *canvas; /* the picture so far, or NULL */

    const char *input_name; /* of what is being read, for messages; or NULL */
    douse_error error;
    ExitCode exit_code;
    bool json_list; /* the format is JSON, and its values are one list */
    struct {
        douse_error own[MOST_OWN_WARNINGS];
        size_t own_count;
        struct {
            uint64_t kind, times;
        } told[32];
    } warnings; /* see io/warnings.h */
} Run;

/* The whole command. Returns its exit code. */
int command_main(int argc, char **argv, struct SharedState *cluster);

/* An option's value as typed, "true" for a flag, or NULL. It searches the table. */
const char *given(const Run *run, const char *name);
/* A duration, in seconds. Leaves *seconds alone if the option was not given. */
douse_status given_seconds(Run *run, const char *name, double *seconds);

/* The highest code that applies is the one that counts. */
static inline void raise_exit_code(Run *run, ExitCode code) {
    if (code > run->exit_code)
        run->exit_code = code;
}

/* Writes the cause and the remedy into run->error, with no line, and returns `status`.
 * This and tell() translate their format. */
douse_status fail(Run *run, douse_status status, const char *format, ...) PRINTF_LIKE(3);
douse_status fail_no_memory(Run *run);
/* Prints one line on standard error, after the results so far. Users' text in it stays text. */
void tell(Run *run, const char *format, ...) PRINTF_LIKE(2);
/* The same for an error or a warning, after the input's name and line. */
void tell_error(Run *run, const douse_error *error);

#endif
