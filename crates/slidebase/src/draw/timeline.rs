//! When each move of an animation happens.

/// The pause before the first move, and after the last.
const REST_SECONDS: f64 = 1.2;
/// From the start of one move to the start of the next.
const MOVE_SECONDS: f64 = 0.45;
/// The part of a move in which its tiles slide.
const SLIDE_SECONDS: f64 = 0.28;
/// With more moves than this, four decimals are too coarse for their times, and six are written.
const MAX_MOVES_FOR_FOUR_DECIMALS: usize = 1000;

/// The times of an animation that loops. They are given as shares of the loop, from 0 to 1.
#[derive(Clone, Copy)]
pub struct Timeline {
    pub moves: usize,
}

/// The value that something has at a time.
pub struct Keyframe<T> {
    pub time: f64,
    pub value: T,
}

impl Timeline {
    fn seconds(self) -> f64 {
        2.0 * REST_SECONDS + MOVE_SECONDS * self.moves as f64
    }

    /// When the tiles of a move start to slide. The first move is 0.
    pub fn start_of_move(self, index: usize) -> f64 {
        seconds_before(index) / self.seconds()
    }

    /// When they come to rest.
    pub fn end_of_move(self, index: usize) -> f64 {
        (seconds_before(index) + SLIDE_SECONDS) / self.seconds()
    }

    /// An SVG element that takes an attribute through these keyframes, whose values `write` spells. It
    /// is empty if the attribute never changes.
    pub fn animate<T: Copy>(
        self,
        element: &str,
        keyframes: &[Keyframe<T>],
        write: impl Fn(T) -> String,
    ) -> String {
        let values: Vec<_> = keyframes.iter().map(|frame| write(frame.value)).collect();
        if values.iter().all(|value| *value == values[0]) {
            return String::new();
        }
        let decimals = if self.moves > MAX_MOVES_FOR_FOUR_DECIMALS { 6 } else { 4 };
        let times: Vec<_> =
            keyframes.iter().map(|frame| format!("{:.decimals$}", frame.time)).collect();
        let times = times.join(";");
        let values = values.join(";");
        let seconds = self.seconds();
        format!(
            r#"<{element} dur="{seconds:.2}s" repeatCount="indefinite" keyTimes="{times}" values="{values}"/>"#
        )
    }
}

fn seconds_before(move_index: usize) -> f64 {
    REST_SECONDS + MOVE_SECONDS * move_index as f64
}
