/* Answers where the order of presses matters. */
#ifndef DOUSE_CLI_SEQUENCE_H
#define DOUSE_CLI_SEQUENCE_H

#include "show/view.h"

/* For people, under the options hint and steps. */
douse_status show_sequence_answer(Run *run, const Answer *answer);
/* "plate C, up, 5 times", or "left backwards twice". */
void put_run(Output *out, const douse_puzzle *puzzle, Press run);
/* Why an unsolvable board with no witness is so, as the end of a sentence. */
void put_reason_in_words(Output *out, const douse_result *result);

static inline Press press_of_run(douse_run run) {
    return (Press){run.switch_index, (int32_t)run.times};
}

#endif
