//! Plays and records through PipeWire's ALSA plug-in, on which cpal's threads would spin.
//!
//! That plug-in takes back its "ready" signal only when it is asked anew what to wait on. cpal asks
//! once, whereas ALSA's own wait asks each time.
//!
//! cpal's own `pipewire` host is linked to libpipewire, so the program would not start on a system
//! that lacks it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use alsa::pcm::{Access, Format, Frames, HwParams, PCM, State};
use alsa::{Direction, ValueOr};
use cpal::{BufferSize, StreamConfig};

const USUAL_PERIOD: Frames = 1024;
/// How soon the thread sees that it is no longer wanted, in milliseconds.
const LONGEST_WAIT: u32 = 100;
/// The rest after an error, or after a signal that was false.
const REST: Duration = Duration::from_millis(2);

pub struct PipeWireDevice {
    pcm: PCM,
    period: Frames,
    channels: usize,
}

/// Dropping it closes the device.
pub struct DeviceThread {
    is_wanted: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl PipeWireDevice {
    /// `None` unless this ALSA device is PipeWire's and takes this configuration.
    pub fn open(name: &str, direction: Direction, config: StreamConfig) -> Option<Self> {
        let pcm = PCM::new(name, direction, true).ok()?;
        let mut description = alsa::Output::buffer_open().ok()?;
        pcm.dump(&mut description).ok()?;
        if !description.to_string().contains("PipeWire") {
            return None;
        }
        Some(Self {
            period: configure(&pcm, config).ok()?,
            channels: config.channels.into(),
            pcm,
        })
    }

    /// Calls `fill` and `report` as cpal calls its two callbacks.
    pub fn play(
        self,
        mut fill: impl FnMut(&mut [f32]) + Send + 'static,
        report: impl FnMut(cpal::Error) + Send + 'static,
    ) -> DeviceThread {
        self.repeat(report, move |device, samples| {
            if device.wait_for_period()? {
                fill(samples);
                device.pcm.io_f32()?.writei(samples)?;
            }
            Ok(())
        })
    }

    /// Calls `take` and `report` as cpal calls its two callbacks.
    pub fn record(
        self,
        mut take: impl FnMut(&[f32]) + Send + 'static,
        report: impl FnMut(cpal::Error) + Send + 'static,
    ) -> DeviceThread {
        self.repeat(report, move |device, samples| {
            // Speakers start when they are filled. This must be told, after an overrun too.
            if device.pcm.state() == State::Prepared {
                device.pcm.start()?;
            }
            if device.wait_for_period()? {
                let frames = device.pcm.io_f32()?.readi(samples)?;
                take(&samples[..frames * device.channels]);
            }
            Ok(())
        })
    }

    /// Calls `transfer` over and over on a new thread, with room for one period.
    fn repeat(
        self,
        mut report: impl FnMut(cpal::Error) + Send + 'static,
        mut transfer: impl FnMut(&Self, &mut [f32]) -> alsa::Result<()> + Send + 'static,
    ) -> DeviceThread {
        let is_wanted = Arc::new(AtomicBool::new(true));
        let goes_on = Arc::clone(&is_wanted);
        let thread = thread::spawn(move || {
            let mut samples = vec![0.0; self.period as usize * self.channels];
            while goes_on.load(Ordering::Relaxed) {
                if let Err(error) = transfer(&self, &mut samples) {
                    report(error.into());
                    if self.pcm.try_recover(error, true).is_err() {
                        thread::sleep(REST);
                    }
                }
            }
        });
        let thread = Some(thread);
        DeviceThread { is_wanted, thread }
    }

    /// Whether a whole period can now be read or written.
    fn wait_for_period(&self) -> alsa::Result<bool> {
        self.pcm.wait(Some(LONGEST_WAIT))?;
        let is_ready = self.pcm.avail_update()? >= self.period;
        if !is_ready {
            thread::sleep(REST);
        }
        Ok(is_ready)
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

impl Drop for DeviceThread {
    fn drop(&mut self) {
        self.is_wanted.store(false, Ordering::Relaxed);
        // A panic there has been printed already.
        drop(self.thread.take().map(JoinHandle::join));
    }
}
