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
    for board in (0..).map_while(|rank| Board::unrank(table.goal().size(), rank).ok()) {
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
        if text.bytes().all(|byte| putchar(byte.into()) >= 0) { Ok(()) } else { Err(fmt::Error) }
    }
}

// SAFETY: under `no_main` nothing else is called `main`.
#[unsafe(no_mangle)]
extern "C" fn main() -> i32 {
    solve_all(&mut Serial).map_or(1, |()| 0)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    abort()
}
