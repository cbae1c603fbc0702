// Times a first 5x5 hint with memory alone. Run it once for each seed, so that nothing is warm.
// Usage: first_hint SEED

#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "slidebase_c.h"

static double milliseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

int main(int argc, char **argv) {
    uint64_t seed = argc > 1 ? strtoull(argv[1], NULL, 10) : 1;
    sb_options options = {.struct_size = sizeof options, .rows = 5, .columns = 5};
    sb_solver *solver = NULL;
    sb_game *game = NULL;
    sb_error error;
    uint8_t board[25];
    sb_move hint;

    double start = milliseconds(CLOCK_MONOTONIC);
    sb_status status = sb_solver_new(&options, &solver, &error);
    if (status == SB_OK) status = sb_shuffle(solver, seed, board, sizeof board, &error);
    if (status == SB_OK) status = sb_game_new(solver, board, sizeof board, &game, &error);
    if (status == SB_OK) status = sb_game_next_move(game, &hint, &error);
    double elapsed = milliseconds(CLOCK_MONOTONIC) - start;
    double processor = milliseconds(CLOCK_PROCESS_CPUTIME_ID);

    if (status != SB_OK) {
        fprintf(stderr, "error: %s\n", error.message);
        return EXIT_FAILURE;
    }
    printf("%.2f ms for the calls; %.2f ms of processor time, loading included\n", elapsed, processor);
    sb_game_free(game);
    sb_solver_free(solver);
    return EXIT_SUCCESS;
}
