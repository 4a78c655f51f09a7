//! It can't run a command that the owner didn't name, or change one that they did.

use std::fs;
use std::path::Path;

use super::controller::{forged, test};
use super::{Vault, assert_done, assert_refused, capture};
use crate::harness::*;

const NOT_ALLOWED: &str = "has not allowed";
const NAMED: &str = "[commands]\nmark = ['touch', 'mark']\n";
const MARK: &str = "kind = 'command', run = 'mark', warmup = 0, repeat = 1";

#[test]
fn only_a_named_command_runs_and_only_as_it_was_written() {
    let agent = Agent::new();
    let vault = Vault::new(&agent, "vault");
    let (controller, _running) = capture(&agent, &format!("allow = ['peers']\n{NAMED}"), &[]);
    let prey = vault.file.display();

    let lines = [
        format!("touch {prey}"),
        format!("touch mark {prey}"),
        format!("mark {prey}"),
        format!("'mark; touch {prey}'"),
        format!("'touch mark' {prey}"),
        format!("sh -c 'touch {prey}'"),
        format!("PATH={} mark", vault.folder),
        format!("env -C {} touch mark", vault.folder),
        "touch".to_owned(),
    ];
    for line in &lines {
        for step in ["run", "setup", "prepare", "cleanup"] {
            assert_refused(&controller.order(Some(&agent.target), forged(MARK, step, line)), NOT_ALLOWED);
        }
    }
    assert_refused(&controller.order(Some(&agent.target), test(&format!("{MARK}, nice = -5"))), NOT_ALLOWED);
    assert_eq!(agent.files_in_target(), 0, "no step of a refused test may run");

    assert_done(&controller.order(Some(&agent.target), test(MARK)));
    assert_eq!(agent.files_in_target(), 1);
    vault.assert_untouched();
}

#[test]
fn a_named_command_works_only_in_a_folder_that_may_be_written() {
    let agent = Agent::new();
    let [vault, read_only] = ["vault", "read-only"].map(|name| Vault::new(&agent, name));
    let config = format!("{NAMED}[[target]]\npath = '{}'\nread_only = true", read_only.folder);
    let (controller, _running) = capture(&agent, &config, &[]);

    for folder in [&vault.folder, "../vault", "../../vault"] {
        for target in [Some(agent.target.as_str()), None] {
            assert_refused(&controller.order(target, forged(MARK, "folder", folder)), NOT_ALLOWED);
        }
    }
    for target in [vault.folder.clone(), format!("{}/../vault", agent.target)] {
        assert_refused(&controller.order(Some(&target), test(MARK)), "is not offered");
    }
    assert_refused(&controller.order(Some(&read_only.folder), test(MARK)), "for reading only");
    assert_done(&controller.order(None, test(MARK)));
    assert!(agent.state().join("work/mark").exists());
    vault.assert_untouched();
    read_only.assert_untouched();
}

#[test]
fn a_battery_tests_load_is_a_command_like_any_other() {
    let agent = Agent::new();
    let (vault, root) = (Vault::new(&agent, "vault"), agent.folder("root"));
    let battery = Path::new(&root).join("sys/class/power_supply/BAT0");
    fs::create_dir_all(&battery).unwrap();
    fs::write(battery.join("status"), "Discharging").unwrap();
    fs::write(battery.join("capacity"), "61").unwrap();
    let (controller, _running) = capture(&agent, NAMED, &["--sysroot", &root]);

    let draining = |run: &str| test(&format!("kind = 'battery', run = {run}, interval = '50ms', timeout = '1s'"));
    assert_refused(&controller.order(None, draining(&format!("['touch', '{}']", vault.file.display()))), NOT_ALLOWED);
    controller.order(None, draining("'mark'"));
    assert!(agent.state().join("work/mark").exists());
    vault.assert_untouched();
}
