//! The programs under test. Cargo builds them for each run, so that neither can be stale.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;

/// Today's program, or the one that `CAVALCADE_BIN` names.
pub fn program() -> PathBuf {
    static PATH: LazyLock<PathBuf> = LazyLock::new(|| named_or("CAVALCADE_BIN", build_today));
    PATH.clone()
}

/// The folder of today's web page, or the one that `CAVALCADE_PAGE` names. It is optimised only
/// if the program is.
pub fn page() -> PathBuf {
    static PATH: LazyLock<PathBuf> =
        LazyLock::new(|| env::var_os("CAVALCADE_PAGE").map_or_else(build_page, PathBuf::from));
    PATH.clone()
}

fn build_page() -> PathBuf {
    let mut build = Command::new(workspace().join("app/page/build"));
    let mut folder = workspace().join("target/release/page");
    if cfg!(debug_assertions) {
        // Under the name `page`, every test's program would serve it.
        folder = workspace().join("target/debug/quick-page");
        build.arg("--quick");
    }
    run(build.arg(&folder));
    folder
}

fn named_or(variable: &str, build: fn() -> PathBuf) -> PathBuf {
    let path = env::var_os(variable).map_or_else(build, PathBuf::from);
    assert!(path.is_file(), "there is no program at {path:?}");
    path
}

fn workspace() -> &'static Path {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR"));
    tests.parent().expect("this package is in the workspace")
}

fn build_today() -> PathBuf {
    if !cfg!(debug_assertions) {
        return build(workspace(), &["--release"]);
    }
    // With a test among the targets, dependencies have the features that they have in
    // `cargo test --workspace`, and none is built a second time.
    build(workspace(), &["--workspace", "--test", "analysis"])
}

fn build(source: &Path, arguments: &[&str]) -> PathBuf {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or(OsString::from("cargo")));
    cargo.args(["build", "--quiet", "--bin", "cavalcade"]);
    cargo.arg("--message-format=json-render-diagnostics");
    let messages = run(cargo.args(arguments).current_dir(source));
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
