//! The `aging` test: one round as the drive is found, then fill and overwrite, then rounds until the rate is steady.

use std::time::Instant;

use benchfleet_proto::measurement::{Series, WarningCode};
use benchfleet_proto::stats::median;
use benchfleet_proto::test::aging::AgingSpec;
use benchfleet_proto::test::disk::{Cache, DiskSpec, Pattern};
use benchfleet_proto::units::{Bytes, Unit};

use super::disk::{Rig, ensure_memory};
use crate::workload::ending::Ending;
use crate::workload::load::{Round, Tally};
use crate::workload::scratch::space;
use crate::workload::sheet::Sheet;
use crate::workload::storage::pass::Pass;
use crate::workload::storage::samples::Samples;
use crate::workload::storage::shapes::{WINDOW, Window};
use crate::workload::storage::site::{Site, TestFile};
use crate::workload::storage::timeline::Rate;
use crate::workload::storage::trial::{Phase, Trial};

/// Where SNIA gives up.
const MOST_ROUNDS: usize = 25;
/// The first figure is taken on a file no larger, so that making it ages the drive little.
const FILE_AS_FOUND: Bytes = Bytes::gib(1);
/// A drive that was this many times faster as found has flattered itself.
const AGED_RATIO: f64 = 1.5;

pub(in crate::workload) fn run(spec: &AgingSpec, site: &mut Site, trial: &mut Trial) -> Result<(), Ending> {
    let round = spec.round();
    ensure_memory(&round, trial)?;
    let (start, as_found) = measure_as_found(&round, site, trial)?;
    trial.checkpoint();

    let empty = site.large_file(spec.size, trial)?;
    let filling = Pass { phase: Phase::untimed("filling"), allowed: spec.max_duration / 4, ..Pass::filling(&empty) };
    let file = empty.filled(filling, trial)?;
    overwrite(spec, &file, trial)?;

    let mut rig = Rig::start(&round, false, &file, trial)?;
    let mut rounds = Rounds::default();
    loop {
        let (tally, outcome) = rig.run(Phase::MEASURING, Round::lasting(spec.duration), trial);
        if trial.counts(outcome.is_ok()) {
            rounds.add(tally, spec.pattern, trial);
        }
        outcome?;
        let is_out_of_time = trial.since(start) + spec.duration > spec.max_duration;
        if rounds.window().is_some_and(Window::is_steady) || rounds.rates.len() == MOST_ROUNDS || is_out_of_time {
            rounds.judge(as_found, trial);
            return Ok(());
        }
        trial.checkpoint();
    }
}

/// Returns when the test's time began, and the rate.
fn measure_as_found(round: &DiskSpec, site: &mut Site, trial: &mut Trial) -> Result<(Instant, f64), Ending> {
    let size = space::as_much_as_fits(site.folder()?, round.size.min(FILE_AS_FOUND));
    let round = DiskSpec { size, ..round.clone() };
    let file = site.shared_file(round.size, round.block, Cache::Bypass, trial)?;
    let mut rig = Rig::start(&round, false, &file, trial)?;
    trial.ready();
    let start = trial.hardware.now();
    let (tally, outcome) = rig.run(Phase { name: "as found", is_timed: true }, Round::lasting(round.duration), trial);
    let span = tally.span_of(tally.both());
    for rate in [Rate::Operations, Rate::Bytes] {
        trial.sheet.measure(&format!("as_found_{}", rate.name()), (span.operations > 0).then(|| rate.of(span)));
    }
    outcome.map(|()| (start, trial.meter.rate.of(span)))
}

fn overwrite(spec: &AgingSpec, file: &TestFile, trial: &mut Trial) -> Result<(), Ending> {
    let writes = DiskSpec { pattern: Pattern::RandWrite, read_percent: None, ..spec.round() };
    let most_operations = file.size.0 / spec.block.0 * u64::from(spec.overwrite);
    let mut rig = Rig::start(&writes, false, file, trial)?;
    let round =
        Round { most_operations: most_operations.div_ceil(rig.threads()), ..Round::lasting(spec.max_duration / 4) };
    let (tally, outcome) = rig.run(Phase::untimed("overwriting"), round, trial);
    trial.sheet.count("overwritten_bytes", tally.span_of(tally.writes).bytes);
    outcome
}

#[derive(Default)]
struct Rounds {
    /// Each round's number and rate.
    rates: Vec<[f64; 2]>,
    /// Of the window. The result's figures come from these.
    latest: Vec<Tally>,
}

impl Rounds {
    fn window(&self) -> Option<Window> {
        Window::of(&self.rates)
    }

    fn add(&mut self, tally: Tally, pattern: Pattern, trial: &mut Trial) {
        let rate = trial.meter.rate;
        self.rates.push([self.rates.len() as f64 + 1.0, rate.of(tally.span_of(tally.both()))]);
        self.latest.push(tally);
        self.latest.drain(..self.latest.len().saturating_sub(WINDOW));
        trial.samples = Samples::default();
        self.latest.iter().for_each(|tally| trial.samples.add(tally, pattern.is_mixed()));
        let (name, points) = (format!("{}_by_round", rate.name()), self.rates.clone());
        trial.sheet.series = vec![Series { name, x_unit: Unit::Number, y_unit: rate.unit(), points }];
        trial.sheet.count("rounds", self.rates.len());
    }

    fn judge(&self, as_found: f64, trial: &mut Trial) {
        let is_steady = self.window().is_some_and(Window::is_steady);
        trial.sheet.flag("settled", is_steady);
        if !is_steady {
            let mut message = format!("The rate never settled in {} rounds", self.rates.len());
            message.extend(self.window().map(|window| {
                let (excursion, drift) = (window.excursion * 100.0, window.drift * 100.0);
                format!(": the last five spanned {excursion:.0}% of their mean, and drifted by {drift:+.0}%")
            }));
            let remedy = "The figures are those of the last rounds. Raise duration and max_duration.";
            trial.sheet.warn(WarningCode::NotSettled, message + ".", remedy);
        }
        let rate = trial.meter.rate;
        let aged = median(trial.samples.of(rate.name())).unwrap_or(as_found);
        if as_found >= aged * AGED_RATIO {
            let [fresh, worn] = [as_found, aged].map(|value| rate.unit().show(value));
            let message =
                format!("Filled and overwritten, the drive fell from {fresh} to {worn}, by {:.1}×.", as_found / aged);
            trial.sheet.warn(WarningCode::Aged, message, "Expect the lower figure of a full drive under steady load.");
        }
    }
}
