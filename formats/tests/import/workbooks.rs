//! Workbooks, made here from the least that each format needs.

use std::io::{Cursor, Write};

use crate::support::*;

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).expect("a part should start");
        archive.write_all(text.as_bytes()).expect("a part should be written");
    }
    archive.finish().expect("the archive should end").into_inner()
}

fn xlsx(sheet: &str) -> Vec<u8> {
    let relation = |kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationships><Relationship Id="a" Type="{kind}" Target="{target}"/></Relationships>"#)
    };
    zipped(&[
        ("_rels/.rels", &relation("officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", r#"<workbook><sheets><sheet name="Drives" r:id="a"/></sheets></workbook>"#),
        ("xl/_rels/workbook.xml.rels", &relation("worksheet", "worksheets/a.xml")),
        ("xl/worksheets/a.xml", &format!("<worksheet>{sheet}</worksheet>")),
    ])
}

fn ods(rows: &str) -> Vec<u8> {
    let content = format!(r#"<document><table:table table:name="Drives">{rows}</table:table></document>"#);
    let mimetype = "application/vnd.oasis.opendocument.spreadsheet";
    zipped(&[("mimetype", mimetype), ("META-INF/manifest.xml", "<manifest/>"), ("content.xml", &content)])
}

fn ods_row(repeats: u32, cells: &[(u32, &str)]) -> String {
    let cell = |(repeats, text): &(u32, &str)| {
        let value = if text.is_empty() { String::new() } else { format!(r#"office:string-value="{text}""#) };
        format!(r#"<table:table-cell table:number-columns-repeated="{repeats}" {value}/>"#)
    };
    let cells: String = cells.iter().map(cell).collect();
    format!(r#"<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>"#)
}

#[test]
fn a_typed_number_is_never_ambiguous_and_a_merged_name_holds_for_each_of_its_rows() {
    let results = import(xlsx(
        r#"<sheetData>
        <row r="1"><c r="A1" t="str"><v>Drive</v></c><c r="B1" t="str"><v>Seq read MB/s</v></c></row>
        <row r="2"><c r="A2" t="str"><v>Blue</v></c><c r="B2"><v>1.372</v></c></row>
        <row r="3"><c r="B3"><v>400</v></c></row>
        <row r="4"><c r="B4"><v>300</v></c></row>
        </sheetData><mergeCells><mergeCell ref="A2:A3"/></mergeCells>"#,
    ));
    assert_metric(&results[0], "bytes_per_second", 1.372e6);
    let drives: Vec<_> = results.iter().map(|result| result.drive.as_deref()).collect();
    assert_eq!(drives, [Some("Blue"), Some("Blue"), None]);
}

#[test]
fn an_ods_sheet_may_end_in_a_million_empty_rows() {
    let rows = [
        ods_row(1, &[(1, "Drive"), (1, "Seq read MB/s"), (16_000, "")]),
        ods_row(2, &[(1, "Blue"), (1, "500")]),
        ods_row(1_000_000, &[(16_000, "")]),
    ];
    assert_eq!(import(ods(&rows.concat())), import("Drive,Seq read MB/s\nBlue,500\nBlue,500\n"));
}

#[test]
fn an_ods_sheet_that_repeats_itself_beyond_the_limit_is_refused() {
    let far_corner = [ods_row(1, &[(1, "a")]), ods_row(90_000, &[]), ods_row(1, &[(1_000, ""), (1, "z")])].concat();
    for rows in [ods_row(90_000, &[(1_000, "a")]), ods_row(1_000_000, &[(1, &"a".repeat(5_000))]), far_corner] {
        assert!(refusal(ods(&rows)).contains("can unpack to at most"));
    }
}

#[test]
fn an_xls_sheet_with_a_cell_in_its_far_corner_is_refused() {
    let record = |kind: u16, data: &[u8]| [&kind.to_le_bytes(), &(data.len() as u16).to_le_bytes(), data].concat();
    let sheet_at_byte_12 = [record(0x0085, &[12, 0, 0, 0]), record(0x000A, &[])];
    let number_in_the_corner = record(0x0203, &[0xFF; 14]);
    let mut container = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    let stream = [sheet_at_byte_12.concat(), number_in_the_corner].concat();
    container.create_stream("Workbook").unwrap().write_all(&stream).unwrap();
    assert!(refusal(container.into_inner().into_inner()).contains("stray cell"));
}

#[test]
fn a_zip_that_is_no_workbook_is_refused_with_the_fix() {
    assert!(refusal(zipped(&[("notes.txt", "")])).contains("unpack it"));
}
