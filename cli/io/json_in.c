/* Between Jansson's trees and the library's tokens. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "io/json.h"
#include "os/system.h"
#include "run.h"

/* A list or an object that is being walked. */
typedef struct Place {
    json_t *value;
    size_t index;
    void *member;
} Place;

static douse_status put_token(const douse_sink *sink, douse_token token, double number) {
    return sink->put(sink->user, token, number, NULL, 0);
}

static douse_status put_opening(const douse_sink *sink, const json_t *value) {
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        return put_token(sink, DOUSE_TOKEN_OBJECT, 0);
    case JSON_ARRAY:
        return put_token(sink, DOUSE_TOKEN_LIST, 0);
    case JSON_STRING:
        return sink->put(sink->user, DOUSE_TOKEN_TEXT, 0, json_string_value(value),
                         json_string_length(value));
    case JSON_INTEGER:
    case JSON_REAL:
        return put_token(sink, DOUSE_TOKEN_NUMBER, json_number_value(value));
    case JSON_NULL:
        return put_token(sink, DOUSE_TOKEN_NULL, 0);
    default:
        return put_token(sink, DOUSE_TOKEN_BOOLEAN, json_is_true(value));
    }
}

/* Gives the next value of a list or object, after putting its key; or NULL, after putting
 * the end. */
static douse_status step(const douse_sink *sink, Place *place, json_t **next) {
    if (place->member) {
        const char *key = json_object_iter_key(place->member);
        *next = json_object_iter_value(place->member);
        place->member = json_object_iter_next(place->value, place->member);
        return sink->put(sink->user, DOUSE_TOKEN_KEY, 0, key, strlen(key));
    }
    *next = json_array_get(place->value, place->index++);
    return *next ? DOUSE_OK : put_token(sink, DOUSE_TOKEN_END, 0);
}

static douse_status refuse(douse_error *error, douse_status status, int line, const char *cause) {
    if (error) {
        error->status = status;
        error->line = line > 0 ? (uint64_t)line : 1;
        snprintf(error->message, sizeof error->message, "%s", cause);
    }
    return status;
}

static douse_status walk(json_t *value, const douse_sink *sink, douse_error *error) {
    Place places[JSON_MAX_DEPTH];
    size_t depth = 0, count = 0;
    while (value) {
        if (++count % (1 << 16) == 0 && interrupted())
            return DOUSE_STOPPED;
        TRY(put_opening(sink, value));
        if (json_is_object(value) || json_is_array(value)) {
            if (depth == JSON_MAX_DEPTH)
                return refuse(error, DOUSE_BAD_INPUT, 1, translate("it is nested too deeply"));
            places[depth++] = (Place){value, 0, json_object_iter(value)};
        }
        for (value = NULL; !value && depth > 0; depth -= !value)
            TRY(step(sink, &places[depth - 1], &value));
    }
    return DOUSE_OK;
}

/* A large wiring is millions of tiny values, and malloc() and free() for each would take longer
 * than solving it. So while a puzzle is read, Jansson draws on blocks that are freed together. */
typedef struct JsonBlock {
    struct JsonBlock *older;
    size_t used, capacity;
    uint64_t words[];
} JsonBlock;

static JsonBlock *newest;

static void *draw_memory(size_t bytes) {
    const size_t words = bytes / sizeof(uint64_t) + 1;
    if (!newest || newest->capacity - newest->used < words) {
        const size_t capacity = words + (newest ? 1 << 19 : 1 << 12);
        /* Failing here is the only way to stop Jansson. */
        JsonBlock *block =
            newest && interrupted() ? NULL : malloc(sizeof *block + capacity * sizeof(uint64_t));
        if (!block)
            return NULL;
        *block = (JsonBlock){newest, 0, capacity};
        newest = block;
    }
    newest->used += words;
    return newest->words + newest->used - words;
}

static void keep_memory(void *memory) {
    (void)memory;
}

static douse_status load_and_walk(const char *text, size_t length, const douse_sink *sink,
                                  douse_error *error) {
    const size_t flags = JSON_DECODE_ANY | JSON_REJECT_DUPLICATES;
    json_error_t problem = {0};
    errno = 0;
    json_t *root = json_loadb(text, length, flags, &problem);
    /* Reals are slow to read, but an ignored key may hold a whole number past 2^63. */
    if (!root && json_error_code(&problem) == json_error_numeric_overflow)
        root = json_loadb(text, length, flags | JSON_DECODE_INT_AS_REAL, &problem);
    if (!root && interrupted())
        return DOUSE_STOPPED;
    /* Jansson often words a failed allocation as a fault in the text. */
    if (!root && errno == ENOMEM)
        return refuse(error, DOUSE_NO_MEMORY, 1, "out of memory");
    if (!root)
        return refuse(error, DOUSE_BAD_INPUT, problem.line, problem.text);
    return walk(root, sink, error);
}

douse_status parse_json(void *user, const char *text, size_t length, const douse_sink *sink,
                        douse_error *error) {
    (void)user;
    json_set_alloc_funcs(draw_memory, keep_memory);
    const douse_status status = load_and_walk(text, length, sink, error);
    json_set_alloc_funcs(malloc, free);
    for (JsonBlock *older; newest; newest = older) {
        older = newest->older;
        free(newest);
    }
    return status;
}

static json_t *new_value(douse_token token, double number, const char *text, size_t length) {
    switch (token) {
    case DOUSE_TOKEN_OBJECT:
        return json_object();
    case DOUSE_TOKEN_LIST:
        return json_array();
    case DOUSE_TOKEN_TEXT:
        return json_stringn_nocheck(text, length);
    case DOUSE_TOKEN_NUMBER:
        return json_integer((json_int_t)number);
    case DOUSE_TOKEN_BOOLEAN:
        return json_boolean(number != 0);
    default:
        return json_null();
    }
}

static douse_status gather(void *user, douse_token token, double number, const char *text,
                           size_t length) {
    JsonTree *tree = user;
    if (token == DOUSE_TOKEN_KEY) {
        snprintf(tree->key, sizeof tree->key, "%.*s", (int)length, text);
        return DOUSE_OK;
    }
    if (token == DOUSE_TOKEN_END) {
        tree->depth--;
        return DOUSE_OK;
    }
    json_t *value = new_value(token, number, text, length);
    json_t *parent = tree->depth > 0 ? tree->open[tree->depth - 1] : NULL;
    if (!value)
        return DOUSE_NO_MEMORY;
    if (!parent)
        tree->root = value;
    else if (json_is_array(parent) ? json_array_append_new(parent, value)
                                   : json_object_set_new(parent, tree->key, value))
        return DOUSE_NO_MEMORY;
    if (token == DOUSE_TOKEN_LIST || token == DOUSE_TOKEN_OBJECT)
        tree->open[tree->depth++] = value;
    return DOUSE_OK;
}

douse_sink json_tree(JsonTree *tree) {
    *tree = (JsonTree){0};
    return (douse_sink){gather, tree};
}
