//! Measures benchfleet's own speed and memory against its peers. `docs/figures.md` holds what it prints.

mod disk;
#[cfg(unix)]
mod inventory;
mod process;

use clap::Parser;

#[derive(Parser)]
#[command(about)]
enum Benchmark {
    /// Run the agent and fio in turns on one file system, and print the ratios
    Disk(disk::Options),
    /// Time the inventory of a machine with many drives, beside lsblk
    #[cfg(unix)]
    Inventory(inventory::Options),
}

fn main() -> anyhow::Result<()> {
    match Benchmark::parse() {
        Benchmark::Disk(options) => disk::run(&options),
        #[cfg(unix)]
        Benchmark::Inventory(options) => inventory::run(&options),
    }
}
