/* A list to follow with a controller in hand. */
#include "show/sequence.h"

#include <ctype.h>

#include "io/unicode.h"
#include "show/answer.h"
#include "show/lock.h"

enum { MOST_LISTED_RUNS = 2000, RUN_COLUMNS = 30 };

/* As a lock if it is one. A blank line follows. */
static void draw_position(Output *out, const douse_level *level, const douse_vector *board) {
    if (is_lock(douse_level_puzzle(level)))
        draw_lock(out, level, board);
    else
        draw_board(out, level, (BoardView){.values = board});
}

void put_run(Output *out, const douse_puzzle *puzzle, Press run) {
    char room[DOUSE_NAME_ROOM];
    if (is_lock(puzzle)) {
        put_lock_run(out, puzzle, run);
        return;
    }
    /* A bare number would run into that of its line. */
    if (douse_puzzle_shape(puzzle) == DOUSE_SHAPE_LIST &&
        isdigit((unsigned char)*douse_puzzle_switch_name(puzzle, run.switch_index, room)))
        say(out, "switch ");
    put_press(out, puzzle, run);
}

void put_reason_in_words(Output *out, const douse_result *result) {
    char room[DOUSE_TEXT_ROOM];
    say(out, "%s.", douse_error_text(douse_result_reason(result), language(), room));
}

static void put_how_to_follow(Output *out, const douse_puzzle *puzzle) {
    if (is_lock(puzzle))
        say(out, "Move the plates in this order. Up is towards the higher numbers.\n");
    else if (douse_puzzle_presses_on_board(puzzle))
        say(out, "Press in this order (row,column):\n");
    else
        say(out, "Press in this order:\n");
}

/* With `steps`, each line of a lock also says where its plates then stand. */
static void list_runs(Output *out, const Answer *answer, const Steps *steps) {
    const douse_sequence *sequence = douse_result_sequence(answer->result);
    const size_t count = douse_sequence_length(sequence);
    char last[NUMBER_ROOM], number[NUMBER_ROOM];
    const size_t width = 2 + strlen(number_text(last, (int64_t)count));
    put_how_to_follow(out, answer->puzzle);
    for (size_t i = 0; i < count; i++) {
        put_right_aligned(out, width, number_text(number, (int64_t)i + 1));
        put(out, ". ");
        put_run(out, answer->puzzle, press_of_run(douse_sequence_runs(sequence)[i]));
        if (steps) {
            const size_t used = text_width(steps->views[i + 1].title) - strlen(number);
            put_repeated(out, " ", used + 2 < RUN_COLUMNS ? RUN_COLUMNS - used : 2);
            put_plates(out, answer->level, steps->views[i + 1].values);
        }
        put_char(out, '\n');
    }
}

static douse_status show_steps(Run *run, const Answer *answer) {
    Steps steps;
    const douse_status status = steps_make(run, answer, &steps);
    if (status == DOUSE_OK && is_lock(answer->puzzle)) {
        draw_lock(run->out, answer->level, answer->start);
        list_runs(run->out, answer, &steps);
    } else if (status == DOUSE_OK) {
        draw_views(run->out, answer->level, steps.views, steps.count);
        say(run->out, "\nEach step shows the lights after its presses. Keep to this order.\n");
    }
    steps_free(&steps);
    return status;
}

static void show_hint(Output *out, const Answer *answer) {
    const Press next = press_of_run(douse_result_hint(answer->result));
    if (is_lock(answer->puzzle)) {
        draw_lock(out, answer->level, answer->start);
        say(out, "Next, move ");
    } else {
        draw_board(out, answer->level, (BoardView){.values = answer->start, .press = next});
        say(out, "Next, press ");
    }
    put_run(out, answer->puzzle, next);
    say(out, ".\n");
    say(out, "In all: ");
}

static douse_status show_runs(Run *run, const Answer *answer, size_t count) {
    Output *out = run->out;
    if (count > 0 && given(run, "hint")) {
        show_hint(out, answer);
        return DOUSE_OK;
    }
    if (count > 0 && given(run, "steps") && is_drawable(answer->puzzle))
        return show_steps(run, answer);
    draw_position(out, answer->level, answer->start);
    if (count == 0)
        say(out, "There is nothing to press.\n");
    else if (count > MOST_LISTED_RUNS)
        say(out, "The presses are too many to show. To save them, add --format moves -o FILE.\n");
    else
        list_runs(out, answer, NULL);
    return DOUSE_OK;
}

static douse_status show_solution(Run *run, const Answer *answer) {
    Output *out = run->out;
    const douse_result *result = answer->result;
    const size_t count = douse_sequence_length(douse_result_sequence(result));
    TRY(show_runs(run, answer, count));
    put_proof(out, answer->puzzle, result);
    if (douse_result_verdict(result) == DOUSE_SOLVED) {
        put_char(out, ' ');
        put_lower_bound(out, answer);
        return DOUSE_OK;
    }
    const bool has_long_runs =
        has_costs(answer->puzzle) || douse_result_cost(result) > (int64_t)count;
    if (count > 1 && has_long_runs && !given(run, "hint"))
        put_format(out,
                   douse_result_has_fewest_runs(result)
                       ? _(" No order of them takes fewer than these %zu runs.")
                       : _(" Some other order may take fewer than these %zu runs."),
                   count);
    put_char(out, '\n');
    return DOUSE_OK;
}

static douse_status show_impossible(Run *run, const Answer *answer) {
    Output *out = run->out;
    const bool lock = is_lock(answer->puzzle);
    if (douse_result_witness(answer->result)) {
        if (lock) {
            put_links(out, answer->puzzle);
            put_char(out, '\n');
        }
        TRY(show_witness(run, answer));
    } else {
        draw_position(out, answer->level, answer->start);
        put_inked(out, INK_BAD, _("Unsolvable:"));
        put_char(out, ' ');
        put_reason_in_words(out, answer->result);
        put_char(out, '\n');
    }
    if (lock)
        say(out, "Check each link above: moving A may move B while moving B leaves A alone.\n");
    return DOUSE_OK;
}

static void show_no_solution(Run *run, const Answer *answer) {
    Output *out = run->out;
    draw_position(out, answer->level, answer->start);
    if (douse_result_verdict(answer->result) == DOUSE_OVER_LIMIT) {
        put_inked(out, INK_BAD, _("Over the limit:"));
        say(out, " the board can be solved, but not within %s.\n", given(run, "limit"));
    } else {
        put_inked(out, INK_STRONG, _("Not settled:"));
        say(out, " no sequence was found, and none was ruled out.\n");
    }
    put_lower_bound(out, answer);
}

douse_status show_sequence_answer(Run *run, const Answer *answer) {
    put_gap(run->out);
    put_heading(run->out, answer->level);
    if (douse_result_sequence(answer->result))
        TRY(show_solution(run, answer));
    else if (douse_result_verdict(answer->result) == DOUSE_UNSOLVABLE)
        TRY(show_impossible(run, answer));
    else
        show_no_solution(run, answer);
    if (douse_result_stopped(answer->result))
        say(run->out, "The search was stopped. A longer --time-limit (0 is none) or more --memory "
                      "may\nsettle it.\n");
    return DOUSE_OK;
}
