//! One figure of a spreadsheet, and the test that it belongs to.

use super::label::{Label, Network};
use super::unit::{MEGABYTES, Quantity, Unit};
use crate::draft::{Draft, name_from};
use crate::harvest::Harvest;
use crate::text::quote;

/// Tests with blocks up to this size are random, unless they say otherwise.
const LARGEST_RANDOM_BLOCK: u64 = 16 * 1024;
/// Above these, a figure with no unit is too large to be taken for MB/s.
const FASTEST_SEQUENTIAL_MEGABYTES: f64 = 20_000.0;
const FASTEST_RANDOM_MEGABYTES: f64 = 5_000.0;

pub(super) struct Figure<'a> {
    label: Label,
    heading: &'a str,
    quantity: Quantity,
    /// In base units.
    value: f64,
}

impl<'a> Figure<'a> {
    pub(super) fn new(label: Label, value: f64, heading: &'a str, harvest: &mut Harvest<'_>) -> Result<Self, String> {
        let mut unit = match label.unit.or_else(|| customary_unit(&label, value)) {
            Some(unit) if !label.is_latency || unit.quantity == Quantity::Latency => unit,
            _ => return Err("has no unit; put one in the heading, or add --unit IOPS, --unit MB/s or the like".into()),
        };
        if label.unit.is_none() {
            harvest.remark(format!("column {} has no unit and was read as MB/s; --unit names another", quote(heading)));
        }
        let is_network = label.network_test().is_some();
        if is_network && unit.is_careless {
            unit.scale /= 8.0;
            harvest.remark(format!(
                "column {} is of a network, and was read as bits; for bytes, write MB/s",
                quote(heading)
            ));
        }
        if unit.is_doubtful && !is_network {
            harvest
                .remark(format!("column {} was read as bits, for its small b; for bytes, write MB/s", quote(heading)));
        }
        Ok(Self { label, heading, quantity: unit.quantity, value: value * unit.scale })
    }

    /// Joins the result of the same test, if that lacks this metric, or else starts one.
    pub(super) fn add_to(self, drafts: &mut Vec<Draft>, conditions: &Draft, harvest: &mut Harvest<'_>) {
        let mut draft = conditions.clone();
        let (metric, value) = match self.label.network_test() {
            Some(network) => self.describe_network_test(network, &mut draft),
            None => self.describe_disk_test(&mut draft, harvest),
        };
        if let Some(words) = name_from(&self.label.rest.join(" ")) {
            draft.tags.insert("variant".to_owned(), words);
        }
        let is_same = |other: &Draft| {
            (&other.test, &other.tags, &other.named_place) == (&draft.test, &draft.tags, &draft.named_place)
        };
        let same_test = drafts.iter_mut().rev().find(|other| is_same(other));
        match same_test.filter(|other| !other.measurement.metrics.contains_key(&metric)) {
            Some(other) => other.measure(&metric, value),
            None => {
                draft.measure(&metric, value);
                drafts.push(draft);
            }
        }
    }

    /// Returns its metric's name and value.
    fn describe_network_test(&self, network: Network, draft: &mut Draft) -> (String, f64) {
        if self.quantity == Quantity::Latency {
            draft.test.kind = "latency".to_owned();
            return (if network.is_jitter { "jitter_seconds" } else { "round_trip_seconds" }.to_owned(), self.value);
        }
        draft.test.kind = "throughput".to_owned();
        draft.set_text("direction", network.direction);
        draft.set_text("protocol", network.protocol);
        ("bits_per_second".to_owned(), self.value * 8.0)
    }

    /// Returns its metric's name and value.
    fn describe_disk_test(&self, draft: &mut Draft, harvest: &mut Harvest<'_>) -> (String, f64) {
        draft.set_pattern(self.label.direction, self.is_random(harvest));
        draft.set_count("block", self.label.block);
        draft.set_count("queue_depth", self.label.queue_depth);
        draft.set_count("threads", self.label.threads);
        draft.set_count("read_percent", self.label.read_percent);
        let metric = match self.quantity {
            Quantity::Operations => "iops".to_owned(),
            Quantity::Bytes => "bytes_per_second".to_owned(),
            Quantity::Latency => format!("latency_{}_seconds", self.label.statistic.as_deref().unwrap_or("mean")),
        };
        (metric, self.value)
    }

    /// People leave out "sequential" before MB/s, and "random" before IOPS or 4k.
    fn is_random(&self, harvest: &mut Harvest<'_>) -> Option<bool> {
        if self.label.random.is_some()
            || self.label.direction.is_none()
            || harvest.options.parameters.contains_key("pattern")
        {
            return self.label.random;
        }
        let random = self.label.block.map_or(self.quantity != Quantity::Bytes, |block| block <= LARGEST_RANDOM_BLOCK);
        let (heading, order) = (quote(self.heading), if random { "random" } else { "sequential" });
        harvest.remark(format!("column {heading} doesn't say random or sequential, and was taken as {order}"));
        Some(random)
    }
}

/// Sequential rates, and figures under CrystalDiskMark's names such as "RND4K Q32T1", are given in MB/s.
fn customary_unit(label: &Label, value: f64) -> Option<Unit> {
    let is_small_block = label.block.is_some_and(|block| block <= LARGEST_RANDOM_BLOCK);
    let fastest = match label.random.unwrap_or(is_small_block) {
        _ if label.is_latency || !label.names_a_test() => return None,
        true if label.queue_depth.is_some() && label.threads.is_some() => FASTEST_RANDOM_MEGABYTES,
        true => return None,
        false => FASTEST_SEQUENTIAL_MEGABYTES,
    };
    (value <= fastest).then_some(MEGABYTES)
}
