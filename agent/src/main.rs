fn main() -> std::process::ExitCode {
    benchfleet_agent::run(std::env::args_os())
}
