//! A private PulseAudio server with a virtual microphone and speakers for each seat.
//!
//! They are all channels of one null sink, so a recording has every mouth and ear on one clock.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use cavalcade_tests::Machine;
use tempfile::TempDir;

use super::tape::{self, Tape};

struct Running(Child);

impl Running {
    fn start(command: &mut Command) -> Self {
        Self(command.spawn().expect("PulseAudio's tools are installed"))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// What a seat's microphone hears.
#[derive(Clone, Copy)]
pub enum Pickup {
    Mouth,
    /// Its own speakers, as a laptop's would.
    Speakers,
}

pub struct Studio {
    voices: Vec<Running>,
    _server: Running,
    folder: TempDir,
    seats: usize,
}

impl Studio {
    /// A studio with these seats, or `None` after saying that the test is skipped.
    pub fn new(seats: &[Pickup]) -> Option<Self> {
        let runs = |tool| Command::new(tool).arg("--version").output().is_ok();
        if !["pulseaudio", "pactl", "espeak-ng"].into_iter().all(runs) {
            cavalcade_tests::say_skipped("it needs pulseaudio, pactl and espeak-ng");
            return None;
        }
        let folder = TempDir::new().expect("a folder for the studio");
        let script = folder.path().join("studio.pa");
        fs::write(&script, server_script(folder.path(), seats)).expect("the folder is writable");
        let mut server = client(folder.path(), "pulseaudio");
        server.args([
            "-n",
            "--exit-idle-time=-1",
            "--use-pid-file=no",
            "--realtime=no",
        ]);
        server.args(["--high-priority=no", "--file"]).arg(script);
        let studio = Self {
            voices: Vec::new(),
            _server: Running::start(server.stderr(Stdio::null())),
            folder,
            seats: seats.len(),
        };
        let deadline = Instant::now() + Duration::from_secs(120);
        while !studio.list("sinks").contains("desk") {
            assert!(Instant::now() < deadline, "PulseAudio did not start");
            thread::sleep(Duration::from_millis(50));
        }
        Some(studio)
    }

    /// Gives a program this seat's devices, and no other.
    pub fn seat(&self, seat: usize, command: &mut Command) {
        let path = self.folder.path().join(format!("alsa{seat}.conf"));
        let devices = format!(
            "pcm.default {{ type asym playback.pcm {{ type pulse device ear{seat} }} \
             capture.pcm {{ type pulse device microphone{seat} }} }}"
        );
        fs::write(&path, devices).expect("the folder is writable");
        command.envs(environment(self.folder.path()));
        command.env("ALSA_CONFIG_PATH", path);
    }

    /// The same machine, whose browsers have this seat's devices. Firefox takes the server's
    /// default microphone, so it must be seated last.
    pub fn seat_browser(&self, seat: usize, machine: Machine) -> Machine {
        let mut pactl = client(self.folder.path(), "pactl");
        pactl.args(["set-default-source", &format!("microphone{seat}")]);
        assert!(pactl.status().expect("pactl runs").success());
        machine
            .with_variable("PULSE_SERVER", self.folder.path().join("socket"))
            .with_variable("PULSE_SINK", format!("ear{seat}"))
            .with_variable("PULSE_SOURCE", format!("microphone{seat}"))
    }

    /// Has a seat's mouth say this over and over.
    pub fn say(&mut self, seat: usize, words: &str) {
        const WAV_HEADER: usize = 44;
        let mut speaker = client(self.folder.path(), "espeak-ng");
        speaker.args(["--stdout", "-z", "-p", &(35 + 15 * seat).to_string(), words]);
        let wav = speaker.output().expect("espeak-ng runs").stdout;
        let mut player = client(self.folder.path(), "pacat");
        player.args([
            "--device=desk",
            "--rate=22050",
            "--channels=1",
            "--no-remix",
        ]);
        player.arg(format!("--channel-map=aux{}", 2 * seat));
        let mut voice = Running::start(player.stdin(Stdio::piped()).stderr(Stdio::null()));
        let mut mouth = voice.0.stdin.take().expect("its input is piped");
        thread::spawn(move || while mouth.write_all(&wav[WAV_HEADER..]).is_ok() {});
        self.voices.push(voice);
    }

    pub fn record(&self, seconds: usize) -> Tape {
        let channels = 2 * self.seats;
        let mut recorder = client(self.folder.path(), "parec");
        recorder.args([
            "--device=desk.monitor",
            "--format=float32le",
            "--latency-msec=100",
        ]);
        recorder.arg(format!("--rate={}", tape::RATE));
        recorder.arg(format!("--channels={channels}"));
        recorder.arg(format!("--channel-map={}", channel_map(self.seats)));
        let mut recorder = Running::start(recorder.stdout(Stdio::piped()));
        let mut bytes = vec![0; seconds * tape::RATE * channels * size_of::<f32>()];
        let output = recorder.0.stdout.as_mut().expect("its output is piped");
        output.read_exact(&mut bytes).expect("parec goes on");
        let samples = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes);
        Tape::new(samples.collect(), channels)
    }

    /// How many microphones programs hold open.
    pub fn open_microphones(&self) -> usize {
        self.list("source-outputs")
            .matches("protocol-native")
            .count()
    }

    fn list(&self, what: &str) -> String {
        let mut pactl = client(self.folder.path(), "pactl");
        let output = pactl.args(["list", "short", what]).output();
        String::from_utf8_lossy(&output.expect("pactl runs").stdout).into_owned()
    }
}

fn environment(folder: &Path) -> [(&'static str, PathBuf); 4] {
    [
        ("PULSE_SERVER", folder.join("socket")),
        ("HOME", folder.into()),
        ("XDG_CONFIG_HOME", folder.into()),
        ("XDG_RUNTIME_DIR", folder.into()),
    ]
}

fn client(folder: &Path, program: &str) -> Command {
    let mut command = Command::new(program);
    command.envs(environment(folder));
    command
}

fn channel_map(seats: usize) -> String {
    let names: Vec<_> = (0..2 * seats).map(|index| format!("aux{index}")).collect();
    names.join(",")
}

fn server_script(folder: &Path, seats: &[Pickup]) -> String {
    let mut modules = vec![format!(
        "null-sink sink_name=desk rate=48000 norewinds=1 channels={} channel_map={}",
        2 * seats.len(),
        channel_map(seats.len())
    )];
    for (seat, pickup) in seats.iter().enumerate() {
        let (mouth, ear) = (2 * seat, 2 * seat + 1);
        let heard = match pickup {
            Pickup::Mouth => mouth,
            Pickup::Speakers => ear,
        };
        let mono = "remix=no channels=1 channel_map=mono master_channel_map=aux";
        modules.extend([
            format!("remap-sink master=desk sink_name=ear{seat} {mono}{ear}"),
            format!("remap-source master=desk.monitor source_name=microphone{seat} {mono}{heard}"),
        ]);
    }
    let socket = folder.join("socket").display().to_string();
    modules.push(format!(
        "native-protocol-unix auth-anonymous=1 socket={socket}"
    ));
    let lines = modules
        .iter()
        .map(|each| format!("load-module module-{each}\n"));
    lines.collect()
}
