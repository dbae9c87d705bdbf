#include "options.h"

#include <stdlib.h>
#include <string.h>

#include "run.h"

enum {
    FOR_BOARDS = FOR_SOLVE | FOR_READ | FOR_PRESS | FOR_CHECK | FOR_AUDIT,
    FOR_PUZZLES = FOR_BOARDS | FOR_ANALYZE | FOR_COUNT | FOR_GENERATE,
    FOR_WIRINGS = FOR_PUZZLES | FOR_LEARN,
    FOR_SEARCHES =
        FOR_LEARN | FOR_SOLVE | FOR_CHECK | FOR_COUNT | FOR_GENERATE | FOR_AUDIT | FOR_JUDGE,
    FOR_WORK = FOR_WIRINGS | FOR_JUDGE,
    FOR_PICTURES = FOR_SOLVE | FOR_READ | FOR_PRESS | FOR_GENERATE,
    FOR_ALL = FOR_WORK | FOR_GAMES | FOR_DOCUMENTS,

    IN_TEXT = 1 << FORMAT_TEXT,
    IN_PICTURES = 1 << FORMAT_SVG | 1 << FORMAT_PNG
};

/* clang-format off */
const FormatRow format_table[FORMAT_TOTAL] = {
    {"text", "", FOR_ALL, false, N_("for people (the default)")},
    {"json", "json jsonl", FOR_WIRINGS | FOR_GAMES, false, N_("one object a line")},
    {"json-list", "", FOR_PUZZLES | FOR_GAMES, false, N_("the same objects in one list")},
    {"count", "", FOR_SOLVE | FOR_COUNT, false, N_("one number a line")},
    {"moves", "", FOR_SOLVE, false, N_("the cost, then a line for each press")},
    {"grid", "", FOR_PICTURES, false, N_("a number for each cell")},
    {"pbm", "pbm", FOR_PICTURES, true, N_("a bit for each cell, for boards of any size")},
    {"svg", "svg", FOR_PICTURES, false, N_("a drawing")},
    {"png", "png", FOR_PICTURES, true, N_("the same drawing in pixels")},
};

const Option option_table[] = {
    {.heading = N_("Input"),
     .name = "board", .letter = 'b', .value = "TEXT", .commands = FOR_PUZZLES, .handling = OWN,
     .repeats = true,
     .help = N_("a board, with / between its rows")},
    {.name = "size", .value = "RxC", .commands = FOR_PUZZLES,
     .help = N_("rows and columns; with no input, a blank board")},
    {.name = "fill", .value = "V", .commands = FOR_PUZZLES,
     .help = N_("the value of every light of that blank board")},
    {.name = "symbols", .value = "S", .commands = FOR_WIRINGS,
     .help = N_("the symbols for 0, 1, 2 and so on")},
    {.name = "on", .value = "C", .commands = FOR_WIRINGS,
     .help = N_("the symbol of a light that is on")},
    {.name = "hole", .value = "C", .commands = FOR_PUZZLES,
     .help = N_("the symbol of a cell with neither light nor switch")},
    {.name = "graph", .commands = FOR_PUZZLES,
     .help = N_("the input is a graph: edges, neighbours, a matrix or graph6")},
    {.name = "keys", .value = "MAP", .commands = FOR_PUZZLES,
     .help = N_("read JSON under a game's own keys, as in board=grid,par=best")},
    {.name = "corners", .value = "POINTS", .commands = FOR_PUZZLES,
     .help = N_("in a picture, the centres of the corner cells in pixels, clockwise from the top "
                "left: 'X,Y X,Y X,Y X,Y'")},
    {.name = "cell", .value = "R,C=V", .commands = FOR_PUZZLES, .repeats = true,
     .help = N_("in a picture, cells that look like this one have the value V, or are a hole; may "
                "be repeated")},

    {.heading = N_("The puzzle"),
     .name = "game", .value = "NAME", .commands = FOR_WIRINGS, .names = douse_game_name,
     .help = N_("a known game, as 'douse games' shows them:")},
    {.name = "rule", .value = "R", .commands = FOR_PUZZLES, .names = douse_rule_name,
     .help = N_("what a press moves (default plus): a stencil such as 010/111/010, window=K (any K cells in a row), or one of")},
    {.name = "wrap", .commands = FOR_PUZZLES,
     .help = N_("opposite edges meet")},
    {.name = "stops", .commands = FOR_WIRINGS,
     .help = N_("lights do not wrap: a press that would take one past an end is blocked")},
    {.name = "only-lit", .commands = FOR_WIRINGS,
     .help = N_("a switch can be pressed only while its own light is not 0")},
    {.name = "states", .value = "M", .commands = FOR_WIRINGS,
     .help = N_("each light counts modulo M (default 2)")},
    {.name = "goal", .value = "G", .commands = FOR_WIRINGS, .handling = FORWARDED_OR_FILE,
     .choices = "off on uniform",
     .help = N_("off (the default), on, uniform, all=V, or a board or file in which ? is any value")},
    {.name = "locked", .value = "BOARD", .commands = FOR_WIRINGS, .handling = FORWARDED_OR_FILE,
     .help = N_("a board or file with 1 where a cell cannot be pressed")},
    {.name = "costs", .value = "BOARD", .commands = FOR_WIRINGS, .handling = FORWARDED_OR_FILE,
     .help = N_("a board or file with the cost of one press of each cell")},
    {.name = "metric", .value = "M", .commands = FOR_WIRINGS,
     .choices = "presses both-ways switches",
     .help = N_("what counts: presses (the default), both-ways (a press may subtract), or switches "
             "(each counts once)")},

    {.heading = N_("The question"),
     .name = "at", .value = "PRESSES", .commands = FOR_PRESS | FOR_CHECK, .handling = OWN,
     .help = N_("the presses: cells such as '1,1 3,3', switch names, or a file with a list or a grid")},
    {.name = "limit", .value = "K", .commands = FOR_SOLVE,
     .help = N_("accept no solution that costs more than K")},
    {.name = "any", .commands = FOR_SOLVE,
     .help = N_("any solution, without the search for the fewest")},
    {.name = "any-runs", .commands = FOR_SOLVE,
     .help = N_("where the order matters: the fewest presses, but in any number of runs")},
    {.name = "all", .commands = FOR_SOLVE, .handling = OWN, .excludes = "any hint checkpoint",
     .help = N_("every cheapest solution")},
    {.name = "closest", .commands = FOR_SOLVE,
     .help = N_("for an unsolvable board, the fewest lights that must stay wrong")},
    {.name = "steps", .commands = FOR_SOLVE, .handling = OWN, .formats = IN_TEXT | IN_PICTURES,
     .help = N_("show the board after each press")},
    {.name = "hint", .commands = FOR_SOLVE, .handling = OWN, .excludes = "steps explain",
     .formats = IN_TEXT | IN_PICTURES | 1 << FORMAT_MOVES | 1 << FORMAT_JSON,
     .help = N_("give away only the next press")},
    {.name = "explain", .commands = FOR_SOLVE | FOR_COUNT | FOR_JUDGE, .handling = OWN, .formats = IN_TEXT,
     .excludes = "all steps random test",
     .help = N_("work through the board and show why the answer is right")},
    {.name = "exactly", .value = "K", .commands = FOR_COUNT, .excludes = "at-most",
     .help = N_("count the boards that exactly K presses can leave")},
    {.name = "at-most", .value = "K", .commands = FOR_COUNT,
     .help = N_("count the boards that K presses or fewer can leave")},
    {.name = "list", .commands = FOR_COUNT, .handling = OWN,
     .help = N_("print those boards themselves, in ascending order")},
    {.name = "hardest", .commands = FOR_COUNT, .excludes = "exactly at-most list explain",
     .help = N_("find the hardest par alone, or proved bounds on it, where counting is out of reach")},
    {.name = "par", .value = "K", .commands = FOR_GENERATE,
     .help = N_("the fewest presses of each board, or a range such as 3..9")},
    {.name = "number", .value = "N", .commands = FOR_GENERATE | FOR_JUDGE,
     .help = N_("how many to make")},
    {.name = "seed", .value = "S", .commands = FOR_GENERATE | FOR_JUDGE,
     .help = N_("the same seed gives the same boards on every machine")},
    {.name = "unique", .commands = FOR_GENERATE,
     .help = N_("only boards with one cheapest solution")},
    {.name = "symmetry", .value = "KIND", .commands = FOR_GENERATE,
     .choices = "none mirror flip rotate quarter",
     .help = N_("mirror (left to right), flip (top to bottom), rotate (a half turn) or quarter")},
    {.name = "random", .commands = FOR_JUDGE, .handling = OWN, .excludes = "test",
     .help = N_("print a valid input, rich in the cases that break programs")},
    {.name = "test", .commands = FOR_JUDGE, .handling = OWN,
     .help = N_("find an input on which your program fails: give a .c, .cpp, .java or .py file, "
                "or a command after --")},

    {.heading = N_("Effort"),
     .name = "time-limit", .value = "TIME", .commands = FOR_SEARCHES,
     .help = N_("how long to search each board, such as 90, 5m or 2h (default 60s; 0 is no limit)")},
    {.name = "threads", .value = "N", .commands = FOR_WORK,
     .help = N_("how many threads to use (default: every core)")},
    {.name = "memory", .value = "BYTES", .commands = FOR_WORK,
     .help = N_("the most that a search or a count may take, such as 500M (default 2G)")},
    {.name = "checkpoint", .value = "FILE", .commands = FOR_SOLVE, .handling = OWN_FILE,
     .help = N_("save a long search in FILE, and resume it from there")},
    {.name = "checkpoint-interval", .value = "TIME", .commands = FOR_SOLVE, .handling = OWN,
     .help = N_("how often to save it (default 60s)")},
    {.name = "isa", .value = "NAME", .commands = FOR_WORK, .choices = "portable avx2 avx512",
     .help = N_("the vector code: portable, avx2 or avx512 (default: the best that runs here)")},

    {.heading = N_("Output"),
     .name = "format", .value = "F", .commands = FOR_WIRINGS | FOR_GAMES, .handling = OWN,
     .help = N_("how to print the results:")},
    {.name = "output", .letter = 'o', .value = "FILE", .commands = FOR_ALL, .handling = OWN_FILE,
     .help = N_("write to FILE, whose ending can choose the format")},
    {.name = "language", .value = "L", .commands = FOR_ALL, .handling = OWN, .choices = "en zh",
     .help = N_("en or zh (Chinese), for text meant for people (default: as the locale says)")},
    {.name = "verbose", .letter = 'v', .commands = FOR_WORK, .handling = OWN,
     .help = N_("name the methods and the vector code, on standard error")},
    {.name = "help", .letter = 'h', .commands = FOR_ALL, .handling = OWN,
     .help = N_("show the options and some examples")},
};
/* clang-format on */

const size_t option_count = COUNT_OF(option_table);
_Static_assert(COUNT_OF(option_table) <= MAX_OPTIONS, "Run.values needs room for every option");

const Option *find_option(const char *name, size_t length) {
    for (const Option *option = option_table; option < option_table + option_count; option++)
        if (option->name[0] == name[0] && strncmp(option->name, name, length) == 0 &&
            option->name[length] == '\0')
            return option;
    return NULL;
}

bool has_word(const char *words, const char *word) {
    while (words && *words) {
        const size_t length = strcspn(words, " ");
        if (length == strlen(word) && strncmp(words, word, length) == 0)
            return true;
        words += length + (words[length] == ' ');
    }
    return false;
}

const char *given(const Run *run, const char *name) {
    return run->values[find_option(name, strlen(name)) - option_table];
}

douse_status given_seconds(Run *run, const char *name, double *seconds) {
    const char *text = given(run, name);
    if (!text)
        return DOUSE_OK;
    char *unit;
    *seconds = strtod(text, &unit);
    if (unit != text && !*unit && *seconds >= 0)
        return DOUSE_OK;
    /* The library knows the units, so every duration is written as a time limit is. */
    douse_options *scratch;
    TRY(douse_options_new(NULL, &scratch, &run->error));
    const douse_status status = douse_options_set(scratch, "time-limit", text, NULL);
    *seconds = douse_options_time_limit(scratch);
    douse_options_free(scratch);
    if (status == DOUSE_OK)
        return DOUSE_OK;
    return fail(run, DOUSE_BAD_INPUT, "--%s takes a time such as 60, 5m or 2h, not '%.80s'", name,
                text);
}
