//! The `frameburn` program.

fn main() -> std::process::ExitCode {
    frameburn::run()
}
