//! Spreadsheets, wide (a column for each test) or long (a row for each measurement).
//!
//! Both are read the same way: a figure's test is what its column's heading says, completed by what its row says.

mod column;
mod content;
mod context;
mod delimited;
mod figure;
mod grid;
mod habits;
mod heading;
mod label;
mod ods;
mod row;
mod unit;
mod workbook;
mod xls;

use benchfleet_proto::Invalid;

use self::grid::Grid;
use crate::harvest::Harvest;
use crate::text::quote;

pub(super) use workbook::is_workbook;

pub(super) const NAME: &str =
    "spreadsheets (CSV, TSV, Markdown, xlsx, xlsb, xls, ods) with headings like \"Seq read (MB/s)\"";

pub(super) fn read_text(text: &str, harvest: &mut Harvest<'_>) -> Result<(), Invalid> {
    match delimited::read(text)? {
        Some(grid) => read_grid(&grid, harvest),
        None => Ok(()),
    }
}

pub(super) fn read_workbook(bytes: &[u8], harvest: &mut Harvest<'_>) -> Result<(), Invalid> {
    workbook::each_sheet(bytes, |name, grid| {
        if grid.len() > 0 && heading::tables(grid).is_empty() {
            harvest.remark(format!("sheet {} was not read: it has no figures under the name of a test", quote(name)));
        }
        read_grid(grid, harvest)
    })
}

fn read_grid(grid: &Grid, harvest: &mut Harvest<'_>) -> Result<(), Invalid> {
    heading::tables(grid).iter().try_for_each(|table| row::read_table(grid, table, harvest))
}
