/* The one table of options, and the formats. Parsing, help, the man page and the completions all
 * read them. */
#ifndef DOUSE_CLI_OPTIONS_H
#define DOUSE_CLI_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

#include "douse.h"

/* Sets of commands. */
enum {
    FOR_SOLVE = 1 << 0,
    FOR_PRESS = 1 << 1,
    FOR_CHECK = 1 << 2,
    FOR_ANALYZE = 1 << 3,
    FOR_COUNT = 1 << 4,
    FOR_GENERATE = 1 << 5,
    FOR_AUDIT = 1 << 6,
    FOR_JUDGE = 1 << 7,
    FOR_READ = 1 << 10,
    FOR_LEARN = 1 << 11,
    FOR_GAMES = 1 << 8,
    FOR_DOCUMENTS = 1 << 9 /* help, manual, completions and version */
};

typedef enum Format {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_JSON_LIST, /* a run has FORMAT_JSON and json_list instead */
    FORMAT_COUNT,
    FORMAT_MOVES,
    FORMAT_GRID,
    FORMAT_PBM,
    FORMAT_SVG,
    FORMAT_PNG,
    FORMAT_TOTAL
} Format;

typedef struct FormatRow {
    const char *name;
    const char *endings; /* of an output file that choose it, split by spaces */
    unsigned commands;
    bool binary;
    const char *help;
} FormatRow;

extern const FormatRow format_table[FORMAT_TOTAL];

typedef enum Handling {
    FORWARDED,         /* to the library, by name */
    FORWARDED_OR_FILE, /* likewise, but a file's name stands for its content */
    OWN,               /* the command reads it */
    OWN_FILE           /* likewise, and it names a file */
} Handling;

typedef struct Option {
    const char *heading; /* on the first row of a group */
    const char *name;
    const char *value; /* what help calls it; NULL for a flag */
    const char *help;
    const char *choices;                /* to complete, split by spaces; or NULL */
    const char *(*names)(size_t index); /* the same, from a table of the library; or NULL */
    const char *excludes;               /* options that contradict it, likewise */
    unsigned commands;
    unsigned formats; /* a bit for each that can show it; 0 for all */
    Handling handling;
    bool repeats; /* each value counts; the library gets them with spaces between */
    char letter;
} Option;

enum { MAX_OPTIONS = 64 };
extern const Option option_table[];
extern const size_t option_count;

/* The row for the first `length` bytes of `name`, or NULL. */
const Option *find_option(const char *name, size_t length);
/* Whether a list that is split by spaces has this word. */
bool has_word(const char *words, const char *word);

#endif
