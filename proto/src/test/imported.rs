//! Kinds of test that other tools measure and benchfleet imports, but can't run.

use super::{Description, Test};

pub(super) fn description(kind: &str) -> Option<&'static Description> {
    match kind {
        "files" => Some(&FILES),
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

/// A test of many files says how many, and counts operations. A test of one file counts bytes.
fn files_headlines(test: &Test) -> &'static [&'static str] {
    if test.parameters.contains_key("files") { &["iops"] } else { &["bytes_per_second"] }
}
