/* Marks on the user's own picture. It keeps its size, so the words go to standard error. */
#include "commands/commands.h"
#include "photo/photo.h"
#include "picture/figure.h"
#include "picture/results.h"
#include "show/answer.h"
#include "show/sequence.h"
#include "show/words.h"

bool draws_on_photo(const Run *run, const douse_puzzle *puzzle) {
    return run->photo && run->format == FORMAT_PNG && run->operand_count <= 1 &&
           douse_puzzle_presses_on_board(puzzle) && !douse_puzzle_order_matters(puzzle) &&
           run->command->bit & (FOR_SOLVE | FOR_READ) && !given(run, "steps") && !given(run, "all");
}

/* A dark rim and a white one, so that it shows on any colour. `text` may be empty. */
static void add_badge(Figure *figure, size_t light, double share, Colour colour, Colour ink,
                      const char *text) {
    const douse_picture_cell *cell = douse_picture_cell_at(figure->run->photo->picture, light);
    const double size = cell->size * share;
    add_disc(figure, cell->x, cell->y, size, COLOUR_PAPER);
    add_disc(figure, cell->x, cell->y, size * 0.92, COLOUR_WHITE);
    add_disc(figure, cell->x, cell->y, size * 0.74, colour);
    if (*text)
        add_fitted(figure, cell->x, cell->y, size * 0.55, size * 0.6, ink, text);
}

static douse_status write_photo(Run *run, Canvas *canvas) {
    const Pixels *pixels = &run->photo->pixels;
    canvas->backdrop = pixels->bytes;
    const size_t count = pixels->width * pixels->height;
    /* A screenshot packs into less than a bit for each four pixels, and a photo does not. */
    canvas->grainy = count > 6000000 && pixels->file_bytes > count / 32;
    canvas->width = (double)pixels->width;
    canvas->height = (double)pixels->height;
    const douse_status status = canvas->failed ? fail_no_memory(run) : write_png(run, canvas);
    canvas_clear(canvas);
    return status;
}

static void tell_outcome(Run *run, const Answer *answer) {
    Output text;
    if (!output_open_memory(&text))
        return;
    keep_results_ascii(false); /* no word is drawn on a photo */
    if (douse_result_presses(answer->result))
        put_outcome(&text, answer);
    else if (douse_result_verdict(answer->result) != DOUSE_UNSOLVABLE)
        put_lower_bound(&text, answer);
    if (text.used > 0)
        tell(run, "%.*s", (int)text.used - (text.buffer[text.used - 1] == '\n'), text.buffer);
    output_close(&text, false);
}

douse_status draw_answer_on_photo(Run *run, const Answer *answer) {
    Canvas canvas = {0};
    Figure figure = {.run = run, .canvas = &canvas};
    BoardView view = {.marks = douse_result_presses(answer->result)};
    if (view.marks && given(run, "hint"))
        view = (BoardView){.press = press_of_run(douse_result_hint(answer->result))};
    for (size_t light = 0; light < douse_puzzle_lights(answer->puzzle); light++) {
        const int32_t times = cell_mark(&view, answer->puzzle, light);
        char room[NUMBER_ROOM];
        if (times != 0)
            add_badge(&figure, light, 0.56, COLOUR_PRESS, COLOUR_WHITE,
                      douse_puzzle_modulus(answer->puzzle) > 2 ? number_text(room, times) : "");
    }
    size_t unsure[LEAST_SURE];
    if (!douse_result_presses(answer->result) &&
        douse_result_verdict(answer->result) == DOUSE_UNSOLVABLE)
        for (size_t i = find_least_sure(run, answer, unsure); i-- > 0;)
            add_badge(&figure, unsure[i], 0.56, COLOUR_WITNESS, COLOUR_WHITE, "?");
    tell_outcome(run, answer);
    return write_photo(run, &canvas);
}

douse_status draw_reading_on_photo(Run *run, const douse_level *level, const douse_vector *board) {
    Canvas canvas = {0};
    Figure figure = {.run = run, .canvas = &canvas};
    for (size_t light = 0; light < douse_vector_length(board); light++) {
        const uint32_t value = douse_vector_get(board, light);
        const char *symbol = douse_level_symbol(level, (int32_t)value);
        char room[NUMBER_ROOM];
        if (!douse_puzzle_is_hole(douse_level_puzzle(level), light))
            add_badge(&figure, light, 0.46, colour_of_value(value),
                      value ? COLOUR_PAPER : COLOUR_TEXT,
                      is_legible(run, symbol) ? symbol : number_text(room, value));
    }
    return write_photo(run, &canvas);
}
