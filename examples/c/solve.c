/* slidebase table export --size 3x3 --goal snail --format c -o slidebase.h
   cc -I. solve.c -o solve && ./solve */
#include <stdio.h>

#include "slidebase.h"

int main(void) {
    const uint8_t tiles[] = {2, 8, 3, 1, 0, 4, 7, 6, 5};
    char moves[32];
    int length = slidebase_solve(tiles, moves, sizeof moves);
    if (length < 0) {
        return 1; /* The board is unsolvable or invalid, or the path does not fit. */
    }
    printf("%d moves: %s\n", length, moves);
    return 0;
}
