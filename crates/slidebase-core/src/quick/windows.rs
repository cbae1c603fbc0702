//! A *window* is a 2x2 block of cells, and may overhang the board's edge. Each cell reads as one of 27
//! *codes*: a tile's offset from its home with both coordinates clipped to -2..=2, the blank, or outside.
//!
//! Windows that are turns or mirror images of each other form a *class*, and share a weight.

/// The farthest offset along an axis that a code tells from farther ones.
const REACH: i32 = 2;
const SIDE: i32 = 2 * REACH + 1;
pub(super) const BLANK: u8 = (SIDE * SIDE) as u8;
pub(super) const OUTSIDE: u8 = BLANK + 1;
const CODES: usize = OUTSIDE as usize + 1;
/// The code of a tile that is home.
pub(super) const HOME: u8 = code(0, 0);

/// A window's number is its four codes side by side, each in this many bits.
pub(super) const CODE_BITS: usize = 5;
/// Every window's number is below this. Not every such number is a window's.
pub(super) const WINDOWS: usize = 1 << (4 * CODE_BITS);
/// How many classes there are.
pub(super) const CLASSES: usize = 67_041;

/// The codes of a window's top left, bottom left, top right and bottom right cells, from its lowest bits.
type Window = [u8; 4];

/// The code of a tile whose home is this many rows down and columns to the right.
pub(super) const fn code(down: i32, right: i32) -> u8 {
    (clip(down, REACH) * SIDE + clip(right, REACH)) as u8
}

/// Clips a value to `-reach..=reach`, and counts it from `-reach`.
pub(super) const fn clip(value: i32, reach: i32) -> i32 {
    if value < -reach {
        0
    } else if value > reach {
        2 * reach
    } else {
        value + reach
    }
}

#[inline]
fn number_of([first, second, third, fourth]: Window) -> usize {
    let left = usize::from(first) | usize::from(second) << CODE_BITS;
    let right = usize::from(third) | usize::from(fourth) << CODE_BITS;
    left | right << (2 * CODE_BITS)
}

/// The window of a number.
#[inline]
pub(super) fn window(number: usize) -> Window {
    let code = |place: usize| ((number >> (place * CODE_BITS)) % (1 << CODE_BITS)) as u8;
    [code(0), code(1), code(2), code(3)]
}

/// Visits each class with the numbers of its eight windows, some of which may be equal. The classes come
/// in the order of their lowest numbers, which is their order in a file of weights.
pub fn window_classes(mut visit: impl FnMut([usize; 8])) {
    let mirrored = recode(|down, right| code(down, -right));
    let transposed = recode(|down, right| code(right, down));
    let mirror = |[a, b, c, d]: Window| recoded([c, d, a, b], &mirrored);
    let transpose = |[a, b, c, d]: Window| recoded([a, c, b, d], &transposed);

    let mut visited = vec![0_u32; WINDOWS / 32];
    // The 32 numbers of a word differ only in their first code.
    for word in 0..visited.len() {
        if window(32 * word).iter().any(|&code| code > OUTSIDE) {
            continue;
        }
        while (visited[word].trailing_ones() as usize) < CODES {
            let mut image = window(32 * word + visited[word].trailing_ones() as usize);
            // Mirroring and transposing by turns passes through all eight symmetries of a square.
            let mut class = [0; 8];
            for turn in 0..4 {
                class[2 * turn] = number_of(image);
                image = mirror(image);
                class[2 * turn + 1] = number_of(image);
                image = transpose(image);
            }
            for member in class {
                visited[member / 32] |= 1 << (member % 32);
            }
            visit(class);
        }
    }
}

#[inline]
fn recoded([a, b, c, d]: Window, new_codes: &[u8; CODES]) -> Window {
    let new = |code: u8| new_codes[usize::from(code)];
    [new(a), new(b), new(c), new(d)]
}

/// What each code becomes when offsets change in this way.
fn recode(new_code: impl Fn(i32, i32) -> u8) -> [u8; CODES] {
    let mut codes = core::array::from_fn(|code| code as u8);
    for down in -REACH..=REACH {
        for right in -REACH..=REACH {
            codes[usize::from(code(down, right))] = new_code(down, right);
        }
    }
    codes
}
