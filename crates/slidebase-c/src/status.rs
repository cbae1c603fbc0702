//! How a call ends: with a status, and a message unless all went well.

use std::{
    any::Any,
    ffi::c_char,
    mem::MaybeUninit,
    panic::{self, AssertUnwindSafe},
};

use slidebase::{Error, InputError};

/// How a call ended. Treat a negative one that you do not know as an error too.
pub type Status = i32;

/// The call has written its results.
pub const SB_OK: Status = 0;
/// No moves lead from the board to the goal. This is an answer, and not an error.
pub const SB_UNSOLVABLE: Status = 1;
/// There is no move to give or to take back. This is an answer, and not an error.
pub const SB_NO_MOVE: Status = 2;
/// A pointer is NULL, or an option or an effort has no meaning.
pub const SB_ERROR_ARGUMENT: Status = -1;
/// A board, a goal or a size is not one, or they do not fit each other.
pub const SB_ERROR_BOARD: Status = -2;
/// The result does not fit in the buffer.
pub const SB_ERROR_BUFFER: Status = -3;
/// The move cannot be made, and the game is as it was.
pub const SB_ERROR_MOVE: Status = -4;
/// The call's `sb_cancel` was triggered.
pub const SB_ERROR_CANCELLED: Status = -5;
/// The options' `timeout_ms` passed before a shortest path was proved.
pub const SB_ERROR_TIMED_OUT: Status = -6;
/// A short search proved no path shortest, and at this size a long one could take for ever. `sb_quick`
/// answers the board.
pub const SB_ERROR_TOO_HARD: Status = -7;
/// The request is beyond a limit, which the message states.
pub const SB_ERROR_UNSUPPORTED: Status = -8;
/// A table is damaged, and could not be built again.
pub const SB_ERROR_TABLE: Status = -9;
/// The system refused something, such as room on the disk or a thread.
pub const SB_ERROR_SYSTEM: Status = -10;
/// There is not enough memory for a table or a search.
pub const SB_ERROR_MEMORY: Status = -11;
/// The library has a bug. Free the handles that the call was given.
pub const SB_ERROR_INTERNAL: Status = -12;

/// The bytes in an `sb_error`.
pub const SB_MESSAGE_SIZE: usize = 512;

/// Why a call did not return SB_OK. Every call that is given one writes it.
#[repr(C)]
pub struct ErrorMessage {
    /// English text in UTF-8, which ends in a NUL. It is empty after SB_OK. Its wording may change.
    pub message: [c_char; SB_MESSAGE_SIZE],
}

impl ErrorMessage {
    /// As many whole characters of `text` as fit.
    fn new(text: &str) -> Self {
        let mut length = text.len().min(SB_MESSAGE_SIZE - 1);
        while !text.is_char_boundary(length) {
            length -= 1;
        }
        let mut message = [0; SB_MESSAGE_SIZE];
        for (slot, byte) in message.iter_mut().zip(text[..length].bytes()) {
            *slot = byte as c_char;
        }
        Self { message }
    }
}

/// Why a call has no results to write.
pub struct Failure {
    status: Status,
    message: String,
}

impl Failure {
    pub fn new(status: Status, message: impl ToString) -> Self {
        Self { status, message: message.to_string() }
    }

    pub fn unsolvable() -> Self {
        Self::new(SB_UNSOLVABLE, "the board is unsolvable")
    }

    fn from_panic(payload: &(dyn Any + Send)) -> Self {
        let literal = payload.downcast_ref::<&str>().copied();
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let cause = literal.or(formatted).unwrap_or("a panic");
        Self::new(SB_ERROR_INTERNAL, format!("a bug in slidebase: {cause}"))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Input(_) | Error::WrongSize { .. } => SB_ERROR_BOARD,
            Error::Stopped => SB_ERROR_CANCELLED,
            Error::TimedOut { .. } => SB_ERROR_TIMED_OUT,
            Error::TooHard { .. } => SB_ERROR_TOO_HARD,
            Error::Damaged { .. } | Error::Missing { .. } => SB_ERROR_TABLE,
            Error::Io { .. } => SB_ERROR_SYSTEM,
            Error::OutOfMemory { .. } => SB_ERROR_MEMORY,
            _ => SB_ERROR_UNSUPPORTED,
        };
        Self::new(status, error)
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Error::from(error).into()
    }
}

/// Runs the body of a call, and tells C how it ended. No panic gets past this.
pub fn report(
    error: Option<&mut MaybeUninit<ErrorMessage>>,
    body: impl FnOnce() -> Result<(), Failure>,
) -> Status {
    // A panic may leave a handle half changed, so SB_ERROR_INTERNAL tells the caller to free it.
    let Failure { status, message } = match panic::catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => Failure::new(SB_OK, ""),
        Ok(Err(failure)) => failure,
        Err(payload) => Failure::from_panic(payload.as_ref()),
    };
    if let Some(error) = error {
        error.write(ErrorMessage::new(&message));
    }
    status
}

#[cfg(test)]
mod tests {
    use super::*;

    fn status_and_message(body: impl FnOnce() -> Result<(), Failure>) -> (Status, String) {
        let mut error = MaybeUninit::new(ErrorMessage::new("left from an earlier call"));
        let status = report(Some(&mut error), body);
        // SAFETY: it had a value from the start.
        let bytes = unsafe { error.assume_init() }.message.map(|letter| letter as u8);
        let message = std::ffi::CStr::from_bytes_until_nul(&bytes).unwrap();
        (status, message.to_str().unwrap().to_owned())
    }

    #[test]
    fn a_panic_becomes_a_status() {
        let (status, message) = status_and_message(|| panic!("no such cell"));
        assert_eq!(status, SB_ERROR_INTERNAL);
        assert_eq!(message, "a bug in slidebase: no such cell");
    }

    #[test]
    fn a_long_message_is_cut_between_characters() {
        let failure = Failure::new(SB_ERROR_SYSTEM, "é".repeat(SB_MESSAGE_SIZE));
        let (_, message) = status_and_message(|| Err(failure));
        assert_eq!(message, "é".repeat(SB_MESSAGE_SIZE / 2 - 1));
    }
}
