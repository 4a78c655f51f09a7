//! CrystalDiskMark 3 to 9, and KDiskMark, which copies its layout.
//!
//! CrystalDiskMark's MB is 10^6 bytes. KDiskMark says so too, but divides fio's KiB by 1000.

use benchfleet_proto::Invalid;
use benchfleet_proto::test::disk::Cache;
use benchfleet_proto::units::Bytes;
use regex::{Captures, regex};

use super::transcript::{Groups, Line, TextFormat, Transcript};
use crate::date;
use crate::draft::{Direction, Draft, name_from};
use crate::harvest::Harvest;

pub(super) const FORMAT: TextFormat =
    TextFormat { name: "CrystalDiskMark, KDiskMark", marker: || regex!(r"(?i): *[0-9.,]+ *MB/s"), read };

const CRYSTAL_MEGABYTE: f64 = 1e6;
const KDISKMARK_MEGABYTE: f64 = 1.024e6;
/// No report has so many, so these are rows that were pasted without their footers.
const MOST_ROWS: usize = 64;
/// Any more such lines are prose.
const FOOTER_LINES: usize = 7;

/// The rows of one report wait for the lines below them, which say when and where they were measured.
#[derive(Default)]
struct Report<'a> {
    banner: Option<Captures<'a>>,
    section: Option<Direction>,
    read_percent: Option<u64>,
    rows: Vec<Draft>,
    footer: Vec<(String, &'a str)>,
}

fn read(transcript: &mut Transcript<'_>, harvest: &mut Harvest<'_>) -> Result<(), Invalid> {
    let mut report = Report::default();
    let starts = regex!(r"(?i)\\?\[(Read|Write|Mix)\\?\]|\b(seq|sequential|rnd|random)\s+(read|write|[0-9])");
    for line in
        transcript.lines().flat_map(|line| if is_run_together(line) { line.cut_before(starts) } else { vec![line] })
    {
        let banner = regex!(r"(?i)\b(?<tool>Crystal|K)DiskMark \(?(?<version>[0-9][0-9a-z.]*)").captures(line.text);
        let section =
            regex!(r"(?i)^\\?\[(?<section>Read|Write|Mix)\\?\]( *Read *(?<percent>[0-9]+) *%)?").captures(line.text);
        let row = match_row(line.text);
        if banner.is_some() || (!report.footer.is_empty() && (row.is_some() || section.is_some())) {
            std::mem::take(&mut report).finish(harvest)?;
            report.banner = banner;
        }
        if report.rows.len() >= MOST_ROWS {
            report.rows.drain(..MOST_ROWS / 2).try_for_each(|draft| harvest.add(draft))?;
        }
        if let Some(section) = section {
            (report.section, report.read_percent) = (direction(&section["section"]), section.count("percent"));
        } else if let Some(row) = row {
            match report.draft(&row) {
                Some(draft) => report.rows.push(draft),
                None => harvest.remark(format!("line {} is of a test that was not run", line.number)),
            }
            transcript.mark_read(line);
        } else if let Some(found) =
            regex!(r"(?i)^(?<key>Test|Mode|Date|OS|Comment|Target|Mix Ratio) *: *(?<value>.+)").captures(line.text)
            && !report.rows.is_empty()
        {
            report.footer.push((found["key"].to_lowercase(), found.text("value").unwrap_or_default()));
        }
    }
    report.finish(harvest)
}

fn is_run_together(line: Line<'_>) -> bool {
    line.text.matches("MB/s").nth(1).is_some()
}

fn match_row(line: &str) -> Option<Captures<'_>> {
    let row = regex!(
        r"(?xi) \b (seq|sequential|(?<random>rnd|random)) \s* (?<direction>read|write|mix)? \s*
          (?<block>[0-9]+ (?<gap>\s)? [km]i?b)? \s*
          (\( \s* (qd?\s*=\s*(?<depth>[0-9]+))? [,\s]* (t\s*=\s*(?<threads>[0-9]+))? \s* \))?
          \s* : \s* (?<rate>[0-9][0-9.,]*) \s* MB/s \s*
          (\\?\[ \s* (?<iops>[0-9.,]+) \s* IOPS \s* \\?\])? \s* ((<|&lt;) \s* (?<micros>[0-9.,]+) \s* [uµ]s)?"
    );
    row.captures(line)
        .filter(|row| row.number("rate").is_some() && (row.text("direction").or(row.text("depth")).is_some()))
}

fn direction(word: &str) -> Option<Direction> {
    word.to_lowercase().replace("mix", "mixed").parse().ok()
}

impl Report<'_> {
    fn draft(&self, row: &Captures<'_>) -> Option<Draft> {
        let rate = row.number("rate").filter(|rate| *rate > 0.0)?;
        // With no banner, only the space in "4 KiB" tells the two apart.
        let is_kdiskmark = match &self.banner {
            Some(banner) => banner["tool"].eq_ignore_ascii_case("k"),
            None => row.text("gap").is_some() && row.text("micros").is_some(),
        };
        let mut draft = Draft::disk(if is_kdiskmark { "kdiskmark" } else { "crystaldiskmark" }, None);
        let block = row.text("block").and_then(|block| block.parse::<Bytes>().ok()).map(|block| block.0);
        draft.set_pattern(
            row.text("direction").and_then(direction).or(self.section),
            Some(row.text("random").is_some()),
        );
        draft.set_count("block", block);
        draft.set_count("queue_depth", row.count("depth"));
        draft.set_count("threads", row.count("threads"));
        draft.set_count("read_percent", self.read_percent);
        draft.set_text("cache", (!is_kdiskmark).then_some(Cache::Bypass));
        let by_iops = row.number("iops").zip(block).map(|(iops, block)| iops * block as f64);
        let agrees_with_iops =
            |megabyte: f64| by_iops.is_some_and(|bytes| (rate * megabyte / bytes - 1.0).abs() < 0.002);
        let is_decimal = !is_kdiskmark || (rate > 10.0 && agrees_with_iops(CRYSTAL_MEGABYTE));
        draft.measure(
            "bytes_per_second",
            (rate * if is_decimal { CRYSTAL_MEGABYTE } else { KDISKMARK_MEGABYTE }).round(),
        );
        draft.measure("iops", row.number("iops"));
        draft.measure(
            "latency_mean_seconds",
            row.number("micros").filter(|micros| *micros > 0.0).map(|micros| micros / 1e6),
        );
        draft.detail("tool_version", self.banner.as_ref().and_then(|banner| banner.text("version")));
        Some(draft)
    }

    fn finish(self, harvest: &mut Harvest<'_>) -> Result<(), Invalid> {
        for mut draft in self.rows {
            for (key, value) in self.footer.iter().take(FOOTER_LINES) {
                apply_footer(&mut draft, key, value);
            }
            harvest.add(draft)?;
        }
        Ok(())
    }
}

fn apply_footer(draft: &mut Draft, key: &str, value: &str) {
    // Version 8 moved this from the line "Test" to the line "Mode".
    if matches!(key, "test" | "mode") && value.contains("Fill") {
        draft.tags.insert("data".to_owned(), "compressible".to_owned());
    }
    match key {
        "date" => draft.at = draft.at.or(date::unambiguous(value)),
        "os" => draft.conditions.machine.os = name_from(&regex!(" +").replace_all(value, " ")),
        "comment" => draft.note = Some(value.to_owned()),
        "target" => draft.set_target(value.split_whitespace().next()),
        "mix ratio" => {
            let percent = regex!(r"(?<percent>[0-9]+) *%").captures(value);
            draft.set_count("read_percent", percent.and_then(|percent| percent.count("percent")));
        }
        "test" => {
            let size = regex!(r"^[0-9]+ *[MG]i?B").find(value).and_then(|size| size.as_str().parse::<Bytes>().ok());
            draft.set_count("size", size.map(|size| size.0));
            draft.set_count(
                "repeat",
                regex!(r"\(x(?<count>[0-9]+)\)").captures(value).and_then(|found| found.count("count")),
            );
            if let Some(volume) = regex!(r"\[(?<letter>[A-Z]:)").captures(value) {
                draft.set_target(volume.text("letter"));
            }
        }
        _ => {}
    }
}
