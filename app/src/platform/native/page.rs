//! The game as a web page, which is installed as a folder beside the program.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, io};

use cavalcade_net::PageFiles;

const VARIABLE: &str = "CAVALCADE_PAGE";
/// From the program's folder: in a build or an archive, in a Unix prefix, and in a macOS bundle.
const PLACES: [&str; 3] = ["page", "../share/cavalcade/page", "../Resources/page"];

/// Read once, and kept in memory.
pub fn page_files() -> io::Result<PageFiles> {
    static FILES: LazyLock<Result<PageFiles, String>> = LazyLock::new(|| {
        let folder = folder()?;
        let files = PageFiles::read(&folder);
        (files.map_err(|error| format!("the page in {folder:?} cannot be read: {error}")))
            .inspect_err(|error| tracing::warn!("{error}"))
    });
    FILES.clone().map_err(io::Error::other)
}

/// Whether the page is installed, so that a room can offer it.
pub fn serves_page() -> bool {
    static IS_THERE: LazyLock<bool> = LazyLock::new(|| folder().is_ok());
    *IS_THERE
}

fn folder() -> Result<PathBuf, String> {
    if let Some(named) = env::var_os(VARIABLE) {
        return Ok(named.into());
    }
    let program = env::current_exe().unwrap_or_default();
    let places = PLACES.map(|place| program.with_file_name(place));
    let found = places.iter().find(|it| it.join("index.html").is_file());
    found.cloned().ok_or_else(|| {
        format!(
            "this copy has no web page for phones: install a package, \
             or run `app/page/build {:?}` in Cavalcade's sources",
            places[0]
        )
    })
}
