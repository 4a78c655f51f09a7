//! Raises an alert when a trouble begins, resolves it when it ends, and tells the webhooks of both.
//!
//! Every controller does all of this. The database lets only one of them raise, resolve or send each.

mod delivery;
pub(crate) mod post;
mod troubles;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use benchfleet_proto::time::Timestamp;

use crate::app::App;
use crate::model::{Alert, AlertEvent, AlertKind, AlertMessage};
use crate::problem::Result;
use crate::store::{alerts, take_turn, webhooks};
pub(crate) use troubles::patience_of;

const REVIEW: Duration = Duration::from_secs(5);
const DELIVERY: Duration = Duration::from_secs(1);

/// It also keeps the analysis loaded and up to date, so that pages seldom wait for it.
pub(crate) async fn keep_reviewing(app: Arc<App>) {
    let started = Timestamp::now();
    repeat(REVIEW, || review(&app, started)).await;
}

pub(crate) async fn keep_delivering(app: Arc<App>) {
    repeat(DELIVERY, || delivery::deliver(&app)).await;
}

/// A spell of failures is logged once.
async fn repeat<F: Future<Output = Result<()>>>(pause: Duration, step: impl Fn() -> F) {
    let mut is_failing = false;
    loop {
        let outcome = step().await;
        if let (Err(problem), false) = (&outcome, is_failing) {
            tracing::error!("alerts are held up: {problem}; trying again");
        }
        is_failing = outcome.is_err();
        tokio::time::sleep(pause).await;
    }
}

/// Brings the open alerts in line with the fleet. `watching_since` is when this controller started.
async fn review(app: &App, watching_since: Timestamp) -> Result<()> {
    // The alerts are read first. One that another controller raised is then never newer than our view of its cause.
    let open = alerts::open(&mut app.store.read().await?).await?;
    let now = Timestamp::now();
    let troubles = troubles::all(app, watching_since, now).await?;

    let lasting: HashSet<&str> = troubles.iter().map(|trouble| trouble.alert.subject.as_str()).collect();
    let known: HashSet<&str> = open.iter().map(|alert| alert.subject.as_str()).collect();
    let ended: Vec<&Alert> = open.iter().filter(|alert| !lasting.contains(alert.subject.as_str())).collect();
    let ripe = troubles.iter().filter(|trouble| trouble.is_ripe).map(|trouble| &trouble.alert);
    let begun: Vec<&Alert> = ripe.filter(|alert| !known.contains(alert.subject.as_str())).collect();
    if ended.is_empty() && begun.is_empty() {
        return Ok(());
    }

    let mut db = app.store.write().await?;
    take_turn(&mut db, "alerts").await?;
    let mut messages = Vec::new();
    for alert in ended {
        if alerts::resolve(&mut db, alert.id, now).await? {
            messages.push(recovery(alert, now));
        }
    }
    for alert in begun {
        if alerts::raise(&mut db, alert).await? {
            let (title, text) = (alert.title.clone(), alert.text.clone());
            messages.push(AlertMessage { event: AlertEvent::Alert, title, text, at: now, alert: Some(alert.clone()) });
        }
    }
    webhooks::enqueue(&mut db, &messages).await?;
    db.commit().await
}

fn recovery(alert: &Alert, now: Timestamp) -> AlertMessage {
    let text = match alert.kind {
        AlertKind::Regression => "The results no longer show this regression.",
        AlertKind::FailedCampaign => "Its latest round had no failure, or it was deleted.",
        AlertKind::SilentMachine => "It is connected again, or is no longer watched.",
    };
    AlertMessage {
        event: AlertEvent::Recovery,
        title: format!("Recovered: {}", alert.title),
        text: text.to_owned(),
        at: now,
        alert: Some(Alert { resolved_at: Some(now), ..alert.clone() }),
    }
}
