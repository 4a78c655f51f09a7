//! What limits a drive in one place: the link, the protocol, the bridge, the CPU or the drive itself.

mod clues;

use benchfleet_proto::facts::{Bus, Link};
use benchfleet_proto::units::Unit;

use crate::ceiling::link_of;
use crate::evidence::group_by;
use crate::findings::{Cause, Finding, Kind};
use crate::history::History;
use crate::words::place;
use crate::{Ceiling, Factor, Record};
use clues::{CLUES, cannot_tell};

/// How many of a machine's latest setups are searched for evidence.
const MOST_SEARCHED: usize = 256;

/// One place, by its latest setup.
struct Case<'a> {
    record: &'a Record,
    link: Option<Link>,
    ceiling: Option<Ceiling>,
    /// The tests that measure the drive, not a warm cache.
    histories: Vec<&'a History>,
    /// The sequential test with the highest rate.
    fastest: Option<&'a History>,
    neighbours: &'a [&'a Record],
}

pub(super) fn find(of_one_machine: &[&Record]) -> Vec<Finding> {
    let neighbours = &of_one_machine[..of_one_machine.len().min(MOST_SEARCHED)];
    let places = group_by(of_one_machine.iter().copied(), |record| record.setup.place());
    let cases = places.iter().filter_map(|records| records.iter().find_map(|record| Case::new(record, neighbours)));
    cases.map(|case| case.finding()).collect()
}

impl<'a> Case<'a> {
    fn new(record: &'a Record, neighbours: &'a [&'a Record]) -> Option<Self> {
        let is_of_the_drive = |history: &&History| {
            let measure = &history.measure;
            history.is_comparable() && measure.pattern().is_some() && measure.test.text("cache") != Some("warm")
        };
        let histories: Vec<&History> = record.histories.iter().filter(is_of_the_drive).collect();
        let sequential = histories.iter().copied().filter(|history| {
            history.column().unit == Unit::BytesPerSecond && history.measure.pattern().is_some_and(|p| !p.is_mixed())
        });
        let fastest = sequential.max_by(|a, b| a.figure.value.total_cmp(&b.figure.value));
        let setup = &record.setup;
        let is_a_case = setup.drive.is_some() && !histories.is_empty();
        is_a_case.then(|| Self {
            record,
            link: link_of(setup),
            ceiling: Ceiling::of(setup),
            histories,
            fastest,
            neighbours,
        })
    }

    fn finding(&self) -> Finding {
        let mut clues = CLUES.iter().filter_map(|clue| clue(self));
        let first = clues.next().unwrap_or_else(|| cannot_tell(self));
        let setup = &self.record.setup;
        let headline = format!("{} {}.", place(setup), first.claim);
        let mut finding = Finding::new(Kind::Limit, Factor::Limit, headline, &[setup], self.record.last);
        finding.add_sentences([first.evidence]);
        if first.cause != Cause::Unknown {
            finding.add_sentences(clues.flat_map(|clue| [format!("Besides, it {}.", clue.claim), clue.evidence]));
        }
        finding.cause = Some(first.cause);
        finding.importance = first.importance;
        finding
    }

    /// The same test in the machine's other setups that agree with this one on `held` and differ in `varied`.
    fn rivals(&self, history: &'a History, held: Factor, varied: Factor) -> impl Iterator<Item = (&'a Record, f64)> {
        let setup = &self.record.setup;
        let known = move |record: &Record, factor: &Factor| record.setup.name(factor).is_some();
        let both_known = known(self.record, &held) && known(self.record, &varied);
        let is_rival = move |other: &&&Record| {
            both_known
                && known(other, &varied)
                && other.setup.agrees(setup, &held)
                && !other.setup.agrees(setup, &varied)
        };
        self.neighbours.iter().filter(is_rival).filter_map(|other| {
            let theirs = other.history(&history.measure).filter(|theirs| theirs.is_comparable())?;
            Some((*other, theirs.figure.value))
        })
    }

    fn is_near_the_ceiling(&self) -> bool {
        self.ceiling.as_ref().zip(self.fastest).is_some_and(|(ceiling, fastest)| ceiling.is_near(fastest.figure.value))
    }

    fn is_bridged(&self) -> bool {
        self.link.as_ref().is_some_and(|link| link.bridge.is_some() || link.bus == Bus::Usb)
    }
}
