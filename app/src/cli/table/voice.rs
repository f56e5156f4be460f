//! Voice chat at a table with no window.

use cavalcade_net::Session;
use clap::ValueEnum;

use crate::cli::output::tell;
use crate::platform::voice::{Detour, Voice, VoiceStatus};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum VoiceMode {
    /// Hear the others, with the microphone closed
    Listen,
    /// Also open the microphone, and send it whenever somebody speaks into it
    Talk,
}

impl VoiceMode {
    pub fn start(self, session: &Session) -> Voice {
        let mut told = [None; 2];
        let warn = move |status: &VoiceStatus| {
            let troubles = [status.microphone_trouble, status.speakers_trouble];
            for (index, device) in ["Microphone", "Speakers"].into_iter().enumerate() {
                if let Some(trouble) = troubles[index].filter(|&new| Some(new) != told[index]) {
                    tell(format_args!("warning: {device}: {trouble}"));
                }
            }
            told = troubles;
        };
        let voice = Voice::at_table(session, warn, Detour::default());
        voice.set_microphone(self == Self::Talk);
        voice
    }
}
