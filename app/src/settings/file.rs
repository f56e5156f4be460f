use std::io;
use std::ops::Range;

use toml::Value;

use super::Settings;
use crate::platform::Storage;

const MAX_BYTES: usize = 1 << 20;
/// More than there are keys.
const MAX_MENDS: usize = 40;
const HEADER: &str =
    "# Cavalcade's settings. The program writes this file again when you change one.\n\n";

/// What a word processor makes of quotes.
const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];

/// `settings.toml` in storage.
pub struct SettingsFile {
    storage: Storage,
    /// What the file holds. `None` if it could not be read: it is then never written over.
    stored: Option<Settings>,
}

#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error("{path}, line {line}: {cause}")]
    Broken {
        path: String,
        line: usize,
        cause: String,
    },
    #[error("cannot read {path}: {cause}")]
    Unreadable { path: String, cause: io::Error },
    #[error("cannot write {path}: {cause}")]
    Unwritable { path: String, cause: io::Error },
}

impl SettingsFile {
    /// Reads the file. A missing one is no error, and gives the defaults.
    pub fn open(storage: &Storage) -> (Self, Result<Settings, SettingsError>) {
        let settings = read(storage);
        let (storage, stored) = (storage.clone(), settings.as_ref().ok().cloned());
        (Self { storage, stored }, settings)
    }

    /// The write that is due, if the settings have changed. A failure is not tried again until the
    /// next change.
    pub fn save(
        &mut self,
        settings: &Settings,
    ) -> Option<impl Future<Output = Result<(), SettingsError>> + use<>> {
        let stored = self.stored.as_mut().filter(|stored| *stored != settings)?;
        stored.clone_from(settings);
        let (storage, settings) = (self.storage.clone(), settings.clone());
        Some(async move {
            let (written, path) = (
                write(&storage, &settings).await,
                storage.settings_location(),
            );
            written.map_err(|cause| SettingsError::Unwritable { path, cause })
        })
    }
}

fn read(storage: &Storage) -> Result<Settings, SettingsError> {
    let unreadable = |cause| SettingsError::Unreadable {
        path: storage.settings_location(),
        cause,
    };
    let broken = |before: &[u8], cause: &str| SettingsError::Broken {
        path: storage.settings_location(),
        line: before.split(|&byte| byte == b'\n').count(),
        cause: cause.replace(char::is_control, " "),
    };
    let bytes = match storage.read_settings(MAX_BYTES) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Settings::default()),
        other => other.map_err(unreadable)?,
    };
    if bytes.len() > MAX_BYTES {
        return Err(unreadable(io::Error::other("it is larger than 1 MiB")));
    }
    let bytes = from_utf16(&bytes).map_or(bytes, String::into_bytes);
    let text = str::from_utf8(&bytes).map_err(|error| {
        broken(
            &bytes[..error.valid_up_to()],
            "this is not UTF-8 text: save it as UTF-8",
        )
    })?;
    let mut text = text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    parse(&mut text).map_err(|error| {
        let start = error.span().map_or(0, |span| span.start.min(text.len()));
        let mut cause = error.message().to_owned();
        if line_at(&text, start).is_some_and(|line| text[line].contains(CURLY_QUOTES)) {
            cause.push_str(" (a text goes between \" and \", and not between curly quotes)");
        }
        broken(&text.as_bytes()[..start], &cause)
    })
}

/// Reads a text, in which it first mends whatever is refused for its spelling alone.
fn parse(text: &mut String) -> Result<Settings, toml::de::Error> {
    for _ in 0..MAX_MENDS {
        match toml::from_str(text).map_err(|error| mend(text, error.span()?)) {
            Ok(settings) => return Ok(settings),
            Err(Some(mended)) => *text = mended,
            Err(None) => break,
        }
    }
    toml::from_str(text)
}

/// The text with `"Dark"` as `"dark"`, `"35"` as `35`, or the spaces of a web page as plain ones.
fn mend(text: &str, refused: Range<usize>) -> Option<String> {
    if let Some(mended) = straighten(text, refused.start) {
        return Some(mended);
    }
    let (before, after) = (text.get(..refused.start)?, text.get(refused.end..)?);
    let quoted = text[refused]
        .strip_prefix(['"', '\''])
        .and_then(|it| it.strip_suffix(['"', '\'']));
    let is_word = |word: &String| word.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    let mended = match quoted
        .map(|word| word.trim().to_lowercase())
        .filter(is_word)
    {
        Some(word) if word.parse::<Value>().is_ok() => format!("{before}{word}{after}"),
        Some(word) => format!("{before}\"{word}\"{after}"),
        None => text.replace('\u{a0}', " "),
    };
    (mended != text).then_some(mended)
}

/// The text with straight quotes round the value on one line, if it has a curly one there.
fn straighten(text: &str, at: usize) -> Option<String> {
    let line = line_at(text, at)?;
    let (key, value) = text[line.clone()].split_once('=')?;
    let (value, is_quote) = (value.trim(), |it| it == '"' || CURLY_QUOTES.contains(&it));
    let mut before_comments = value.match_indices('#').map(|(at, _)| value[..at].trim());
    let value = (before_comments.find(|it| it.ends_with(is_quote))).unwrap_or(value);
    let inside = value.strip_prefix(is_quote)?.strip_suffix(is_quote)?;
    let is_curly = value.starts_with(CURLY_QUOTES) || value.ends_with(CURLY_QUOTES);
    let (before, after) = (&text[..line.start], &text[line.end..]);
    is_curly.then(|| format!("{before}{key}= {}{after}", Value::from(inside.trim())))
}

fn line_at(text: &str, at: usize) -> Option<Range<usize>> {
    let (before, after) = text.split_at_checked(at)?;
    let start = before.rfind('\n').map_or(0, |newline| newline + 1);
    Some(start..at + after.find('\n').unwrap_or(after.len()))
}

/// What Windows calls "Unicode" text.
fn from_utf16(bytes: &[u8]) -> Option<String> {
    let unit = match bytes {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => return None,
    };
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    String::from_utf16(&units).ok()
}

async fn write(storage: &Storage, settings: &Settings) -> io::Result<()> {
    let text = toml::to_string(settings).map_err(io::Error::other)?;
    storage.write_settings(format!("{HEADER}{text}")).await
}
