/* Shorthand for the library and all its front ends. */
#ifndef DOUSE_COMMON_MACROS_H
#define DOUSE_COMMON_MACROS_H

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Returns from the calling function unless `call` gives DOUSE_OK. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const douse_status try_status = (call);                                                    \
        if (try_status != DOUSE_OK)                                                                \
            return try_status;                                                                     \
    } while (0)

#endif
