//! The Cavalcade program.

mod audio;

mod cli;

fn main() -> std::process::ExitCode {
    cli::run()
}
