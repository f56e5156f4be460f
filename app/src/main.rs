//! The Cavalcade program.

#![cfg_attr(not(test), windows_subsystem = "windows")]

mod audio;
mod cli;
mod desktop;
mod settings;
mod storage;
mod window;

fn main() -> std::process::ExitCode {
    desktop::attach_console();
    cli::run()
}
