//! The Cavalcade program.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    cavalcade::run()
}
