//! Compiles the protocol with protox, so that building needs no `protoc`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=proto");
    let descriptors = protox::compile(["fleet.proto"], ["proto"])?;
    let builder = tonic_prost_build::configure().build_transport(false).btree_map(".");
    builder.codec_path("crate::wire::codec::SmallBuffers").compile_fds(descriptors)?;
    Ok(())
}
