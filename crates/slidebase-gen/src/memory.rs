//! Large allocations, which fail with an error where `Vec` would abort.

use crate::{Error, lines::Line};

/// A vector of `len` copies of `value`.
pub fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>, Error> {
    let mut vector = Vec::new();
    vector.try_reserve_exact(len).map_err(|_| Error::OutOfMemory)?;
    vector.resize(len, value);
    Ok(vector)
}

/// Lines that start as zero.
#[cfg(any(unix, windows))]
pub struct Zeroed(memmap2::MmapMut);

#[cfg(any(unix, windows))]
impl Zeroed {
    pub fn new(lines: usize) -> Result<Self, Error> {
        let map = memmap2::MmapMut::map_anon(lines * size_of::<Line>())
            .map_err(|_| Error::OutOfMemory)?;
        // Only a hint: huge pages save most of the page faults.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map))
    }
}

/// Lines that start as zero.
#[cfg(not(any(unix, windows)))]
pub struct Zeroed(Vec<Line>);

#[cfg(not(any(unix, windows)))]
impl Zeroed {
    pub fn new(lines: usize) -> Result<Self, Error> {
        filled(lines, Line::default()).map(Self)
    }
}

impl Zeroed {
    pub fn lines(&self) -> &[Line] {
        bytemuck::cast_slice(&self.0)
    }

    pub fn lines_mut(&mut self) -> &mut [Line] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
