//! Page-aligned buffers, one for each slot of a queue, which are lent to the system while a request runs.
#![allow(unsafe_code)]

use std::io::{self, ErrorKind};
use std::slice;

use memmap2::{MmapMut, MmapRaw};

/// Mapped straight from the system, so that the memory goes back to it after a test.
pub(in crate::workload) struct Buffers {
    /// `None` only while it is dropped.
    mapping: Option<MmapRaw>,
    start: *mut u8,
    length: usize,
    lent: Vec<bool>,
}

impl Buffers {
    pub(in crate::workload) fn new(count: usize, length: usize) -> io::Result<Self> {
        let total = count.checked_mul(length).ok_or(ErrorKind::OutOfMemory)?;
        let mapping = MmapRaw::from(MmapMut::map_anon(total)?);
        Ok(Self { start: mapping.as_mut_ptr(), mapping: Some(mapping), length, lent: vec![false; count] })
    }

    pub(in crate::workload) fn count(&self) -> usize {
        self.lent.len()
    }

    /// All the buffers as one range.
    #[cfg(target_os = "linux")]
    pub(super) fn range(&self) -> libc::iovec {
        libc::iovec { iov_base: self.start.cast(), iov_len: self.count() * self.length }
    }

    pub(in crate::workload) fn bytes(&mut self, slot: usize) -> &mut [u8] {
        assert!(!self.lent[slot], "the buffer is lent");
        // SAFETY: the slot lies within the mapping, and nobody else has it.
        unsafe { slice::from_raw_parts_mut(self.start.add(slot * self.length), self.length) }
    }

    /// Lends the first `length` bytes of a buffer.
    pub(in crate::workload) fn lend(&mut self, slot: usize, length: usize) -> Loan {
        let start = self.bytes(slot)[..length].as_mut_ptr();
        self.lent[slot] = true;
        Loan { slot, start, length }
    }

    /// Ends a loan, once its engine has reported the request complete.
    pub(in crate::workload) fn take_back(&mut self, completion: &super::Completion) {
        self.lent[completion.slot] = false;
    }
}

impl Drop for Buffers {
    fn drop(&mut self) {
        // After an engine broke down, the system may still write to what it was lent.
        if self.lent.contains(&true) {
            std::mem::forget(self.mapping.take());
        }
    }
}

/// Sole use of one buffer, which stays mapped until its request is complete.
pub(in crate::workload) struct Loan {
    slot: usize,
    start: *mut u8,
    length: usize,
}

impl Loan {
    pub(in crate::workload) fn slot(&self) -> usize {
        self.slot
    }

    pub(in crate::workload) fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: `Buffers` neither touches nor unmaps a buffer that is lent.
        unsafe { slice::from_raw_parts_mut(self.start, self.length) }
    }
}
