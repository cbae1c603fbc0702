//! What a batch needs to know of the call that it serves.

use std::num::NonZero;

use slidebase::{AnyBoard, Error, Grid, Size};

use crate::interrupt::Interrupt;

/// A question that is asked of every board in a batch.
pub trait Question: Sync {
    type Answer: Send;

    /// The size that the boards must have, if there is one.
    fn size(&self) -> Option<Size>;

    /// The most threads to use, or `None` for one on each core.
    fn threads(&self) -> Option<NonZero<usize>>;

    /// Whether each board takes only microseconds.
    fn is_instant(&self) -> bool;

    /// Whether small boards may be read as packed `Board`s, which cannot hold identical tiles.
    fn can_pack_boards(&self) -> bool;

    /// Reads one board. `size` is known if the board came from an array.
    fn read(&self, text: &str, size: Option<Size>) -> Result<Grid, Error>;

    /// Appends the answers for some boards, the first of which is in this row of the batch.
    fn answer<B: AnyBoard>(
        &self,
        first_row: usize,
        boards: &[B],
        answers: &mut Vec<Self::Answer>,
        interrupt: &Interrupt,
    ) -> Result<(), Error>;
}
