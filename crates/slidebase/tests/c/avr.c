/* Solves one board on an ATmega328P, and sends its path to the serial port. */
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>

#include "tested.h"

static void send(char letter) {
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = letter;
}

int main(void) {
    const uint8_t tiles[9] = {2, 3, 4, 1, 5, 0, 7, 6, 8};
    char moves[32];
    int length = tested_solve(tiles, moves, sizeof moves), at;
    UCSR0B = _BV(TXEN0);
    for (at = 0; at < length; at++) send(moves[at]);
    send('\n');
    /* Sleeping with no way to wake ends the simulator. */
    cli();
    sleep_mode();
    return 0;
}
