//! The tests towards a host that has no agent: `ping`, `route`, `dns` and `http`.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};
use tonic::codegen::http::Uri;

use super::kind::{lasting, within};
use super::peer::{SOURCE, check_pace, check_source, read_source, via};
use super::{Description, Fault, Key, Kind, Needs, Spec, Subject, Takes, Test, TestSpec};
use crate::limits;
use crate::names::one_line;
use crate::suite::{Fields, Mistake};
use crate::units::{self, Bytes};

/// As a resolver, it stands for the way in which the machine's own programs look names up.
pub(crate) const SYSTEM_RESOLVER: &str = "system";

const CHARS_IN_TITLE: usize = 80;

const HOST: Key = Key::new("host", Takes::Text, "a name or an address; required");

pub(super) const PING: Kind = Kind {
    name: "ping",
    summary: "Round trip, loss and dropouts to a host that has no agent.",
    keys: &[HOST, Key::new("duration", Takes::Duration, "10s"), Key::new("interval", Takes::Duration, "200ms"), SOURCE],
    read: read_ping,
    description: Description {
        subject: Subject::Networks,
        ranked_by: &["host", "source"],
        usual: &[],
        variants: &["host", "source"],
        title: |test| format!("ping{}{}", phrase(test, " ", "host"), via(test)),
        headlines: |_| &["round_trip_seconds", "loss_ratio", "jitter_seconds", "round_trip_p99_seconds"],
        watched: |_| &["loss_ratio"],
    },
};

pub(super) const ROUTE: Kind = Kind {
    name: "route",
    summary: "The routers on the way to a host, and the time to each.",
    keys: &[HOST, Key::new("hops", Takes::Count, "30, at most"), SOURCE],
    read: read_route,
    description: Description {
        subject: Subject::Networks,
        ranked_by: &["host", "source"],
        usual: &[],
        variants: &["host", "source"],
        title: |test| format!("route{}{}", phrase(test, " to ", "host"), via(test)),
        headlines: |_| &["round_trip_seconds", "hops"],
        watched: |_| &[],
    },
};

pub(super) const DNS: Kind = Kind {
    name: "dns",
    summary: "How fast a resolver answers, and how near the address is that it gives.",
    keys: &[
        Key::new("host", Takes::Text, "the name to look up; required"),
        Key::new("resolver", Takes::Text, "system, or an address"),
        Key::new("port", Takes::Count, "443, to connect to; 0 for none"),
        Key::new("repeat", Takes::Count, "5"),
        Key::new("timeout", Takes::Duration, "2s, for each lookup"),
        SOURCE,
    ],
    read: read_dns,
    description: Description {
        subject: Subject::Networks,
        ranked_by: &["host", "resolver", "source"],
        usual: &[],
        variants: &["resolver", "host", "source"],
        title: |test| format!("DNS{}{}{}", phrase(test, " for ", "host"), phrase(test, " at ", "resolver"), via(test)),
        headlines: |_| &["cached_lookup_seconds", "uncached_lookup_seconds", "connect_seconds", "failure_ratio"],
        watched: |_| &["failure_ratio"],
    },
};

pub(super) const HTTP: Kind = Kind {
    name: "http",
    summary: "Each step of fetching a URL, or of sending to one, and the rate.",
    keys: &[
        Key::new("url", Takes::Text, "http:// or https://; required"),
        Key::new("direction", Takes::OneOf(Transfer::VARIANTS), "download"),
        Key::new("size", Takes::Size, "1m: the most to download, or what to upload"),
        Key::new("repeat", Takes::Count, "1"),
        Key::new("timeout", Takes::Duration, "20s, for each repeat"),
        SOURCE,
    ],
    read: read_http,
    description: Description {
        subject: Subject::Networks,
        ranked_by: &["url", "direction", "size", "source"],
        usual: &[],
        variants: &["url", "source"],
        title: http_title,
        headlines: |_| &["total_seconds", "bits_per_second", "connect_seconds", "first_byte_seconds"],
        watched: |_| &["bits_per_second"],
    },
};

/// Such as " to nas", or nothing if the test lacks the parameter.
fn phrase(test: &Test, prefix: &str, parameter: &str) -> String {
    test.text(parameter).map(|text| format!("{prefix}{}", one_line(text, CHARS_IN_TITLE))).unwrap_or_default()
}

fn http_title(test: &Test) -> String {
    let direction = one_line(test.text("direction").unwrap_or("HTTP"), CHARS_IN_TITLE);
    format!("{direction}{}{}", phrase(test, " ", "url"), via(test))
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PingSpec {
    pub host: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    #[serde(with = "units::seconds")]
    pub duration: Duration,
    #[serde(with = "units::seconds")]
    pub interval: Duration,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RouteSpec {
    pub host: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    pub hops: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DnsSpec {
    pub host: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    pub resolver: String,
    pub port: u32,
    pub repeat: u32,
    #[serde(with = "units::seconds")]
    pub timeout: Duration,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Transfer {
    Download,
    Upload,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct HttpSpec {
    pub url: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    pub direction: Transfer,
    pub size: Bytes,
    pub repeat: u32,
    #[serde(with = "units::seconds")]
    pub timeout: Duration,
}

impl DnsSpec {
    /// `None` for the system's.
    pub fn resolver_address(&self) -> Option<SocketAddr> {
        self.resolver.parse().or_else(|_| self.resolver.parse().map(|address| SocketAddr::new(address, 53))).ok()
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Url {
    pub is_secure: bool,
    /// Without brackets.
    pub host: String,
    pub port: u16,
    /// As the `Host` header gives it.
    pub authority: String,
    pub path: String,
}

impl Url {
    /// `None` also for one with a password, which would be stored and shown with each result.
    pub fn parse(text: &str) -> Option<Self> {
        let uri: Uri = text.parse().ok()?;
        let (is_secure, usual_port) = match uri.scheme_str()? {
            "http" => (false, 80),
            "https" => (true, 443),
            _ => return None,
        };
        let authority = uri.authority()?.as_str();
        let port = match authority.strip_prefix(uri.host()?)? {
            "" => usual_port,
            rest => rest.strip_prefix(':')?.parse().ok()?,
        };
        let host = uri.host()?.trim_matches(['[', ']']).to_lowercase();
        let path = uri.query().map_or(uri.path().to_owned(), |query| format!("{}?{query}", uri.path()));
        is_host(&host).then(|| Self { is_secure, host, port, authority: authority.to_owned(), path })
    }
}

/// An address, or a name that DNS can carry with one more label before it.
pub fn is_host(text: &str) -> bool {
    let is_letter = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let is_label = |label: &str| (1..=63).contains(&label.len()) && label.chars().all(is_letter);
    text.parse::<IpAddr>().is_ok() || (text.len() <= 230 && text.split('.').all(is_label))
}

fn check_host(host: &str, source: Option<&str>) -> Result<(), Fault> {
    if !is_host(host) {
        let message =
            format!("{:?} is no host; write only a name or an address, like \"192.168.1.1\"", one_line(host, 80));
        return Err(Fault { key: "host", message });
    }
    check_source(source)
}

fn check_tries(repeat: u32, timeout: Duration) -> Result<(), Fault> {
    within("repeat", repeat, 1, limits::REPEATS)?;
    lasting("timeout", timeout, limits::SHORTEST_REPEAT, limits::LONGEST_NETWORK_TEST / repeat)
}

/// Of a test that ends as soon as it has its answers.
fn brief() -> Needs {
    Needs { length: Duration::from_secs(1), ..Needs::default() }
}

impl Spec for PingSpec {
    fn kind(&self) -> &'static Kind {
        &PING
    }

    fn check(&self) -> Result<(), Fault> {
        check_host(&self.host, self.source.as_deref())?;
        lasting("interval", self.interval, Duration::from_millis(10), Duration::from_secs(10))?;
        check_pace(self.duration, self.interval)
    }

    fn needs(&self) -> Needs {
        Needs { length: self.duration, ..Needs::default() }
    }
}

impl Spec for RouteSpec {
    fn kind(&self) -> &'static Kind {
        &ROUTE
    }

    fn check(&self) -> Result<(), Fault> {
        check_host(&self.host, self.source.as_deref())?;
        within("hops", self.hops, 1, limits::HOPS)
    }

    fn needs(&self) -> Needs {
        brief()
    }
}

impl Spec for DnsSpec {
    fn kind(&self) -> &'static Kind {
        &DNS
    }

    fn check(&self) -> Result<(), Fault> {
        check_host(&self.host, self.source.as_deref())?;
        if self.host.parse::<IpAddr>().is_ok() {
            return Err(Fault {
                key: "host",
                message: "host is the name to look up; an address goes in resolver".into(),
            });
        }
        if self.resolver != SYSTEM_RESOLVER && self.resolver_address().is_none() {
            let message = "resolver must be \"system\" or an address, like \"192.168.1.1\" or \"192.168.1.1:5353\"";
            return Err(Fault { key: "resolver", message: message.to_owned() });
        }
        within("port", self.port, 0, u16::MAX.into())?;
        check_tries(self.repeat, self.timeout)
    }

    fn needs(&self) -> Needs {
        brief()
    }
}

impl Spec for HttpSpec {
    fn kind(&self) -> &'static Kind {
        &HTTP
    }

    fn check(&self) -> Result<(), Fault> {
        if self.url.len() > limits::TEXT_CHARS || Url::parse(&self.url).is_none() {
            let message = "url must begin with http:// or https:// and a host, and hold no password and no space";
            return Err(Fault { key: "url", message: message.to_owned() });
        }
        check_source(self.source.as_deref())?;
        within("size", self.size, Bytes(1), limits::HTTP_BYTES)?;
        check_tries(self.repeat, self.timeout)
    }

    fn needs(&self) -> Needs {
        brief()
    }
}

fn read_required(fields: &Fields, key: &str) -> Result<String, Mistake> {
    let missing = || fields.mistake(key, format!("this test has no {key}, and none is built in; add {key} = \"…\""));
    Ok(fields.text(key)?.ok_or_else(missing)?.trim().to_owned())
}

fn read_host(fields: &Fields) -> Result<String, Mistake> {
    Ok(read_required(fields, "host")?.trim_end_matches('.').to_lowercase())
}

fn read_ping(fields: &Fields) -> Result<TestSpec, Mistake> {
    Ok(TestSpec::Ping(PingSpec {
        host: read_host(fields)?,
        source: read_source(fields)?,
        duration: fields.duration("duration")?.unwrap_or(Duration::from_secs(10)),
        interval: fields.duration("interval")?.unwrap_or(Duration::from_millis(200)),
    }))
}

fn read_route(fields: &Fields) -> Result<TestSpec, Mistake> {
    let hops = fields.count("hops")?.unwrap_or(30);
    Ok(TestSpec::Route(RouteSpec { host: read_host(fields)?, source: read_source(fields)?, hops }))
}

fn read_dns(fields: &Fields) -> Result<TestSpec, Mistake> {
    Ok(TestSpec::Dns(DnsSpec {
        host: read_host(fields)?,
        source: read_source(fields)?,
        resolver: fields.text("resolver")?.unwrap_or(SYSTEM_RESOLVER).trim().to_lowercase(),
        port: fields.count("port")?.unwrap_or(443),
        repeat: fields.count("repeat")?.unwrap_or(5),
        timeout: fields.duration("timeout")?.unwrap_or(Duration::from_secs(2)),
    }))
}

fn read_http(fields: &Fields) -> Result<TestSpec, Mistake> {
    Ok(TestSpec::Http(HttpSpec {
        url: read_required(fields, "url")?,
        source: read_source(fields)?,
        direction: fields.word("direction")?.unwrap_or(Transfer::Download),
        size: fields.size("size")?.unwrap_or(Bytes::mib(1)),
        repeat: fields.count("repeat")?.unwrap_or(1),
        timeout: fields.duration("timeout")?.unwrap_or(Duration::from_secs(20)),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_has_one_plain_host_or_is_refused() {
        let parts = |text| Url::parse(text).map(|url| format!("{} {} {}", url.host, url.port, url.path));
        assert_eq!(parts("https://NAS.example?a=1#top").unwrap(), "nas.example 443 /?a=1");
        assert_eq!(parts("http://[::1]:8080/x").unwrap(), "::1 8080 /x");
        for bad in
            ["nas/x", "ftp://nas/", "http://ada:pw@nas/", "http://nas@nas/", "http://nas:99999/", "http://nas/a\r\nb"]
        {
            assert_eq!(parts(bad), None, "{bad}");
        }
    }
}
