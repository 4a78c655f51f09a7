//! Reading a file: every format takes what it recognises, so one file may hold the output of several tools.

mod spreadsheet;

use benchfleet_proto::Invalid;
use benchfleet_proto::result::TestResult;

use crate::harvest::{Harvest, Summary};
use crate::{Options, limits, text};

/// Reads a file that is small enough for its results to be held in memory.
pub fn read(bytes: &[u8], options: &Options) -> Result<(Vec<TestResult>, Summary), Invalid> {
    let mut results = Vec::new();
    let summary = read_each(bytes, options, |result| {
        results.push(result);
        Ok(())
    })?;
    Ok((results, summary))
}

/// Passes each result to `sink` as it is read. After an error, those passed so far must be thrown away.
pub fn read_each(
    bytes: &[u8],
    options: &Options,
    mut sink: impl FnMut(TestResult) -> Result<(), Invalid>,
) -> Result<Summary, Invalid> {
    if bytes.len() as u64 > limits::FILE.0 {
        return Err(Invalid(format!("a file can have at most {}; split it", limits::FILE)));
    }
    let mut harvest = Harvest::new(options, &mut sink);
    if spreadsheet::is_workbook(bytes) {
        spreadsheet::read_workbook(bytes, &mut harvest)?;
    } else {
        let text = text::decode(bytes, options.encoding.as_deref())?;
        spreadsheet::read_text(&text::tidy(text), &mut harvest)?;
    }
    if harvest.is_empty() {
        return Err(Invalid::new("no results were found"));
    }
    Ok(harvest.finish())
}
