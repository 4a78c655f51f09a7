//! The `dns` test. A name that nobody has asked for before shows what a resolver does when its cache can't help.

use std::net::{IpAddr, SocketAddr};
use std::time::{Duration, Instant};

use benchfleet_proto::measurement::{Measurement, WarningCode};
use benchfleet_proto::test::remote::DnsSpec;

use super::dns_message::{self, A, AAAA};
use super::look_up;
use crate::permits::Permits;
use crate::workload::Context;
use crate::workload::ending::Ending;
use crate::workload::net::{GLANCE, Source, await_readable};
use crate::workload::pulse::Pulse;
use crate::workload::sheet::Sheet;

struct Resolver<'a> {
    spec: &'a DnsSpec,
    source: &'a Source,
    pulse: &'a Pulse<'a>,
    fraction: f64,
    asked: usize,
    failures: Vec<String>,
}

/// The addresses, and how long they took to come.
type Found = (Vec<IpAddr>, Duration);

pub(in crate::workload) fn run(spec: &DnsSpec, context: &Context) -> Result<Measurement, Ending> {
    let permits = &context.premises.permits;
    permits.host(&spec.host).map_err(Ending::skipped)?;
    spec.resolver_address()
        .map_or(Ok(()), |address| permits.host(&address.ip().to_string()))
        .map_err(Ending::skipped)?;
    let (source, pulse) = (&Source::find(spec.source.as_deref())?, &Pulse::new(context));
    let mut resolver = Resolver { spec, source, pulse, fraction: 0.0, asked: 0, failures: Vec::new() };
    context.observer.ready();

    // The first lookup fills the cache.
    let (mut record, first) = (A, resolver.ask(&spec.host, A)?);
    if first.as_ref().is_some_and(|(addresses, _)| addresses.is_empty()) {
        record = AAAA;
        resolver.ask(&spec.host, record)?;
    }
    let (mut cached, mut uncached, mut address) = (Vec::new(), Vec::new(), None);
    for repeat in 0..spec.repeat {
        resolver.fraction = f64::from(repeat) / f64::from(spec.repeat);
        if let Some((addresses, took)) = resolver.ask(&spec.host, record)? {
            address = address.or(addresses.first().copied());
            cached.push(took.as_secs_f64());
        }
        let unheard_of = format!("bf{:016x}.{}", fastrand::u64(..), spec.host);
        uncached.extend(resolver.ask(&unheard_of, record)?.map(|(_, took)| took.as_secs_f64()));
    }

    let mut sheet = Measurement::default();
    sheet.measure("first_lookup_seconds", first.map(|(_, took)| took.as_secs_f64()));
    sheet.measure_each("cached_lookup_seconds", cached);
    sheet.measure_each("uncached_lookup_seconds", uncached);
    resolver.add_failures(&mut sheet);
    let outcome = match address {
        Some(address) => connect(&resolver, address, permits, &mut sheet),
        None => {
            let cause = resolver.failures.last().map_or("it knows of none", String::as_str);
            Err(Ending::failed(format!("the resolver {} gave no address for {}: {cause}", spec.resolver, spec.host)))
        }
    };
    sheet.end(outcome.err());
    Ok(sheet)
}

impl Resolver<'_> {
    /// `None` if the lookup failed.
    fn ask(&mut self, name: &str, record: u16) -> Result<Option<Found>, Ending> {
        self.pulse.beat("measuring", self.fraction, &String::new)?;
        self.asked += 1;
        let found = match self.spec.resolver_address() {
            Some(server) => self.ask_server(server, name, record)?,
            None => look_up(name, self.spec.timeout).map_err(|error| error.to_string()),
        };
        Ok(found.map_err(|cause| self.failures.push(cause)).ok())
    }

    fn ask_server(&self, server: SocketAddr, name: &str, record: u16) -> Result<Result<Found, String>, Ending> {
        let unreachable = |error| Ending::failed(format!("can't reach the resolver {server}: {error}"));
        let socket = self.source.udp(server).map_err(unreachable)?;
        let (question, mut message) = (dns_message::question(fastrand::u16(..), name, record), [0; 1_500]);
        let start = Instant::now();
        socket.send(&question).map_err(unreachable)?;
        while let Some(left) = self.spec.timeout.checked_sub(start.elapsed()) {
            if await_readable(&socket, left.min(GLANCE)).map_err(unreachable)? {
                match socket.recv(&mut message).map(|length| dns_message::read(&question, &message[..length])) {
                    Ok(Some(answer)) => return Ok(answer.map(|found| (found, start.elapsed())).map_err(str::to_owned)),
                    Ok(None) => {}
                    Err(error) => return Ok(Err(error.kind().to_string())),
                }
            }
            self.pulse.beat("measuring", self.fraction, &String::new)?;
        }
        Ok(Err("timed out".to_owned()))
    }

    fn add_failures(&mut self, sheet: &mut Measurement) {
        sheet.measure("failure_ratio", Some(self.failures.len() as f64 / self.asked as f64));
        self.failures.sort();
        let kinds = self.failures.chunk_by(PartialEq::eq).map(|same| format!("{} × {}", same.len(), same[0]));
        if !self.failures.is_empty() {
            sheet.note("failures", &kinds.collect::<Vec<_>>().join(", "));
        }
    }
}

/// A resolver that sends its users to a far-away server shows in this time.
fn connect(resolver: &Resolver, address: IpAddr, permits: &Permits, sheet: &mut Measurement) -> Result<(), Ending> {
    let Resolver { spec, source, pulse, .. } = resolver;
    sheet.note("address", &address.to_string());
    if spec.port == 0 {
        return Ok(());
    }
    if let Some(Err(refusal)) = spec.resolver_address().map(|asked| permits.answer_of(asked.ip(), address)) {
        let message = format!("No connection was tried: {refusal}.");
        sheet.warn(WarningCode::NoConnection, message, "Allow it, or set port to 0.");
        return Ok(());
    }
    let (server, mut times) = (SocketAddr::new(address, spec.port as u16), Vec::new());
    let mut trouble = None;
    while trouble.is_none() && times.len() < spec.repeat as usize {
        pulse.beat("connecting", 1.0, &String::new)?;
        let start = Instant::now();
        match source.tcp(server, spec.timeout) {
            Ok(_) => times.push(start.elapsed().as_secs_f64()),
            Err(error) => trouble = Some(error.to_string()),
        }
    }
    sheet.measure_each("connect_seconds", times);
    if let Some(trouble) = trouble {
        let message = format!("No connection to {server}, which the resolver gave: {trouble}.");
        sheet.warn(WarningCode::NoConnection, message, "Set port to one that the host serves, or to 0.");
    }
    Ok(())
}
