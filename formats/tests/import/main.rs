//! Importing, from bytes to results.

mod spreadsheet;
mod support;
