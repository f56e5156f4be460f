//! Windows. All but two calls compile everywhere, so that every system's tests cover them.

use std::path::Path;
use std::process::Command;

use cavalcade_core::Record;

/// The program has no console of its own, so that none opens behind the game. Started from a
/// terminal, it prints there.
pub fn attach_console() {
    #[cfg(windows)]
    {
        const PARENT_PROCESS: u32 = u32::MAX;
        // SAFETY: the declaration matches the system's, and any argument is allowed.
        #[expect(unsafe_code, reason = "the standard library has no such call")]
        #[link(name = "kernel32")]
        unsafe extern "system" {
            safe fn AttachConsole(process: u32) -> i32;
        }
        AttachConsole(PARENT_PROCESS);
    }
}

pub fn register(program: &Path) -> anyhow::Result<()> {
    for arguments in registry_entries(program) {
        let mut reg = Command::new("reg");
        #[cfg(windows)]
        {
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            std::os::windows::process::CommandExt::creation_flags(&mut reg, CREATE_NO_WINDOW);
        }
        super::run(reg.arg("add").args(arguments).arg("/f"))?;
    }
    Ok(())
}

/// The arguments of each `reg add`. They are the user's own keys, and need no administrator.
fn registry_entries(program: &Path) -> Vec<Vec<String>> {
    // After `--`, nothing in a link can pass for an option.
    let open = format!(r#""{}" -- "%1""#, program.display());
    let icon = format!("{},0", program.display());
    let extension = format!(".{}", Record::EXTENSION);
    let entries: [(&str, &[&str]); 8] = [
        ("cavalcade", &["/ve", "/d", "URL:Cavalcade invitation"]),
        ("cavalcade", &["/v", "URL Protocol", "/d", ""]),
        (r"cavalcade\shell\open\command", &["/ve", "/d", &open]),
        (r"cavalcade\DefaultIcon", &["/ve", "/d", &icon]),
        (r"Cavalcade.Record\DefaultIcon", &["/ve", "/d", &icon]),
        (&extension, &["/ve", "/d", "Cavalcade.Record"]),
        ("Cavalcade.Record", &["/ve", "/d", "Cavalcade game record"]),
        (
            r"Cavalcade.Record\shell\open\command",
            &["/ve", "/d", &open],
        ),
    ];
    let arguments = |(key, value): (&str, &[&str])| {
        let mut arguments = vec![format!(r"HKCU\Software\Classes\{key}")];
        arguments.extend(value.iter().map(ToString::to_string));
        arguments
    };
    entries.map(arguments).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_with_spaces_and_the_link_are_each_one_argument() {
        let entries = registry_entries(Path::new(r"C:\My Games\cavalcade.exe"));
        let key = r"HKCU\Software\Classes\cavalcade\shell\open\command";
        let command = r#""C:\My Games\cavalcade.exe" -- "%1""#;
        assert!(
            entries
                .iter()
                .any(|entry| entry == &[key, "/ve", "/d", command])
        );
    }
}
