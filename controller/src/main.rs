fn main() -> std::process::ExitCode {
    benchfleet::run(std::env::args_os())
}
