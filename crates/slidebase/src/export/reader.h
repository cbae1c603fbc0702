/* Shortest paths for the @SIZE@ sliding puzzle, to the goal @GOAL@.
   Written by slidebase (MIT or Apache-2.0). C99 or C++, no heap, safe from any thread.

   int @NAME@_distance(const uint8_t *tiles);
   int @NAME@_solve(const uint8_t *tiles, char *moves, size_t size);

   `tiles` is @CELLS@ numbers, row by row, and 0 is the blank. Both return the fewest moves,
   -1 if unsolvable, or -2 if `tiles` is not a board. `moves` gets the blank's directions
   (d, l, r, u) and a NUL, in `size` bytes; -3 means they do not fit. No path exceeds @RADIUS@. */
#ifndef @NAME@_SLIDEBASE_H
#define @NAME@_SLIDEBASE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __AVR__
#include <avr/pgmspace.h>
#define @NAME@_FLASH PROGMEM
#define @NAME@_READ(item) pgm_read_byte(&(item))
#else
#define @NAME@_FLASH
#define @NAME@_READ(item) (item)
#endif

/* Bit 1 of each solvable board's distance: 480 a row, in the low @ITEM_BITS@ bits of each item. */
static const unsigned char @NAME@_bits[][@ROW@] @NAME@_FLASH = {
@BITS@
};

/* The distance modulo 4, or -1 if unsolvable, or 4 at the goal. */
static inline int @NAME@_level(const uint8_t *tiles) {
    static const uint8_t cell_at[] = {@CELL_AT@};
    static const uint8_t name_of[] = {@NAME_OF@};
    static const uint8_t odd[] = {@ODD@};
    static const uint8_t colour[] = {@COLOUR@};
    static const uint16_t weight[] = {0, 0, 0, 1, 3, 12, 60, 360, 2520};
    uint32_t entry = 0;
    unsigned blank = 0, inversions = 0, item, i, j;
    for (i = 0; i < @CELLS@; i++) {
        unsigned tile = name_of[tiles[cell_at[i]]];
        if (tile == 0) blank = i;
        for (j = i + 1; j < @CELLS@; j++) {
            unsigned later = name_of[tiles[cell_at[j]]];
            if (later != 0 && later < tile) {
                entry += weight[tile];
                inversions++;
            }
        }
    }
    if (inversions % 2 != odd[blank]) return -1;
    if (entry == 0 && blank == @HOME@) return 4;
    entry += (uint32_t)blank * @ORDERS@;
    i = (unsigned)(entry % 480);
    item = @NAME@_READ(@NAME@_bits[entry / 480][i / @ITEM_BITS@]);
    return (int)(item >> (i % @ITEM_BITS@) & 1) * 2 + colour[blank];
}

/* Walks to the goal, keeping the moves that fit, and returns how many there were. */
static inline int @NAME@_walk(const uint8_t *tiles, char *moves, size_t size) {
    uint8_t board[@CELLS@];
    unsigned seen = 0;
    int blank = 0, length, level, i;
    if (!tiles) return -2;
    for (i = 0; i < @CELLS@; i++) {
        if (tiles[i] >= @CELLS@ || (seen >> tiles[i] & 1)) return -2;
        seen |= 1u << tiles[i];
        board[i] = tiles[i];
        if (tiles[i] == 0) blank = i;
    }
    level = @NAME@_level(board);
    if (level < 0) return -1;
    for (length = 0; level != 4 && length < @RADIUS@; length++) {
        for (i = 0; i < 4; i++) {
            static const int step[] = {@COLUMNS@, -1, 1, -@COLUMNS@};
            int to = blank + step[i], next;
            if (to < 0 || to >= @CELLS@) continue;
            if ((i == 1 || i == 2) && to / @COLUMNS@ != blank / @COLUMNS@) continue;
            board[blank] = board[to];
            board[to] = 0;
            next = @NAME@_level(board);
            if ((next + 1) % 4 == level) {
                if ((size_t)length < size) moves[length] = "dlru"[i];
                level = next;
                blank = to;
                break;
            }
            board[to] = board[blank];
            board[blank] = 0;
        }
    }
    return length;
}

static inline int @NAME@_distance(const uint8_t *tiles) {
    return @NAME@_walk(tiles, NULL, 0);
}

static inline int @NAME@_solve(const uint8_t *tiles, char *moves, size_t size) {
    int length = @NAME@_walk(tiles, moves, size);
    if (length >= 0 && (size_t)length >= size) length = -3;
    if (size > 0) moves[length < 0 ? 0 : length] = '\0';
    return length;
}

#endif
