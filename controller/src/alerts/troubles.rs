//! What is wrong now: regressions, failed campaigns and silent machines.

use std::time::Duration;

use benchfleet_analysis::findings::Finding;
use benchfleet_analysis::{Filter, Named};
use benchfleet_proto::Invalid;
use benchfleet_proto::ids::AlertId;
use benchfleet_proto::names::Pairs;
use benchfleet_proto::time::Timestamp;
use benchfleet_proto::units::{parse_duration, show_duration};

use crate::app::{App, analysis_cache};
use crate::limits;
use crate::model::{Alert, AlertKind, JobStatus};
use crate::problem::Result;
use crate::store::alerts::{Absentee, EndedRound};
use crate::store::result_lists::Scope;
use crate::store::{alerts, rounds};

/// The label that says how long a machine may be away: a duration, or `never`.
const SILENCE_LABEL: &str = "alert_after";

pub(super) struct Trouble {
    pub(super) alert: Alert,
    /// Whether it is worth an alert yet. An open alert stays open either way.
    pub(super) is_ripe: bool,
}

pub(super) async fn all(app: &App, watching_since: Timestamp, now: Timestamp) -> Result<Vec<Trouble>> {
    let regressions = analysis_cache::select(app, &Filter::default(), &Scope::default(), None).await?.regressions();
    let mut troubles: Vec<Trouble> = regressions.iter().map(|finding| regression(finding, now)).collect();
    let mut db = app.store.read().await?;
    for round in alerts::latest_rounds(&mut db).await? {
        troubles.extend(failure(&round, &rounds::tally(&mut db, round.id).await?, now));
    }
    let absentees = alerts::absentees(&mut db).await?;
    troubles.extend(absentees.iter().filter_map(|machine| silence(machine, watching_since, now)));
    Ok(troubles)
}

fn alert(kind: AlertKind, subject: &str, title: String, text: String, now: Timestamp) -> Alert {
    Alert {
        id: AlertId::generate(),
        kind,
        subject: format!("{kind} {subject}"),
        title,
        text,
        machine_id: None,
        drive_id: None,
        campaign_id: None,
        raised_at: now,
        resolved_at: None,
    }
}

fn regression(finding: &Finding, now: Timestamp) -> Trouble {
    let id_of = |named: &[Named]| named.first().map(|named| named.id.clone()).unwrap_or_default();
    let (machine, drive) = (id_of(&finding.machines), id_of(&finding.drives));
    // The day and not the instant, since each test of one run shows the change at a time of its own.
    let day = finding.at.to_jiff().strftime("%F");
    let subject = format!("{machine} {drive} {} {day}", finding.interfaces.join(" "));
    let alert = alert(AlertKind::Regression, &subject, finding.headline.clone(), finding.detail().to_owned(), now);
    Trouble { alert: Alert { machine_id: machine.parse().ok(), drive_id: drive.parse().ok(), ..alert }, is_ripe: true }
}

fn failure(round: &EndedRound, tally: &[(JobStatus, u32)], now: Timestamp) -> Option<Trouble> {
    let is_failure = |(status, _): &&(JobStatus, u32)| matches!(status, JobStatus::Failed | JobStatus::Interrupted);
    let failed: u32 = tally.iter().filter(is_failure).map(|(_, jobs)| jobs).sum();
    let jobs: u32 = tally.iter().map(|(_, jobs)| jobs).sum();
    let title = format!("The campaign {} failed.", round.campaign);
    let text =
        format!("In its latest round, {failed} of {jobs} jobs failed or were interrupted. `benchfleet jobs` says why.");
    let alert = alert(AlertKind::FailedCampaign, &round.campaign_id.to_string(), title, text, now);
    (failed > 0).then_some(Trouble { alert: Alert { campaign_id: Some(round.campaign_id), ..alert }, is_ripe: true })
}

/// How long a machine with these labels may be away. `None` for as long as it likes.
pub(crate) fn patience_of(labels: &Pairs) -> Result<Option<Duration>, Invalid> {
    match labels.get(SILENCE_LABEL) {
        None => Ok(Some(limits::SILENCE_BEFORE_AN_ALERT)),
        Some(text) if text.eq_ignore_ascii_case("never") => Ok(None),
        Some(text) => parse_duration(text).map(Some),
    }
}

fn silence(machine: &Absentee, watching_since: Timestamp, now: Timestamp) -> Option<Trouble> {
    let patience = patience_of(&machine.labels).unwrap_or(Some(limits::SILENCE_BEFORE_AN_ALERT))?;
    let away = now.since(machine.last_seen_at);
    // After its own outage, a controller gives agents time to come back.
    let has_had_time = now.since(watching_since) >= patience.min(limits::TIME_TO_RECONNECT);
    let title = format!("The machine {} has gone silent.", machine.name);
    let text = format!("Its agent has not been connected for {}.", show_duration(away));
    let alert = alert(AlertKind::SilentMachine, &machine.id.to_string(), title, text, now);
    Some(Trouble { alert: Alert { machine_id: Some(machine.id), ..alert }, is_ripe: away >= patience && has_had_time })
}

#[cfg(test)]
mod tests {
    use benchfleet_proto::ids::MachineId;

    use super::*;

    fn is_ripe(label: Option<&str>, hours_away: u64, hours_watched: u64) -> Option<bool> {
        let now = Timestamp::now();
        let labels = label.map(|label| (SILENCE_LABEL.to_owned(), label.to_owned())).into_iter().collect();
        let last_seen_at = now - Duration::from_hours(hours_away);
        let machine = Absentee { id: MachineId::generate(), name: "desk".to_owned(), labels, last_seen_at };
        silence(&machine, now - Duration::from_hours(hours_watched), now).map(|trouble| trouble.is_ripe)
    }

    #[test]
    fn a_label_says_how_long_a_machine_may_be_away() {
        assert_eq!(is_ripe(None, 2, 100), Some(true));
        assert_eq!(is_ripe(Some("3d"), 2, 100), Some(false));
        assert_eq!(is_ripe(Some("never"), 1_000, 100), None);
    }

    #[test]
    fn a_controller_that_has_just_started_blames_no_machine() {
        assert_eq!(is_ripe(None, 48, 0), Some(false));
    }
}
