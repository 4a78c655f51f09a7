//! What a controller and an agent tell each other about a job.

use crate::facts::Conditions;
use crate::ids::{JobId, ResultId};
use crate::measurement::{Measurement, Status};
use crate::test::TestSpec;
use crate::time::Timestamp;

/// One attempt at a job.
#[derive(Debug, Clone, PartialEq)]
pub struct Assignment {
    pub job: JobId,
    pub attempt: u32,
    pub target: Option<String>,
    /// When set, the job is skipped unless the target is still on this drive.
    pub drive_fingerprint: Option<String>,
    /// The tests still to run.
    pub tests: Vec<AssignedTest>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct AssignedTest {
    /// Its place in the job's suite.
    pub index: u32,
    pub spec: TestSpec,
}

/// One test's result, as an agent hands it in.
#[derive(Debug, Clone, PartialEq)]
pub struct Report {
    pub id: ResultId,
    pub job: JobId,
    pub test: AssignedTest,
    pub started_at: Timestamp,
    pub finished_at: Timestamp,
    pub measurement: Measurement,
    pub conditions: Conditions,
}

#[derive(Debug, Clone, PartialEq)]
pub struct JobEnd {
    pub job: JobId,
    pub attempt: u32,
    pub status: Status,
    pub reason: Option<String>,
}
