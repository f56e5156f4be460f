//! Desktops that follow freedesktop.org, for a copy that no package installed.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Context;

const MENU_ENTRY: &str = include_str!("../../../../packaging/linux/cavalcade.desktop");
const RECORD_TYPE: &str = include_str!("../../../../packaging/linux/cavalcade.xml");
const ICON: &str = include_str!("../../../../assets/icon.svg");

pub fn register(program: &Path) -> anyhow::Result<()> {
    let folders = directories::BaseDirs::new().context("there is no home folder")?;
    let share = folders.data_dir();
    for (name, contents) in [
        ("applications/cavalcade.desktop", &*menu_entry(program)?),
        ("mime/packages/cavalcade.xml", RECORD_TYPE),
        ("icons/hicolor/scalable/apps/cavalcade.svg", ICON),
    ] {
        let path = share.join(name);
        fs::create_dir_all(path.parent().unwrap_or(share))
            .and_then(|()| fs::write(&path, contents))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    for (tool, package, folder) in [
        (
            "update-desktop-database",
            "desktop-file-utils",
            "applications",
        ),
        ("update-mime-database", "shared-mime-info", "mime"),
    ] {
        // Some desktops do without these tools and their caches.
        if let Err(error) = super::run(Command::new(tool).arg(share.join(folder))) {
            tracing::warn!(
                "{error:#}: if a click opens nothing, install {package} and register again"
            );
        }
    }
    Ok(())
}

fn menu_entry(program: &Path) -> anyhow::Result<String> {
    let path = (program.to_str())
        .filter(|path| !path.contains(char::is_control))
        .context("a menu entry cannot name this program's folder; move the program")?;
    // Escaped twice: as an argument, and again as a value in the file.
    let escaped = path
        .replace('\\', r"\\\\")
        .replace('"', r#"\\""#)
        .replace('`', r"\\`")
        .replace('$', r"\\$")
        .replace('%', "%%");
    // Some versions of xdg-open take quotes for a part of the name.
    let is_plain = path
        .chars()
        .all(|c| c.is_alphanumeric() || "/._-".contains(c));
    let quote = if is_plain { "" } else { "\"" };
    Ok(MENU_ENTRY.replace("Exec=cavalcade", &format!("Exec={quote}{escaped}{quote}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_menu_entry_names_the_program_whatever_its_folder_is_called() {
        for (path, line) in [
            ("/opt/jeux/cavalcade", "Exec=/opt/jeux/cavalcade %u"),
            ("/my $5 100%/c", r#"Exec="/my \\$5 100%%/c" %u"#),
        ] {
            let entry = menu_entry(Path::new(path)).unwrap();
            assert!(entry.lines().any(|found| found == line), "{entry}");
        }
        assert!(menu_entry(Path::new("/a\nExec=b")).is_err());
    }

    #[test]
    fn the_record_type_has_the_extension_of_records() {
        let pattern = format!("\"*.{}\"", cavalcade_core::Record::EXTENSION);
        assert!(RECORD_TYPE.contains(&pattern));
    }
}
