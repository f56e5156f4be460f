//! The border between the window and the system.

use std::fs;
use std::path::{Path, PathBuf};

use super::User;
use super::whole_window::{folder, open};
use crate::window::task::Task;

/// The code under a folder, less its tests.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let read = |path: PathBuf| match path.file_stem() {
        Some(stem) if stem == "tests" => Vec::new(),
        _ if path.is_dir() => sources(&path),
        _ => {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            vec![(path, code.to_owned())]
        }
    };
    let paths = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    paths.flat_map(read).collect()
}

#[track_caller]
fn assert_never_names(folder: &str, names: &str) {
    let sources = sources(Path::new(folder));
    assert!(sources.len() > 10);
    for (path, code) in sources {
        let lines = code.lines().filter(|line| !line.trim().starts_with("//"));
        for line in lines {
            // `Shape::Path` is a line to draw, and every other piece between quotes is a string.
            let line = line.replace("Shape::Path(", "(");
            let outside = line.split('"').step_by(2);
            let mut words =
                outside.flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_'));
            let found = words.find(|word| names.split(' ').any(|name| name == *word));
            assert_eq!(found, None, "{}: {line}", path.display());
        }
    }
}

#[test]
fn the_window_names_no_thread_file_clock_or_sound_device() {
    assert_never_names(
        "src/window",
        "thread rayon pollster fs File Path PathBuf DataDir rfd process env \
         SystemTime UNIX_EPOCH cpal alsa native",
    );
    // `Speed::Instant` is a setting.
    for (path, code) in sources(Path::new("src/window")) {
        assert!(!code.contains("Instant::"), "{}", path.display());
    }
}

#[test]
fn the_front_ends_do_not_import_each_other() {
    assert_never_names("src/window", "cli");
    for (path, code) in sources(Path::new("src/cli")) {
        assert!(!code.contains("window::"), "{}", path.display());
    }
}

#[test]
fn a_task_that_fails_says_so_and_is_not_waited_for() {
    let folder = folder("Zoé", "");
    let mut window = open(&folder);
    let mut slot = Some(Task::<u8>::spawn(&window.ctx, async {
        panic!("on purpose")
    }));
    window.wait_for("stopped on an internal error");
    window.wait_until("an empty slot", |_| {
        assert_eq!(Task::finish(&mut slot), None);
        slot.is_none()
    });
    assert!(window.sees("Play vs computer"));
}
