//! The program under test and its page. Cargo builds them for each run, so that neither is stale.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;

/// The program with its page beside it, as it is shipped. `CAVALCADE_BIN` names another one.
pub fn program() -> PathBuf {
    static PATH: LazyLock<PathBuf> = LazyLock::new(|| {
        let path = env::var_os("CAVALCADE_BIN").map_or_else(build_with_page, PathBuf::from);
        assert!(path.is_file(), "there is no program at {path:?}");
        path
    });
    PATH.clone()
}

/// The folder of the program's page. `CAVALCADE_PAGE` names another one, to the program too.
pub fn page() -> PathBuf {
    env::var_os("CAVALCADE_PAGE").map_or_else(|| program().with_file_name("page"), PathBuf::from)
}

/// Both are optimised if the test is.
fn build_with_page() -> PathBuf {
    let program = build_program();
    if env::var_os("CAVALCADE_PAGE").is_none() {
        let mut build = Command::new(workspace().join("app/page/build"));
        if cfg!(debug_assertions) {
            build.arg("--quick");
        }
        run(build.arg(program.with_file_name("page")));
    }
    program
}

fn workspace() -> &'static Path {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR"));
    tests.parent().expect("this package is in the workspace")
}

fn build_program() -> PathBuf {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or(OsString::from("cargo")));
    cargo.args(["build", "--quiet", "--bin", "cavalcade"]);
    cargo.arg("--message-format=json-render-diagnostics");
    if cfg!(debug_assertions) {
        // With a test among the targets, dependencies have the features that they have in
        // `cargo test --workspace`, and none is built a second time.
        cargo.args(["--workspace", "--test", "analysis"]);
    } else {
        cargo.arg("--release");
    }
    let messages = run(cargo.current_dir(workspace()));
    let program = |line| {
        let message: Value = serde_json::from_str(line).ok()?;
        let path = message["executable"].as_str()?;
        (message["target"]["name"] == "cavalcade").then(|| PathBuf::from(path))
    };
    (messages.lines().find_map(program)).expect("cargo names the program that it built")
}

fn run(command: &mut Command) -> String {
    // Cargo sets these for a test, and some build scripts run again whenever they change.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.unwrap_or_else(|error| panic!("{command:?} cannot be run: {error}"));
    assert!(output.status.success(), "{command:?} failed");
    String::from_utf8_lossy(&output.stdout).into_owned()
}
