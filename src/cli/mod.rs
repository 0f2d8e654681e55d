//! The command line.

mod network;
mod replay;
mod values;

pub fn run() -> std::process::ExitCode {
    std::process::ExitCode::SUCCESS
}
