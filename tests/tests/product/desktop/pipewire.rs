//! A private PipeWire with a silent microphone and speakers, reached through its ALSA plug-in.

use std::fs;
use std::path::Path;

use cavalcade_tests::{Player, Process};

use super::desk::Desk;

/// Where `unpack-pipewire-alsa` puts it.
const PLUG_IN: &str = "../target/tools/pipewire-alsa/libasound_module_pcm_pipewire.so";

pub fn start(desk: &mut Desk) {
    desk.start("pipewire");
    desk.wait_for_output("pw-cli info 0", "Core");
    desk.start("wireplumber");
    for class in ["Audio/Sink", "Audio/Source/Virtual"] {
        let device = format!("factory.name=support.null-audio-sink media.class={class}");
        let device =
            format!("{{ {device} node.name={class} object.linger=true audio.position=[FL,FR] }}");
        desk.run(&format!("pw-cli create-node adapter {device}"));
    }
    desk.wait_for_output("pw-metadata", "default.audio.source");
    let plug_in = Path::new(env!("CARGO_MANIFEST_DIR")).join(PLUG_IN);
    let config = format!("pcm_type.pipewire.lib {plug_in:?}\npcm.default.type pipewire");
    desk.write("alsa.conf", &config);
}

pub fn wait_for_sound(desk: &Desk) {
    desk.wait_for_output("pw-cli ls Node", "Stream/Output/Audio");
}

#[test]
#[ignore = "it needs a desktop's programs"]
fn the_microphone_and_the_speakers_work_without_the_threads_that_would_spin() {
    let (mut desk, player) = (Desk::new(), Player::local());
    desk.start_bus();
    start(&mut desk);
    let mut talker = Process::spawn(desk.hosts(&mut player.command("host --voice talk")));
    wait_for_sound(&desk);
    // It says so only once it has read three seconds from the microphone.
    talker.wait_for_error("it gives only silence");
    let threads = fs::read_dir(format!("/proc/{}/task", talker.id())).expect("it runs");
    let names: String = (threads.flatten())
        .flat_map(|it| fs::read_to_string(it.path().join("comm")))
        .collect();
    assert!(!names.contains("cpal_alsa"), "{names}");
    assert!(!talker.errors().contains("Speakers"), "{}", talker.errors());
}
