//! Stores agents' results. Those that arrive during one commit share the next, and each is answered after it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use benchfleet_proto::ids::{JobId, MachineId, SightingId};
use benchfleet_proto::job::Report;
use benchfleet_proto::result::TestResult;
use benchfleet_proto::time::Timestamp;
use benchfleet_proto::wire;
use tokio::sync::{mpsc, oneshot};

use super::recognition;
use super::work::not_yours;
use crate::app::App;
use crate::limits;
use crate::problem::{Problem, Result};
use crate::rules::dispatch::Job;
use crate::store::results::{self, NewResult};
use crate::store::{Db, jobs, sightings};

const BATCH: usize = 1_024;

struct Submission {
    machine: MachineId,
    report: Report,
    /// The sighting that its drive is, or will be.
    sighting: Option<SightingId>,
}

type Reply = oneshot::Sender<Result<()>>;

pub(super) struct Intake(mpsc::Sender<(Submission, Reply)>);

impl Intake {
    pub(super) fn start(app: Arc<App>) -> Self {
        let (sender, queue) = mpsc::channel(BATCH);
        tokio::spawn(keep_storing(app, queue));
        Self(sender)
    }

    /// Returns once the result is committed.
    pub(super) async fn submit(&self, machine: MachineId, report: wire::Report) -> Result<()> {
        if report.conditions_json.len() > limits::CONDITIONS_BYTES {
            return Err(Problem::Invalid(format!(
                "a result's conditions can have at most {} bytes",
                limits::CONDITIONS_BYTES
            )));
        }
        let report = Report::try_from(report)?;
        let sighting = report.conditions.drive.as_ref().map(|facts| sightings::id_for(Some(machine), facts));
        let (reply, answer) = oneshot::channel();
        let _ = self.0.send((Submission { machine, report, sighting }, reply)).await;
        answer.await.unwrap_or_else(|_| Err(Problem::Unavailable("the controller is stopping".to_owned())))
    }
}

async fn keep_storing(app: Arc<App>, mut queue: mpsc::Receiver<(Submission, Reply)>) {
    let mut waiting = Vec::new();
    while queue.recv_many(&mut waiting, BATCH).await > 0 {
        let (submissions, replies): (Vec<_>, Vec<_>) = waiting.drain(..).unzip();
        let verdicts = store(&app, submissions).await.unwrap_or_else(|problem| {
            tracing::error!("can't store results, so their agents keep them: {problem}");
            vec![Err(problem); replies.len()]
        });
        for (reply, verdict) in replies.into_iter().zip(verdicts) {
            let _ = reply.send(verdict);
        }
    }
}

/// One verdict for each submission, in order.
async fn store(app: &App, submissions: Vec<Submission>) -> Result<Vec<Result<()>>> {
    let now = Timestamp::now();
    let mut db = app.store.write().await?;
    let job_ids: Vec<JobId> = submissions.iter().map(|each| each.report.job).collect();
    let jobs: HashMap<JobId, Job> =
        jobs::by_ids(&mut db, &job_ids).await?.into_iter().map(|job| (job.id, job)).collect();
    let sighting_ids: Vec<SightingId> = submissions.iter().filter_map(|each| each.sighting).collect();
    let known: HashSet<SightingId> =
        sightings::existing(&mut db, &sighting_ids).await?.into_iter().map(|(id, _)| id).collect();

    let (mut verdicts, mut accepted) = (Vec::new(), Vec::new());
    for submission in submissions {
        let job = job_of(&submission, &jobs);
        if let Ok(job) = &job {
            note_unknown_drive(&mut db, &submission, &known, now).await?;
            accepted.push(new_result(submission, job, now));
        }
        verdicts.push(job.map(drop));
    }
    results::insert(&mut db, accepted).await?;
    db.commit().await?;
    Ok(verdicts)
}

/// One result for each test and attempt is all that a job can have, which bounds what an agent can store.
fn job_of<'a>(submission: &Submission, jobs: &'a HashMap<JobId, Job>) -> Result<&'a Job> {
    let Submission { machine, report, .. } = submission;
    let job = jobs.get(&report.job).filter(|job| job.machine == *machine).ok_or_else(not_yours)?;
    if !(1..=limits::ATTEMPTS).contains(&report.attempt) {
        return Err(Problem::Invalid("the job has no such attempt".to_owned()));
    }
    Ok(job)
}

/// A drive that came and went during an outage is in no inventory.
async fn note_unknown_drive(
    db: &mut Db,
    submission: &Submission,
    known: &HashSet<SightingId>,
    now: Timestamp,
) -> Result<()> {
    if let (Some(id), Some(facts)) = (submission.sighting, &submission.report.conditions.drive)
        && !known.contains(&id)
    {
        recognition::recognise(db, Some(submission.machine), facts, &HashSet::new(), now).await?;
    }
    Ok(())
}

fn new_result(submission: Submission, job: &Job, now: Timestamp) -> NewResult {
    let Submission { machine, mut report, sighting } = submission;
    // Whatever the agent's clock says, the test ran between the job's due time and now.
    let length = report.finished_at.since(report.started_at);
    report.started_at = report.started_at.min(now - length).max(job.due_at.min(now));
    report.finished_at = (report.started_at + length).min(now);
    report.conditions.target.clone_from(&job.target);
    let slot = Some((report.test.index, report.attempt));
    let result = TestResult {
        machine_id: Some(machine),
        campaign_id: Some(job.campaign),
        job_id: Some(job.id),
        tags: job.terms.tags.clone(),
        note: job.terms.note.clone(),
        ..TestResult::standalone(report, None)
    };
    NewResult { result, sighting, slot }
}
