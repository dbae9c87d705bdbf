#include "support/harness.h"

#include <fcntl.h>
#include <ftw.h>
#include <math.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/numbers.h"

static char folder[4096];
static const char *wanted = "";

void bench_fail(const char *what) {
    fprintf(stderr, "benchmark failed: %s\n", what);
    exit(1);
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk) {
    (void)info, (void)kind, (void)walk;
    return remove(path);
}

static void remove_folder(void) {
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static const char *variable(const char *name, const char *otherwise) {
    const char *value = getenv(name);
    return value ? value : otherwise;
}

void bench_begin(int argc, char **argv, const char *title) {
    wanted = argc > 1 ? argv[1] : "";
    snprintf(folder, sizeof folder, "%s/douse-bench-XXXXXX", variable("TMPDIR", "/tmp"));
    bench_require(mkdtemp(folder) && chdir(folder) == 0, "making a scratch folder");
    atexit(remove_folder);
    char *path;
    bench_require(
        asprintf(&path, "%s:%s/bench:%s", BUILD_FOLDER, BUILD_FOLDER, variable("PATH", "")) > 0,
        "setting PATH");
    setenv("PATH", path, 1);
    free(path);
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("\n## %s\n\n| Work | douse | Beside | Result | Target | |\n", title);
    printf("| --- | --- | --- | --- | --- | --- |\n");
}

bool bench_wants(const char *name) {
    return strstr(name, wanted) != NULL;
}

static Timing run_once(char **words, const char *input, const char *output) {
    /* Freeing the last run's output is no part of this one. */
    if (output)
        unlink(output);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, 0, input ? input : "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, 1, output ? output : "/dev/null", O_WRONLY | O_CREAT,
                                     0666);
    /* A child's peak memory starts from its parent's, so forget that. */
    FILE *peak = fopen("/proc/self/clear_refs", "w");
    if (peak) {
        fputs("5", peak);
        fclose(peak);
    }
    pid_t child = 0;
    int status = 0;
    struct rusage usage = {0};
    const double began = machine_seconds();
    bench_require(posix_spawnp(&child, words[0], &files, NULL, words, environ) == 0 &&
                      wait4(child, &status, 0, &usage) == child,
                  words[0]);
    const double seconds = machine_seconds() - began;
    posix_spawn_file_actions_destroy(&files);
    return (Timing){seconds, 1024 * (double)usage.ru_maxrss,
                    WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status)};
}

Timing bench_command(int runs, const char *input, const char *output, const char *words) {
    char line[4096], *list[64] = {line};
    snprintf(line, sizeof line, "%s", words);
    size_t count = 0;
    for (char *word = strtok(line, " "); word && count + 1 < COUNT_OF(list);
         word = strtok(NULL, " "))
        list[count++] = word;
    Timing best = {.seconds = INFINITY};
    for (int run = 0; run < runs; run++) {
        const Timing timing = run_once(list, input, output);
        bench_require(run == 0 || timing.status == best.status, "the same status in every run");
        best = (Timing){MIN(best.seconds, timing.seconds), MAX(best.peak_bytes, timing.peak_bytes),
                        timing.status};
    }
    return best;
}

bool bench_earlier(const char *output, const char *arguments) {
    const char *commands[] = {"douse", getenv("BENCH_OLD_DOUSE")};
    double seconds[] = {INFINITY, INFINITY};
    for (int turn = 0; commands[1] && turn < 2 * 5; turn++) {
        char words[1000];
        snprintf(words, sizeof words, "%s %s", commands[turn % 2], arguments);
        seconds[turn % 2] = fmin(seconds[turn % 2], bench_command(1, NULL, output, words).seconds);
    }
    if (commands[1])
        bench_at_most("the same", seconds[0], "the earlier release", seconds[1], 1);
    return commands[1] != NULL;
}

const char *bench_read(const char *path) {
    static char text[1 << 16];
    FILE *file = fopen(path, "rb");
    bench_require(file != NULL, path);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

static void print_figure(double figure) {
    printf(figure >= 100 ? "%.0f" : "%.3g", figure);
}

static void print_seconds(double seconds) {
    static const char *const units[] = {"s", "ms", "µs", "ns"};
    size_t unit = 0;
    for (; seconds < 1 && unit + 1 < COUNT_OF(units); unit++)
        seconds *= 1000;
    print_figure(seconds);
    printf(" %s", units[unit]);
}

static void print_times(const char *name, double seconds, const char *rival, double rival_seconds) {
    printf("| %s | ", name);
    print_seconds(seconds);
    printf(" | %s: ", rival);
    print_seconds(rival_seconds);
    printf(" | ");
}

static const char *outcome(bool met) {
    return met ? "met" : "**missed**";
}

void bench_at_most(const char *name, double seconds, const char *rival, double rival_seconds,
                   double times) {
    print_times(name, seconds, rival, rival_seconds);
    print_figure(seconds / rival_seconds);
    printf("× the time | at most %g× | %s |\n", times, outcome(seconds <= times * rival_seconds));
}

void bench_faster(const char *name, double seconds, const char *rival, double rival_seconds,
                  double times) {
    print_times(name, seconds, rival, rival_seconds);
    print_figure(rival_seconds / seconds);
    printf("× faster | at least %g× | %s |\n", times, outcome(seconds * times <= rival_seconds));
}

void bench_memory(const char *name, double bytes, double most_bytes) {
    printf("| %s | %.1f MB | | | under %.0f MB | %s |\n", name, bytes / 1e6, most_bytes / 1e6,
           outcome(bytes < most_bytes));
}

void bench_note(const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    printf("| %s | | | ", name);
    vprintf(format, arguments);
    printf(" | | |\n");
    va_end(arguments);
}
