//! A real agent on a made-up machine. Its hardware is a sysroot, and in a mount namespace its folders are under `/mnt`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use benchfleet_sysroot::{AtaDrive, Sysroot, UsbDevice};
use tempfile::TempDir;

use crate::harness::*;

pub(super) const TARGET: &str = "/mnt/frozen-target";
const BATTERY: &str = "/sys/class/power_supply/BAT0";

pub(super) struct Machine {
    process: Option<Process>,
    root: Sysroot,
    home: TempDir,
}

impl Machine {
    /// It has an SSD in a dock, and a battery that is nearly empty.
    pub(super) fn laptop(fleet: &Fleet, peer_port: u16) -> Self {
        let root = Sysroot::default();
        let disk = root.bridged(&root.onboard_usb("5000"), "sdb", UsbDevice::UAS_DOCK, AtaDrive::SSD);
        AtaDrive::SSD.tell_udev(&disk);
        disk.partition(1).mount("/mnt");
        root.set(BATTERY, &[("status", "Discharging"), ("capacity", "6")]);
        Self::online(fleet, "laptop", root, peer_port)
    }

    /// Its second drive gives the same serial as the laptop's, which is a question.
    pub(super) fn nas(fleet: &Fleet, peer_port: u16) -> Self {
        let root = Sysroot::default();
        let disk = root.sata(&root.onboard_sata(), "sda", AtaDrive::HDD, 3);
        AtaDrive::HDD.tell_udev(&disk);
        disk.partition(1).mount("/mnt");
        AtaDrive::SSD.tell_udev(&root.sata(&root.onboard_sata(), "sdb", AtaDrive::SSD, 3));
        Self::online(fleet, "nas", root, peer_port)
    }

    fn online(fleet: &Fleet, name: &str, root: Sysroot, peer_port: u16) -> Self {
        root.set("/proc/sys/kernel", &[("hostname", name), ("osrelease", "6.1.0-example"), ("random/boot_id", name)]);
        root.write("/proc/cpuinfo", "processor : 0\nmodel name : Example CPU\n");
        let home = temporary_folder();
        ["state", "frozen-target"].iter().for_each(|folder| fs::create_dir(home.path().join(folder)).unwrap());
        fs::write(home.path().join("frozen-target/film"), vec![7; 16 << 20]).unwrap();
        let config = format!(
            "allow = ['commands', 'peers']\nhosts = ['127.0.0.0/8', '*.lab.test']\ntrusted_resolvers = ['127.0.0.2']\n\
             commands = {{ nothing = ['true'] }}\nmax_write = {{ per_day = '20g' }}\n\
             peers = {{ listen = '127.0.0.1', port = {peer_port} }}"
        );
        fs::write(home.path().join("state/config.toml"), config).unwrap();

        let agent = |arguments: &[&str]| command(&home, &root, arguments);
        let label = format!("role={name}");
        Outcome::of(&mut agent(&["join", &fleet.ticket(&[]), "--label", &label, "--target", TARGET])).succeeded();
        let process = Some(Process::start(&mut agent(&["run"])));
        fleet.await_online(name, true);
        Self { process, root, home }
    }

    pub(super) fn drain_battery(&self) {
        self.root.set(BATTERY, &[("capacity", "5")]);
    }

    pub(super) fn state(&self) -> PathBuf {
        self.home.path().join("state")
    }

    /// Lets the first test of its last job end, and kills the agent in the second.
    pub(super) fn crash_with_a_spooled_result(&mut self) {
        let has = |folder: &str| fs::read_dir(self.state().join(folder)).unwrap().next().is_some();
        fs::write(self.home.path().join("frozen-target/go"), "").unwrap();
        await_that("a spooled result, and the next test's file", || has("outbox") && has("ledger"));
        self.process = None;
    }
}

fn command(home: &TempDir, root: &Sysroot, arguments: &[&str]) -> Command {
    let mut command = isolated("unshare");
    command.args((!rustix::process::geteuid().is_root()).then_some("--map-root-user"));
    command.args(["--mount", "sh", "-c", r#"mount --bind "$0" /mnt && exec "$@""#]).arg(home.path());
    command.arg(Agent::program()).args(["--state-dir", "/mnt/state"]).args(arguments).arg("--sysroot").arg(root.path());
    command
}
