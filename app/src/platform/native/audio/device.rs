//! Microphones and speakers, as streams of mono samples at the device's own rate.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    BufferSize, ErrorKind, FromSample, Sample, SampleFormat, SizedSample, StreamConfig,
    SupportedBufferSize,
};

use super::pacer::Pacer;
pub use crate::platform::conversation::{DeviceError, DeviceName, Direction};

/// The most samples that a source or a sink is handed at once.
const SCRATCH: usize = 2048;
/// How long a device may do nothing, or only fail. A Bluetooth headset wakes sooner.
pub const PATIENCE: Duration = Duration::from_secs(3);
const CLOSING: Duration = Duration::from_millis(500);

impl Direction {
    /// The devices to choose from. Asking can be slow, so not on the window's thread.
    pub fn devices(self) -> Vec<DeviceName> {
        let host = host();
        let devices = match self {
            Self::Microphone => host.input_devices(),
            Self::Speakers => host.output_devices(),
        };
        let mut names: Vec<DeviceName> = Vec::new();
        for name in devices.into_iter().flatten().filter_map(DeviceName::of) {
            if names.iter().all(|known| known.label != name.label) {
                names.push(name);
            }
        }
        names
    }
}

/// The system's sound service.
fn host() -> cpal::Host {
    // ALSA would print a dozen lines for each missing device. Errors are told through `DeviceError`.
    #[cfg(target_os = "linux")]
    alsa::Output::local_error_handler().ok();
    cpal::default_host()
}

impl DeviceName {
    fn of(device: cpal::Device) -> Option<Self> {
        /// ALSA lists its filters and speaker layouts as if they were devices.
        const ALSA_NON_DEVICES: [&str; 14] = [
            "null",
            "default",
            "hw:",
            "front:",
            "surround",
            "iec958",
            "usbstream",
            "lavrate",
            "samplerate",
            "speex",
            "upmix",
            "vdownmix",
            "jack",
            "oss",
        ];
        let id = device.id().ok()?;
        let is_no_device = |prefix: &&str| id.id().starts_with(prefix);
        if cfg!(target_os = "linux") && ALSA_NON_DEVICES.iter().any(is_no_device) {
            return None;
        }
        Some(Self {
            id: id.to_string(),
            label: device.description().ok()?.name().to_owned(),
        })
    }
}

impl From<cpal::Error> for DeviceError {
    fn from(error: cpal::Error) -> Self {
        tracing::debug!(%error, "a sound device did not open");
        match error.kind() {
            ErrorKind::PermissionDenied => Self::Refused,
            ErrorKind::BackendError if is_refused_by_windows(&error) => Self::Refused,
            ErrorKind::DeviceBusy => Self::Busy,
            ErrorKind::UnsupportedConfig => Self::Unsupported,
            _ => Self::Missing,
        }
    }
}

/// cpal has no kind for `E_ACCESSDENIED`. The words are in the user's language, but the number is
/// there too, as an `HRESULT` or, from later bindings, as the Win32 code inside it.
fn is_refused_by_windows(error: &cpal::Error) -> bool {
    let words = error.message().unwrap_or_default();
    words.contains("(os error -2147024891)") || (cfg!(windows) && words.contains("(os error 5)"))
}

/// Calls a generic method with the sample type that a format names.
macro_rules! in_format {
    ($device:ident.$method:ident($($argument:expr),*)) => {
        match $device.format {
            SampleFormat::F32 => $device.$method::<f32>($($argument),*),
            SampleFormat::I16 => $device.$method::<i16>($($argument),*),
            SampleFormat::I24 => $device.$method::<cpal::I24>($($argument),*),
            SampleFormat::I32 => $device.$method::<i32>($($argument),*),
            SampleFormat::U8 => $device.$method::<u8>($($argument),*),
            SampleFormat::U16 => $device.$method::<u16>($($argument),*),
            _ => Err(ErrorKind::UnsupportedConfig.into()),
        }
    };
}

/// A device, and the format that it is about to be opened in.
pub struct Device {
    device: cpal::Device,
    config: StreamConfig,
    format: SampleFormat,
}

impl Device {
    /// Hands `start` the device with this id, or the system's own choice, set to call back once
    /// a `period`. If it refuses that period, `start` is tried again with the device's own.
    pub fn open<T>(
        direction: Direction,
        id: Option<&str>,
        period: Duration,
        start: impl Fn(&Self) -> Result<T, DeviceError>,
    ) -> Result<T, DeviceError> {
        let host = host();
        let device = match (id, direction) {
            (Some(id), _) => id.parse().ok().and_then(|id| host.device_by_id(&id)),
            (None, Direction::Microphone) => host.default_input_device(),
            (None, Direction::Speakers) => host.default_output_device(),
        }
        .ok_or(DeviceError::Missing)?;
        let supported = match direction {
            Direction::Microphone => device.default_input_config(),
            Direction::Speakers => device.default_output_config(),
        }?;
        if !(8_000..=384_000).contains(&supported.sample_rate()) || supported.channels() == 0 {
            return Err(DeviceError::Unsupported);
        }
        let mut device = Self {
            device,
            config: supported.config(),
            format: supported.sample_format(),
        };
        if let SupportedBufferSize::Range { min, max } = *supported.buffer_size() {
            let frames = (f64::from(device.rate()) * period.as_secs_f64()) as u32;
            device.config.buffer_size = BufferSize::Fixed(frames.max(min).min(max));
        }
        match start(&device) {
            Err(DeviceError::Unsupported) => {
                device.config.buffer_size = BufferSize::Default;
                start(&device)
            }
            started => started,
        }
    }

    /// Opens these speakers or else, as when a headset is gone, the system's own.
    pub fn open_speakers<T>(
        id: Option<&str>,
        period: Duration,
        start: impl Fn(&Self) -> Result<T, DeviceError>,
    ) -> Result<T, DeviceError> {
        let open = |id| Self::open(Direction::Speakers, id, period, &start);
        open(id).or_else(|error| id.map_or(Err(error), |_| open(None)))
    }

    /// Samples a second.
    pub fn rate(&self) -> u32 {
        self.config.sample_rate
    }

    /// Plays what `source` writes. It runs in the audio callback: no locks, no allocation.
    pub fn play(
        &self,
        source: impl FnMut(&mut [f32]) + Send + 'static,
    ) -> Result<Stream, DeviceError> {
        let health = Arc::new(Health::default());
        #[cfg(target_os = "linux")]
        if let Some(output) = self.as_pipewire(alsa::Direction::Playback) {
            let fill = self.filler(source, health.clone());
            let playback = output.play(fill, health.clone().watcher());
            return Ok(Stream::of(playback, health));
        }
        Stream::start(in_format!(self.output(source, health.clone()))?, health)
    }

    /// Hands `sink` what is heard. It runs in the audio callback: no locks, no allocation.
    pub fn record(&self, sink: impl FnMut(&[f32]) + Send + 'static) -> Result<Stream, DeviceError> {
        let health = Arc::new(Health::default());
        #[cfg(target_os = "linux")]
        if let Some(input) = self.as_pipewire(alsa::Direction::Capture) {
            let take = self.taker(sink, health.clone());
            let recording = input.record(take, health.clone().watcher());
            return Ok(Stream::of(recording, health));
        }
        Stream::start(in_format!(self.input(sink, health.clone()))?, health)
    }

    #[cfg(target_os = "linux")]
    fn as_pipewire(&self, direction: alsa::Direction) -> Option<super::pipewire::PipeWireDevice> {
        let id = self.device.id().ok()?;
        super::pipewire::PipeWireDevice::open(id.id(), direction, self.config)
    }

    fn output<T: SizedSample + FromSample<f32> + 'static>(
        &self,
        source: impl FnMut(&mut [f32]) + Send + 'static,
        health: Arc<Health>,
    ) -> Result<cpal::Stream, cpal::Error> {
        let watcher = Arc::clone(&health).watcher();
        let mut fill = self.filler(source, health);
        let callback = move |data: &mut [T], _: &_| fill(data);
        (self.device).build_output_stream(self.config, callback, watcher, None)
    }

    /// Spreads what `source` writes over the device's channels.
    fn filler<T: SizedSample + FromSample<f32>, S: FnMut(&mut [f32])>(
        &self,
        mut source: S,
        health: Arc<Health>,
    ) -> impl FnMut(&mut [T]) + use<T, S> {
        let channels = usize::from(self.config.channels);
        let mut scratch = [0.0; SCRATCH];
        move |data| {
            health.recovered.store(true, Ordering::Relaxed);
            for frames in data.chunks_mut(SCRATCH * channels) {
                let mono = &mut scratch[..frames.len() / channels];
                source(mono);
                for (frame, &sample) in frames.chunks_mut(channels).zip(&*mono) {
                    // The 24-bit conversion wraps round at exactly 1.
                    frame.fill(T::from_sample(sample.clamp(-0.999, 0.999)));
                }
            }
        }
    }

    fn input<T: SizedSample + 'static>(
        &self,
        sink: impl FnMut(&[f32]) + Send + 'static,
        health: Arc<Health>,
    ) -> Result<cpal::Stream, cpal::Error>
    where
        f32: FromSample<T>,
    {
        let channels = usize::from(self.config.channels);
        let watcher = Arc::clone(&health).watcher();
        let mut take = self.taker(sink, health);
        let mut pacer = Pacer::default();
        let sample_time = Duration::from_secs(1) / self.rate();
        let callback = move |data: &[T], _: &_| {
            take(data);
            pacer.rest(sample_time * (data.len() / channels) as u32);
        };
        self.device
            .build_input_stream(self.config, callback, watcher, None)
    }

    /// Hands `sink` the mean of the device's channels.
    fn taker<T: SizedSample, S: FnMut(&[f32])>(
        &self,
        mut sink: S,
        health: Arc<Health>,
    ) -> impl FnMut(&[T]) + use<T, S>
    where
        f32: FromSample<T>,
    {
        let channels = usize::from(self.config.channels);
        let mut scratch = [0.0; SCRATCH];
        move |data| {
            health.recovered.store(true, Ordering::Relaxed);
            for frames in data.chunks(SCRATCH * channels) {
                let mono = &mut scratch[..frames.len() / channels];
                for (frame, sample) in frames.chunks(channels).zip(&mut *mono) {
                    let sum: f32 = frame.iter().map(|&part| f32::from_sample(part)).sum();
                    *sample = sum / channels as f32;
                }
                sink(mono);
            }
        }
    }
}

/// An open device. Dropping it closes the device.
pub struct Stream {
    open: Option<Box<dyn Send>>,
    health: Arc<Health>,
}

impl Stream {
    fn start(open: cpal::Stream, health: Arc<Health>) -> Result<Self, DeviceError> {
        open.play()?;
        Ok(Self::of(open, health))
    }

    fn of(open: impl Send + 'static, health: Arc<Health>) -> Self {
        let open = Some(Box::new(open) as _);
        Self { open, health }
    }

    /// Whether the device was unplugged or has failed for good.
    pub fn is_lost(&self) -> bool {
        self.health.lost.load(Ordering::Relaxed)
    }

    /// Whether it must be opened again, as on Windows when the system's default device changes.
    pub fn is_outdated(&self) -> bool {
        self.health.outdated.load(Ordering::Relaxed)
    }
}

impl Drop for Stream {
    /// On a thread that can be given up, because closing never returns in some drivers once their
    /// sound server has died. The short wait frees a healthy device before it is opened again.
    fn drop(&mut self) {
        let (open, (closing, closed)) = (self.open.take(), mpsc::channel::<()>());
        thread::spawn(move || drop((open, closing)));
        closed.recv_timeout(CLOSING).ok();
    }
}

#[derive(Default)]
struct Health {
    lost: AtomicBool,
    outdated: AtomicBool,
    /// Whether samples have moved since the last error.
    recovered: AtomicBool,
}

impl Health {
    /// The error callback. A driver's own errors count only if they persist: PulseAudio's gives a
    /// burst of them whenever a stream starts or runs dry.
    fn watcher(self: Arc<Self>) -> impl FnMut(cpal::Error) {
        let mut failing_since = None;
        move |error| {
            let is_lost = match error.kind() {
                ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => false,
                ErrorKind::StreamInvalidated => {
                    return self.outdated.store(true, Ordering::Relaxed);
                }
                ErrorKind::BackendError => {
                    if self.recovered.swap(false, Ordering::Relaxed) {
                        failing_since = None;
                    }
                    failing_since.get_or_insert_with(Instant::now).elapsed() > PATIENCE
                }
                _ => true,
            };
            self.lost.fetch_or(is_lost, Ordering::Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_passing_error_does_not_lose_the_device() {
        let health = Arc::new(Health::default());
        let mut watcher = Arc::clone(&health).watcher();
        watcher(ErrorKind::Xrun.into());
        watcher(ErrorKind::BackendError.into());
        assert!(!health.lost.load(Ordering::Relaxed));
        watcher(ErrorKind::DeviceNotAvailable.into());
        watcher(ErrorKind::Xrun.into());
        assert!(health.lost.load(Ordering::Relaxed));
    }

    #[test]
    fn a_new_default_device_on_windows_is_no_loss() {
        let health = Arc::new(Health::default());
        let stream = Stream::of((), Arc::clone(&health));
        health.watcher()(ErrorKind::StreamInvalidated.into());
        assert!(stream.is_outdated() && !stream.is_lost());
    }

    #[test]
    fn a_microphone_that_windows_refuses_is_not_called_missing() {
        let read = |code: u32| {
            let words = format!("Failed to build: Accès refusé. (os error {})", code as i32);
            DeviceError::from(cpal::Error::with_message(ErrorKind::BackendError, words))
        };
        assert_eq!(read(0x8007_0005), DeviceError::Refused);
        assert_eq!(read(0x8007_0490), DeviceError::Missing);
    }
}
