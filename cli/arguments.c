/* The command line is `douse COMMAND`, then options and operands in any order. Whatever could not
 * take effect is refused, because an ignored option gives the answer to another question. */
#include "arguments.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "commands/commands.h"
#include "io/input.h"
#include "io/warnings.h"
#include "os/system.h"
#include "suggest.h"

static douse_status choose_command(Run *run, const char *word) {
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
        word = "help";
    else if (strcmp(word, "--version") == 0 || strcmp(word, "-V") == 0)
        word = "version";
    return find_command(run, word, &run->command);
}

static douse_status refuse_option(Run *run, const char *word) {
    Suggestion suggestion = suggestion_for_argument(word + strspn(word, "-"));
    for (size_t i = 0; i < option_count; i++)
        if (option_table[i].commands & run->command->bit)
            suggestion_offer(&suggestion, option_table[i].name);
    if (suggestion.best)
        return fail(run, DOUSE_BAD_INPUT, "there is no option '%.80s'; did you mean --%s?", word,
                    suggestion.best);
    return fail(run, DOUSE_BAD_INPUT, "there is no option '%.80s'; 'douse %s --help' lists them",
                word, run->command->name);
}

static douse_status refuse_misplaced(Run *run, const Option *option) {
    const Command *owner = command_table;
    while (!(option->commands & owner->bit))
        owner++;
    return fail(run, DOUSE_BAD_INPUT,
                "--%s does not apply to '%s'; leave it out, or see 'douse %s --help'", option->name,
                run->command->name, owner->name);
}

/* What getopt_long() returns for an operand, and for the first row of the table by its long name.
 */
enum { GOT_OPERAND = 1, GOT_FIRST_ROW = 256 };

/* `letters` has room for two characters a row, after those that it begins with. */
static void describe_options(struct option *names, char *letters) {
    letters += strlen(letters);
    for (size_t i = 0; i < option_count; i++) {
        const Option *option = &option_table[i];
        names[i] = (struct option){option->name, option->value ? required_argument : no_argument,
                                   NULL, GOT_FIRST_ROW + (int)i};
        if (option->letter)
            *letters++ = option->letter;
        if (option->letter && option->value)
            *letters++ = ':';
    }
}

/* The row that getopt_long() took `word` for. A long name counts only in full, because a script
 * that abbreviated one would break on the day that another option began in the same way. */
static const Option *recognise(const char *word, int code) {
    if (word[1] == '-')
        return find_option(word + 2, strcspn(word + 2, "="));
    /* "-board" is a long option that lacks a dash, and not the board "oard". */
    if (find_option(word + 1, strlen(word + 1)))
        return NULL;
    for (size_t i = 0; i < option_count; i++)
        if (option_table[i].letter == (code == ':' ? optopt : code))
            return &option_table[i];
    return NULL;
}

static douse_status take_option(Run *run, const char *word, int code) {
    const Option *option = recognise(word, code);
    if (!option)
        return refuse_option(run, word);
    if (!(option->commands & run->command->bit))
        return refuse_misplaced(run, option);
    if (code == '?')
        return fail(run, DOUSE_BAD_INPUT, "--%s takes no value", option->name);
    if (code == ':')
        return fail(run, DOUSE_BAD_INPUT, "--%s needs a value: --%s %s", option->name, option->name,
                    option->value);
    const char **value = &run->values[option - option_table];
    if (*value && option->value && !option->repeats && strcmp(*value, optarg) != 0)
        warn(run, "--%s is given twice, and '%.80s' has no effect", option->name, *value);
    if (*value && option->repeats && option->handling == FORWARDED) {
        char *joined;
        if (asprintf(&joined, "%s %s", *value, optarg) < 0)
            return fail_no_memory(run);
        free(run->repeated);
        optarg = run->repeated = joined;
    }
    *value = option->value ? optarg : "true";
    if (option->letter == 'b')
        run->operands[run->operand_count++] = (Operand){optarg, true};
    return DOUSE_OK;
}

/* words[0] is the command. */
static douse_status read_words(Run *run, int count, char **words) {
    struct option names[MAX_OPTIONS + 1] = {{0}};
    /* '-' asks for the operands in their order among the options, and ':' for no messages. */
    char letters[2 * MAX_OPTIONS + 3] = "-:";
    describe_options(names, letters);
    int at = 1, code;
    for (optind = 0; (code = getopt_long(count, words, letters, names, NULL)) != -1; at = optind)
        if (code == GOT_OPERAND)
            run->operands[run->operand_count++] = (Operand){optarg, false};
        else
            TRY(take_option(run, words[at], code));
    /* Whatever is left came after `--`. */
    if (run->command->bit == FOR_JUDGE)
        run->program = words + optind;
    for (at = optind; at < count && !run->program; at++)
        run->operands[run->operand_count++] = (Operand){words[at], false};
    return DOUSE_OK;
}

static Format format_of_ending(const char *path) {
    const char *dot = path ? strrchr(path, '.') : NULL;
    char ending[8] = "";
    for (size_t i = 0; dot && dot[i + 1] && i + 1 < sizeof ending; i++)
        ending[i] = (char)(dot[i + 1] | ('a' ^ 'A'));
    for (Format format = 0; format < FORMAT_TOTAL; format++)
        if (has_word(format_table[format].endings, ending))
            return format;
    return FORMAT_TEXT;
}

/* The command whose formats apply. Listed boards are printed as `press` prints one. */
static unsigned printing_command(const Run *run) {
    return given(run, "list") ? FOR_PRESS : run->command->bit;
}

static douse_status refuse_format(Run *run, const char *name) {
    char names[FORMAT_TOTAL * 12];
    char *end = names;
    for (Format format = 0; format < FORMAT_TOTAL; format++)
        if (format_table[format].commands & printing_command(run))
            end += sprintf(end, "%s%s", end == names ? "" : ", ", format_table[format].name);
    return fail(run, DOUSE_BAD_INPUT, "'%s' has no format '%.80s'; --format takes %s",
                run->command->name, name, names);
}

static douse_status choose_format(Run *run) {
    if (!(find_option("format", strlen("format"))->commands & run->command->bit))
        return DOUSE_OK;
    const char *name = given(run, "format");
    if (!name)
        name = format_table[format_of_ending(given(run, "output"))].name;
    while (run->format < FORMAT_TOTAL && strcasecmp(format_table[run->format].name, name) != 0)
        run->format++;
    if (run->format == FORMAT_TOTAL)
        return refuse_format(run, name);
    const bool one_number = (given(run, "exactly") || given(run, "at-most")) && !given(run, "list");
    if (!one_number && !(format_table[run->format].commands & printing_command(run)))
        return refuse_format(run, name);
    run->json_list = run->format == FORMAT_JSON_LIST;
    if (run->json_list)
        run->format = FORMAT_JSON;
    /* mpirun gives its first rank a terminal, wherever the output goes in the end. */
    const bool on_screen = !given(run, "output") && !run->cluster && is_terminal(STANDARD_OUTPUT);
    if (!one_number && format_table[run->format].binary && on_screen)
        return fail(run, DOUSE_BAD_INPUT, "a terminal cannot show %s; add -o FILE", name);
    return DOUSE_OK;
}

static douse_status refuse_contradictions(Run *run, const Option *option) {
    if (option->formats && !(option->formats >> run->format & 1))
        return fail(run, DOUSE_BAD_INPUT,
                    "--%s cannot be shown as %s; leave it out, or use --format text", option->name,
                    format_table[run->format].name);
    for (size_t i = 0; i < option_count; i++)
        if (run->values[i] && has_word(option->excludes, option_table[i].name))
            return fail(run, DOUSE_BAD_INPUT, "--%s does not go with --%s; leave one of them out",
                        option->name, option_table[i].name);
    return DOUSE_OK;
}

static bool names_a_file(const Option *option, const char *value) {
    return option->handling == FORWARDED_OR_FILE && !has_word(option->choices, value) &&
           looks_like_file(value);
}

static douse_status forward(Run *run, const Option *option, const char *value) {
    if (option->handling == OWN || option->handling == OWN_FILE)
        return DOUSE_OK;
    if (!names_a_file(option, value))
        return douse_options_set(run->options, option->name, value, &run->error);
    char *content;
    TRY(read_text_file(run, value, &content));
    const douse_status status = douse_options_set(run->options, option->name, content, &run->error);
    free(content);
    if (status == DOUSE_OK)
        run->input_name = NULL;
    return status;
}

static douse_status apply_options(Run *run) {
    TRY(choose_format(run));
    keep_results_ascii(run->format == FORMAT_PNG);
    TRY(douse_options_set(run->options, "threads", "0", &run->error));
    for (size_t i = 0; i < option_count; i++)
        if (run->values[i]) {
            TRY(refuse_contradictions(run, &option_table[i]));
            TRY(forward(run, &option_table[i], run->values[i]));
        }
    if (given(run, "checkpoint") && given(run, "output") &&
        same_place(given(run, "checkpoint"), given(run, "output")))
        return fail(run, DOUSE_BAD_INPUT,
                    "--output would overwrite the checkpoint; give each a file of its own");
    if (given(run, "closest") && run->format == FORMAT_COUNT)
        warn(run, "--closest has no effect on --format count, which stays -1; use text or json");
    run->verbose = given(run, "verbose");
    return DOUSE_OK;
}

/* This goes first, so that a mistake in any other argument is told in the right language. */
static douse_status choose_language(Run *run, char **argv) {
    static const char option[] = "--language";
    use_language(system_language());
    for (int i = 0; argv[i] && strcmp(argv[i], "--") != 0; i++) {
        if (strncmp(argv[i], option, strlen(option)) != 0)
            continue;
        const char *rest = argv[i] + strlen(option);
        const char *name = *rest == '=' ? rest + 1 : *rest ? NULL : argv[i + 1];
        if (name && !use_language(name))
            return fail(run, DOUSE_BAD_INPUT, "--language takes en or zh, not '%.80s'", name);
    }
    return DOUSE_OK;
}

/* How many arguments --language takes up before the command, where people also put it. */
static int leading_language(int argc, char **argv) {
    if (argc > 2 && strcmp(argv[1], "--language") == 0)
        return 2;
    return argc > 1 && strncmp(argv[1], "--language=", strlen("--language=")) == 0;
}

douse_status read_arguments(Run *run, int argc, char **argv) {
    TRY(choose_language(run, argv));
    const int skipped = leading_language(argc, argv);
    argc -= skipped;
    argv += skipped;
    TRY(douse_options_new(NULL, &run->options, &run->error));
    run->operands = calloc((size_t)argc + 1, sizeof *run->operands);
    if (!run->operands)
        return fail_no_memory(run);
    if (argc < 2) {
        tell(run, "name one of these commands");
        raise_exit_code(run, EXIT_BAD_INPUT);
        return choose_command(run, "help");
    }
    TRY(choose_command(run, argv[1]));
    TRY(read_words(run, argc - 1, argv + 1));
    if (!*run->command->usage && run->operand_count > 0)
        return fail(run, DOUSE_BAD_INPUT, "'%s' takes no arguments", run->command->name);
    if (!given(run, "help"))
        return apply_options(run);
    run->operands[0] = (Operand){run->command->name, false};
    run->operand_count = 1;
    return choose_command(run, "help");
}
