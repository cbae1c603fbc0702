//! A list that is filtered without a branch, for tests whose result cannot be predicted.

/// Every item is written past the end, and the end moves on only if the item is wanted.
pub struct BranchlessList<T> {
    room: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> BranchlessList<T> {
    /// An empty list that can hold this many items.
    pub fn new(capacity: usize) -> Self {
        // An unwanted item needs a place even when the list is full.
        Self { room: vec![T::default(); capacity + 1], len: 0 }
    }

    pub fn items(&self) -> &[T] {
        &self.room[..self.len]
    }

    pub fn items_mut(&mut self) -> &mut [T] {
        &mut self.room[..self.len]
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub fn appender(&mut self) -> Appender<'_, T> {
        Appender { room: &mut self.room, len: self.len, list_len: &mut self.len }
    }

    #[inline(always)]
    pub fn retain(&mut self, is_wanted: impl Fn(T) -> bool) {
        let room = &mut self.room[..];
        let mut kept = 0;
        for at in 0..self.len {
            let item = room[at];
            room[kept] = item;
            kept += usize::from(is_wanted(item));
        }
        self.len = kept;
    }
}

/// Appends to a list. It keeps the length in a register, and gives it to the list when it is dropped.
pub struct Appender<'a, T> {
    room: &'a mut [T],
    len: usize,
    list_len: &'a mut usize,
}

impl<T> Appender<'_, T> {
    #[inline(always)]
    pub fn push_if(&mut self, is_wanted: bool, item: T) {
        self.room[self.len] = item;
        self.len += usize::from(is_wanted);
    }
}

impl<T> Drop for Appender<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.list_len = self.len;
    }
}
