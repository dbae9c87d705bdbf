/* A request that is being run, and the tools with which commands answer it. */
#ifndef DOUSE_BINDINGS_CALL_H
#define DOUSE_BINDINGS_CALL_H

#include "bindings.h"
#include "common/macros.h"

typedef struct Call {
    const BindingRequest *request;
    douse_options *options;
    douse_cache *solvers;
    const douse_sink *answers;
    douse_error *error;
    /* The first failure of a put_ function or a visitor, which ends the call. */
    douse_status status;
    void *state; /* a command's own, from one level to the next */
} Call;

/* refuse(call, id, format, ...) explains a fault in the request, and gives DOUSE_BAD_INPUT. */
#define refuse(call, ...)                                                                          \
    (douse_error_set((call)->error, DOUSE_BAD_INPUT, 0, __VA_ARGS__), DOUSE_BAD_INPUT)

/* The option "language", or NULL. */
const char *request_language(const BindingRequest *request);

/* ---- Input ---- */

typedef douse_status LevelAnswer(Call *call, douse_level *level);

/* Each object of the answer also gets the level's warnings, if it has any. */
douse_status answer_with_warnings(Call *call, LevelAnswer *answer, douse_level *level);
/* Both refuse an input with no level, and the first refuses one with several. */
douse_status answer_only_level(Call *call, LevelAnswer *answer);
douse_status answer_each_level(Call *call, LevelAnswer *answer);

/* *solver lasts until the next one is asked for. */
douse_status find_solver(Call *call, const douse_level *level, const douse_solver **solver);

/* ---- Answers that the library does not describe itself ---- */

/* After a failure these do nothing, so a command need not check each one. `key` is NULL outside an
 * object, and NULL `text` is JSON's null. */
void put_key(Call *call, const char *key);
void put_token(Call *call, const char *key, douse_token token, double number);
void put_text(Call *call, const char *key, const char *text);
void put_end(Call *call);
/* An error or a warning, as binding_describe_error() gives it. */
void put_error(Call *call, const char *key, const douse_error *error);

#endif
