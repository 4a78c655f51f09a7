//! Whether the machine runs on mains or on its battery.

use benchfleet_proto::facts::PowerSource;

use super::node::Node;
use crate::inventory::text::{clean, field};

pub(super) fn source(root: &Node) -> Option<PowerSource> {
    let supplies = root.at("/sys/class/power_supply")?.children(".").into_iter().filter(powers_the_machine);
    let (batteries, chargers): (Vec<Node>, Vec<Node>) = supplies.partition(is_battery);
    let online: Vec<String> = chargers.iter().filter_map(|charger| property(charger, "online")).collect();
    if batteries.is_empty() || online.iter().any(|online| online != "0") {
        return Some(PowerSource::Mains);
    }
    let states: Vec<String> = batteries.iter().filter_map(|battery| property(battery, "status")).collect();
    let any_is = |wanted: &str| states.iter().any(|state| state == wanted);
    if any_is("Charging") {
        Some(PowerSource::Mains)
    } else if any_is("Discharging") || !online.is_empty() {
        Some(PowerSource::Battery)
    } else {
        (any_is("Full") || any_is("Not charging")).then_some(PowerSource::Mains)
    }
}

/// Neither a mouse's battery nor an empty bay.
fn powers_the_machine(supply: &Node) -> bool {
    property(supply, "scope").as_deref() != Some("Device") && property(supply, "present").as_deref() != Some("0")
}

fn is_battery(supply: &Node) -> bool {
    property(supply, "type").map_or_else(|| property(supply, "online").is_none(), |kind| kind == "Battery")
}

/// Reading `uevent` asks the hardware for every value, so it serves only where the single files are missing.
fn property(supply: &Node, name: &str) -> Option<String> {
    if supply.has(name) || supply.has("status") || supply.has("online") {
        return supply.text(name);
    }
    clean(field(&supply.document("uevent"), &format!("POWER_SUPPLY_{}", name.to_uppercase()), '=')?)
}
