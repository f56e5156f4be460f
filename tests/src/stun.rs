use tempfile::TempDir;

use crate::phone::is_installed;
use crate::{Machine, Process, say_skipped};

/// coturn, as a STUN server only.
pub struct Stun {
    /// Its host and port.
    pub address: String,
    _process: Process,
    _folder: TempDir,
}

impl Stun {
    /// `None` after saying that coturn is missing.
    pub fn start(machine: &Machine) -> Option<Self> {
        if !is_installed(&["turnserver"]) {
            say_skipped("coturn's `turnserver` is not installed");
            return None;
        }
        let folder = TempDir::new().expect("a folder for coturn");
        let script = format!(
            "exec turnserver -n --stun-only --no-cli --no-tls --no-dtls --no-tcp -L {} \
             --pidfile pid --db db --log-file stdout >&2",
            machine.address()
        );
        let mut command = machine.command("sh");
        command.args(["-c", &format!("cd {:?}; {script}", folder.path())]);
        let process = Process::spawn(&mut command);
        machine.sh(
            "for _ in $(seq 1200); do ss -lun | grep -q :3478 && exit; sleep 0.1; done; exit 1",
        );
        Some(Self {
            address: format!("{}:3478", machine.address()),
            _process: process,
            _folder: folder,
        })
    }
}
