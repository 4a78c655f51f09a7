//! The rates of false alarms and of detection. With `--nocapture`, they are printed.

use fastrand::Rng;

use super::*;

const SERIES: usize = 1_000;
const YEARS: usize = 1_000;

/// The index of the first value of each new level.
fn change_points(values: &[f64]) -> Vec<usize> {
    let (mut detector, metric) = (Detector::default(), MetricInfo::new("iops", Default::default(), None));
    let sample =
        |(at, value): (i64, &f64)| Sample { at: at.into(), value: *value, partition: 0, doubts: Doubts::default() };
    let steps = (0..).zip(values).filter_map(|each| detector.push(sample(each), &metric));
    steps.map(|step| step.after[0].at.millis() as usize).collect()
}

/// Normal noise with a standard deviation of 3%.
fn noisy(rng: &mut Rng, level: f64, count: usize) -> Vec<f64> {
    let mut normal = || (-2.0 * (1.0 - rng.f64()).ln()).sqrt() * (std::f64::consts::TAU * rng.f64()).cos();
    (0..count).map(|_| level * (1.0 + 0.03 * normal())).collect()
}

fn count_of(seed: u64, series: usize, mut happens: impl FnMut(&mut Rng) -> bool) -> usize {
    let mut rng = Rng::with_seed(seed);
    (0..series).filter(|_| happens(&mut rng)).count()
}

#[test]
fn at_most_one_steady_series_in_100_is_flagged() {
    let flagged = count_of(1, SERIES, |rng| !change_points(&noisy(rng, 100.0, 100)).is_empty());
    println!("{flagged} of {SERIES} steady series were flagged");
    assert!(flagged <= SERIES / 100);
}

#[test]
fn lone_outliers_are_no_change() {
    let flagged = count_of(2, SERIES, |rng| {
        let mut values = noisy(rng, 100.0, 100);
        for third in [0..30, 35..65, 70..100] {
            values[rng.usize(third)] *= [0.3, 0.5, 0.8, 2.0][rng.usize(..4)];
        }
        !change_points(&values).is_empty()
    });
    println!("{flagged} of {SERIES} series with outliers were flagged");
    assert!(flagged <= SERIES / 100);
}

#[test]
fn at_least_95_steps_of_15_percent_in_100_are_found_within_five_results() {
    for level in [85.0, 115.0] {
        for before in [10, 20, 50, 95] {
            let found = count_of(3, SERIES, |rng| {
                let values = [noisy(rng, 100.0, before), noisy(rng, level, 5)].concat();
                change_points(&values).iter().any(|index| index.abs_diff(before) <= 2)
            });
            println!("{found} of {SERIES} steps to {level} after {before} results were found");
            assert!(found >= SERIES * 95 / 100);
        }
    }
}

#[test]
fn a_short_dip_is_found_with_its_end() {
    let mut rng = Rng::with_seed(4);
    let values = [noisy(&mut rng, 100.0, 20), noisy(&mut rng, 60.0, 3), noisy(&mut rng, 100.0, 10)].concat();
    assert_eq!(change_points(&values), [20, 23]);
}

#[test]
fn an_old_outlier_delays_no_clear_step() {
    let values = [100.0, 101.0, 99.0, 100.5, 99.5, 50.0, 100.0, 101.0, 99.0, 100.0, 70.0, 70.5, 69.5];
    assert_eq!(change_points(&values), [10]);
}

#[test]
fn a_slow_drift_is_found() {
    let values: Vec<f64> = (0..400).map(|day| 100.0 - 0.04 * f64::from(day)).collect();
    assert!(!change_points(&values).is_empty());
}

#[test]
fn a_perfectly_steady_series_needs_a_step_that_matters() {
    assert!(change_points(&[[100.0; 10], [101.0; 10]].concat()).is_empty());
    assert_eq!(change_points(&[[100.0; 10], [90.0; 10]].concat()), [10]);
}

/// Rates of a line that is mostly within 15% of its speed, and one time in ten far below.
fn long_tailed(rng: &mut Rng, count: usize) -> Vec<f64> {
    let rates = noisy(rng, 1.0, count).into_iter().map(|value| value.powi(5));
    rates.map(|rate| if rng.f64() < 0.1 { rate * (0.1 + 0.8 * rng.f64()) } else { rate }).collect()
}

fn assert_is_true_to(name: &str, mut draw: impl FnMut(&mut Rng, usize) -> Vec<f64>) {
    let flagged = count_of(5, YEARS, |rng| !change_points(&draw(rng, 365)).is_empty());
    let found = count_of(6, YEARS, |rng| {
        let mut values = draw(rng, 220);
        values[200..].iter_mut().for_each(|value| *value /= 2.0);
        change_points(&values).iter().any(|index| *index >= 190)
    });
    println!("{name}: of {YEARS}, {flagged} steady years were flagged, and {found} halvings were found");
    assert!(flagged <= YEARS * 5 / 100 && found >= YEARS * 90 / 100);
}

#[test]
fn long_tails_are_no_change_and_hide_no_halving() {
    assert_is_true_to("long tails", long_tailed);
}

#[test]
#[ignore = "needs ../shared/noise"]
fn shuffled_logs_of_real_lines_hold_no_change_and_hide_no_halving() {
    for name in ["broadband-hourly.csv", "broadband-every-few-minutes.csv"] {
        let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/noise").join(name);
        let Ok(log) = std::fs::read_to_string(path) else { return eprintln!("skipped: {name} is absent") };
        let mut rates: Vec<f64> =
            log.lines().skip(1).map(|row| row.rsplit(',').next().unwrap().parse().unwrap()).collect();
        assert_is_true_to(name, |rng, count| {
            rng.shuffle(&mut rates);
            rates[..count].to_vec()
        });
    }
}

#[test]
fn values_that_follow_their_neighbours_count_as_fewer() {
    let independence = |carried: f64| {
        let (mut log, mut tally) = (0.0, Tally::default());
        for value in noisy(&mut Rng::with_seed(7), 1.0, 5_000) {
            log = carried * log + (value - 1.0);
            tally = tally.with(log, 0.0);
        }
        tally.independence()
    };
    assert!(independence(0.0) > 0.9 && (independence(0.5) - 1.0 / 3.0).abs() < 0.05);
}
