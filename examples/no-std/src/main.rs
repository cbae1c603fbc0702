//! Solves every 3x3 board with no `std` and no allocator: `cargo run --release`.
//!
//! The system's C library stands in for a board's start-up code and serial port.

#![no_std]
#![no_main]

use core::fmt::{self, Write};

use slidebase::{Board, Table};

static SNAIL: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/snail.slide"));

/// Prints each board's path, by rank, as `slidebase solve` would.
fn solve_all(out: &mut impl Write) -> Option<()> {
    let table = Table::from_bytes(SNAIL).ok()?;
    let size = table.goal().size();
    let every_board = (0..).map_while(|rank| Board::unrank(size, rank).ok());
    for board in every_board {
        match table.solve(board).ok()? {
            Some(path) => writeln!(out, "{path}").ok()?,
            None => writeln!(out, "unsolvable").ok()?,
        }
    }
    Some(())
}

#[link(name = "c")]
unsafe extern "C" {
    safe fn putchar(byte: i32) -> i32;
    safe fn abort() -> !;
}

struct Serial;

impl Write for Serial {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            let status = putchar(byte.into());
            if status < 0 {
                return Err(fmt::Error);
            }
        }
        Ok(())
    }
}

// SAFETY: under `no_main` nothing else is called `main`.
#[unsafe(no_mangle)]
extern "C" fn main() -> i32 {
    match solve_all(&mut Serial) {
        Some(()) => 0,
        None => 1,
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    abort()
}
