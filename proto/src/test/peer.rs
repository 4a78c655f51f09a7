//! The tests between two agents: `throughput`, `latency` and `mtu`.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use super::kind::{lasting, named, within};
use super::{Description, Fault, Key, Kind, Needs, Spec, Subject, Takes, Test, TestSpec};
use crate::limits;
use crate::suite::{Fields, Mistake};
use crate::units::{self, Bytes};

/// As a peer, it stands for each other machine that the campaign has chosen.
pub const EVERY_PEER: &str = "*";

const PEER: Key = Key::new("peer", Takes::Text, "another machine, or * for all pairs; required");
pub(super) const SOURCE: Key = Key::new("source", Takes::Text, "the address or adapter to send from");

pub(super) const THROUGHPUT: Kind = Kind {
    name: "throughput",
    summary: "The rate of TCP to or from another machine of the fleet.",
    keys: &[
        PEER,
        Key::new("direction", Takes::OneOf(Direction::VARIANTS), "upload, which is to the peer"),
        Key::new("streams", Takes::Count, "1, in each direction"),
        Key::new("warmup", Takes::Duration, "500ms"),
        Key::new("duration", Takes::Duration, "10s, for each repeat"),
        Key::new("repeat", Takes::Count, "1"),
        SOURCE,
    ],
    read: read_throughput,
    description: Description {
        subject: Subject::Networks,
        ranked_by: &["peer", "source", "protocol", "direction", "streams"],
        usual: &[],
        variants: &["peer", "source"],
        title: throughput_title,
        headlines: |_| &["bits_per_second", "retransmits"],
        watched: |_| &[],
    },
};

pub(super) const LATENCY: Kind = Kind {
    name: "latency",
    summary: "Round trip, jitter and loss to another machine of the fleet, as a voice call meets them.",
    keys: &[
        PEER,
        Key::new("duration", Takes::Duration, "10s, and as much again under load"),
        Key::new("interval", Takes::Duration, "20ms"),
        Key::new("size", Takes::Size, "172, of each datagram"),
        Key::new("load", Takes::OneOf(Traffic::VARIANTS), "idle"),
        SOURCE,
    ],
    read: read_latency,
    description: Description {
        subject: Subject::Networks,
        ranked_by: &["peer", "source", "load"],
        usual: &[("load", "idle")],
        variants: &["peer", "source"],
        title: latency_title,
        headlines: latency_headlines,
        watched: |test| if is_under_load(test) { &["loaded_loss_ratio"] } else { &["loss_ratio"] },
    },
};

pub(super) const MTU: Kind = Kind {
    name: "mtu",
    summary: "The largest packet that really arrives, to and from another machine of the fleet.",
    keys: &[PEER, SOURCE],
    read: |fields| Ok(TestSpec::Mtu(MtuSpec { peer: read_peer(fields)?, source: read_source(fields)? })),
    description: Description {
        subject: Subject::Networks,
        ranked_by: &["peer", "source"],
        usual: &[],
        variants: &["peer", "source"],
        title: |test| format!("path MTU{}", ends(test, "to")),
        headlines: |_| &["path_mtu_bytes"],
        watched: |_| &[],
    },
};

/// As seen from the machine that has the job.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Direction {
    Upload,
    Download,
    Both,
}

/// What else fills the path while latency is measured.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Traffic {
    Idle,
    Upload,
    Download,
    Both,
}

impl Traffic {
    pub fn direction(self) -> Option<Direction> {
        match self {
            Self::Idle => None,
            Self::Upload => Some(Direction::Upload),
            Self::Download => Some(Direction::Download),
            Self::Both => Some(Direction::Both),
        }
    }
}

/// It is spelt out because imported results have others.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Protocol {
    Tcp,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ThroughputSpec {
    pub peer: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    pub protocol: Protocol,
    pub direction: Direction,
    /// In each direction.
    pub streams: u32,
    #[serde(with = "units::seconds")]
    pub warmup: Duration,
    /// Of each repeat.
    #[serde(with = "units::seconds")]
    pub duration: Duration,
    pub repeat: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LatencySpec {
    pub peer: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    /// Of the idle part, and of the loaded part.
    #[serde(with = "units::seconds")]
    pub duration: Duration,
    #[serde(with = "units::seconds")]
    pub interval: Duration,
    /// Of each datagram's payload.
    pub size: Bytes,
    pub load: Traffic,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MtuSpec {
    pub peer: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
}

impl TestSpec {
    /// The name of the other machine, if the test needs one.
    pub fn peer(&self) -> Option<&str> {
        match self {
            Self::Throughput(ThroughputSpec { peer, .. })
            | Self::Latency(LatencySpec { peer, .. })
            | Self::Mtu(MtuSpec { peer, .. }) => Some(peer),
            _ => None,
        }
    }

    pub fn with_peer(&self, name: &str) -> Self {
        let mut test = self.clone();
        if let Self::Throughput(ThroughputSpec { peer, .. })
        | Self::Latency(LatencySpec { peer, .. })
        | Self::Mtu(MtuSpec { peer, .. }) = &mut test
        {
            name.clone_into(peer);
        }
        test
    }
}

pub(super) fn check_source(source: Option<&str>) -> Result<(), Fault> {
    source.map_or(Ok(()), |source| named("source", source))
}

/// A test that sends a probe at each interval keeps every one's fate in memory.
pub(super) fn check_pace(duration: Duration, interval: Duration) -> Result<(), Fault> {
    lasting("interval", interval, Duration::from_millis(1), Duration::from_secs(10))?;
    lasting("duration", duration, interval, (interval * limits::PROBES).min(limits::LONGEST_NETWORK_TEST))
}

impl Spec for ThroughputSpec {
    fn kind(&self) -> &'static Kind {
        &THROUGHPUT
    }

    fn check(&self) -> Result<(), Fault> {
        named("peer", &self.peer)?;
        check_source(self.source.as_deref())?;
        within("streams", self.streams, 1, limits::STREAMS)?;
        within("repeat", self.repeat, 1, limits::REPEATS)?;
        lasting("warmup", self.warmup, Duration::ZERO, Duration::from_secs(3600))?;
        lasting("duration", self.duration, limits::SHORTEST_REPEAT, limits::LONGEST_NETWORK_TEST / self.repeat)
    }

    fn needs(&self) -> Needs {
        Needs { length: self.duration.saturating_mul(self.repeat).saturating_add(self.warmup), ..Needs::default() }
    }
}

impl Spec for LatencySpec {
    fn kind(&self) -> &'static Kind {
        &LATENCY
    }

    fn check(&self) -> Result<(), Fault> {
        named("peer", &self.peer)?;
        check_source(self.source.as_deref())?;
        within("size", self.size.0, 32, 1_200)?;
        check_pace(self.duration, self.interval)
    }

    fn needs(&self) -> Needs {
        let parts = if self.load == Traffic::Idle { 1 } else { 2 };
        Needs { length: self.duration.saturating_mul(parts), ..Needs::default() }
    }
}

impl Spec for MtuSpec {
    fn kind(&self) -> &'static Kind {
        &MTU
    }

    fn check(&self) -> Result<(), Fault> {
        named("peer", &self.peer)?;
        check_source(self.source.as_deref())
    }

    /// It takes longer the more sizes vanish.
    fn needs(&self) -> Needs {
        Needs { length: Duration::from_secs(2), ..Needs::default() }
    }
}

fn read_peer(fields: &Fields) -> Result<String, Mistake> {
    let missing = || fields.mistake("peer", "this test has no peer; add peer = \"NAME\", or \"*\" for all pairs");
    Ok(fields.text("peer")?.ok_or_else(missing)?.trim().to_owned())
}

pub(super) fn read_source(fields: &Fields) -> Result<Option<String>, Mistake> {
    Ok(fields.text("source")?.map(|source| source.trim().to_owned()))
}

fn read_throughput(fields: &Fields) -> Result<TestSpec, Mistake> {
    Ok(TestSpec::Throughput(ThroughputSpec {
        peer: read_peer(fields)?,
        source: read_source(fields)?,
        protocol: Protocol::Tcp,
        direction: fields.word("direction")?.unwrap_or(Direction::Upload),
        streams: fields.count("streams")?.unwrap_or(1),
        warmup: fields.duration("warmup")?.unwrap_or(Duration::from_millis(500)),
        duration: fields.duration("duration")?.unwrap_or(Duration::from_secs(10)),
        repeat: fields.count("repeat")?.unwrap_or(1),
    }))
}

/// By default it is a G.711 call: 160 bytes of sound and an RTP header, 50 times a second.
fn read_latency(fields: &Fields) -> Result<TestSpec, Mistake> {
    Ok(TestSpec::Latency(LatencySpec {
        peer: read_peer(fields)?,
        source: read_source(fields)?,
        duration: fields.duration("duration")?.unwrap_or(Duration::from_secs(10)),
        interval: fields.duration("interval")?.unwrap_or(Duration::from_millis(20)),
        size: fields.size("size")?.unwrap_or(Bytes(172)),
        load: fields.word("load")?.unwrap_or(Traffic::Idle),
    }))
}

/// Such as " via eth1", or nothing.
pub(super) fn via(test: &Test) -> String {
    test.text("source").map(|source| format!(" via {source}")).unwrap_or_default()
}

/// Such as " to nas via eth1". An imported result may name neither.
fn ends(test: &Test, preposition: &str) -> String {
    let peer = test.text("peer").map(|peer| if peer == EVERY_PEER { "each other machine" } else { peer });
    peer.map(|peer| format!(" {preposition} {peer}")).unwrap_or_default() + &via(test)
}

fn throughput_title(test: &Test) -> String {
    let protocol = test.text("protocol").map_or("network".to_owned(), str::to_uppercase);
    let (action, preposition) = match test.text("direction") {
        Some("both") => ("both ways", "with"),
        Some("download") => ("download", "from"),
        other => (other.unwrap_or("throughput"), "to"),
    };
    let title = format!("{protocol} {action}{}", ends(test, preposition));
    match test.count("streams") {
        Some(streams @ 2..) => format!("{title}, {streams} streams"),
        _ => title,
    }
}

fn latency_title(test: &Test) -> String {
    let load = match test.text("load") {
        None | Some("idle") => String::new(),
        Some("both") => ", under load both ways".to_owned(),
        Some(direction) => format!(", under {direction} load"),
    };
    format!("network latency{}{load}", ends(test, "to"))
}

fn is_under_load(test: &Test) -> bool {
    test.text("load").is_some_and(|load| load != "idle")
}

fn latency_headlines(test: &Test) -> &'static [&'static str] {
    if is_under_load(test) {
        &["loaded_round_trip_seconds", "round_trip_seconds", "loaded_loss_ratio", "loaded_jitter_seconds"]
    } else {
        &["round_trip_seconds", "loss_ratio", "jitter_seconds", "round_trip_p99_seconds"]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::suite::Source;

    fn native(keys: &str) -> Test {
        let source = Source { file_name: "net".into(), text: format!("[[test]]\nkind = 'throughput'\n{keys}") };
        source.suite().unwrap().tests[0].describe()
    }

    #[test]
    fn an_imported_run_to_the_same_peer_is_ranked_with_ours_and_another_peer_is_not() {
        let json = r#"{"kind": "throughput", "protocol": "tcp", "direction": "upload", "streams": 4, "peer": "nas"}"#;
        let imported: Test = serde_json::from_str(json).unwrap();
        assert_eq!(imported.title(), "TCP upload to nas, 4 streams");
        assert_eq!(native("peer = 'nas'\nstreams = 4").key(), imported.key());
        assert_ne!(native("peer = 'pi'\nstreams = 4").key(), imported.key());
        assert_ne!(native("peer = 'nas'\nstreams = 4\nsource = 'eth1'").key(), imported.key());
    }
}
