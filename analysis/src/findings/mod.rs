//! Findings: sentences that say what differs, by how much, how surely, and what else differed.
//!
//! A rule sees the setups of one scope, such as one drive. When results arrive, only their scopes are looked at
//! again, and no rule pairs more than a few setups with each other.

mod confounders;
mod finding;
mod pair;
mod pair_text;
mod pairing;
mod rules;
mod settle;
mod witness;

use std::collections::{BTreeMap, BTreeSet};

pub use finding::{Cause, Effect, Finding, Kind, Settle};

use crate::compare::Filter;
use crate::{Evidence, Factor, Record, Setup, SetupKey};
use rules::{RULES, Scope};

/// The setups that a rule sees together.
type ScopeKey = (Scope, [Option<String>; 3]);

#[derive(Debug, Default)]
struct ScopeState {
    setups: BTreeSet<SetupKey>,
    findings: Vec<Finding>,
}

/// Evidence, with its findings kept up to date.
#[derive(Debug, Default)]
pub struct Analysis {
    evidence: Evidence,
    scopes: BTreeMap<ScopeKey, ScopeState>,
}

impl From<Evidence> for Analysis {
    fn from(evidence: Evidence) -> Self {
        let mut analysis = Self::default();
        analysis.update(evidence.into_records().map(|(key, record)| (key, Some(record))));
        analysis
    }
}

impl Analysis {
    pub fn evidence(&self) -> &Evidence {
        &self.evidence
    }

    /// Replaces the records of some setups. `None` removes one.
    pub fn update(&mut self, records: impl IntoIterator<Item = (SetupKey, Option<Record>)>) {
        let mut stale = BTreeSet::new();
        for (key, record) in records {
            for scope in self.evidence.get(key).iter().flat_map(|old| scopes_of(&old.setup)) {
                self.scopes.entry(scope.clone()).or_default().setups.remove(&key);
                stale.insert(scope);
            }
            for scope in record.iter().flat_map(|new| scopes_of(&new.setup)) {
                self.scopes.entry(scope.clone()).or_default().setups.insert(key);
                stale.insert(scope);
            }
            self.evidence.replace(key, record);
        }
        for scope in stale {
            self.apply_rules(scope);
        }
    }

    fn apply_rules(&mut self, scope: ScopeKey) {
        let Some(mut state) = self.scopes.remove(&scope).filter(|state| !state.setups.is_empty()) else { return };
        let mut records: Vec<&Record> = state.setups.iter().filter_map(|key| self.evidence.get(*key)).collect();
        records.sort_by_key(|record| std::cmp::Reverse(record.last));
        let rules = RULES.iter().filter(|rule| rule.scope == scope.0);
        state.findings = rules.flat_map(|rule| (rule.find)(&records)).collect();
        state.findings.shrink_to_fit();
        self.scopes.insert(scope, state);
    }

    /// Those that still hold, in no order.
    pub fn regressions(&self) -> impl Iterator<Item = &Finding> {
        self.scopes.values().flat_map(|state| &state.findings).filter(|finding| finding.kind == Kind::Regression)
    }

    /// The most important first. Of the filter, the machines, drives, interfaces and dates count.
    pub fn findings(&self, filter: &Filter) -> Vec<&Finding> {
        let all = self.scopes.values().flat_map(|state| &state.findings);
        let mut ranked: Vec<(f64, &Finding)> =
            all.filter(|finding| is_about(finding, filter)).map(|finding| (finding.importance, finding)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked.into_iter().map(|(_, finding)| finding).collect()
    }
}

fn scopes_of(setup: &Setup) -> [ScopeKey; 3] {
    let [machine, drive, interface] = setup.place().map(|part| part.map(str::to_owned));
    [
        (Scope::Machine, [machine.clone(), None, None]),
        (Scope::Drive, [None, drive.clone(), None]),
        (Scope::Place, [machine, drive, interface]),
    ]
}

fn is_about(finding: &Finding, filter: &Filter) -> bool {
    let has = |factor: &Factor, value: &str| match factor {
        Factor::Machine => finding.machines.iter().any(|machine| machine.answers_to(value)),
        Factor::Drive => finding.drives.iter().any(|drive| drive.answers_to(value)),
        Factor::Interface => finding.interfaces.iter().any(|interface| interface.eq_ignore_ascii_case(value)),
        _ => true,
    };
    filter.admits_time(finding.at) && filter.admits_values(has)
}
