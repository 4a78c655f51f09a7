//! What is exported, and that it can be read again.

use benchfleet_formats::{Export, ExportFormat, Gauges, fio_job_file};
use benchfleet_proto::result::TestResult;
use benchfleet_proto::suite::Suite;
use benchfleet_proto::test::TestSpec;
use benchfleet_proto::test::disk::{DiskSpec, Pattern};

use crate::support::*;

fn export(format: ExportFormat, results: &[TestResult]) -> String {
    let mut bytes = Vec::new();
    let mut export = Export::start(format, &mut bytes).expect("memory takes any write");
    results.iter().try_for_each(|result| export.write(result, &mut bytes)).expect("memory takes any write");
    export.finish(&mut bytes).expect("memory takes any write");
    String::from_utf8(bytes).expect("an export is UTF-8")
}

#[test]
fn json_is_read_back_unchanged() {
    let mut results: Vec<TestResult> = all_reports().iter().flat_map(import).collect();
    results[0].note = Some("e\u{301}\u{a0}two\nlines {\"x\": 5 MB/s}".to_owned());
    assert_eq!(import(export(ExportFormat::Json, &results)), results);
    assert_eq!(import(export(ExportFormat::Json, &[])), []);
}

#[test]
fn json_that_ends_after_a_whole_result_but_too_soon_is_refused() {
    let json = export(ExportFormat::Json, &import(report("xbench.txt")));
    let first_result = json.lines().take(2).collect::<String>();
    assert!(refusal(&first_result).contains("cut short"));
    assert!(refusal(first_result + "{\"id").contains("cut short"));
}

#[test]
fn the_disk_figures_of_a_csv_are_read_back() {
    let results = import(report("crystaldiskmark.txt"));
    let again = import(export(ExportFormat::Csv, &results));
    assert_eq!(titles(&again), titles(&results));
    for (again, result) in again.iter().zip(&results) {
        assert_eq!((&again.measurement.metrics, again.started_at), (&result.measurement.metrics, result.started_at));
    }
}

#[test]
fn a_name_stays_text_in_a_spreadsheet_and_in_markdown() {
    let results = import("Machine,Drive,Seq read MB/s\n=1+2,@a|<b>*c*,500\n");
    assert!(export(ExportFormat::Csv, &results).contains(",'=1+2,'@a|<b>*c*,"));
    let row = "| '=1+2 | '@a\\|&lt;b&gt;\\*c\\* |  | sequential read | 500 MB/s |  |  | spreadsheet |  |";
    assert_eq!(export(ExportFormat::Markdown, &results).lines().last(), Some(row));
}

#[test]
fn a_fio_job_runs_as_long_as_all_repeats_and_a_name_cannot_add_an_option() {
    let tests = vec![TestSpec::Disk(DiskSpec::with_defaults(Pattern::RandRw)).into()];
    let file = fio_job_file(&Suite { name: "a\nfilename=b".into(), description: None, tests });
    for line in ["rw=randrw", "bs=4096", "iodepth=32", "direct=1", "rwmixread=50", "runtime=15000ms"] {
        assert!(file.lines().any(|found| found == line), "{line} is not in {file}");
    }
    assert_eq!(file.lines().filter(|line| line.starts_with("filename=")).count(), 1);
}

#[test]
fn prometheus_gets_each_series_once_with_its_labels_escaped() {
    let mut gauges = Gauges::default();
    import("Drive,Seq read MB/s\n3.5\" a\\b,5\n3.5\" a\\b,4\n").iter().for_each(|result| gauges.add_result(result));
    let labels = r#"machine="",drive="3.5\" a\\b",interface="",source="spreadsheet",test="sequential read""#;
    let name = "benchfleet_result_bytes_per_second";
    assert_eq!(gauges.to_string(), format!("# TYPE {name} gauge\n{name}{{{labels}}} 5000000\n"));
}
