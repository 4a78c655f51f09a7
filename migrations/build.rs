//! The macro that embeds the migrations doesn't notice a new file by itself.

fn main() {
    println!("cargo::rerun-if-changed=sqlite");
    println!("cargo::rerun-if-changed=postgres");
}
