//! Commands through a controller: only the machine's owner can allow them.

use std::fs;
use std::path::Path;

use crate::harness::*;

fn command(keys: &str) -> String {
    format!("[[test]]\nkind = 'command'\nwarmup = 0\nrepeat = 1\n{keys}\n")
}

#[test]
fn a_command_runs_only_where_its_owner_allowed_commands_or_named_it() {
    let fleet = Fleet::start(Database::Sqlite);
    let agent = Agent::online(&fleet, "desk", &["--allow", "peers"]);
    let made = || agent.state().join("work/made").exists();
    let run = |keys: &str| fleet.cli(&["run", &fleet.suite("make", "", &[command(keys)]), "--wait"]);
    run("run = ['touch', 'made']").ended_with(1, "--allow commands");

    let config = agent.state().join("config.toml");
    fs::write(
        &config,
        fs::read_to_string(&config).unwrap() + "[commands]\nnothing = ['true']\nmake = ['touch', 'made']",
    )
    .unwrap();
    await_that("the agent to read its config", || {
        let suite = fleet.suite("nothing", "", &[command("run = 'nothing'")]);
        fleet.cli(&["run", &suite, "--wait", "--json"]).json()[0]["status"] == "ok"
    });
    for widened in ["setup = 'touch other'", "cleanup = 'touch other'", "folder = '.'", "nice = -5"] {
        run(&format!("run = 'make'\n{widened}")).ended_with(1, "has not allowed");
    }
    assert!(!made());
    run("run = 'make'").succeeded();
    assert!(made());
}

#[test]
fn a_command_works_in_each_chosen_target_and_otherwise_runs_once() {
    let fleet = Fleet::start(Database::Sqlite);
    let agent = Agent::online(&fleet, "desk", &["--allow", "commands"]);
    let second = agent.folder("second");
    agent.cli(&["target", "add", &second]).succeeded();
    await_that("the new target", || items(&fleet.get("/machines/desk")["targets"]).len() == 2);
    let suite = fleet.suite("where", "", &[command("run = ['pwd']")]);

    let placed = fleet.json(&["run", &suite, "--target", &second, "--target", &agent.target, "--wait"]);
    assert_eq!(column(&placed, "/details/output"), [&second, &agent.target]);
    assert_eq!(column(&placed, "/target"), [&second, &agent.target]);
    let once = fleet.json(&["run", &suite, "--wait"]);
    assert!(items(&once).len() == 1 && once[0]["drive"].is_null());
    assert!(Path::new(text(&once[0]["details"]["output"])).ends_with("state/work"));
}

#[test]
fn a_name_and_a_swept_parameter_reach_the_result_with_a_controller_or_without() {
    let fleet = Fleet::start(Database::Sqlite);
    let agent = Agent::online(&fleet, "desk", &["--allow", "commands"]);
    let swept = command("name = 'greet'\nrun = ['echo', '{parameter}']\nparameter = ['a', 'b']");
    let suite = fleet.suite("named", "", &[swept, command("run = ['true']")]);
    let alone = agent.cli(&["bench", &suite, "--json"]).succeeded().json();
    for results in [alone, fleet.json(&["run", &suite, "--wait"])] {
        let texts = |key| items(&results).iter().map(|result| result["test"].get(key).map(text)).collect::<Vec<_>>();
        assert_eq!(texts("name"), [Some("greet"), Some("greet"), None]);
        assert_eq!(texts("parameter"), [Some("a"), Some("b"), None]);
    }
    assert_says(&fleet.cli(&["results"]).succeeded().printed, "greet: echo b");
}

#[test]
fn the_controllers_own_agent_runs_commands_too() {
    let (home, suite) = (temporary_folder(), "[[test]]\nkind = 'command'\nrun = ['true']");
    fs::write(home.path().join("true.toml"), suite).unwrap();
    let mut bench = controller_command(home.path(), &["agent", "--", "benchfleet-agent", "--state-dir", "state"]);
    Outcome::of(bench.args(["bench", "true.toml"]).current_dir(home.path())).succeeded();
}

fn a_leak_is_a_finding_until_a_run_shows_none(database: Database) {
    let fleet = Fleet::start(database);
    let _agent = Agent::online(&fleet, "desk", &["--allow", "commands"]);
    let script =
        fleet.file("server", "for _ in $(seq 50); do head -c 2M /dev/zero; sleep 0.2; done | tail > /dev/null");
    let suite = fleet.suite("server", "", &[command(&format!("run = ['sh', '{script}']"))]);
    fleet.json(&["run", &suite, "--wait"]);
    assert_says(text(&fleet.json(&["findings"])[0]["text"]), "memory kept growing");

    fleet.file("server", "true");
    fleet.json(&["run", &suite, "--wait"]);
    assert!(!column(&fleet.json(&["findings"]), "/kind").contains(&"observation"));
}

on_both_databases!(a_leak_is_a_finding_until_a_run_shows_none);
