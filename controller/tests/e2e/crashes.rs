//! Either side can be killed at any moment, and nothing is lost or doubled.

use benchfleet_proto::wire;
use rustix::process::Signal;
use serde_json::Value;

use crate::harness::*;

fn is_measuring(job: &Value, attempt: u32, test: u32) -> bool {
    job["attempts"] == attempt && job["progress"]["test_index"] == test
}

fn outcomes(results: &Value) -> Vec<String> {
    let outcome = |result: &Value| format!("{} {}", text(&result["test"]["pattern"]), text(&result["status"]));
    items(results).iter().map(outcome).collect()
}

fn a_killed_agent_reports_the_interruption_and_repeats_no_finished_test(database: Database) {
    let fleet = Fleet::start(database);
    let mut agent = Agent::online(&fleet, "desk", &[]);
    let suite = fleet.suite("two", "", &[brief("randread"), lasting("read", "1s", 5)]);
    let waiting = Process::start(&mut fleet.command(&["run", &suite, "--wait", "--json"]));
    fleet.await_job(|job| is_measuring(job, 1, 1));
    agent.kill();
    assert_eq!(agent.files_in_target(), 1);
    agent.start();

    assert_eq!(outcomes(&waiting.finish().succeeded().json()), ["randread ok", "read ok"]);
    assert_eq!(outcomes(&fleet.json(&["results"])), ["randread ok", "read interrupted", "read ok"]);
    await_that("the leftover to go", || agent.files_in_target() == 0);
}

fn a_job_that_took_its_machine_down_twice_is_not_tried_again(database: Database) {
    let fleet = Fleet::start(database);
    let mut agent = Agent::online(&fleet, "desk", &[]);
    let suite = fleet.suite("long", "", &[lasting("read", "10m", 1)]);
    let waiting = Process::start(&mut fleet.command(&["run", &suite, "--wait", "--json"]));
    for attempt in 1..=2 {
        fleet.await_job(|job| job["attempts"] == attempt && agent.files_in_target() == 1);
        agent.kill();
        agent.start();
    }
    assert_eq!(outcomes(&waiting.finish().ended_with(1, "not tried again").json()), ["read interrupted"; 2]);
    assert_eq!(column(&fleet.get("/jobs"), "/status"), ["interrupted"]);
}

fn results_wait_on_the_agents_disk_while_the_controller_is_dead(database: Database) {
    let mut fleet = Fleet::start(database);
    let mut agent = Agent::online(&fleet, "desk", &[]);
    let suite = fleet.suite("three", "", &[brief("randread"), lasting("read", "1s", 3), brief("write")]);
    let waiting = Process::start(&mut fleet.command(&["run", &suite, "--wait", "--json"]));
    fleet.await_job(|job| is_measuring(job, 1, 1));
    fleet.kill();
    await_that("the job to end", || agent.files_in("journal") == 0);
    agent.kill();
    fleet.restart();
    agent.start();

    assert_eq!(outcomes(&waiting.finish().succeeded().json()), ["randread ok", "read ok", "write ok"]);
    assert_eq!((items(&fleet.get("/results")).len(), &fleet.get("/jobs")[0]["attempts"]), (3, &1.into()));
    await_that("an empty outbox", || agent.files_in("outbox") == 0);
}

fn a_cancel_survives_a_reconnection(database: Database) {
    let mut fleet = Fleet::start(database);
    let agent = Agent::online(&fleet, "desk", &[]);
    fleet.json(&["run", &fleet.suite("long", "", &[lasting("read", "10m", 1), brief("write")])]);
    let job = fleet.await_job(|job| is_measuring(job, 1, 0));

    agent.process().signal(Signal::STOP);
    fleet.restart();
    assert_eq!(fleet.json(&["job", "cancel", text(&job["id"])])["status"], "running");
    fleet.restart();
    agent.process().signal(Signal::CONT);
    assert_eq!(column(&fleet.await_ended_jobs(), "/status"), ["cancelled"]);
    assert_eq!((outcomes(&fleet.get("/results")), agent.files_in_target()), (vec!["read cancelled".to_owned()], 0));
}

fn an_agent_runs_its_plan_while_the_controller_is_down(database: Database) {
    let mut fleet = Fleet::start(database);
    let mut agent = Agent::online(&fleet, "desk", &[]);
    fleet.json(&["campaign", "apply", &fleet.suite("often", "schedule = 'every 1m'", &[brief("read")])]);
    await_that("the plan", || agent.state().join("plan").exists());
    fleet.kill();
    // The job's start, its result and its end.
    await_that("a planned job to end", || agent.files_in("outbox") >= 3 && agent.files_in("journal") == 0);
    agent.kill();
    fleet.restart();
    agent.start();

    await_that("an empty outbox", || agent.files_in("outbox") == 0);
    let jobs = fleet.await_ended_jobs();
    let is_planned = |job: &&Value| job["log"].to_string().contains("no controller could be reached");
    let planned = items(&jobs).iter().find(is_planned).unwrap();
    assert_eq!(column(&fleet.get(&format!("/results?round={}", text(&planned["round_id"]))), "/status"), ["ok"]);
    assert_eq!((&planned["status"], agent.files_in("refused")), (&"ok".into(), 0));
}

fn a_result_that_can_never_be_accepted_is_set_aside_and_holds_up_no_other(database: Database) {
    let fleet = Fleet::start(database);
    let other = FakeAgent::with_ssd(&fleet, "other");
    let suite = fleet.suite("tiny", "", &[brief("read")]);
    fleet.json(&["run", &suite]);
    let mut foreign = Vec::new();
    prost::encoding::message::encode(2, &wire::Report::from(report(&other.next_job().unwrap(), 0, 1.0)), &mut foreign);

    let mut agent = Agent::online(&fleet, "desk", &[]);
    agent.kill();
    std::fs::write(agent.state().join("outbox/000000000000"), foreign).unwrap();
    std::fs::write(agent.state().join("outbox/000000000001"), "damaged").unwrap();
    agent.start();
    fleet.json(&["run", &suite, "--on", "desk", "--wait"]);
    assert_says(&agent.process().told(), "no such job");
    assert_eq!((agent.files_in("refused"), items(&fleet.get("/results")).len()), (2, 1));
}

on_both_databases!(
    a_killed_agent_reports_the_interruption_and_repeats_no_finished_test,
    a_job_that_took_its_machine_down_twice_is_not_tried_again,
    results_wait_on_the_agents_disk_while_the_controller_is_dead,
    a_cancel_survives_a_reconnection,
    an_agent_runs_its_plan_while_the_controller_is_down,
    a_result_that_can_never_be_accepted_is_set_aside_and_holds_up_no_other,
);
