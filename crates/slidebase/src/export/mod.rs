//! Tables in forms that other programs read.
//!
//! ```
//! let tablebase = slidebase::Tablebase::new().for_goal("1230".parse::<slidebase::Goal>()?);
//! let mut csv = Vec::new();
//! slidebase::export::csv(&tablebase, &mut csv)?;
//! assert!(csv.starts_with(b"rank,board,distance,move\n0,1 2/3 0,0,\n1,1 2/0 3,1,r\n"));
//! # Ok::<(), slidebase::Error>(())
//! ```

mod c;
mod ranked;

pub use c::{c_header, packed_c_header};
pub use ranked::{csv, npy};
