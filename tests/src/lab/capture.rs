//! Every packet that enters or leaves one of a lab's machines.

use std::time::Duration;
use std::{fs, thread};

use tempfile::TempDir;

use super::Machine;
use crate::Process;

const END: &str = "the end of the capture";

/// A running `tcpdump`.
pub struct Capture {
    machine: Machine,
    folder: TempDir,
    process: Process,
}

impl Capture {
    /// Returns once it is listening.
    pub fn start(machine: &Machine) -> Self {
        let folder = TempDir::new().expect("a folder for the capture");
        let script = format!(
            "exec tcpdump -Z root -i any -n -l -A '(udp or tcp or igmp) and \
             (udp port 9 or not (host 127.0.0.1 or host ::1))' > {:?}",
            folder.path().join("packets")
        );
        let mut process = Process::spawn(machine.command("sh").args(["-c", &script]));
        process.wait_for_error("listening on");
        Self {
            machine: machine.clone(),
            folder,
            process,
        }
    }

    /// The packets so far, each as a line of addresses and then its contents. Loopback is left out.
    pub fn finish(mut self) -> String {
        self.machine
            .sh(&format!("bash -c 'echo {END} > /dev/udp/127.0.0.1/9'"));
        loop {
            let text = fs::read_to_string(self.folder.path().join("packets")).unwrap_or_default();
            if let Some(end) = text.find(END) {
                self.process.kill();
                let marker = text[..end].rfind(" lo ").expect("the marker has a heading");
                return text[..text[..marker].rfind('\n').unwrap_or(0)].to_owned();
            }
            assert!(
                !self.process.errors().contains("packets captured"),
                "tcpdump has ended"
            );
            thread::sleep(Duration::from_millis(50));
        }
    }
}
