//! Compiles the protocol with protox, so that building needs no `protoc`.

const SERDE: &str = "#[derive(serde::Serialize, serde::Deserialize)]";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=proto");
    let descriptors = protox::compile(["fleet.proto", "peer.proto"], ["proto"])?;
    let mut builder = tonic_prost_build::configure().build_transport(false).btree_map(".");

    // Each kind of test is copied to and from its message by field name.
    let tagged = format!(r#"{SERDE} #[serde(tag = "kind", rename_all = "snake_case")]"#);
    builder = builder.enum_attribute(".benchfleet.v1.TestSpec.kind", tagged);
    let test_files = descriptors.file.iter().filter(|file| file.name() == "test.proto");
    for message in test_files.flat_map(|file| &file.message_type).filter(|message| message.name() != "TestSpec") {
        let path = format!(".benchfleet.v1.{}", message.name());
        builder = builder.message_attribute(path, format!("{SERDE} #[serde(default, deny_unknown_fields)]"));
    }

    builder.codec_path("crate::wire::codec::SmallBuffers").compile_fds(descriptors)?;
    Ok(())
}
