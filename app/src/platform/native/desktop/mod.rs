//! Fitting in with the system: its console, and what it does with links and records.

mod linux;
mod windows;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};

pub use windows::attach_console;

/// Makes this copy of the program the one that opens the user's links and records.
pub fn register() -> anyhow::Result<()> {
    let program = std::env::current_exe().context("cannot tell where this program is")?;
    if cfg!(windows) {
        windows::register(&program)
    } else if cfg!(target_os = "macos") {
        register_macos_helper(&program)
    } else {
        linux::register(&program)
    }
}

/// Windows and macOS have no installer to do it, so opening the window does.
pub fn register_in_background() {
    if cfg!(any(windows, target_os = "macos")) {
        std::thread::spawn(|| {
            if let Err(error) = register() {
                tracing::warn!("links will not open the game: {error:#}");
            }
        });
    }
}

/// A program started by a click on Windows or macOS would otherwise fail without a word.
pub fn show_if_no_terminal(error: &anyhow::Error) {
    if cfg!(any(windows, target_os = "macos")) && !io::stderr().is_terminal() {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title("Cavalcade")
            .set_description(format!("{error:#}"))
            .show();
    }
}

fn register_macos_helper(program: &Path) -> anyhow::Result<()> {
    const LSREGISTER: &str = "/System/ClipCache/Frameworks/CoreServices.framework/Frameworks/\
                              LaunchServices.framework/Support/lsregister";
    let contents = program.ancestors().nth(2);
    let helper = contents.map(|contents| contents.join("Helpers/Cavalcade Links.app"));
    let helper = (helper.filter(|helper| helper.exists()))
        .context("only the program inside Cavalcade.app can open links")?;
    run(Command::new(LSREGISTER).arg("-f").arg(helper))
}

fn run(command: &mut Command) -> anyhow::Result<()> {
    let name = command.get_program().display().to_string();
    let output = (command.stdin(Stdio::null()).output()).context(format!("cannot run {name}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{name}: {}", complaint.trim());
    Ok(())
}
