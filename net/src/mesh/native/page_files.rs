//! The page's files, held in memory so that a request can never name anything on the disk.

use std::collections::HashMap;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::{fmt, fs};

use hyper::body::Bytes;

const INDEX: &str = "index.html";
pub(super) const MANIFEST: &str = "manifest.webmanifest";
pub(super) const WORKER: &str = "worker.js";
/// Every other file is named after its content, and starts with this.
const PREFIX: &str = "cavalcade-";
const MAX_FILES: usize = 16;
const MAX_FILE_BYTES: u64 = 64 << 20;
/// Where the index says who served it. A static host leaves it empty.
const SERVER_ATTRIBUTE: &str = "data-server=\"\"";

/// The game as a web page.
#[derive(Clone)]
pub struct PageFiles {
    index: Arc<str>,
    others: Arc<HashMap<String, Bytes>>,
}

impl PageFiles {
    /// Reads a folder that `app/page/build` made.
    pub fn read(folder: &Path) -> io::Result<Self> {
        let index = String::from_utf8(read(&folder.join(INDEX))?).unwrap_or_default();
        if !index.contains(SERVER_ATTRIBUTE) {
            return Err(io::Error::other("its index.html is not Cavalcade's"));
        }
        let manifest = read(&folder.join(MANIFEST)).unwrap_or_default();
        let manifest = String::from_utf8_lossy(&manifest);
        let is_wanted = |name: &String| {
            [MANIFEST, WORKER].contains(&name.as_str())
                || name.starts_with(PREFIX) && (index.contains(name) || manifest.contains(name))
        };
        let names = fs::read_dir(folder)?.flatten();
        let names = names.filter_map(|entry| entry.file_name().into_string().ok());
        let mut others = HashMap::new();
        for name in names.filter(is_wanted).take(MAX_FILES) {
            let bytes = read(&folder.join(&name))?;
            others.insert(name, bytes.into());
        }
        Ok(Self {
            index: index.into(),
            others: Arc::new(others),
        })
    }

    pub(super) fn index(&self, server: &str) -> Bytes {
        let attribute = format!("data-server=\"{server}\"");
        self.index.replacen(SERVER_ATTRIBUTE, &attribute, 1).into()
    }

    pub(super) fn get(&self, name: &str) -> Option<Bytes> {
        self.others.get(name).cloned()
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() || metadata.len() > MAX_FILE_BYTES {
        let reason = format!("{path:?} is no file of at most {MAX_FILE_BYTES} bytes");
        return Err(io::Error::other(reason));
    }
    let mut bytes = Vec::new();
    (fs::File::open(path)?.take(MAX_FILE_BYTES)).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl fmt::Debug for PageFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.others.keys()).finish()
    }
}
