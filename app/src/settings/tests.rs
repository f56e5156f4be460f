use std::fs;
use std::path::Path;

use cavalcade_core::{Colour, Entry, Game, Level, Teams};
use tempfile::TempDir;

use super::*;
use crate::platform::Storage;

/// A sample of format 1, which must always open.
const SAMPLE: &str = include_str!("sample.toml");

fn folder_with(contents: impl AsRef<[u8]>) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("settings.toml"), contents).unwrap();
    folder
}

fn open(folder: &Path) -> (SettingsFile, Result<Settings, SettingsError>) {
    SettingsFile::open(&Storage::new(Some(folder.into())).unwrap())
}

fn read(contents: impl AsRef<[u8]>) -> Result<Settings, SettingsError> {
    open(folder_with(contents).path()).1
}

#[test]
fn the_sample_file_opens() {
    let Settings {
        name,
        window,
        table,
        network,
        voice,
        ..
    } = read(SAMPLE).unwrap();
    assert_eq!(name, "Zoé Nguyễn");
    let expected = WindowSettings {
        language: Some(Language::Vietnamese),
        theme: Appearance::Dark,
        speed: Speed::Fast,
        reduced_motion: true,
        volume: Percent(35),
        auto_move: false,
        auto_roll: true,
        my_stable_nearest: false,
        ..WindowSettings::default()
    };
    assert_eq!(window, expected);
    assert_eq!(
        (table.players, table.computer),
        (SeatLayout::TwoSideBySide, Level::Champion)
    );
    assert_eq!(
        (table.first, table.timer_seconds),
        (Some(Colour::Green), Some(30))
    );
    let rules = table.rules.setup();
    assert_eq!(
        (rules.barrage, rules.entry, rules.horses),
        (true, Entry::OneOrSix, 2)
    );
    assert_eq!(
        (network.meeting_points.len(), network.open_rooms),
        (1, true)
    );
    let expected = VoiceSettings {
        push_to_talk: true,
        microphone: Some("alsa:pulse".to_owned()),
        speakers: Some("alsa:sysdefault:CARD=Headset".to_owned()),
    };
    assert_eq!(voice, expected);
}

#[test]
fn what_is_saved_is_read_back_and_a_missing_file_is_no_error() {
    let folder = TempDir::new().unwrap();
    let data_dir = folder.path().join("new");
    let (mut file, defaults) = open(&data_dir);
    assert_eq!(defaults.unwrap(), Settings::default());
    let settings = read(SAMPLE).unwrap();
    let write = file.save(&settings).unwrap();
    pollster::block_on(write).unwrap();
    assert!(file.save(&settings).is_none());
    assert_eq!(open(&data_dir).1.unwrap(), settings);
    let written = fs::read_to_string(data_dir.join("settings.toml")).unwrap();
    assert!(written.contains("barrage = true\n") && written.contains("horses = 2\n"));
}

#[test]
fn each_game_keeps_its_house_rules_from_one_run_to_the_next() {
    let folder = folder_with(SAMPLE);
    let (mut file, settings) = open(folder.path());
    let mut settings = settings.unwrap();
    let french = settings.table.rules;
    settings.table.choose_game(Game::CaNgua);
    assert_eq!(settings.table.rules_with_horses(4), Game::CaNgua.rules());
    let mut setup = *settings.table.rules.setup();
    assert_eq!(setup.horses, 2, "a short game stays short");
    setup.back_capture = true;
    settings.table.rules = setup.try_into().unwrap();
    settings.table.choose_teams(Teams::Either);
    pollster::block_on(file.save(&settings).unwrap()).unwrap();

    let mut table = open(folder.path()).1.unwrap().table;
    table.choose_game(Game::PetitsChevaux);
    assert_eq!(
        (table.rules.setup().teams, table.colours().len()),
        (Teams::Either, 4)
    );
    table.choose_teams(Teams::Off);
    assert_eq!(table.rules, french);
    table.choose_game(Game::CaNgua);
    assert!(table.rules.setup().back_capture);
}

#[test]
fn a_first_start_in_vietnamese_picks_the_vietnamese_game_and_a_later_one_does_not() {
    let game_for = |mut settings: Settings, language| {
        settings.welcome(language);
        settings.table.rules.setup().game
    };
    let (new, used) = (Settings::default, read("name = 'An'").unwrap());
    assert_eq!(game_for(new(), Language::Vietnamese), Game::CaNgua);
    assert_eq!(game_for(new(), Language::French), Game::PetitsChevaux);
    assert_eq!(game_for(used, Language::Vietnamese), Game::PetitsChevaux);
}

#[test]
fn the_ways_that_editors_save_text_make_no_difference() {
    let marked = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    let variants: [Vec<u8>; 4] = [
        marked.clone().into(),
        SAMPLE.replace('\n', "\r").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for variant in variants {
        assert_eq!(read(variant).unwrap(), read(SAMPLE).unwrap());
    }
}

#[test]
fn the_ways_that_people_spell_values_make_no_difference() {
    let typed = SAMPLE
        .replace("\"vi\"", "'VI'")
        .replace("\"dark\"", "\" Dark\"")
        .replace("two-side-by-side", "Two-Side-By-Side")
        .replace("= 35", "= \"35\"")
        .replace("= 30", "= \"30\"")
        .replace("auto_roll = true", "auto_roll\u{a0}= \"True\"");
    assert_eq!(read(&typed).unwrap(), read(SAMPLE).unwrap());
    let error = read(typed.replace("green", "Purple"))
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("line 19") && error.contains("purple"),
        "{error}"
    );
}

#[test]
fn curly_quotes_are_read_as_straight_ones_or_named_as_the_cause() {
    let named = |name: &str| read(SAMPLE.replace("\"Zoé Nguyễn\"", name));
    for name in [
        "“Zoé Nguyễn”",
        "‘Zoé Nguyễn’ ",
        "« Zoé Nguyễn »",
        "\"Zoé Nguyễn”",
        "“Zoé Nguyễn”   # or “Zoé”",
    ] {
        assert_eq!(named(name).unwrap(), read(SAMPLE).unwrap(), "{name}");
    }
    assert_eq!(named("“Zoé #1”").unwrap().name, "Zoé #1");
    assert_eq!(named("“N’Golo”").unwrap().name, "N’Golo");
    assert_eq!(named("\"“Zoé”\"").unwrap().name, "“Zoé”");
    let error = named("“Zoé").unwrap_err().to_string();
    assert!(
        error.contains("line 4") && error.contains("curly quotes"),
        "{error}"
    );
}

#[test]
fn a_broken_file_is_named_with_its_line_and_cause() {
    for (right, wrong, line, cause) in [
        ("version = 1", "version = 2", 3, "another version"),
        ("\"dark\"", "\"dark", 8, "string"),
        ("volume = 35", "volume = 350", 11, "0 to 100"),
        ("auto_roll", "autoroll", 13, "auto_roll"),
        ("= 30", "= 99999", 20, "3600"),
        ("barrage = true", "bounce = true", 22, "passing"),
        ("/ip4/", "/ip5/", 29, "no address"),
    ] {
        let error = read(SAMPLE.replace(right, wrong)).unwrap_err().to_string();
        assert!(
            error.contains(&format!("settings.toml, line {line}: ")),
            "{error}"
        );
        assert!(error.contains(cause), "{error}");
    }
    let latin1 = read(b"version = 1\nname = \"Zo\xe9\"")
        .unwrap_err()
        .to_string();
    assert!(latin1.contains("line 2: this is not UTF-8"), "{latin1}");
    let huge = read("#".repeat(2 << 20)).unwrap_err().to_string();
    assert!(huge.contains("larger than 1 MiB"), "{huge}");
}

#[test]
fn a_file_in_windows_1252_loses_only_the_line_with_the_accent() {
    let error = read(include_bytes!("samples/windows-1252.toml")).unwrap_err();
    let message = error.to_string();
    assert!(message.contains("line 7: this is not UTF-8"), "{message}");
    let settings = error.usable_settings();
    assert_eq!(settings.name, "Zoe");
    assert_eq!(settings.window.language, Some(Language::English));
    assert_eq!(settings.window.theme, Appearance::Dark);
    let [room] = &settings.rooms[..] else {
        panic!("{:?}", settings.rooms);
    };
    assert_eq!(room.code.to_string(), "7KQ2M-X9D4T");
    assert_eq!(room.name.as_str(), "7KQ2M-X9D4T");
    assert_eq!(room.rules, Game::CaNgua.rules());
}

#[test]
fn an_accent_of_windows_1252_in_a_comment_costs_nothing() {
    let folder = folder_with(include_bytes!("samples/windows-1252-comment.toml"));
    let (mut file, settings) = open(folder.path());
    let mut settings = settings.unwrap();
    assert_eq!(settings.name, "An");
    settings.window.volume = Percent(20);
    pollster::block_on(file.save(&settings).unwrap()).unwrap();
    assert_eq!(open(folder.path()).1.unwrap(), settings);
    assert_eq!(read(b"name = \"An\" # r\xe9gl\xe9").unwrap().name, "An");
}

#[test]
fn a_name_may_hold_the_sign_for_a_lost_letter() {
    assert_eq!(read("name = 'Zo\u{fffd}'").unwrap().name, "Zo\u{fffd}");
}

#[test]
fn any_number_of_lines_that_are_not_toml_cost_nothing_else() {
    let prose = "Remember the biscuits\n".repeat(500);
    let error = read(SAMPLE.replace("[table]", &format!("{prose}[table]"))).unwrap_err();
    assert_eq!(error.usable_settings(), read(SAMPLE).unwrap());
}

#[test]
fn a_bracket_that_is_never_closed_costs_only_its_own_line() {
    for wrong in ["size = [1120, 760", "size = { a = 1", "size = \"\"\"big"] {
        let text = SAMPLE.replace("[window]", &format!("[window]\n{wrong}"));
        let error = read(text).unwrap_err();
        assert!(error.to_string().contains("line 7: "), "{error}");
        assert_eq!(error.usable_settings(), read(SAMPLE).unwrap(), "{wrong}");
    }
}

#[test]
fn a_broken_file_is_kept() {
    let folder = folder_with("name = ");
    let (mut file, _) = open(folder.path());
    assert!(file.save(&read(SAMPLE).unwrap()).is_none());
    assert_eq!(
        fs::read_to_string(folder.path().join("settings.toml")).unwrap(),
        "name = "
    );
}

#[test]
fn a_mistake_costs_only_its_own_line_or_the_keys_under_its_heading() {
    let usable = |text: String| read(text).unwrap_err().usable_settings();
    let mut expected = read(SAMPLE).unwrap();
    expected.window.volume = WindowSettings::default().volume;
    let too_loud = SAMPLE.replace("volume = 35", "volume = 150");
    assert_eq!(usable(too_loud.clone()), expected);

    expected.table.rules = Game::default().rules();
    expected.window.theme = Appearance::System;
    let worse = too_loud.replace("barrage", "bounce");
    assert_eq!(usable(worse.replace("\"dark\"", "\"dark")), expected);
}

#[test]
fn the_first_mistake_in_the_file_is_the_one_that_is_named() {
    let error = read("[window]\nvolume = 150\n[table]\ncomputer = 'clever'").unwrap_err();
    assert!(error.to_string().contains("line 2"), "{error}");
}

#[test]
fn a_save_keeps_the_comments_and_what_was_changed_in_the_file_meanwhile() {
    let folder = folder_with(SAMPLE);
    let path = folder.path().join("settings.toml");
    let (mut file, settings) = open(folder.path());
    let mut settings = settings.unwrap();
    let mut save = |settings: &Settings| pollster::block_on(file.save(settings).unwrap());

    let half_done = SAMPLE.replace("\"fast\"", "\"ins");
    fs::write(&path, &half_done).unwrap();
    settings.table.computer = Level::Hard;
    let error = save(&settings).unwrap_err().to_string();
    assert!(error.contains("line 9"), "{error}");
    assert_eq!(fs::read_to_string(&path).unwrap(), half_done);

    let edited = SAMPLE
        .replace("\"fast\"", "\"instant\"")
        .replace("volume = 35", "# For the evening.\nvolume = 35 # or less")
        .replace("[table.rules]", "# As at home.\n[table.rules]");
    fs::write(&path, &edited).unwrap();
    settings.window.volume = Percent(20);
    settings.table.first = None;
    settings.table.rules = settings.table.rules_with_horses(3);
    save(&settings).unwrap();
    let expected = edited
        .replace("champion", "hard")
        .replace("= 35", "= 20")
        .replace("first = \"green\"\n", "")
        .replace("horses = 2", "horses = 3");
    assert_eq!(fs::read_to_string(&path).unwrap(), expected);
}

#[test]
fn any_change_is_saved_whole_however_the_file_is_laid_out() {
    let rooms = "
        [[rooms]]
        name = 'Fridays'
        code = '7KQ2M-X9D4T'
        colours = ['green', 'blue']
        rules = { game = 'ca-ngua', horses = 2 }";
    let mut full = read(format!("{SAMPLE}{rooms}{rooms}")).unwrap();
    full.table.choose_game(Game::CaNgua);
    for layout in [
        "",
        SAMPLE,
        rooms,
        "rooms = []\n[table.rules]\npassing = true",
        "table.rules.horses = 1\nwindow.speed = 'fast'",
        "table = { rules = { horses = 1 }, first = 'blue' }\nwindow = {}",
    ] {
        let folder = folder_with(layout);
        let (mut file, _) = open(folder.path());
        for settings in [&full, &Settings::default(), &full] {
            pollster::block_on(file.save(settings).unwrap()).unwrap();
            assert_eq!(&open(folder.path()).1.unwrap(), settings, "{layout}");
        }
    }
}
