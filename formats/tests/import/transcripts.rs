//! The printed output of each tool but fio.

use benchfleet_formats::Options;

use crate::support::*;

#[test]
fn bonnies_table_gives_what_its_csv_gives_and_both_together_count_once() {
    let (table, csv) = (report("bonnie-table.txt"), report("bonnie.csv"));
    let results = import(&table);
    assert_eq!(
        titles(&results),
        [
            "32 KiB sequential write",
            "files: rewrite",
            "32 KiB sequential read",
            "32 KiB random read",
            "files: create in order"
        ]
    );
    assert_metric(&results[0], "bytes_per_second", 80_000.0 * 1024.0);
    assert_metric(&results[0], "latency_max_seconds", 0.659);
    assert_metric(&results[3], "iops", 180.5);
    for (from_table, from_csv) in results.iter().zip(import(&csv)) {
        assert_eq!((&from_table.measurement, &from_table.machine), (&from_csv.measurement, &from_csv.machine));
    }
    assert_eq!(import(table + &csv), import(&csv));
    let from_spreadsheet = csv.replace(',', ";").replace('.', ",").replace("90000", "90.001").replace('\n', ";\n");
    assert_metric(&import(from_spreadsheet)[2], "bytes_per_second", 90_001.0 * 1024.0);
    assert_metric(&import(csv.replace(',', ";").replace("80000", "80.000"))[0], "bytes_per_second", 80_000.0 * 1024.0);
    assert!(remarks(&csv).contains("too quick to time"));
}

#[test]
fn each_crystaldiskmark_report_has_its_own_date_and_a_decimal_megabyte() {
    let results = import(report("crystaldiskmark.txt"));
    assert_eq!(titles(&results)[..3], ["sequential read", "512 KiB random read", "4 KiB random write, depth 32"]);
    assert_eq!(
        titles(&results)[3..],
        ["1 MiB sequential read, depth 8", "4 KiB random mix, 70% reads, depth 32, 16 threads"]
    );
    assert_metric(&results[0], "bytes_per_second", 120.5e6);
    assert_metric(&results[4], "latency_mean_seconds", 0.00512);
    assert_eq!(results[0].started_at.unwrap().to_string(), "2013-04-05T09:02:23.000Z");
    assert_eq!((results[0].note.as_deref(), results[4].note.as_deref()), (None, Some("after the new cable")));
}

#[test]
fn kdiskmarks_megabyte_is_1000_kib_even_without_its_banner() {
    let text = report("kdiskmark.txt");
    for text in [&text[..], text.split_once('\n').unwrap().1] {
        assert_metric(&import(text)[0], "bytes_per_second", 50_000.0 * 4096.0);
    }
}

#[test]
fn hdparm_counts_in_powers_of_two_and_its_cache_test_is_marked() {
    let results: Vec<_> = import(report("shell.txt")).into_iter().filter(|result| result.source == "hdparm").collect();
    assert_eq!(results.iter().map(is_cached).collect::<Vec<_>>(), [true, false, false]);
    assert_metric(&results[1], "bytes_per_second", 100.0 * MIB);
    assert_metric(&results[2], "bytes_per_second", 512.0 * 1024.0);
    assert_eq!(results[2].drive.as_deref(), Some("/dev/mmcblk0"));
}

#[test]
fn each_dd_is_paired_with_its_command_in_any_language() {
    let results: Vec<_> = import(report("shell.txt")).into_iter().filter(|result| result.source == "dd").collect();
    let expected = [
        ("write", 1 << 20, 500.0 * MIB, true),
        ("read", 1 << 16, 4000.0 * MIB, true),
        ("read", 1_000_000, 40e6, false),
        ("write", 1 << 20, 20.0 * MIB, false),
    ];
    assert_eq!(results.len(), expected.len());
    for (result, (pattern, block, rate, cached)) in results.iter().zip(expected) {
        assert_eq!((result.test.text("pattern"), result.test.count("block")), (Some(pattern), Some(block)));
        assert_metric(result, "bytes_per_second", rate);
        assert_eq!(is_cached(result), cached);
    }
}

#[test]
fn a_figure_that_no_format_read_is_reported_with_its_line() {
    assert_eq!(
        remarks(&report("shell.txt")),
        "line 21 looks like a measurement, but was not read: \"The old stick managed 12 MB/s.\""
    );
}

#[test]
fn xbench_gives_its_rates_and_not_its_scores() {
    let results = import(report("xbench.txt"));
    assert_eq!(titles(&results), ["4 KiB sequential write", "256 KiB random read"]);
    assert_metric(&results[1], "bytes_per_second", 20.0 * MIB);
    assert_eq!(results[1].drive.as_deref(), Some("ST3160023AS"));
}

#[test]
fn iometers_megabyte_is_binary_unless_its_column_says_decimal() {
    let old = report("iometer.csv");
    let results = import(&old);
    assert_eq!(titles(&results), ["8 KiB random mix, 75% reads, depth 16"]);
    assert_metric(&results[0], "read_bytes_per_second", 7.5 * MIB);
    assert_metric(&results[0], "latency_mean_seconds", 0.0125);
    assert_eq!((results[0].machine.as_deref(), results[0].drive.as_deref()), (Some("ATTIC"), Some("Raptor 74")));
    assert_metric(&import(old.replace("MBps", "MBps (Decimal)"))[0], "bytes_per_second", 10e6);
    assert_metric(&import(old.replace(',', ";").replace('.', ","))[0], "iops", 1280.0);
}

#[test]
fn an_unknown_file_lists_the_known_formats() {
    let message = refusal("Dear diary, sequential reads,\ntoday I bought a drive, at last.\n");
    assert!(benchfleet_formats::known_formats().iter().all(|name| message.contains(name)), "{message}");
}

#[test]
fn bytes_in_another_encoding_need_its_name() {
    let latin = b"Drive,Seq read MB/s\nB\xfcro,5\n";
    assert!(refusal(latin).contains("--encoding"));
    let options = Options { encoding: Some("windows-1252".into()), ..Options::default() };
    assert_eq!(import_with(latin, &options)[0].drive.as_deref(), Some("Büro"));
}
