/* A variable that is 0 or 1, or its negation. */
#ifndef DOUSE_SEARCH_METHODS_COMMON_LITERAL_H
#define DOUSE_SEARCH_METHODS_COMMON_LITERAL_H

#include "base/arena.h"

/* Twice a variable, plus 1 for its negation. */
typedef uint32_t Literal;

static inline Literal negated(Literal literal) {
    return literal ^ 1;
}

typedef struct LiteralList {
    Literal *items;
    size_t count, capacity;
} LiteralList;

static inline Status list_literal(Arena *arena, LiteralList *list, Literal literal) {
    RESERVE(arena, list->items, list->capacity, list->count + 1);
    list->items[list->count++] = literal;
    return DOUSE_OK;
}

#endif
