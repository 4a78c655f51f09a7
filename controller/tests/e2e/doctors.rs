//! Both programs' `doctor`, their logs and their completions.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::harness::*;

/// The exit status, and each check that is not `ok` with its message.
fn complaints(outcome: &Outcome) -> (Option<i32>, String) {
    let checks = outcome.json();
    let bad = items(&checks).iter().filter(|check| check["status"] != "ok" && check["check"] != "engines");
    (outcome.code, bad.map(|check| format!("{}: {}\n", text(&check["check"]), text(&check["message"]))).collect())
}

#[test]
fn both_doctors_are_content_with_a_sound_fleet_and_name_what_then_breaks() {
    let mut fleet = Fleet::start(Database::Sqlite);
    let agent = Agent::online(&fleet, "desk", &[]);
    let doctor = ["doctor", "--json"];
    assert_eq!(complaints(&fleet.cli(&doctor)), (Some(0), String::new()));
    assert_eq!(complaints(&agent.cli(&doctor)), (Some(0), String::new()));
    assert!(fleet.get("/machines/desk")["problem"].is_null());

    fleet.json(&["machine", "revoke", "desk"]);
    fs::remove_dir(&agent.target).unwrap();
    fs::set_permissions(agent.state().join("membership.toml"), fs::Permissions::from_mode(0o644)).unwrap();
    let (code, said) = complaints(&agent.cli(&doctor));
    assert_eq!(code, Some(1));
    ["revoked", "chmod 600", "is missing"].iter().for_each(|words| assert_says(&said, words));

    fleet.kill();
    fs::write(fleet.data().join("config.toml"), "lisen = 1").unwrap();
    let (code, said) = complaints(&fleet.cli(&doctor));
    assert_eq!(code, Some(1));
    ["line 1", "no controller answers"].iter().for_each(|words| assert_says(&said, words));
    assert_says(&complaints(&agent.cli(&doctor)).1, "firewall");
}

#[test]
fn a_log_can_be_json() {
    let fleet = Fleet::start(Database::Sqlite);
    let agent = Agent::new();
    agent.join(&fleet.ticket(&[]), &["--name", "desk"]).succeeded();
    let running = Process::start(agent.command(&["run"]).env("BENCHFLEET_LOG_FORMAT", "json"));
    running.await_saying("desk\"}\n");
    let entry: Value = serde_json::from_str(running.told().lines().next().unwrap()).unwrap();
    assert_eq!([text(&entry["level"]), text(&entry["message"])], ["INFO", "connected as desk"]);
}

#[test]
fn completions_are_for_the_program_that_was_asked_for() {
    let fleet = Fleet::unstarted(Database::Sqlite);
    assert_says(&fleet.cli(&["completions", "bash"]).succeeded().printed, "--agent-listen");
    assert_says(&fleet.cli(&["completions", "fish", "--agent"]).succeeded().printed, "complete -c benchfleet-agent");
}
