//! What holds for any results at all.

use benchfleet_analysis::compare::{Filter, Layout};
use benchfleet_analysis::findings::{Analysis, Finding};
use benchfleet_analysis::{Evidence, Factor, Point, Record, Setup};
use benchfleet_proto::result::TestResult;
use fastrand::Rng;

use crate::lab::run;

const WILD: [f64; 6] = [0.0, -5.0, 1e-300, 1e300, 1.0, 100.0];

fn any_results(rng: &mut Rng) -> Vec<TestResult> {
    let runs = (0..rng.usize(1..40)).map(|_| {
        let figure =
            |rng: &mut Rng| if rng.u8(..10) == 0 { WILD[rng.usize(..WILD.len())] } else { 1.0 + 500.0 * rng.f64() };
        let figures: Vec<f64> = (0..rng.usize(1..=4)).map(|_| figure(rng)).collect();
        let interface = ["USB 2.0", "SATA", "dock é"][rng.usize(..3)];
        let run = run(&format!("m{}", rng.u8(..2)), &format!("d{}", rng.u8(..2)), interface, &figures);
        let run = if rng.bool() { run.tag("t", &rng.u8(..2).to_string()) } else { run.give_or_take(2.0 * rng.f64()) };
        let unnamed = rng.u8(..10) == 0;
        run.on_day(rng.i64(0..30)).with(|result| result.drive = result.drive.take().filter(|_| !unnamed))
    });
    runs.flat_map(|run| run.0).collect()
}

fn all_findings(analysis: &Analysis) -> Vec<&Finding> {
    analysis.findings(&Filter::default())
}

#[test]
fn every_ratio_is_the_larger_figure_over_the_smaller() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..60 {
        let analysis = Analysis::from(Evidence::of_results(&any_results(&mut rng)));
        for finding in all_findings(&analysis) {
            assert!(finding.importance.is_finite() && !finding.confounders.contains(&finding.factor), "{finding:?}");
            for effect in &finding.effects {
                assert!(effect.ratio.ratio >= 1.0 && effect.ratio.ratio == effect.better_value / effect.worse_value);
            }
        }
        let layout = Layout { group_by: vec![Factor::Drive], limit: 10, ..Layout::default() };
        assert!(analysis.evidence().compare(&Filter::default(), &layout).unwrap().total_rows > 0);
    }
}

#[test]
fn findings_that_are_kept_up_to_date_equal_those_made_afresh() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..10 {
        let (before, after) = (any_results(&mut rng), any_results(&mut rng));
        let mut analysis = Analysis::from(Evidence::of_results(&before));
        for setup in before.iter().chain(&after).map(Setup::of) {
            let points = after.iter().filter(|result| Setup::of(result) == setup).filter_map(Point::of).collect();
            analysis.update([(setup.key(), Record::new(setup, points))]);
        }
        assert_eq!(all_findings(&analysis), all_findings(&Analysis::from(Evidence::of_results(&after))));
    }
}
