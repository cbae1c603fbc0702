/* Checks the error codes of an exported header, and then prints each board's path, by rank, as
   `slidebase solve` would. It compiles as C and as C++. CELLS is the number of cells in "tested.h". */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "other.h"
#include "tested.h"
#include "tested.h" /* Twice, for its guard. */

static void answer(const uint8_t *tiles) {
    int distance = tested_distance(tiles);
    /* On the heap and of the exact size, so that the address sanitizer sees any overrun. */
    size_t size = distance < 0 ? 1 : (size_t)distance + 1;
    char *moves = (char *)malloc(size);
    assert(distance >= -1);
    assert(tested_solve(tiles, moves + 1, size - 1) == (distance < 0 ? -1 : -3));
    assert(tested_solve(tiles, moves, size) == distance);
    assert(strlen(moves) == size - 1);
    puts(distance < 0 ? "unsolvable" : moves);
    free(moves);
}

static void fill(uint8_t *tiles, int cell, unsigned used) {
    int place;
    if (cell == CELLS) answer(tiles);
    for (place = 1; cell < CELLS && place <= CELLS; place++) {
        if (used >> place & 1) continue;
        tiles[cell] = (uint8_t)(place % CELLS);
        fill(tiles, cell + 1, used | 1u << place);
    }
}

int main(void) {
    const uint8_t near[] = {1, 2, 3, 0, 4, 5}, repeated[] = {1, 1, 3, 0, 4, 5};
    const uint8_t too_large[] = {1, 2, 3, 0, 4, 255};
    uint8_t tiles[CELLS];
    char moves[3];
    assert(other_solve(near, moves, sizeof moves) == 2 && strcmp(moves, "rr") == 0);
    assert(other_solve(near, NULL, 0) == -3);
    assert(other_distance(repeated) == -2 && other_distance(too_large) == -2);
    assert(other_solve(repeated, moves, sizeof moves) == -2 && other_distance(NULL) == -2);
    fill(tiles, 0, 0);
    return 0;
}
