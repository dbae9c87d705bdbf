#include "commands.h"

#include <string.h>

static const BindingCommand commands[] = {
    {"analyze", .only_level = command_analyze},
    {"audit", .whole_request = command_audit},
    {"count", .only_level = command_count},
    {"count-list", .only_level = command_count_list},
    {"games", .whole_request = command_games},
    {"generate", .only_level = command_generate},
    {"hint", .only_level = command_hint},
    {"inspect", .each_level = command_inspect},
    {"learn", .whole_request = command_learn},
    {"press-counts", .only_level = command_press_counts},
    {"press-names", .only_level = command_press_names},
    {"read", .each_level = command_read},
    {"read-picture", .whole_request = command_read_picture},
    {"solve", .only_level = command_solve},
    {"solve-all", .only_level = command_solve_all},
#ifndef __wasm__ /* JavaScript shares no memory with the library */
    {"solve-batch", .only_level = command_solve_batch},
#endif
    {"solve-each", .each_level = command_solve},
};

const BindingCommand *command_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(name, commands[i].name) == 0)
            return &commands[i];
    return NULL;
}
