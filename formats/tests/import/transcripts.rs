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

#[test]
fn a_row_of_bonnies_that_a_mail_wrapped_is_read_whole() {
    let whole = "Machine Size K/sec %CP K/sec %CP K/sec %CP K/sec %CP K/sec %CP /sec %CP\n\
                 attic 2G 100 9 2000 9 300 9 400 9 5000 9 60.5 1\n\
                 files /sec %CP /sec %CP /sec %CP /sec %CP /sec %CP /sec %CP\n\
                 16 10 9 20 9 30 9 40 9 50 9 60 9\n";
    let wrapped = whole.replace(" 5000", "\n5000").replace(" /sec %CP\n", "\n/sec %CP\n").replace(" 60 9", "\n60 9");
    assert_eq!(import(whole).len(), 12);
    assert_eq!(import(wrapped), import(whole));
}

#[test]
fn bonnies_csv_may_have_quoted_figures_and_a_damaged_line_is_reported() {
    let csv = report("bonnie.csv");
    assert_eq!(import(csv.replace("80000", "\"80,000\"")), import(&csv));
    assert!(remarks(&(csv.clone() + &csv.replace("80000", "lots"))).contains("line 2 looks like bonnie++'s CSV"));
}

#[test]
fn text_that_lost_its_line_ends_keeps_every_figure() {
    let crystal = "[Read] SEQ 1MiB (Q= 8, T= 1): 500.5 MB/s RND 4KiB (Q= 1, T= 1): 40.5 MB/s \
                   [Write] SEQ 1MiB (Q= 8, T= 1): 400.5 MB/s";
    let expected = ["1 MiB sequential read, depth 8", "4 KiB random read, depth 1", "1 MiB sequential write, depth 8"];
    assert_eq!(titles(&import(crystal)), expected);

    let hdparm = "/dev/sda: Timing cached reads: 20 MB in 2.00 seconds = 10.00 MB/sec \
                  Timing buffered disk reads: 3 MB in 3.00 seconds = 1.00 MB/sec";
    assert_metric(&import(hdparm)[1], "bytes_per_second", MIB);
    assert_eq!(import(hdparm)[1].drive.as_deref(), Some("/dev/sda"));

    let xbench =
        "Sequential 9.5 Uncached Read 1.5 8.00 MB/sec [4K blocks] Random 3.5 Uncached Read 2.00 MB/sec [4K blocks]";
    assert_eq!(titles(&import(xbench)), ["4 KiB sequential read", "4 KiB random read"]);
    assert_metric(&import(xbench)[1], "bytes_per_second", 2.0 * MIB);
}

#[test]
fn crystaldiskmarks_run_on_zeros_is_tagged() {
    let text = "[Read]\nSEQ 1MiB (Q= 8, T= 1): 500.5 MB/s\nTest: 1 GiB (x5)\nMode: [Admin] <0Fill>\n";
    assert_eq!(import(text)[0].tags["data"], "compressible");
}

#[test]
fn a_dd_command_may_span_lines_and_use_redirections() {
    let summary = "4,096,000 bytes (4.1 MB) copied, 2 s, 2.0 MB/s\n";
    let long = import(format!("$ dd if=/dev/zero \\\n> of=x bs=4k \\\n> oflag=direct > log\n{summary}")).remove(0);
    assert_eq!((long.test.title(), long.target.as_deref()), ("4 KiB sequential write, depth 1".to_owned(), Some("x")));
    assert_metric(&long, "bytes_per_second", 2_048_000.0);
    assert!(!is_cached(&long));

    let redirected = import(format!("$ dd bs=4k < /dev/sda > /dev/null 2> log\n{summary}")).remove(0);
    assert_eq!((redirected.test.text("pattern"), redirected.drive.as_deref()), (Some("read"), Some("/dev/sda")));
}

#[test]
fn dds_reports_of_progress_are_no_results_but_a_loops_runs_are() {
    let lines = "1000 bytes copied, 1 s, 1 kB/s\n4000 bytes copied, 2 s, 2 kB/s\n";
    let results = import(format!("$ dd if=/dev/sda of=/dev/null status=progress\n{lines}"));
    assert_eq!(results.iter().map(|result| value(result, "bytes_per_second")).collect::<Vec<_>>(), [Some(2000.0)]);
    assert_eq!(import(format!("$ for n in 1 4; do dd if=/dev/sda of=/dev/null count=$n; done\n{lines}")).len(), 2);
}

#[test]
fn iometers_columns_are_found_by_their_headings() {
    let text = report("iometer.csv");
    let is_in_a_table = |line: &str| line.matches(',').count() > 5;
    let widened = text.lines().map(|line| if is_in_a_table(line) { line.replacen(',', ",7,", 1) } else { line.into() });
    assert_eq!(import(widened.collect::<Vec<_>>().join("\n")), import(text));
}
