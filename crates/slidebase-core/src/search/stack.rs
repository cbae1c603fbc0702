//! Where a round keeps the nodes that it has yet to expand.

/// The waiting nodes, the alphabetically first on top.
pub trait Stack<N> {
    /// The most nodes that it can hold.
    fn limit(&self) -> usize;

    /// Its nodes, of which there are at least `len` if that is within its limit.
    fn nodes(&mut self, len: usize) -> &mut [N];
}

impl<N, const LEN: usize> Stack<N> for [N; LEN] {
    fn limit(&self) -> usize {
        LEN
    }

    fn nodes(&mut self, _: usize) -> &mut [N] {
        self
    }
}

/// A vector always has room for whole batches, which makes a round about twice as fast. It must not
/// be empty, since it grows by copies of its first node.
#[cfg(feature = "alloc")]
impl<N: Copy> Stack<N> for alloc::vec::Vec<N> {
    fn limit(&self) -> usize {
        usize::MAX
    }

    #[inline]
    fn nodes(&mut self, len: usize) -> &mut [N] {
        if self.len() < len {
            self.resize(len, self[0]);
        }
        self
    }
}
