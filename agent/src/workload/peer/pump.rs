//! The two ends of one TCP stream. On Linux neither copies a byte, so that a weak CPU limits the rate as little as it can.

use std::io;
use std::mem::MaybeUninit;
use std::net::TcpStream;

use socket2::SockRef;

use super::datagram;
use crate::workload::net::options;

const CHUNK_BYTES: usize = if cfg!(target_os = "linux") { 1 << 18 } else { 1 << 17 };
/// Waking for every packet costs a fast stream a fifth of its CPU time.
const BATCH_BYTES: i32 = 1 << 17;
/// Bytes that wait for their batch are not counted yet. After this many, that is a thousandth at most.
const BATCHING_FROM_BYTES: u64 = 1000 * BATCH_BYTES as u64;

/// Takes bytes in, and drops them.
pub(super) struct Sink {
    room: Box<[MaybeUninit<u8>]>,
    taken: u64,
}

impl Sink {
    pub(super) fn new() -> Self {
        Self { room: Box::new_uninit_slice(4 * CHUNK_BYTES), taken: 0 }
    }

    pub(super) fn take_from(&mut self, stream: &TcpStream) -> io::Result<usize> {
        /// TCP takes the bytes in as ever, and then drops them where it would copy them out.
        #[cfg(target_os = "linux")]
        const FLAGS: i32 = libc::MSG_TRUNC;
        #[cfg(not(target_os = "linux"))]
        const FLAGS: i32 = 0;
        let bytes = SockRef::from(stream).recv_with_flags(&mut self.room, FLAGS)?;
        let was_batching = self.taken >= BATCHING_FROM_BYTES;
        self.taken += bytes as u64;
        if !was_batching && self.taken >= BATCHING_FROM_BYTES {
            options::wake_only_for(stream, BATCH_BYTES);
        }
        Ok(bytes)
    }
}

/// Sends the same pages again and again. They stay in one pipe, which lends them to a second that feeds the socket.
#[cfg(target_os = "linux")]
pub(super) struct Source {
    pages: (io::PipeReader, io::PipeWriter),
    feed: (io::PipeReader, io::PipeWriter),
    bytes_in_feed: usize,
}

#[cfg(target_os = "linux")]
impl Source {
    pub(super) fn new() -> io::Result<Self> {
        use rustix::pipe::{fcntl_getpipe_size, fcntl_setpipe_size};
        let (mut pages, feed) = (io::pipe()?, io::pipe()?);
        // A user has only so much memory for pipes. Smaller ones just take more calls.
        let _ = fcntl_setpipe_size(&pages.1, CHUNK_BYTES).and(fcntl_setpipe_size(&feed.1, CHUNK_BYTES));
        let payload = datagram::padding(fcntl_getpipe_size(&pages.1)?);
        io::Write::write_all(&mut pages.1, &payload)?;
        Ok(Self { pages, feed, bytes_in_feed: 0 })
    }

    pub(super) fn send_to(&mut self, stream: &TcpStream) -> io::Result<usize> {
        use rustix::pipe::{SpliceFlags, splice, tee};
        if self.bytes_in_feed == 0 {
            self.bytes_in_feed = tee(&self.pages.0, &self.feed.1, CHUNK_BYTES, SpliceFlags::empty())?;
        }
        let sent = splice(&self.feed.0, None, stream, None, self.bytes_in_feed, SpliceFlags::empty())?;
        self.bytes_in_feed -= sent;
        Ok(sent)
    }
}

#[cfg(not(target_os = "linux"))]
pub(super) struct Source(Vec<u8>);

#[cfg(not(target_os = "linux"))]
impl Source {
    pub(super) fn new() -> io::Result<Self> {
        Ok(Self(datagram::padding(CHUNK_BYTES)))
    }

    pub(super) fn send_to(&mut self, mut stream: &TcpStream) -> io::Result<usize> {
        io::Write::write(&mut stream, &self.0)
    }
}
