//! TCP streams that run flat out, each on a thread of its own. Both ends use them.
//!
//! On Linux no byte is copied at either end, so that a weak CPU limits the rate as little as it can.

use std::io;
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use benchfleet_proto::wire::PeerTally;
use socket2::SockRef;

use super::datagram;
use crate::workload::net::{is_only_a_wait, options};

const CHUNK_BYTES: usize = if cfg!(target_os = "linux") { 1 << 20 } else { 1 << 17 };
/// Not every system wakes a blocked thread when its socket is shut down.
const LONGEST_BLOCK: Duration = Duration::from_secs(1);

struct Shared {
    payload: Payload,
    received: AtomicU64,
    is_over: AtomicBool,
    trouble: OnceLock<String>,
}

pub(super) struct Flows {
    shared: Arc<Shared>,
    start: Instant,
    sending: Vec<Arc<TcpStream>>,
    receiving: Vec<Arc<TcpStream>>,
    threads: Vec<JoinHandle<()>>,
}

impl Flows {
    pub(super) fn start(sending: Vec<TcpStream>, receiving: Vec<TcpStream>) -> io::Result<Self> {
        let (received, is_over, trouble) = Default::default();
        let shared = Arc::new(Shared { payload: Payload::new()?, received, is_over, trouble });
        let [sending, receiving] = [sending, receiving].map(|all| all.into_iter().map(Arc::new).collect::<Vec<_>>());
        let mut flows = Self { shared, start: Instant::now(), sending, receiving, threads: Vec::new() };
        for stream in flows.receiving.clone() {
            flows.spawn(stream, receive)?;
        }
        for stream in flows.sending.clone() {
            flows.spawn(stream, send)?;
        }
        Ok(flows)
    }

    fn spawn(&mut self, stream: Arc<TcpStream>, pump: fn(&TcpStream, &Shared) -> io::Result<()>) -> io::Result<()> {
        stream.set_nodelay(false)?;
        stream.set_read_timeout(Some(LONGEST_BLOCK))?;
        stream.set_write_timeout(Some(LONGEST_BLOCK))?;
        // What is still queued at the end is dropped, so that it can't disturb the next test.
        SockRef::from(&*stream).set_linger(Some(Duration::ZERO))?;
        let shared = Arc::clone(&self.shared);
        self.threads.push(thread::Builder::new().name("stream".into()).spawn(move || {
            if let Err(error) = pump(&stream, &shared) {
                shared.trouble.get_or_init(|| error.to_string());
            }
        })?);
        Ok(())
    }

    pub(super) fn tally(&self) -> PeerTally {
        PeerTally {
            seconds: self.start.elapsed().as_secs_f64(),
            received_bytes: self.shared.received.load(Ordering::Relaxed),
            retransmits: self.sending.iter().map(|stream| options::retransmits(stream)).sum(),
        }
    }

    /// Why a stream has ended, if one has.
    pub(super) fn trouble(&self) -> Option<&str> {
        self.shared.trouble.get().map(String::as_str)
    }
}

impl Drop for Flows {
    fn drop(&mut self) {
        self.shared.is_over.store(true, Ordering::Relaxed);
        for stream in self.sending.iter().chain(&self.receiving) {
            let _ = stream.shutdown(Shutdown::Both);
        }
        for thread in self.threads.drain(..) {
            let _ = thread.join();
        }
    }
}

/// A wait that ran out has moved nothing, and is no error.
fn moved(outcome: io::Result<usize>) -> io::Result<usize> {
    match outcome {
        Ok(0) => Err(io::Error::other("the other end closed it")),
        Err(error) if is_only_a_wait(&error) => Ok(0),
        other => other,
    }
}

fn send(stream: &TcpStream, shared: &Shared) -> io::Result<()> {
    while !shared.is_over.load(Ordering::Relaxed) {
        moved(shared.payload.send_to(stream))?;
    }
    Ok(())
}

fn receive(stream: &TcpStream, shared: &Shared) -> io::Result<()> {
    /// TCP takes the bytes in as ever, and then drops them where it would copy them out.
    #[cfg(target_os = "linux")]
    const FLAGS: i32 = libc::MSG_TRUNC;
    #[cfg(not(target_os = "linux"))]
    const FLAGS: i32 = 0;
    let mut room = Box::new_uninit_slice(CHUNK_BYTES);
    while !shared.is_over.load(Ordering::Relaxed) {
        let bytes = moved(SockRef::from(stream).recv_with_flags(&mut room, FLAGS))?;
        shared.received.fetch_add(bytes as u64, Ordering::Relaxed);
    }
    Ok(())
}

#[cfg(target_os = "linux")]
struct Payload(std::fs::File);

#[cfg(target_os = "linux")]
impl Payload {
    fn new() -> io::Result<Self> {
        // Kernels before 3.17 have no files in memory.
        let in_memory = rustix::fs::memfd_create("payload", rustix::fs::MemfdFlags::CLOEXEC);
        let mut file = in_memory.map(Into::into).or_else(|_| tempfile::tempfile())?;
        io::Write::write_all(&mut file, &datagram::padding(CHUNK_BYTES))?;
        Ok(Self(file))
    }

    fn send_to(&self, stream: &TcpStream) -> io::Result<usize> {
        Ok(rustix::fs::sendfile(stream, &self.0, Some(&mut 0), CHUNK_BYTES)?)
    }
}

#[cfg(not(target_os = "linux"))]
struct Payload(Vec<u8>);

#[cfg(not(target_os = "linux"))]
impl Payload {
    fn new() -> io::Result<Self> {
        Ok(Self(datagram::padding(CHUNK_BYTES)))
    }

    fn send_to(&self, mut stream: &TcpStream) -> io::Result<usize> {
        io::Write::write(&mut stream, &self.0)
    }
}
