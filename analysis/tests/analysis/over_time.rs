//! Findings on change over time, and histories to draw.

use benchfleet_analysis::findings::Kind;

use benchfleet_analysis::history::{Observation, Source};

use crate::lab::{Run, day, everything, findings, names, run, the_finding};

/// Ten days at each level, each under a kernel of its own.
fn days_at(levels: &[f64]) -> Vec<Run> {
    let days = levels.iter().enumerate().flat_map(|(kernel, level)| [(kernel, *level); 10]);
    let runs = (0..).zip(days).map(|(number, (kernel, level))| {
        let figure = level * [1.0, 1.01, 0.99][number as usize % 3];
        run("desk", "SSD", "SATA", &[figure, figure * 2.0]).kernel(&format!("6.{kernel}")).on_day(number)
    });
    runs.collect()
}

#[test]
fn a_lasting_fall_is_one_regression_that_names_what_changed() {
    let finding = the_finding(days_at(&[1000.0, 800.0]), "time");
    assert_eq!((finding.kind, finding.at), (Kind::Regression, day(10)));
    assert_eq!(names(&finding.confounders), ["kernel"]);
    assert!(finding.headline.ends_with("fell 20% on 11 January 2026."), "{}", finding.headline);
    assert!(finding.text.ends_with("the kernel (6.0, then 6.1)."));
    assert!(finding.effects.len() == 2 && finding.effects.iter().all(|effect| effect.better == "before"));
}

#[test]
fn a_regression_that_is_undone_is_a_recovery() {
    let finding = the_finding(days_at(&[1000.0, 800.0, 1000.0]), "time");
    assert_eq!(finding.kind, Kind::Recovery);
    assert!(finding.headline.ends_with("and had recovered by 21 January 2026."));
}

#[test]
fn a_second_fall_after_a_recovery_is_the_only_regression() {
    let found = findings(days_at(&[1000.0, 800.0, 1000.0, 800.0]), "time");
    let told: Vec<_> = found.iter().map(|finding| (finding.kind, finding.at)).collect();
    assert_eq!(told, [(Kind::Regression, day(30)), (Kind::Recovery, day(10))]);
}

#[test]
fn a_rise_is_an_improvement() {
    assert_eq!(the_finding(days_at(&[1000.0, 1300.0]), "time").kind, Kind::Improvement);
}

#[test]
fn results_with_no_date_have_no_history() {
    let undated = days_at(&[1000.0, 500.0]).into_iter().map(|run| run.with(|result| result.started_at = None));
    assert_eq!(findings(undated, "time"), []);
}

#[test]
fn a_timeline_is_thinned_and_keeps_its_latest_result_and_its_steps() {
    let selection = everything(days_at(&[1000.0, 800.0]));
    let results = days_at(&[1000.0, 800.0]).into_iter().flat_map(|run| run.0);
    let observations = results.zip(0..).map(|(result, number)| Observation {
        source: Source { setup: number, test: number, dated: true },
        result: result.id,
        at: result.started_at.unwrap(),
        excluded: false,
        measurement: result.measurement,
    });
    let observations: Vec<Observation> = observations.collect();
    let timelines: Vec<_> =
        selection.outlines(10).iter().flat_map(|each| each.timelines(observations.clone(), 20, 7)).collect();
    let timeline = &timelines[0];
    assert_eq!((timelines.len(), timeline.results, timeline.points.len()), (2, 20, 7));
    assert_eq!((timeline.points[6].at, timeline.steps[0].at), (day(19), day(10)));
}
