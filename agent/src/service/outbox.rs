//! What the controller has yet to commit: one synced file for each item, delivered in order.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use anyhow::{Context, Result};
use benchfleet_proto::{program, wire};
use prost::Message;
use tokio::sync::Notify;

use super::Agent;
use crate::link::{self, Backoff, Client};
use crate::state::StateDir;

#[derive(Clone, PartialEq, prost::Oneof)]
pub(super) enum Item {
    #[prost(message, tag = "1")]
    Start(wire::OfflineStart),
    #[prost(message, boxed, tag = "2")]
    Report(Box<wire::Report>),
    #[prost(message, tag = "3")]
    End(wire::JobEnd),
}

/// The content of a file in the outbox.
#[derive(Clone, PartialEq, Message)]
struct Envelope {
    #[prost(oneof = "Item", tags = "1, 2, 3")]
    item: Option<Item>,
}

/// Each waiting item by its number. The bytes are here only if the disk would not take them.
type Queue = BTreeMap<u64, Option<Vec<u8>>>;

pub(super) struct Outbox {
    folder: PathBuf,
    refused: PathBuf,
    queue: Mutex<Queue>,
    /// Two couriers would overtake each other.
    courier: tokio::sync::Mutex<()>,
    added: Notify,
}

impl Outbox {
    pub(super) fn open(state: &StateDir) -> Result<Self> {
        let folder = state.outbox();
        let mut queue = Queue::new();
        for path in super::journal::files_in(&folder)? {
            if let Some(number) = path.file_name().and_then(|name| name.to_str()?.parse().ok()) {
                queue.insert(number, None);
            }
        }
        let (queue, courier) = (Mutex::new(queue), tokio::sync::Mutex::new(()));
        Ok(Self { folder, refused: state.refused(), queue, courier, added: Notify::new() })
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn path(&self, number: u64) -> PathBuf {
        self.folder.join(format!("{number:012}"))
    }

    /// Returns once the item is on the disk. On a full disk it is kept in memory, which beats dropping it.
    pub(super) fn add(&self, item: Item) {
        let bytes = Envelope { item: Some(item) }.encode_to_vec();
        let mut queue = self.queue();
        let number = queue.last_key_value().map_or(0, |(last, _)| last + 1);
        let written = program::write_private(&self.path(number), &bytes);
        if let Err(error) = &written {
            tracing::error!("can't save to {}: {error}; a restart now would lose a result", self.folder.display());
        }
        queue.insert(number, written.is_err().then_some(bytes));
        self.added.notify_one();
    }

    /// Sends everything, oldest first, so that a job's end never overtakes its results.
    pub(super) async fn deliver(&self, mut client: Client) -> Result<()> {
        let _courier = self.courier.lock().await;
        loop {
            let oldest = self.queue().first_key_value().map(|(number, bytes)| (*number, bytes.clone()));
            let Some((number, in_memory)) = oldest else {
                return Ok(());
            };
            match self.read(number, in_memory) {
                Ok(item) => match send(&mut client, item).await {
                    Ok(()) => {}
                    Err(status) if link::is_final(&status) => self.set_aside(number, status.message()),
                    Err(status) => return Err(link::explain(status)),
                },
                Err(error) => self.set_aside(number, &format!("{error:#}")),
            }
            // If the file stays, it is sent again after a restart, which is harmless.
            let _ = fs::remove_file(self.path(number));
            self.queue().remove(&number);
        }
    }

    fn read(&self, number: u64, in_memory: Option<Vec<u8>>) -> Result<Item> {
        let bytes = in_memory.map_or_else(|| fs::read(self.path(number)), io::Result::Ok)?;
        Envelope::decode(bytes.as_slice())?.item.context("the file is empty")
    }

    fn set_aside(&self, number: u64, why: &str) {
        let name = format!("{}-{number}", benchfleet_proto::time::Timestamp::now().millis());
        let place = self.refused.join(name);
        let _ = fs::rename(self.path(number), &place);
        tracing::error!("a result can't be handed in ({why}); it is set aside as {}", place.display());
    }
}

async fn send(client: &mut Client, item: Item) -> Result<(), tonic::Status> {
    match item {
        Item::Start(start) => client.adopt_job(start).await?,
        Item::Report(report) => client.submit_result(*report).await?,
        Item::End(end) => client.end_job(end).await?,
    };
    Ok(())
}

pub(super) async fn keep_delivering(agent: Arc<Agent>) {
    let mut link = agent.link.subscribe();
    let mut backoff = Backoff::default();
    loop {
        let outcome = match agent.online() {
            Some(online) => agent.outbox.deliver(online.client).await,
            None => Ok(()),
        };
        if let Err(error) = outcome {
            tracing::warn!("can't hand in a result yet: {error:#}");
            let _ = tokio::time::timeout(backoff.next_wait(), link.changed()).await;
            continue;
        }
        backoff = Backoff::default();
        tokio::select! {
            () = agent.outbox.added.notified() => {}
            _ = link.changed() => {}
        }
    }
}
