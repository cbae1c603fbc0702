//! The table directory that the flags choose.

use slidebase::{Error, TableDir};

use crate::flags::Directory;

/// The directory that `--tables` names, or else the usual one.
pub fn table_dir(flag: &Directory) -> Result<TableDir, Error> {
    match &flag.tables {
        Some(path) => Ok(TableDir::new(path)),
        None => TableDir::usual(),
    }
}
