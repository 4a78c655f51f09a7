//! fio's three forms of output.

use benchfleet_formats::{Options, parse_parameter};

use crate::support::*;

#[test]
fn a_kb_of_fio_2_is_1024_bytes_and_a_waiting_engine_has_no_queue() {
    let results = import(report("fio-2.txt"));
    assert_eq!(titles(&results), ["4 KiB random read, depth 1"]);
    assert_metric(&results[0], "bytes_per_second", 4_096_000.0);
    assert_metric(&results[0], "latency_mean_seconds", 999.5e-6);
    assert_eq!(remarks(&report("fio-2.txt")), "");
}

#[test]
fn a_kb_of_fio_3_is_1000_bytes() {
    assert_metric(&import("read: IOPS=1.5k, BW=6144kB/s (6000KiB/s)")[0], "bytes_per_second", 6_144_000.0);
}

#[test]
fn the_threads_of_one_job_are_added_up() {
    let results = import(report("fio-3.txt"));
    assert_eq!(titles(&results), ["1 MiB sequential write, depth 8, 2 threads"]);
    assert_metric(&results[0], "bytes_per_second", 400.0 * MIB);
    assert_metric(&results[0], "latency_mean_seconds", 0.05);
    assert_eq!((results[0].test.text("cache"), results[0].target.as_deref()), (Some("bypass"), Some("/dev/sdb")));
}

#[test]
fn two_runs_of_one_job_are_not_added_up() {
    assert_eq!(import(report("fio-2.txt").repeat(2)).len(), 2);
}

#[test]
fn json_gives_both_sides_of_a_mix_and_marks_buffered_reads() {
    let results = import(report("fio.json"));
    assert_eq!(titles(&results), ["8 KiB random mix, 75% reads, depth 32, 4 threads", "4 KiB sequential read"]);
    assert_metric(&results[0], "iops", 4000.0);
    assert_metric(&results[0], "write_latency_mean_seconds", 0.006);
    assert_metric(&results[0], "latency_mean_seconds", 0.003);
    assert_metric(&results[1], "latency_p99_seconds", 0.002);
    assert_eq!(results.iter().map(is_cached).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn a_terse_line_gives_its_block_size_by_arithmetic() {
    let results = import(report("fio-terse.txt"));
    assert_eq!(titles(&results), ["4 KiB random write, depth 1"]);
    assert_metric(&results[0], "latency_p50_seconds", 500e-6);
    assert!(refusal(&report("fio-terse.txt")[..150]).contains("cut short"));
}

#[test]
fn a_given_pattern_supplies_only_the_half_that_is_missing() {
    let nameless = report("fio-terse.txt").replace("rand-4k", "job");
    assert_eq!(import(&nameless)[0].test.text("pattern"), None);
    let options = Options { parameters: [parse_parameter("pattern=randread").unwrap()].into(), ..Options::default() };
    assert_eq!(import_with(&nameless, &options)[0].test.text("pattern"), Some("randwrite"));
}
