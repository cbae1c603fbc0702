// Makes a level, and then plays a random board by following hints. It is C99 and C++17.
// Usage: game_loop ROWS COLUMNS GOAL SEED, such as `game_loop 5 5 standard 1`.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "slidebase_c.h"

enum { MAX_CELLS = 256, MAX_PATH_BYTES = 32768, LEVEL_MOVES = 12 };

static sb_error error;

static void check(sb_status status) {
    if (status != SB_OK) {
        fprintf(stderr, "error: %s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static void print_board(const char *label, const uint8_t *board, size_t cells) {
    printf("%s:", label);
    for (size_t cell = 0; cell < cells; cell++) {
        printf(" %d", board[cell]);
    }
    printf("\n");
}

static void show_level(const sb_solver *solver, size_t cells, uint64_t seed) {
    uint8_t board[MAX_CELLS];
    check(sb_shuffle_between(solver, seed, LEVEL_MOVES, LEVEL_MOVES, SB_EXACT, NULL, board,
                             sizeof board, &error));
    print_board("level", board, cells);

    uint32_t distance;
    check(sb_distance(solver, board, cells, NULL, &distance, &error));
    printf("distance: %u\n", (unsigned)distance);

    char path[LEVEL_MOVES + 1];
    sb_path_length length;
    check(sb_solve(solver, board, cells, NULL, path, sizeof path, &length, &error));
    printf("shortest: %s\n", path);
}

static void play(const sb_solver *solver, size_t cells, uint64_t seed) {
    uint8_t board[MAX_CELLS];
    check(sb_shuffle(solver, seed, board, sizeof board, &error));
    print_board("shuffle", board, cells);

    char path[MAX_PATH_BYTES];
    sb_path_length length;
    check(sb_quick(solver, board, cells, SB_DEFAULT_EFFORT, NULL, path, sizeof path, &length,
                   &error));
    printf("quick: %s\n", path);

    sb_game *game;
    check(sb_game_new(solver, board, cells, &game, &error));

    // A real game thinks on another thread, and goes on drawing frames.
    bool can_improve;
    check(sb_game_think(game, SB_DEFAULT_EFFORT, NULL, &can_improve, &error));

    // The player tries a move, which may be off the board, and takes it back.
    if (sb_game_play(game, 'u', NULL) == SB_OK) {
        check(sb_game_undo(game, &error));
    }

    printf("hints: ");
    sb_move hint;
    while (sb_game_next_move(game, &hint, &error) == SB_OK) {
        putchar(hint.direction);
        check(sb_game_play_cell(game, hint.cell, &error));
    }

    uint32_t at_least;
    uint32_t at_most;
    check(sb_game_bounds(game, &at_least, &at_most, &error));
    printf("\nleft: %u\n", (unsigned)at_most);
    sb_game_free(game);
}

int main(int argc, char **argv) {
    if (argc != 5) {
        fprintf(stderr, "usage: game_loop ROWS COLUMNS GOAL SEED\n");
        return EXIT_FAILURE;
    }
    sb_options options;
    memset(&options, 0, sizeof options);
    options.struct_size = sizeof options;
    options.rows = (uint32_t)atoi(argv[1]);
    options.columns = (uint32_t)atoi(argv[2]);
    options.goal = argv[3];
    uint64_t seed = strtoull(argv[4], NULL, 10);

    sb_solver *solver;
    check(sb_solver_new(&options, &solver, &error));
    size_t cells = options.rows * options.columns;
    show_level(solver, cells, seed);
    play(solver, cells, seed);
    sb_solver_free(solver);
    return EXIT_SUCCESS;
}
