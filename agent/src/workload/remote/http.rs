//! The `http` test: one HTTP/1.1 exchange on a new connection, timed step by step. It follows no redirect.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{IpAddr, SocketAddr, TcpStream};
use std::sync::Arc;
use std::time::{Duration, Instant};

use benchfleet_proto::measurement::Measurement;
use benchfleet_proto::names::one_line;
use benchfleet_proto::test::remote::{HttpSpec, Transfer, Url};
use benchfleet_proto::version;
use rustls::pki_types::ServerName;
use rustls::{ClientConfig, ClientConnection, StreamOwned};

use super::{find, tls};
use crate::workload::Context;
use crate::workload::ending::Ending;
use crate::workload::net::{GLANCE, Source, is_only_a_wait};
use crate::workload::pulse::Pulse;
use crate::workload::sheet::Sheet;

const CHUNK_BYTES: usize = 64 * 1024;
const CONNECT_DEADLINE: Duration = Duration::from_secs(5);
/// A smaller body comes in one burst, which says nothing of a rate.
const LEAST_FOR_A_RATE: u64 = 64 * 1024;

/// Each figure's value in one repeat.
type Figures = Vec<(&'static str, f64)>;

pub(in crate::workload) fn run(spec: &HttpSpec, context: &Context) -> Result<Measurement, Ending> {
    let url = Url::parse(&spec.url).ok_or_else(|| Ending::failed("the URL can't be read"))?;
    let tls = url.is_secure.then(|| tls::settings(&context.premises.permits.config.certificates)).transpose()?;
    let fetch =
        Fetch { spec, url, tls, source: Source::find(spec.source.as_deref())?, context, pulse: Pulse::new(context) };
    context.observer.ready();
    let (mut sheet, mut samples) = (Measurement::default(), BTreeMap::<_, Vec<f64>>::new());
    let outcome = (0..spec.repeat).try_for_each(|repeat| {
        let figures = fetch.once(f64::from(repeat) / f64::from(spec.repeat), &mut sheet)?;
        figures.into_iter().for_each(|(name, value)| samples.entry(name).or_default().push(value));
        Ok(())
    });
    samples.into_iter().for_each(|(name, values)| sheet.measure_each(name, values));
    sheet.end(outcome.err());
    Ok(sheet)
}

struct Fetch<'a> {
    spec: &'a HttpSpec,
    url: Url,
    tls: Option<Arc<ClientConfig>>,
    source: Source,
    context: &'a Context<'a>,
    pulse: Pulse<'a>,
}

trait Channel: Read + Write {}

impl<T: Read + Write> Channel for T {}

impl Fetch<'_> {
    fn once(&self, fraction: f64, sheet: &mut Measurement) -> Result<Figures, Ending> {
        let start = Instant::now();
        let (addresses, lookup) = find(&self.url.host, &self.source, self.context)?;
        let mut figures: Figures = lookup.iter().map(|took| ("dns_seconds", took.as_secs_f64())).collect();
        let stream = self.connect(&addresses, &mut figures)?;
        stream.peer_addr().iter().for_each(|address| sheet.note("address", &address.to_string()));
        let socket = Patient { stream, deadline: start + self.spec.timeout, pulse: &self.pulse, fraction };
        let outcome =
            self.secure(socket, &mut figures).and_then(|mut channel| self.exchange(&mut *channel, &mut figures, sheet));
        Ending::if_stopped(self.context.stop)?;
        outcome.map_err(|error| Ending::failed(format!("{}: {error}", self.url.authority)))?;
        figures.push(("total_seconds", start.elapsed().as_secs_f64()));
        Ok(figures)
    }

    fn connect(&self, addresses: &[IpAddr], figures: &mut Figures) -> Result<TcpStream, Ending> {
        let mut causes = Vec::new();
        for address in addresses.iter().take(4).map(|address| SocketAddr::new(*address, self.url.port)) {
            let start = Instant::now();
            match self.source.tcp(address, self.spec.timeout.min(CONNECT_DEADLINE)) {
                Ok(stream) => {
                    figures.push(("connect_seconds", start.elapsed().as_secs_f64()));
                    return Ok(stream);
                }
                Err(error) => causes.push(format!("{address} ({error})")),
            }
        }
        Err(Ending::failed(format!("can't connect to {}", causes.join(", "))))
    }

    fn secure<'a>(&self, mut socket: Patient<'a>, figures: &mut Figures) -> io::Result<Box<dyn Channel + 'a>> {
        socket.stream.set_read_timeout(Some(GLANCE))?;
        socket.stream.set_write_timeout(Some(GLANCE))?;
        let Some(settings) = &self.tls else { return Ok(Box::new(socket)) };
        let (start, name) = (Instant::now(), ServerName::try_from(self.url.host.clone()).map_err(io::Error::other)?);
        let mut connection = ClientConnection::new(Arc::clone(settings), name).map_err(io::Error::other)?;
        connection.complete_io(&mut socket).map_err(|error| match error.to_string() {
            cause if cause.contains("UnknownIssuer") => io::Error::other(format!(
                "{cause}; to trust an authority of your own, add its PEM file to `certificates` in the agent's config"
            )),
            _ => error,
        })?;
        figures.push(("tls_seconds", start.elapsed().as_secs_f64()));
        Ok(Box::new(StreamOwned::new(connection, socket)))
    }

    fn exchange(&self, channel: &mut dyn Channel, figures: &mut Figures, sheet: &mut Measurement) -> io::Result<()> {
        let start = Instant::now();
        // A server that refuses an upload may hang up early, and its answer says more than the broken pipe.
        let sending = self.send_request(channel);
        let sent = Instant::now();
        let head = match read_head(channel) {
            Err(error) => return Err(sending.err().unwrap_or(error)),
            Ok(head) => head,
        };
        sheet.count("http_status", head.status);
        if !(200..300).contains(&head.status) {
            let advice = head.location.map(|url| format!(", which leads to {url}; test that URL")).unwrap_or_default();
            return Err(io::Error::other(format!("it answered with status {}{advice}", head.status)));
        }
        sending?;
        figures.push(("first_byte_seconds", (head.began - sent).as_secs_f64()));
        let (bytes, timed_bytes, took) = match self.spec.direction {
            Transfer::Upload => (self.spec.size.0, self.spec.size.0, head.began - start),
            Transfer::Download => {
                let bytes = read_body(channel, &head, self.spec.size.0)?;
                (bytes, bytes.saturating_sub(head.body_bytes), head.ended.elapsed())
            }
        };
        sheet.count("bytes_moved", bytes);
        figures.extend(
            (timed_bytes >= LEAST_FOR_A_RATE)
                .then(|| ("bits_per_second", timed_bytes as f64 * 8.0 / took.as_secs_f64())),
        );
        Ok(())
    }

    fn send_request(&self, channel: &mut dyn Channel) -> io::Result<()> {
        let (method, mut left, body_headers) = match self.spec.direction {
            Transfer::Download => ("GET", 0, String::new()),
            Transfer::Upload => {
                let size = self.spec.size.0;
                ("POST", size, format!("Content-Type: application/octet-stream\r\nContent-Length: {size}\r\n"))
            }
        };
        let (Url { path, authority, .. }, release) = (&self.url, version::RELEASE);
        let head = format!(
            "{method} {path} HTTP/1.1\r\nHost: {authority}\r\nUser-Agent: benchfleet/{release}\r\nAccept: */*\r\n\
             Accept-Encoding: identity\r\nConnection: close\r\n{body_headers}\r\n"
        );
        let mut chunk = vec![0; left.min(CHUNK_BYTES as u64) as usize];
        fastrand::fill(&mut chunk);
        channel.write_all(head.as_bytes())?;
        while left > 0 {
            let length = left.min(chunk.len() as u64);
            channel.write_all(&chunk[..length as usize])?;
            left -= length;
        }
        channel.flush()
    }
}

struct Head {
    status: u16,
    length: Option<u64>,
    location: Option<String>,
    /// What had come of the body when the head was whole.
    body_bytes: u64,
    began: Instant,
    ended: Instant,
}

fn read_head(channel: &mut dyn Channel) -> io::Result<Head> {
    let (mut received, mut filled, mut start, mut began) = (vec![0; CHUNK_BYTES], 0, 0, None);
    loop {
        let mut headers = [httparse::EMPTY_HEADER; 128];
        let mut response = httparse::Response::new(&mut headers);
        let parsed = response.parse(&received[start..filled]);
        let httparse::Status::Complete(head_bytes) = parsed.map_err(|_| io::Error::other("its answer is not HTTP"))?
        else {
            match channel.read(&mut received[filled..])? {
                0 => return Err(io::Error::other("it sent no whole HTTP header")),
                more => filled += more,
            }
            began.get_or_insert_with(Instant::now);
            continue;
        };
        start += head_bytes;
        let header = |name: &str| {
            let header = response.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
            Some(one_line(String::from_utf8_lossy(header.value).trim(), 300))
        };
        // An interim answer, such as 103, is followed by the real one.
        if let (Some(status @ 200..), Some(began)) = (response.code, began) {
            let length = header("content-length").and_then(|length| length.parse().ok());
            let (location, body_bytes) = (header("location"), (filled - start) as u64);
            return Ok(Head { status, length, location, body_bytes, began, ended: Instant::now() });
        }
    }
}

/// Counts the body up to the cap. With no stated length it lasts until the server hangs up, chunks' frames included.
fn read_body(channel: &mut dyn Channel, head: &Head, cap: u64) -> io::Result<u64> {
    let wanted = head.length.map_or(cap, |length| length.min(cap));
    let (mut chunk, mut bytes) = (vec![0; CHUNK_BYTES], head.body_bytes.min(wanted));
    while bytes < wanted {
        let room = (wanted - bytes).min(CHUNK_BYTES as u64) as usize;
        match channel.read(&mut chunk[..room]) {
            Ok(more @ 1..) => bytes += more as u64,
            Err(error) if error.kind() != ErrorKind::UnexpectedEof => return Err(error),
            _ if head.length.is_none() => break,
            _ => return Err(io::Error::other(format!("it hung up after {bytes} of {wanted} bytes"))),
        }
    }
    Ok(bytes)
}

/// A socket that waits until the deadline, and notices a stop meanwhile.
struct Patient<'a> {
    stream: TcpStream,
    deadline: Instant,
    pulse: &'a Pulse<'a>,
    fraction: f64,
}

impl Patient<'_> {
    fn persist(&self, attempt: &mut dyn FnMut(&TcpStream) -> io::Result<usize>) -> io::Result<usize> {
        while Instant::now() < self.deadline {
            self.pulse
                .beat("measuring", self.fraction, &String::new)
                .map_err(|ending| io::Error::other(ending.reason))?;
            match attempt(&self.stream) {
                Err(error) if is_only_a_wait(&error) => {}
                outcome => return outcome,
            }
        }
        Err(io::Error::other("it was not done in time; raise timeout, or lower size"))
    }
}

impl Read for Patient<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        self.persist(&mut |mut stream| stream.read(room))
    }
}

impl Write for Patient<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.persist(&mut |mut stream| stream.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
