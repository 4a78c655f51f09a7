//! The JSON of three programs called speedtest, each with its own unit: Ookla's has bytes a second,
//! speedtest-cli has bits, and LibreSpeed's has megabits. All give times in ms.

use benchfleet_proto::Invalid;
use serde_json::Value;

use super::json::{JsonFormat, number};
use crate::date;
use crate::draft::{Draft, name_from};
use crate::harvest::Harvest;

pub(super) const FORMAT: JsonFormat = JsonFormat {
    name: "speedtest JSON",
    telltales: &["\"download\""],
    recognises: |document| is_progress(document) || (document.get("ping").is_some() && document["server"].is_object()),
    read,
};

/// Ookla's program prints these before its result, with `--format=jsonl`.
fn is_progress(document: &Value) -> bool {
    let kind = document["type"].as_str();
    document.get("timestamp").is_some() && matches!(kind, Some("testStart" | "ping" | "download" | "upload" | "log"))
}

fn read(document: Value, harvest: &mut Harvest<'_>) -> Result<(), Invalid> {
    if is_progress(&document) {
        return Ok(());
    }
    for direction in ["download", "upload"] {
        // A direction that was skipped has a rate of zero.
        if let Some(rate) = bits_per_second(&document, direction).filter(|rate| *rate != 0.0) {
            let mut draft = draft(&document, "throughput");
            draft.set_text("direction", Some(direction));
            draft.measure("bits_per_second", rate);
            draft.measure("loaded_round_trip_seconds", seconds(&document[direction]["latency"]["iqm"]));
            harvest.add(draft)?;
        }
    }
    let ping = &document["ping"];
    let Some(round_trip) = seconds(ping).or(seconds(&ping["latency"])) else { return Ok(()) };
    let mut draft = draft(&document, "latency");
    draft.measure("round_trip_seconds", round_trip);
    draft.measure("jitter_seconds", seconds(&ping["jitter"]).or(seconds(&document["jitter"])));
    draft.measure("loss_ratio", number(&document["packetLoss"]).map(|percent| percent / 100.0));
    harvest.add(draft)
}

fn bits_per_second(document: &Value, direction: &str) -> Option<f64> {
    let is_librespeed = document.get("jitter").is_some();
    match number(&document[direction]) {
        Some(megabits) if is_librespeed => Some(megabits * 1e6),
        Some(bits) => Some(bits),
        None => number(&document[direction]["bandwidth"]).map(|bytes| bytes * 8.0),
    }
}

fn seconds(millis: &Value) -> Option<f64> {
    number(millis).map(|millis| millis / 1e3)
}

fn draft(document: &Value, kind: &str) -> Draft {
    let mut draft = Draft::new("speedtest", kind);
    // Not as a peer, which would give each server that the program picks a history of its own.
    draft.set_text("server", document["server"]["host"].as_str().or(document["server"]["name"].as_str()));
    draft.at = document["timestamp"].as_str().and_then(date::unambiguous);
    let provider = document["isp"].as_str().or(document["client"]["isp"].as_str());
    draft.tags.extend(provider.and_then(name_from).map(|provider| ("isp".to_owned(), provider)));
    draft
}
