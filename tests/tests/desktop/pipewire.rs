//! A private PipeWire with a silent microphone and speakers, reached through its ALSA plug-in.

use std::path::Path;

use crate::desk::Desk;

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
