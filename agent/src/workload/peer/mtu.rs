//! The `mtu` test: a search for the largest packet that the other agent confirms. It needs no ICMP.

use std::net::UdpSocket;
use std::time::{Duration, Instant};

use benchfleet_proto::measurement::{Measurement, WarningCode};
use benchfleet_proto::test::peer::MtuSpec;

use super::caller::Call;
use super::datagram::{self, HEADER_BYTES, Header, LARGEST, Purpose};
use crate::workload::Context;
use crate::workload::ending::Ending;
use crate::workload::net::{await_readable, options};
use crate::workload::sheet::Sheet;

const TRIES: u32 = 2;
/// For the size that the search ends on. A path that loses one in five then misleads it once in 400,000.
const FINAL_TRIES: u32 = 8;
const LEAST_PATIENCE: Duration = Duration::from_millis(50);

#[derive(Debug, Clone, Copy, PartialEq)]
enum Fate {
    Arrived,
    /// The sender's own system, or a router, said that it is too large.
    Refused,
    Vanished,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Way {
    Out,
    Back,
}

/// The largest size that arrives, and what becomes of one byte more.
type Limit = (usize, Fate);

pub(in crate::workload) fn run(spec: &MtuSpec, context: &Context) -> Result<Measurement, Ending> {
    let call = Call::place(&spec.peer, spec.source.as_deref(), context)?;
    let (socket, round_trip) = call.open_udp()?;
    options::forbid_fragments(&socket).map_err(|error| Ending::failed(format!("can't forbid fragments: {error}")))?;
    let headers = if call.address.is_ipv4() { 28 } else { 48 };
    let patience = LEAST_PATIENCE + round_trip * 2;
    let mut sounder =
        Sounder { call: &call, socket, headers, patience, number: 0, datagram: datagram::padding(LARGEST) };
    let mut limit_of = |way| search(headers + HEADER_BYTES, &mut |size, tries| sounder.sound(way, size, tries));
    let (out, back) = (limit_of(Way::Out)?, limit_of(Way::Back)?);

    let mut sheet = call.sheet();
    for (name, size) in [("path", out.0.min(back.0)), ("outbound", out.0), ("return", back.0)] {
        sheet.measure(&format!("{name}_mtu_bytes"), Some(size as f64));
    }
    if let Some(message) = black_hole([call.our_link.mtu, call.their_link.mtu], out, back, call.peer) {
        let remedy = "Large transfers may hang. Give every adapter and switch on the way the same MTU.";
        sheet.warn(WarningCode::MtuBlackHole, message, remedy);
    }
    Ok(sheet)
}

/// `sound` tries a size so many times. A size that only seemed too large, through loss, starts the search again.
fn search(mut fits: usize, sound: &mut dyn FnMut(usize, u32) -> Result<Fate, Ending>) -> Result<Limit, Ending> {
    while fits < LARGEST {
        let mut too_large = LARGEST + 1;
        while too_large - fits > 1 {
            let size = fits.midpoint(too_large);
            match sound(size, TRIES)? {
                Fate::Arrived => fits = size,
                _ => too_large = size,
            }
        }
        if fits == LARGEST {
            break;
        }
        match sound(fits + 1, FINAL_TRIES)? {
            Fate::Arrived => fits += 1,
            fate if sound(fits, FINAL_TRIES)? == Fate::Arrived => return Ok((fits, fate)),
            _ => return Err(Ending::failed("the path went down during the test, or loses most packets")),
        }
    }
    Ok((LARGEST, Fate::Refused))
}

struct Sounder<'a> {
    call: &'a Call<'a>,
    socket: UdpSocket,
    /// Of IP and UDP, in bytes.
    headers: usize,
    patience: Duration,
    number: u32,
    datagram: Vec<u8>,
}

impl Sounder<'_> {
    /// Only one of the two datagrams is large, so the ways are told apart.
    fn sound(&mut self, way: Way, size: usize, tries: u32) -> Result<Fate, Ending> {
        let payload = size - self.headers;
        let (sent, asked, fraction) = if way == Way::Out { (payload, 0, 0.25) } else { (HEADER_BYTES, payload, 0.75) };
        self.number += 1;
        for _ in 0..tries {
            self.call.pulse.beat("measuring", fraction, &|| format!("{size} bytes"))?;
            let header = Header { purpose: Purpose::Size, number: self.number, value: asked as u32, seconds: 0.0 };
            header.write(&self.call.token, &mut self.datagram);
            // A router's late word on an earlier size would fail this one.
            let _ = self.socket.take_error();
            if self.socket.send(&self.datagram[..sent]).is_err_and(|error| options::is_too_large(&error)) {
                return Ok(Fate::Refused);
            }
            if let Some(fate) = self.await_answer(asked) {
                return Ok(fate);
            }
        }
        Ok(Fate::Vanished)
    }

    fn await_answer(&mut self, asked: usize) -> Option<Fate> {
        let start = Instant::now();
        while await_readable(&self.socket, self.patience.checked_sub(start.elapsed())?).ok()? {
            let length = match self.socket.recv(&mut self.datagram) {
                Err(error) if options::is_too_large(&error) => return Some(Fate::Refused),
                received => received.unwrap_or(0),
            };
            match Header::read(&self.call.token, &self.datagram[..length]).filter(|header| header.number == self.number)
            {
                Some(header) if header.purpose == Purpose::TooLarge => return Some(Fate::Refused),
                Some(_) if length >= asked => return Some(Fate::Arrived),
                _ => {}
            }
        }
        None
    }
}

/// Packets that an end may send, and that vanish with no word.
fn black_hole(set_to: [Option<u32>; 2], out: Limit, back: Limit, peer: &str) -> Option<String> {
    let vanishes = |(size, fate): Limit, set_to: Option<u32>| {
        (fate == Fate::Vanished && set_to.is_none_or(|mtu| mtu as usize > size)).then_some(size)
    };
    let loss = match (vanishes(out, set_to[0]), vanishes(back, set_to[1])) {
        (Some(out), Some(back)) if out == back => format!("frames above {out} bytes vanish"),
        (Some(out), Some(back)) => {
            format!("frames above {out} bytes vanish on the way to {peer}, and above {back} back")
        }
        (Some(out), None) => format!("frames above {out} bytes vanish on the way to {peer}"),
        (None, Some(back)) => format!("frames above {back} bytes vanish on the way from {peer}"),
        (None, None) => return None,
    };
    Some(match set_to {
        [Some(ours), Some(theirs)] if ours == theirs => format!("Both ends are set to {ours}, but {loss}."),
        [Some(ours), Some(theirs)] => format!("This end is set to {ours} and {peer} to {theirs}, and {loss}."),
        _ => format!("Without a word, {loss}."),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_finds_the_exact_size_on_a_path_that_loses_one_in_five() {
        let mut random = fastrand::Rng::with_seed(1);
        for limit in [576, 1280, 1492, 1500, 3000, 9000, LARGEST - 1, LARGEST].repeat(20) {
            let mut sound = |size, tries| {
                let gets_through = size <= limit && (0..tries).any(|_| random.u8(..5) > 0);
                Ok(if gets_through { Fate::Arrived } else { Fate::Vanished })
            };
            assert_eq!(search(53, &mut sound).unwrap().0, limit);
        }
    }

    #[test]
    fn a_path_that_goes_down_gives_no_figure() {
        assert!(search(53, &mut |_, _| Ok(Fate::Vanished)).unwrap_err().reason.contains("went down"));
    }

    #[test]
    fn only_sizes_that_vanish_are_a_finding() {
        let (lost, refused) = ((3000, Fate::Vanished), (1500, Fate::Refused));
        let told = black_hole([Some(7000); 2], lost, lost, "nas").unwrap();
        assert_eq!(told, "Both ends are set to 7000, but frames above 3000 bytes vanish.");
        assert_eq!(black_hole([Some(9000), Some(1500)], refused, refused, "nas"), None);
    }
}
