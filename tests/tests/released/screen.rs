//! A virtual display, since the released program asks for a rematch only from its window.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

pub struct Screen {
    server: Child,
    display: String,
}

impl Screen {
    pub fn new() -> Self {
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp"])
            .args(["-screen", "0", "1120x760x24"])
            .stdout(Stdio::piped())
            .spawn()
            .expect("Xvfb is installed");
        let mut number = String::new();
        let mut output = BufReader::new(server.stdout.take().expect("its output is piped"));
        output.read_line(&mut number).expect("it names its display");
        let display = format!(":{}", number.trim());
        Self { server, display }
    }

    /// Makes a command open its window here.
    pub fn hosts<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
    }

    pub fn click(&self, point: [u32; 2]) {
        let mut xdotool = Command::new("xdotool");
        xdotool
            .arg("mousemove")
            .args(point.map(|at| at.to_string()));
        let clicked = self.hosts(&mut xdotool).args(["click", "1"]).status();
        assert!(clicked.expect("xdotool is installed").success());
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
