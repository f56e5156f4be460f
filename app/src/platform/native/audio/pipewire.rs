//! Plays through PipeWire's ALSA plug-in, on which cpal's thread would spin.
//!
//! That plug-in takes back its "ready" signal only when it is asked anew what to wait on. cpal asks
//! once, whereas ALSA's own wait asks each time.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use alsa::pcm::{Access, Format, Frames, HwParams, PCM};
use alsa::{Direction, ValueOr};
use cpal::{BufferSize, StreamConfig};

const USUAL_PERIOD: Frames = 1024;
/// How soon the thread sees that it is no longer wanted, in milliseconds.
const LONGEST_WAIT: u32 = 100;
/// The rest after an error, or after a signal that was false.
const REST: Duration = Duration::from_millis(2);

pub struct PipeWireOutput {
    pcm: PCM,
    period: Frames,
    samples: Vec<f32>,
}

/// Dropping it closes the device.
pub struct OutputThread {
    is_wanted: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl PipeWireOutput {
    /// `None` unless this ALSA device is PipeWire's and takes this configuration.
    pub fn open(name: &str, config: StreamConfig) -> Option<Self> {
        let pcm = PCM::new(name, Direction::Playback, true).ok()?;
        let mut description = alsa::Output::buffer_open().ok()?;
        pcm.dump(&mut description).ok()?;
        if !description.to_string().contains("PipeWire") {
            return None;
        }
        let period = configure(&pcm, config).ok()?;
        let samples = vec![0.0; period as usize * usize::from(config.channels)];
        Some(Self {
            pcm,
            period,
            samples,
        })
    }

    /// Calls `fill` and `report` as cpal calls its two callbacks.
    pub fn play(
        mut self,
        mut fill: impl FnMut(&mut [f32]) + Send + 'static,
        mut report: impl FnMut(cpal::Error) + Send + 'static,
    ) -> OutputThread {
        let is_wanted = Arc::new(AtomicBool::new(true));
        let goes_on = Arc::clone(&is_wanted);
        let thread = thread::spawn(move || {
            while goes_on.load(Ordering::Relaxed) {
                if let Err(error) = self.feed(&mut fill) {
                    report(error.into());
                    if self.pcm.try_recover(error, true).is_err() {
                        thread::sleep(REST);
                    }
                }
            }
        });
        let thread = Some(thread);
        OutputThread { is_wanted, thread }
    }

    fn feed(&mut self, fill: &mut impl FnMut(&mut [f32])) -> alsa::Result<()> {
        self.pcm.wait(Some(LONGEST_WAIT))?;
        if self.pcm.avail_update()? < self.period {
            thread::sleep(REST);
            return Ok(());
        }
        fill(&mut self.samples);
        self.pcm.io_f32()?.writei(&self.samples).map(drop)
    }
}

/// Two periods of buffer, as cpal has. Returns the period that was granted.
fn configure(pcm: &PCM, config: StreamConfig) -> alsa::Result<Frames> {
    let hardware = HwParams::any(pcm)?;
    hardware.set_access(Access::RWInterleaved)?;
    hardware.set_format(Format::float())?;
    hardware.set_channels(config.channels.into())?;
    hardware.set_rate(config.sample_rate, ValueOr::Nearest)?;
    let wanted = match config.buffer_size {
        BufferSize::Fixed(frames) => frames as Frames,
        BufferSize::Default => USUAL_PERIOD,
    };
    let period = hardware.set_period_size_near(wanted, ValueOr::Nearest)?;
    hardware.set_buffer_size_near(2 * period)?;
    pcm.hw_params(&hardware)?;
    let software = pcm.sw_params_current()?;
    software.set_avail_min(period)?;
    software.set_start_threshold(2 * period)?;
    pcm.sw_params(&software)?;
    Ok(period)
}

impl Drop for OutputThread {
    fn drop(&mut self) {
        self.is_wanted.store(false, Ordering::Relaxed);
        // A panic there has been printed already.
        drop(self.thread.take().map(JoinHandle::join));
    }
}
