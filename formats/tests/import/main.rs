//! Importing, from bytes to results, and exporting them again.

mod export;
mod fio;
mod json;
mod properties;
mod samples;
mod spreadsheet;
mod support;
mod transcripts;
mod workbooks;
