//! The agents' port: TLS, and the limits on each connection.

use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use benchfleet_proto::limits::{DIAL_DEADLINE, MESSAGE_BYTES, PING_DEADLINE, PING_INTERVAL};
use benchfleet_proto::wire::fleet_server::FleetServer;
use rustls::ServerConfig;
use socket2::{SockRef, Socket};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, mpsc};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::server::TlsStream;
use tokio_stream::wrappers::ReceiverStream;
use tokio_util::sync::CancellationToken;

use super::Service;
use super::intake::Intake;
use super::strangers::Strangers;
use crate::app::App;
use crate::limits;

const ACCEPT_RETRY: Duration = Duration::from_millis(100);

type Accepted = mpsc::Sender<Result<TlsStream<TcpStream>, Infallible>>;

pub(crate) async fn serve(app: Arc<App>, listener: TcpListener, tls: Arc<ServerConfig>, stopping: CancellationToken) {
    let (accepted, connections) = mpsc::channel(64);
    let strangers = Arc::<Strangers>::default();
    tokio::spawn(stopping.clone().run_until_cancelled_owned(accept(listener, tls.into(), strangers.clone(), accepted)));
    let service = Service { intake: Intake::start(app.clone()), app, strangers, stopping: stopping.clone() };
    let outcome = tonic::transport::Server::builder()
        .http2_keepalive_interval(Some(PING_INTERVAL))
        .http2_keepalive_timeout(Some(PING_DEADLINE))
        .max_concurrent_streams(limits::CALLS_AT_ONCE)
        .serve_with_incoming_shutdown(
            FleetServer::new(service).max_decoding_message_size(MESSAGE_BYTES),
            ReceiverStream::new(connections),
            stopping.cancelled(),
        )
        .await;
    if let Err(error) = outcome {
        tracing::error!("the agents' port failed: {error}");
    }
}

/// Each handshake has a task and a deadline of its own, so that a slow one holds up no other.
async fn accept(listener: TcpListener, tls: TlsAcceptor, strangers: Arc<Strangers>, accepted: Accepted) {
    let handshakes = Arc::new(Semaphore::new(limits::HANDSHAKES));
    while let Ok(turn) = handshakes.clone().acquire_owned().await {
        let (socket, peer, second_handle) = match next_socket(&listener).await {
            Ok(next) => next,
            Err(error) => {
                tracing::warn!("can't accept an agent: {error}");
                tokio::time::sleep(ACCEPT_RETRY).await;
                continue;
            }
        };
        let (handshake, strangers, accepted) = (tls.accept(socket), strangers.clone(), accepted.clone());
        tokio::spawn(async move {
            let Ok(Ok(connection)) = tokio::time::timeout(DIAL_DEADLINE, Box::pin(handshake)).await else { return };
            let watching = strangers.watch(peer, second_handle);
            let _ = accepted.send(Ok(connection)).await;
            drop(turn);
            watching.await;
        });
    }
}

async fn next_socket(listener: &TcpListener) -> io::Result<(TcpStream, SocketAddr, Socket)> {
    let (socket, peer) = listener.accept().await?;
    let _ = socket.set_nodelay(true);
    let second_handle = SockRef::from(&socket).try_clone()?;
    Ok((socket, peer, second_handle))
}
