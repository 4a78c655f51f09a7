//! The inventory's benchmark. It is an example, since only those may use the unpublished crate that builds its trees
//! and still leave `cargo package --workspace` working.

#[cfg(unix)]
mod race;

#[cfg(unix)]
fn main() -> anyhow::Result<()> {
    race::run(&clap::Parser::parse())
}

#[cfg(not(unix))]
fn main() -> anyhow::Result<()> {
    anyhow::bail!("this benchmark needs Linux")
}
