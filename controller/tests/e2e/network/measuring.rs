//! What the relay does by a known rule is what the tests report.

use super::relay::{self, Relay, Rule};
use super::*;

struct Lab {
    fleet: Fleet,
    relay: Relay,
    _agents: [Agent; 2],
}

fn behind(rule: Rule) -> Lab {
    let (fleet, port) = (Fleet::start(Database::Sqlite), free_port());
    let _agents =
        [peer(&fleet, "desk", port, ""), peer(&fleet, "nas", port, &format!("advertise = '{}'", relay::ADDRESS))];
    Lab { fleet, relay: Relay::start(port, rule), _agents }
}

#[test]
fn loss_is_laid_to_its_direction_and_each_dropout_has_its_length() {
    let lab = behind(|datagram| match (datagram.is_outbound, datagram.probe) {
        (true, Some(5 | 15 | 30..45)) | (false, Some(60..65 | 80)) => None,
        _ => Some(0),
    });
    let result = &results(&lab.fleet, "latency", "duration = '2s'")[0];
    let names = ["outbound_loss_ratio", "return_loss_ratio", "loss_ratio", "dropouts", "longest_dropout_seconds"];
    assert_eq!(names.map(|name| value(result, name)), [0.17, 6.0 / 83.0, 0.23, 2.0, 0.3]);
    assert_says(text(&result["details"]["dropout_lengths"]), ", 100 ms at ");
    assert!(value(result, "mos") < 3.0);
}

#[test]
fn delay_shows_in_the_percentiles_and_reordering_in_its_direction() {
    let lab = behind(|datagram| match (datagram.is_outbound, datagram.probe) {
        (true, Some(10 | 20)) | (false, Some(30)) => Some(900),
        _ => Some(0),
    });
    let result = &results(&lab.fleet, "latency", "duration = '2s'")[0];
    let names = ["outbound_reordered_ratio", "return_reordered_ratio", "loss_ratio"];
    assert_eq!(names.map(|name| value(result, name)), [0.02, 0.01, 0.0]);
    assert!(value(result, "round_trip_p99_seconds") >= 0.9 && value(result, "round_trip_seconds") < 0.9);
}

#[test]
fn a_round_trip_that_grows_under_load_is_bufferbloat() {
    let lab = behind(|datagram| Some(if datagram.probe >= Some(50) { 250 } else { 0 }));
    let result = &results(&lab.fleet, "latency", "duration = '1s'\nload = 'upload'")[0];
    assert!(value(result, "loaded_round_trip_seconds") >= 0.5 && value(result, "loaded_loss_ratio") == 0.0);
    assert!(lab.relay.swallowed() > 0);
    assert_says(text(&lab.fleet.json(&["findings"])[0]["text"]), "Load raises the round trip");
}

#[test]
fn the_largest_packet_is_found_exactly_in_each_direction() {
    let lab = behind(|datagram| (datagram.bytes <= if datagram.is_outbound { 3000 } else { 1492 }).then_some(0));
    let result = &results(&lab.fleet, "mtu", "")[0];
    let names = ["outbound_mtu_bytes", "return_mtu_bytes", "path_mtu_bytes"];
    assert_eq!(names.map(|name| value(result, name)), [3000.0, 1492.0, 1492.0]);
    let finding =
        "Both ends are set to 65535, but frames above 3000 bytes vanish on the way to nas, and above 1492 back";
    assert_says(text(&lab.fleet.json(&["findings"])[0]["text"]), finding);
}

#[test]
fn the_rate_is_what_the_receiver_got_and_not_what_the_sender_sent() {
    let lab = behind(|_| Some(0));
    for result in
        items(&results(&lab.fleet, "throughput", "direction = ['upload', 'download']\nwarmup = '0s'\nduration = '3s'"))
    {
        let received = result["details"]["bytes_received"].as_u64().unwrap();
        assert!((1..=relay::TCP_BYTES).contains(&received), "{result}");
        assert!((0.5..1.5).contains(&(value(result, "bits_per_second") * 3.0 / 8.0 / received as f64)), "{result}");
    }
    assert!(lab.relay.swallowed() > relay::TCP_BYTES);
}

#[test]
fn a_peer_whose_udp_is_blocked_fails_with_the_rule_to_add() {
    let lab = behind(|_| None);
    let result = &results(&lab.fleet, "latency", "duration = '10m'")[0];
    assert_says(text(&result["reason"]), "but not UDP; let TCP and UDP port");
}

#[test]
fn peers_meet_over_ipv6() {
    let (fleet, port) = (Fleet::start(Database::Sqlite), free_port());
    let _agents = ["desk", "nas"].map(|name| peer_on("::1", &fleet, name, port, ""));
    let rate = &results(&fleet, "throughput", "warmup = '0s'\nduration = '1s'")[0];
    assert!(value(rate, "bits_per_second") > 0.0);
    assert_says(&rate["details"].to_string(), "::1");
    assert_eq!(value(&results(&fleet, "latency", "duration = '1s'")[0], "loss_ratio"), 0.0);
    assert!(value(&results(&fleet, "mtu", "")[0], "path_mtu_bytes") >= 65_000.0);
}
