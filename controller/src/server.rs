//! Starts and stops a controller: its database, its two ports and its loops.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use benchfleet_proto::ids::ControllerId;
use benchfleet_proto::limits::TICKET_ADDRESSES;
use benchfleet_proto::secret::Secret;
use benchfleet_proto::time::Timestamp;
use tokio::net::{TcpListener, TcpSocket};
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use crate::alerts;
use crate::app::App;
use crate::data_dir::{Contact, DataDir};
use crate::fleet::authority::Authority;
use crate::fleet::{listener, upkeep};
use crate::http;
use crate::hub::{Hub, relay};
use crate::operations::access;
use crate::store::credentials::Kind;
use crate::store::{Location, Store, presence};

const BACKLOG: u32 = 4_096;
const GOODBYE: Duration = Duration::from_secs(3);

#[derive(Clone, clap::Args)]
pub(crate) struct Options {
    /// Where the dashboard and the API listen. Port 0 picks a free one
    #[arg(long, default_value = "127.0.0.1:7171", value_name = "ADDR", value_parser = parse_address)]
    listen: SocketAddr,
    /// Where agents connect, always over TLS
    #[arg(long, default_value = "0.0.0.0:7172", value_name = "ADDR", value_parser = parse_address)]
    agent_listen: SocketAddr,
    /// A host, or HOST:PORT, at which agents reach this controller [default: the addresses listened on]
    #[arg(long, value_name = "HOST")]
    advertise: Vec<String>,
    /// postgres://USER:PASSWORD@HOST/NAME, or sqlite:PATH [default: SQLite in the data folder]
    #[arg(long, env = "BENCHFLEET_DATABASE", hide_env_values = true, value_name = "URL")]
    database: Option<String>,
    #[arg(skip)]
    is_demo: bool,
}

impl Options {
    /// Demo data must never reach a real database, even one that the environment names.
    pub(crate) fn for_a_demo(self) -> Self {
        Self { database: None, is_demo: true, ..self }
    }
}

fn parse_address(text: &str) -> Result<SocketAddr, &'static str> {
    let found = std::net::ToSocketAddrs::to_socket_addrs(text).ok().and_then(|mut all| all.next());
    found.ok_or("write an address and a port, like 127.0.0.1:7171")
}

pub(crate) struct Server {
    pub(crate) app: Arc<App>,
    pub(crate) contact: Contact,
    pub(crate) dashboard_address: SocketAddr,
    pub(crate) agent_address: SocketAddr,
    stopping: CancellationToken,
    ports: JoinSet<()>,
    loops: JoinSet<()>,
}

impl Server {
    pub(crate) async fn start(data: &DataDir, options: &Options) -> Result<Self> {
        let location = match &options.database {
            Some(url) => url.parse()?,
            None => Location::Sqlite(data.database()),
        };
        // Each agent takes a file descriptor.
        let _ = rlimit::increase_nofile_limit(u64::MAX);
        data.create()?;
        let store = Store::open(&location).await?;
        let (dashboard, agents) = (bind(options.listen, "--listen")?, bind(options.agent_listen, "--agent-listen")?);
        let (dashboard_address, agent_address) = (dashboard.local_addr()?, agents.local_addr()?);
        let authority = Authority::load_or_create(&store).await?;
        let (hub, to_relay) = Hub::new(store.is_shared());
        let agent_addresses = ticket_addresses(&options.advertise, agent_address);
        let app = Arc::new(App {
            id: ControllerId::generate(),
            store,
            hub,
            mirror: Default::default(),
            is_demo: options.is_demo,
            authority: authority.fingerprint(),
            agent_addresses,
        });
        // Nobody else can be using a SQLite file, so whoever it lists is gone.
        let everyone = (!app.store.is_shared()).then(|| Timestamp::from(i64::MAX));
        upkeep::beat(&app, everyone, Timestamp::now()).await?;

        let url = format!("http://{}", reachable(dashboard_address));
        let contact =
            Contact { url, token: local_token(&app, data).await?, agent_addresses: app.agent_addresses.clone() };
        data.save_contact(&contact)?;

        let (stopping, mut ports, mut loops) = (CancellationToken::new(), JoinSet::new(), JoinSet::new());
        ports.spawn(listener::serve(app.clone(), agents, authority.server_config()?, stopping.clone()));
        ports.spawn(http::serve(app.clone(), dashboard, stopping.clone()));
        loops.spawn(upkeep::keep(app.clone()));
        loops.spawn(alerts::keep_reviewing(app.clone()));
        loops.spawn(alerts::keep_delivering(app.clone()));
        loops.spawn(relay::keep_sending(app.clone(), to_relay));
        loops.spawn(relay::keep_listening(app.clone()));
        Ok(Self { app, contact, dashboard_address, agent_address, stopping, ports, loops })
    }

    /// Nothing depends on this: it only spares agents and other controllers a wait.
    pub(crate) async fn stop(mut self) {
        self.stopping.cancel();
        self.loops.shutdown().await;
        let _ = tokio::time::timeout(GOODBYE, self.ports.join_all()).await;
        let sign_off = async {
            let mut db = self.app.store.write().await?;
            presence::bury(&mut db, self.app.id, Timestamp::now()).await?;
            db.commit().await
        };
        let _ = tokio::time::timeout(GOODBYE, sign_off).await;
        let _ = tokio::time::timeout(GOODBYE, self.app.store.close()).await;
    }
}

fn bind(address: SocketAddr, flag: &str) -> Result<TcpListener> {
    let listen = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
        // On Windows it would let two programs share the port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    listen().with_context(|| format!("can't listen on {address}; stop what uses it, or choose another with {flag}"))
}

async fn local_token(app: &App, data: &DataDir) -> Result<Secret> {
    if let Some(Contact { token, .. }) = data.contact()
        && access::valid(app, Kind::Token, &token).await?.is_some()
    {
        return Ok(token);
    }
    let token = access::create_token(app, "data folder").await?.token.unwrap_or_default();
    Ok(Secret::from(token.as_str()))
}

/// Where a program on this machine reaches a listener.
pub(crate) fn reachable(address: SocketAddr) -> SocketAddr {
    match address.ip() {
        IpAddr::V4(ip) if ip.is_unspecified() => (Ipv4Addr::LOCALHOST, address.port()).into(),
        IpAddr::V6(ip) if ip.is_unspecified() => (Ipv6Addr::LOCALHOST, address.port()).into(),
        _ => address,
    }
}

/// Every address at which a listener can be reached, with loopback last.
pub(crate) fn addresses_of(listener: SocketAddr) -> Vec<SocketAddr> {
    let mut addresses = Vec::new();
    if listener.ip().is_unspecified() {
        let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        interfaces
            .retain(|each| !each.is_loopback() && !each.is_link_local() && (listener.is_ipv6() || each.ip().is_ipv4()));
        addresses.extend(
            interfaces.iter().take(TICKET_ADDRESSES - 1).map(|each| SocketAddr::new(each.ip(), listener.port())),
        );
    }
    addresses.push(reachable(listener));
    addresses
}

fn ticket_addresses(advertised: &[String], listener: SocketAddr) -> Vec<String> {
    if advertised.is_empty() {
        return addresses_of(listener).iter().map(ToString::to_string).collect();
    }
    let with_port = |host: &String| match host.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(ip) => SocketAddr::new(ip, listener.port()).to_string(),
        Err(_) if host.contains(':') => host.clone(),
        Err(_) => format!("{host}:{}", listener.port()),
    };
    advertised.iter().take(TICKET_ADDRESSES).map(with_port).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tickets_carry_the_advertised_hosts_or_else_the_address_listened_on() {
        let listener = "127.0.0.1:7172".parse().unwrap();
        assert_eq!(ticket_addresses(&[], listener), ["127.0.0.1:7172"]);
        let advertised = ["nas.example", "nas.example:443", "fd00::1"].map(str::to_owned);
        assert_eq!(ticket_addresses(&advertised, listener), ["nas.example:7172", "nas.example:443", "[fd00::1]:7172"]);
    }
}
