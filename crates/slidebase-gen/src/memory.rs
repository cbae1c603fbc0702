//! Large allocations, which fail with an error where `Vec` would abort.

use std::{ptr, sync::atomic::AtomicU32};

use bytemuck::Pod;

use crate::error::Error;

/// An empty vector with room for `capacity` items.
pub fn with_capacity<T>(capacity: usize) -> Result<Vec<T>, Error> {
    let mut vector = Vec::new();
    vector.try_reserve_exact(capacity).map_err(|_| Error::OutOfMemory)?;
    Ok(vector)
}

/// A vector of `len` copies of `value`.
pub fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>, Error> {
    let mut vector = with_capacity(len)?;
    vector.resize(len, value);
    Ok(vector)
}

/// Words that start as zero.
#[cfg(any(unix, windows))]
pub struct Zeroed(memmap2::MmapMut);

#[cfg(any(unix, windows))]
impl Zeroed {
    pub fn new(words: usize) -> Result<Self, Error> {
        let map = memmap2::MmapMut::map_anon(8 * words).map_err(|_| Error::OutOfMemory)?;
        // Only a hint: huge pages save most of the page faults.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map))
    }
}

/// Words that start as zero.
#[cfg(not(any(unix, windows)))]
pub struct Zeroed(Vec<u64>);

#[cfg(not(any(unix, windows)))]
impl Zeroed {
    pub fn new(words: usize) -> Result<Self, Error> {
        filled(words, 0).map(Self)
    }
}

impl Zeroed {
    /// Room for at least `count` items, which are no larger than a word.
    pub fn for_items<T: Pod>(count: usize) -> Result<Self, Error> {
        Self::new(count.div_ceil(size_of::<u64>() / size_of::<T>()))
    }

    #[inline]
    pub fn items<T: Pod>(&self) -> &[T] {
        bytemuck::cast_slice(&self.0)
    }

    #[inline]
    pub fn items_mut<T: Pod>(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.0)
    }

    /// The items, for several threads to write at once.
    #[allow(unsafe_code)]
    pub fn atomics(&mut self) -> &[AtomicU32] {
        // SAFETY: an `AtomicU32` has the layout of a `u32` that is aligned to 4 bytes, as these are, and
        // nothing else can reach them while they are borrowed.
        unsafe { &*(ptr::from_mut(self.items_mut::<u32>()) as *const [AtomicU32]) }
    }
}
