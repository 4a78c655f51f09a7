//! Kinds of test that other tools measure and benchfleet imports, but can't run.

use super::{Description, Test};

pub(super) fn description(kind: &str) -> Option<&'static Description> {
    match kind {
        "files" => Some(&FILES),
        "latency" => Some(&LATENCY),
        "throughput" => Some(&THROUGHPUT),
        _ => None,
    }
}

/// Work that measures a file system or a C library more than a drive: creating files, rewriting one.
const FILES: Description = Description {
    ranked_by: &["operation"],
    usual: &[],
    title: |test| format!("files: {}", test.text("operation").unwrap_or("unknown operation")),
    headlines: files_headlines,
};

const LATENCY: Description = Description {
    ranked_by: &[],
    usual: &[],
    title: |_| "network latency".to_owned(),
    headlines: |_| &["round_trip_seconds", "jitter_seconds"],
};

const THROUGHPUT: Description = Description {
    ranked_by: &["protocol", "direction", "streams"],
    usual: &[],
    title: throughput_title,
    headlines: |_| &["bits_per_second", "round_trip_seconds"],
};

/// A test of many files says how many, and counts operations. A test of one file counts bytes.
fn files_headlines(test: &Test) -> &'static [&'static str] {
    if test.parameters.contains_key("files") { &["iops"] } else { &["bytes_per_second"] }
}

fn throughput_title(test: &Test) -> String {
    let protocol = test.text("protocol").map_or("network".to_owned(), str::to_uppercase);
    let title = format!("{protocol} {}", test.text("direction").unwrap_or("throughput"));
    match test.count("streams") {
        Some(streams @ 2..) => format!("{title}, {streams} streams"),
        _ => title,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kind_that_can_only_be_imported_has_a_title_and_a_headline() {
        let json = r#"{"kind": "throughput", "protocol": "tcp", "direction": "upload", "streams": 4, "peer": "nas"}"#;
        let test: Test = serde_json::from_str(json).unwrap();
        assert_eq!(test.title(), "TCP upload, 4 streams");
        assert_eq!(test.key(), "throughput direction=upload protocol=tcp streams=4");
        assert_eq!(test.headlines()[0], "bits_per_second");
    }
}
