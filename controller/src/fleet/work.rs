//! An agent's calls about its jobs: fetching one, telling of one, and waiting to start.

use std::collections::BTreeSet;
use std::time::Duration;

use benchfleet_proto::ids::{CampaignId, JobId, MachineId};
use benchfleet_proto::job::{AssignedTest, Assignment, Situation};
use benchfleet_proto::limits::{LEASE, MESSAGE_BYTES};
use benchfleet_proto::time::Timestamp;
use benchfleet_proto::wire;
use prost::Message;

use crate::app::App;
use crate::limits;
use crate::problem::{Problem, Result};
use crate::rules::definition::Firing;
use crate::rules::dispatch::{self, Job};
use crate::rules::lifecycle::{self, Event};
use crate::rules::{plan, together};
use crate::store::results::Outcomes;
use crate::store::rounds::{self, RoundRow};
use crate::store::{Db, campaigns, jobs, places, results, take_turn};

/// How far an agent's idea of our time may be ahead.
const CLOCK_SLACK: Duration = Duration::from_secs(24 * 3600);

pub(super) async fn next(
    app: &App,
    machine: MachineId,
    request: wire::NextJobRequest,
) -> Result<wire::NextJobResponse> {
    let mut db = app.store.read().await?;
    // Most agents that ask have nothing to do, and those need not queue for SQLite's one writer.
    if !jobs::any_open_of_machine(&mut db, machine).await? {
        return Ok(wire::NextJobResponse { plan: Some(plan_for(&mut db, machine).await?), ..Default::default() });
    }
    drop(db);
    let situation = Situation { on_battery: request.on_battery, in_use: request.in_use };
    let mut answer = hand_over(app, machine, situation).await?;
    if answer.assignments.is_empty() {
        answer.plan = Some(plan_for(&mut app.store.read().await?, machine).await?);
    }
    Ok(answer)
}

async fn hand_over(app: &App, machine: MachineId, situation: Situation) -> Result<wire::NextJobResponse> {
    let mut db = app.store.write_lightly().await?;
    let now = Timestamp::now();
    let before = jobs::lock_open_of_machine(&mut db, machine).await?;
    let holders = holders(&mut db, &before).await?;
    let mut open = before.clone();
    let decision = dispatch::decide(&mut open, &holders, situation, now);
    let mut assignments = Vec::new();
    for (job, before) in open.iter().zip(&before) {
        if job.life != before.life {
            jobs::save(&mut db, job, now).await?;
        }
        if decision.run.contains(&job.id) {
            assignments.push(assignment(&mut db, job, before.life.attempt > 0).await?.into());
        }
    }
    db.commit().await?;
    if decision.must_last {
        make_last(app, &decision.run, now).await?;
    }
    let ask_again_millis = decision.ask_again.map(|wait| wait.as_millis() as u32);
    Ok(wire::NextJobResponse { assignments, ask_again_millis, plan: None })
}

/// A durable commit takes all earlier ones to the disk with it, provided that it changes something.
async fn make_last(app: &App, running: &[JobId], now: Timestamp) -> Result<()> {
    let mut db = app.store.write().await?;
    jobs::renew_leases(&mut db, running, now + LEASE + Duration::from_millis(1)).await?;
    db.commit().await
}

/// The running jobs that use what these jobs share. Nobody else can start one until this transaction ends.
async fn holders(db: &mut Db, open: &[Job]) -> Result<Vec<Job>> {
    let things: BTreeSet<&str> = open.iter().filter_map(|job| job.shared.as_deref()).collect();
    let mut holders = Vec::new();
    for thing in things {
        take_turn(db, thing).await?;
        holders.extend(jobs::holding(db, thing).await?);
    }
    if open.iter().any(Job::has_peers) {
        take_turn(db, "peers").await?;
        holders.extend(jobs::running(db).await?);
    }
    Ok(holders)
}

async fn assignment(db: &mut Db, job: &Job, has_run: bool) -> Result<Assignment> {
    let outcomes = if has_run { results::outcomes(db, &[job.id]).await? } else { Outcomes::default() };
    let finished: Vec<_> = outcomes.of(job.id).into_iter().chain(job.exempt_tests()).collect();
    let wanted = lifecycle::unfinished(job.terms.tests, &finished);
    let tests = (0..).zip(rounds::tests(db, job.round).await?).filter(|(index, _)| wanted.contains(index));
    Ok(Assignment {
        job: job.id,
        attempt: job.life.attempt,
        target: job.target.clone(),
        drive_fingerprint: job.drive_fingerprint.clone(),
        shared: job.is_sharing(),
        together: job.terms.together,
        tests: tests.map(|(index, spec)| AssignedTest { index, spec }).collect(),
    })
}

async fn plan_for(db: &mut Db, machine: MachineId) -> Result<wire::Plan> {
    let standing = campaigns::standing(db).await?;
    let places = if standing.is_empty() { Vec::new() } else { places::of_machines(db, &[machine]).await? };
    let mut plan = wire::Plan::default();
    for campaign in standing {
        if let Some(next_due) = campaign.next_due_at.filter(|_| plan.recurring.len() < limits::PLANNED_SERIES) {
            plan.recurring.extend(plan::recurring(campaign.id, &campaign.definition()?, next_due, places.clone()));
        }
    }
    while plan.recurring.len() > limits::PLANNED_SERIES || plan.encoded_len() > MESSAGE_BYTES / 2 {
        plan.recurring.pop();
    }
    Ok(plan)
}

pub(super) fn not_yours() -> Problem {
    Problem::NotFound("this machine has no such job".to_owned())
}

async fn lock_own(db: &mut Db, machine: MachineId, id: JobId) -> Result<Job> {
    jobs::lock(db, id).await?.filter(|job| job.machine == machine).ok_or_else(not_yours)
}

/// Makes sure that a job from the agent's plan exists, even if its campaign has since been paused or deleted.
pub(super) async fn adopt(app: &App, machine: MachineId, start: wire::OfflineStart) -> Result<()> {
    let (now, due_at) = (Timestamp::now(), Timestamp::from(start.due_at));
    let mut db = app.store.write().await?;
    let campaign =
        campaigns::by_id(&mut db, CampaignId::from_wire(&start.campaign_id)?).await?.ok_or_else(not_yours)?;
    let definition = campaign.definition()?;
    let firing = Firing::scheduled(campaign.id, due_at, definition.schedule.next_after(due_at));
    let planned = definition.job(&firing, machine, start.target);
    let is_plausible = !campaign.one_off && (campaign.created_at..now + CLOCK_SLACK).contains(&due_at);
    if planned.id != JobId::from_wire(&start.job_id)? || !is_plausible {
        return Err(not_yours());
    }
    let cause = "it was due while no controller could be reached".to_owned();
    let round = RoundRow { id: firing.round, campaign: campaign.id, due_at, cause, terms: definition.terms.clone() };
    rounds::insert(&mut db, &round, &definition.tests).await?;
    jobs::insert(&mut db, std::slice::from_ref(&planned), now).await?;
    let mut job = lock_own(&mut db, machine, planned.id).await?;
    if job.life.apply(Event::StartedOffline, Timestamp::from(start.started_at).max(due_at).min(now)) {
        jobs::save(&mut db, &job, now).await?;
    }
    db.commit().await
}

pub(super) async fn await_start(app: &App, machine: MachineId, ready: wire::Ready) -> Result<wire::Start> {
    let now = Timestamp::now();
    let mut db = app.store.write_lightly().await?;
    let job = lock_own(&mut db, machine, JobId::from_wire(&ready.job_id)?).await?;
    if !job.terms.together {
        return Ok(wire::Start { at: Some(now.millis()) });
    }
    jobs::mark_ready(&mut db, job.id, ready.test_index, now).await?;
    let members = jobs::open_members(&mut db, job.round).await?;
    db.commit().await?;
    Ok(wire::Start { at: together::start_of(ready.test_index, &members, now).map(Timestamp::millis) })
}
