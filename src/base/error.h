/* Statuses, and the messages that go with them. */
#ifndef DOUSE_BASE_ERROR_H
#define DOUSE_BASE_ERROR_H

#include "common/catalogue.h"
#include "common/macros.h"
#include "douse.h"

typedef douse_status Status;
typedef douse_error Error;

/* Records a message, unless `error` is NULL. Control characters and broken UTF-8 in it become
 * '?', so it may quote the user's text. `id` is the error's identity, which no release changes.
 *
 * The format is a literal, for the catalogue. A bare %s may take a phrase that is marked with N_();
 * users' text goes between quotes or under a precision, and is never translated. */
#define error_set douse_error_set

/* These add to the message that was just set: a clause at its end; "key: " before it; and the word
 * that was probably meant or, where `best` is NULL, other advice. The last returns `status`. */
void error_append(Error *error, const char *format, ...) DOUSE_PRINTF(2);
void error_prefix(Error *error, const char *key);
Status error_suggest(Error *error, Status status, const char *best, const char *otherwise);

/* Both give `status`, as in `return FAIL(...)`. As macros they let an analyser see that. */
#define FAIL(error, status, ...) (error_set(error, status, 0, __VA_ARGS__), status)
#define BAD_INPUT(error, line, ...)                                                                \
    (error_set(error, DOUSE_BAD_INPUT, line, __VA_ARGS__), DOUSE_BAD_INPUT)

/* A public function clears `error` first and settles it last. Settling gives a status that came
 * with no message its usual one, and returns the status. */
void error_clear(Error *error);
Status error_settle(Error *error, Status status);

#endif
