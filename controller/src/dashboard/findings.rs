//! The list of findings.

use std::collections::HashSet;

use benchfleet_analysis::findings::{Analysis, Kind};
use benchfleet_proto::ids::MachineId;
use benchfleet_web::pages::FindingsPage;

use super::address::{AFTER, Address};
use super::reply::{Reply, Visit};
use super::{filters, views};
use crate::operations::glance;
use crate::problem::Result;

const A_SCREENFUL: usize = 12;

const TOPICS: [(&str, &str); 5] = [
    ("", "All"),
    ("differences", "Differences"),
    ("limits", "Limits"),
    ("observations", "Observations"),
    ("changes", "Changes over time"),
];

pub(super) async fn list(visit: Visit, address: Address) -> Reply {
    address.allow(&["machine", "drive", "interface", "since", "until", "topic", AFTER])?;
    let with_agents = glance::machines_with_agents(&visit.app).await?;
    let page = visit.app.with_analysis(|analysis| page(analysis, &address, &with_agents)).await??;
    visit.show(&page)
}

fn page(analysis: &Analysis, address: &Address, with_agents: &HashSet<MachineId>) -> Result<FindingsPage> {
    let mut found = analysis.findings(&filters::read(address)?);
    found.retain(|finding| address.get("topic").is_none_or(|topic| topic == topic_of(finding.kind)));
    let start: usize = address.parse(AFTER)?.unwrap_or(0);
    let next = Some(start.saturating_add(A_SCREENFUL)).filter(|next| *next < found.len());
    Ok(FindingsPage {
        topics: address.switch("Topic", "topic", &TOPICS)?,
        active: filters::active(analysis.evidence(), address),
        findings: views::findings::list(found.into_iter().skip(start).take(A_SCREENFUL), with_agents),
        pager: address.pager(next),
    })
}

fn topic_of(kind: Kind) -> &'static str {
    match kind {
        Kind::Difference | Kind::NoDifference => "differences",
        Kind::Limit => "limits",
        Kind::Observation => "observations",
        Kind::Regression | Kind::Recovery | Kind::Improvement => "changes",
    }
}
