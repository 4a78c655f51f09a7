//! The fleet, one machine, and adding another.

use axum::extract::Path;
use axum_extra::extract::Form;
use benchfleet_analysis::Factor;
use benchfleet_proto::ids::MachineId;
use benchfleet_proto::time::Timestamp;
use benchfleet_web::pages::{AddMachinePage, Attachment, Invitation, MachinePage, MachinesPage};
use benchfleet_web::paths;
use serde::Deserialize;

use super::address::{AFTER, Address};
use super::reply::{Reply, Visit, go_to};
use super::typed;
use super::views::excerpts::{self, Excerpts};
use super::views::fleet;
use crate::app::App;
use crate::model::{DriveQuery, InvitationRequest, JobQuery, MachineChange, Window};
use crate::operations::{self, glance};
use crate::problem::Result;

const LATEST_JOBS: u32 = 5;
const MOST_DRIVES: u32 = 64;
/// The machines that the field for merging suggests. Any other can be typed.
const SUGGESTIONS: u32 = 40;

pub(super) async fn list(visit: Visit, address: Address) -> Reply {
    address.allow(&[AFTER])?;
    let page = operations::machines::list(&visit.app, &address.window()).await?;
    visit.show(&MachinesPage { machines: fleet::machines(&page.items), pager: address.pager(page.next) })
}

pub(super) async fn show(visit: Visit, Path(name): Path<String>, address: Address) -> Reply {
    let app = &visit.app;
    let machine = operations::machines::show(app, &name).await?;
    let Excerpts { metrics, tables, findings, histories } =
        excerpts::about(app, &address, Factor::Machine, machine.id.to_string()).await?;
    let its_jobs = JobQuery { machine: Some(machine.id.to_string()), ..JobQuery::default() };
    let others = operations::machines::list(app, &Window::first(SUGGESTIONS)).await?.items;
    visit.show(&MachinePage {
        others: others.into_iter().map(|other| other.name).filter(|name| *name != machine.name).collect(),
        machine: fleet::machine(&machine),
        attachments: attachments(app, machine.id).await?,
        jobs: fleet::jobs(&operations::jobs::list(app, &its_jobs, &Window::first(LATEST_JOBS)).await?.items),
        agent_version: machine.agent_version,
        targets: machine.targets.into_iter().map(|target| (target.path, target.problem)).collect(),
        metrics,
        tables,
        findings,
        histories,
    })
}

/// Those that can be tested come first.
async fn attachments(app: &App, machine: MachineId) -> Result<Vec<Attachment>> {
    let query = DriveQuery { machine: Some(machine.to_string()) };
    let mut attachments = Vec::new();
    for drive in operations::drives::list(app, &query, &Window::first(MOST_DRIVES)).await?.items {
        let here = drive.sightings.iter().filter(|sighting| sighting.machine_id == Some(machine));
        attachments.extend(here.filter_map(|sighting| fleet::attachment(&drive, sighting)));
    }
    attachments.sort_by_key(|attachment| attachment.offer.readiness);
    Ok(attachments)
}

#[derive(Deserialize)]
pub(super) struct MachineForm {
    name: String,
    labels: String,
}

pub(super) async fn change(visit: Visit, Path(name): Path<String>, Form(form): Form<MachineForm>) -> Reply {
    let change = MachineChange { name: Some(form.name), labels: Some(typed::pairs(&form.labels)?) };
    go_to(paths::machine(operations::machines::change(&visit.app, &name, change).await?.id))
}

#[derive(Deserialize)]
pub(super) struct MergeForm {
    other: String,
}

pub(super) async fn merge(visit: Visit, Path(name): Path<String>, Form(form): Form<MergeForm>) -> Reply {
    go_to(paths::machine(operations::machines::merge(&visit.app, &name, form.other.trim()).await?.id))
}

pub(super) async fn revoke(visit: Visit, Path(name): Path<String>) -> Reply {
    go_to(paths::machine(operations::machines::revoke(&visit.app, &name).await?.id))
}

pub(super) async fn retire(visit: Visit, Path(name): Path<String>) -> Reply {
    go_to(paths::machine(operations::machines::retire(&visit.app, &name).await?.id))
}

/// With `since`, it lists the machines that have joined from then on.
pub(super) async fn show_adding(visit: Visit, address: Address) -> Reply {
    address.allow(&["since"])?;
    let since = address.parse("since")?;
    let joined = match since {
        Some(since) => glance::joined_since(&visit.app, since).await?,
        None => Vec::new(),
    };
    visit.show(&AddMachinePage { invitation: None, is_watching: since.is_some(), joined: fleet::machines(&joined) })
}

#[derive(Deserialize)]
pub(super) struct InvitationForm {
    uses: Option<u32>,
}

pub(super) async fn invite(visit: Visit, Form(form): Form<InvitationForm>) -> Reply {
    let watch_href = paths::with("/machines/add", "since", Timestamp::now());
    let request = InvitationRequest { uses: form.uses, ..InvitationRequest::default() };
    let made = operations::access::invite(&visit.app, request).await?;
    let invitation = Invitation {
        lines: made.lines.into_iter().map(|line| (line.title, line.command)).collect(),
        addresses: made.addresses,
        uses: made.uses,
        expires_at: made.expires_at,
        watch_href,
    };
    visit.show(&AddMachinePage { invitation: Some(invitation), is_watching: true, joined: fleet::machines(&[]) })
}
