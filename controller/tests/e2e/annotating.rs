//! Tagging, noting and excluding results from the command line.

use serde_json::json;

use crate::harness::*;

/// With the ids as a user finds them in the table.
fn fleet_with_two_results() -> (Fleet, [String; 2]) {
    let fleet = Fleet::start(Database::Sqlite);
    let table = "Date,Drive,Port type,4k random read (IOPS)\n2026-01-01,Blue,rear,100\n2026-01-02,Blue,rear,200\n";
    fleet.cli(&["import", &fleet.file("table", table)]).succeeded();
    let printed = fleet.cli(&["results", "--ids"]).succeeded().printed.clone();
    let rows = printed.lines().filter(|line| line.contains("random read"));
    let ids: Vec<String> = rows.map(|row| row.split(' ').next().unwrap().to_owned()).collect();
    (fleet, ids.try_into().unwrap())
}

#[test]
fn tags_are_added_to_those_that_a_result_has_and_an_empty_note_removes_the_note() {
    let (fleet, [id, other]) = fleet_with_two_results();
    let tags = |changes: &[&str]| fleet.json(&[&["result", "tag", &id], changes].concat())["tags"].clone();
    assert_eq!(tags(&["cable=long", "fan=on"]), json!({"port_type": "rear", "cable": "long", "fan": "on"}));
    assert_eq!(tags(&["cable=short", "--remove", "fan", "--remove", "port_type"]), json!({"cable": "short"}));
    assert_eq!(fleet.json(&["result", "show", &other])["tags"], json!({"port_type": "rear"}));
    fleet.cli(&["result", "tag", &id, "cable"]).ended_with(2, "KEY=VALUE");
    fleet.cli(&["result", "tag", &id]).ended_with(2, "KEY=VALUE");

    fleet.cli(&["result", "note", &id, "A backup ran"]).succeeded();
    let shown = fleet.cli(&["result", "show", &id]);
    for words in ["Tags: cable=short", "Note: A backup ran", "randread", "iops"] {
        assert_says(&shown.succeeded().printed, words);
    }
    assert!(fleet.json(&["result", "note", &id, ""])["note"].is_null());
}

#[test]
fn several_results_are_excluded_at_once_or_none_if_one_is_unknown() {
    let (fleet, [first, second]) = fleet_with_two_results();
    let excluded = || [&first, &second].map(|id| fleet.json(&["result", "show", id])["excluded"] == true);
    let unknown = uuid::Uuid::nil().to_string();
    fleet.cli(&["result", "exclude", &first, &unknown]).ended_with(2, "there is no result");
    assert_eq!(excluded(), [false, false]);
    assert_says(&fleet.cli(&["result", "exclude", &first, &second]).succeeded().printed, "excluded");
    assert_eq!(excluded(), [true, true]);
    assert_eq!(column(&fleet.json(&["result", "include", &second]), "/id"), [&second]);
    assert_eq!(excluded(), [true, false]);
}
