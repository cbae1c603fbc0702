//! The fixed limits on boards, tables and input. `docs/safety.md` lists them for users.

/// Rows or columns on a board.
pub const MAX_SIDE: usize = 16;

/// Cells on a board: a tile must fit a byte.
pub const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

/// Cells on a packed board: a tile must fit a nibble, and a board a `u64`.
pub const MAX_PACKED_CELLS: usize = 16;

/// Cells on a board whose table has an entry for every board.
pub const MAX_COMPLETE_CELLS: usize = 12;

/// Cells on a board whose search goes on until it has a proof.
pub const MAX_PROVED_CELLS: usize = 25;

/// Cells on a board that has a pattern table: a placing must fit a `u64`.
pub const MAX_PATTERN_CELLS: usize = 49;

/// Tiles in one group of a pattern table.
pub const MAX_GROUP_TILES: usize = 8;

/// Splits in a pattern table.
pub const MAX_SPLITS: usize = 8;

/// Groups in a pattern table that have entries of their own.
pub const MAX_PATTERNS: usize = 32;

/// Steps in a path that a search can prove shortest.
pub const MAX_SEARCHED_STEPS: usize = 384;

/// Single-tile steps in a packed path. The longest shortest path, on 2x8, has about 140.
pub const MAX_PACKED_STEPS: usize = 160;

/// The greatest distance that a scramble above 12 cells can insist on; farther boards are too rare.
pub const MAX_SEARCHED_SCRAMBLE: u32 = 60;

/// Brackets open at once.
pub const MAX_NESTING: usize = 8;

/// Title lines above the first board.
pub const MAX_TITLES: usize = 16;

/// Bytes in a line. A list of boards may be longer.
pub const MAX_LINE_BYTES: usize = 64 * 1024;

/// Bytes in a sheet's row or a JSON object, which may hold a model's whole transcript.
pub const MAX_ROW_BYTES: usize = 16 << 20;

/// Bytes of a longer row that are passed over in search of the next. An endless one ends here.
pub const MAX_SKIPPED_BYTES: usize = 512 << 20;

/// Memory for the xz decoder; the strongest preset, `xz -9`, needs 65 MiB.
pub const MAX_XZ_MEMORY: u64 = 80 << 20;

/// Steps in a list of moves that is kept, and not only judged.
pub const MAX_WRITTEN_STEPS: usize = 1_000_000;

/// Entries in a table of classes.
pub const MAX_CLASS_BOARDS: u64 = 1_000_000_000;
