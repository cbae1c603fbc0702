//! What must hold for any input. Each function panics if it does not.

mod boards;
mod moves;
mod tables;

pub use boards::board_reader;
pub use moves::move_reader;
pub use tables::table_loader;

/// Messages go to terminals.
fn assert_printable(message: &impl ToString) {
    let message = message.to_string();
    assert!(!message.is_empty() && !message.contains(char::is_control), "{message:?}");
}

/// Makes several choices by one byte of the input, as its digits in a mixed radix.
struct Choices {
    rest: usize,
}

impl Choices {
    fn new(byte: u8) -> Self {
        Self { rest: byte.into() }
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        let picked = options[self.rest % options.len()].clone();
        self.rest /= options.len();
        picked
    }
}
