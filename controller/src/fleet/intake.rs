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
use crate::store::results::{self, NewResult, Packed};
use crate::store::{Db, jobs, sightings};

const BATCH: usize = 1_024;

struct Submission {
    machine: MachineId,
    job: JobId,
    test_index: u32,
    attempt: u32,
    result: TestResult,
    packed: Packed,
    /// The sighting that its drive is, or will be.
    sighting: Option<SightingId>,
}

impl Submission {
    /// Each call does this for itself, so that little is left for the one task that stores.
    fn new(machine: MachineId, report: wire::Report) -> Result<Box<Self>> {
        if report.conditions_json.len() > limits::CONDITIONS_BYTES {
            let most = limits::CONDITIONS_BYTES;
            return Err(Problem::Invalid(format!("a result's conditions can have at most {most} bytes")));
        }
        let report = Report::try_from(report)?;
        let sighting = report.conditions.drive.as_ref().map(|facts| sightings::id_for(Some(machine), facts));
        let (job, test_index, attempt) = (report.job, report.test.index, report.attempt);
        let mut result = TestResult::standalone(report, None);
        let packed = Packed::take_from(&mut result);
        Ok(Box::new(Self { machine, job, test_index, attempt, result, packed, sighting }))
    }
}

type Reply = oneshot::Sender<Result<()>>;

pub(super) struct Intake(mpsc::Sender<(Box<Submission>, Reply)>);

impl Intake {
    pub(super) fn start(app: Arc<App>) -> Self {
        let (sender, queue) = mpsc::channel(BATCH);
        tokio::spawn(keep_storing(app, queue));
        Self(sender)
    }

    /// Returns once the result is committed.
    pub(super) async fn submit(&self, machine: MachineId, report: wire::Report) -> Result<()> {
        let submission = Submission::new(machine, report)?;
        let (reply, answer) = oneshot::channel();
        let _ = self.0.send((submission, reply)).await;
        answer.await.unwrap_or_else(|_| Err(Problem::Unavailable("the controller is stopping".to_owned())))
    }
}

async fn keep_storing(app: Arc<App>, mut queue: mpsc::Receiver<(Box<Submission>, Reply)>) {
    let mut waiting = Vec::new();
    while queue.recv_many(&mut waiting, BATCH).await > 0 {
        let (submissions, replies): (Vec<_>, Vec<_>) =
            waiting.drain(..).map(|(submission, reply)| (*submission, reply)).unzip();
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
    let job_ids: Vec<JobId> = submissions.iter().map(|each| each.job).collect();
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
    results::insert_packed(&mut db, accepted).await?;
    db.commit().await?;
    Ok(verdicts)
}

/// One result for each test and attempt is all that a job can have, which bounds what an agent can store.
fn job_of<'a>(submission: &Submission, jobs: &'a HashMap<JobId, Job>) -> Result<&'a Job> {
    let Submission { machine, job, attempt, .. } = submission;
    let job = jobs.get(job).filter(|job| job.machine == *machine).ok_or_else(not_yours)?;
    if !(1..=limits::ATTEMPTS).contains(attempt) {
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
    if let (Some(id), Some(facts)) = (submission.sighting, &submission.result.conditions.drive)
        && !known.contains(&id)
    {
        recognition::recognise(db, Some(submission.machine), facts, &HashSet::new(), now).await?;
    }
    Ok(())
}

fn new_result(submission: Submission, job: &Job, now: Timestamp) -> (NewResult, Packed) {
    let Submission { machine, test_index, attempt, mut result, packed, sighting, .. } = submission;
    // Whatever the agent's clock says, the test ran between the job's due time and now.
    let claimed_start = result.started_at.unwrap_or(now);
    let length = result.finished_at.unwrap_or(now).since(claimed_start);
    let started_at = claimed_start.min(now - length).max(job.due_at.min(now));
    result.conditions.target.clone_from(&job.target);
    let result = TestResult {
        machine_id: Some(machine),
        campaign_id: Some(job.campaign),
        job_id: Some(job.id),
        target: job.target.clone(),
        started_at: Some(started_at),
        finished_at: Some((started_at + length).min(now)),
        tags: job.terms.tags.clone(),
        note: job.terms.note.clone(),
        ..result
    };
    (NewResult { result, sighting, slot: Some((test_index, attempt)) }, packed)
}
