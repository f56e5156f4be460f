use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use cavalcade_core::{Colour, Game, Level, Rule};
use eframe::egui::{Context, RawInput};

use super::*;
use crate::window::theme;

/// Each message's id, with the variables that it uses.
fn messages(locale: &Locale) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
    let mut messages = BTreeMap::<_, BTreeSet<_>>::new();
    let mut id = "";
    for line in locale.files.iter().flat_map(|file| file.lines()) {
        if line.starts_with(|first: char| first.is_ascii_lowercase()) {
            id = line.split(' ').next().unwrap();
        } else if !line.starts_with(' ') {
            continue;
        }
        let variable = |after: &'static str| after.split(|c: char| !c.is_alphanumeric()).next();
        messages
            .entry(id)
            .or_default()
            .extend(line.split('$').skip(1).filter_map(variable));
    }
    messages
}

fn sources(folder: &Path) -> String {
    let read = |entry: std::io::Result<fs::DirEntry>| match entry.unwrap().path() {
        path if path.is_dir() => sources(&path),
        path if path.extension() == Some("rs".as_ref()) => fs::read_to_string(path).unwrap(),
        _ => String::new(),
    };
    fs::read_dir(folder).unwrap().map(read).collect()
}

#[test]
fn every_language_has_the_same_messages_with_the_same_variables() {
    let english = messages(&LOCALES[0]);
    for locale in &LOCALES {
        let (bundle, own) = (locale.bundle(), messages(locale));
        for id in english.keys().chain(own.keys()) {
            assert!(bundle.has_message(id), "{} lacks {id}", locale.name);
            assert_eq!(own.get(id), english.get(id), "{id} in {}", locale.name);
        }
    }
}

#[test]
fn the_code_asks_for_every_message_and_for_no_other() {
    let code = sources(Path::new("src/window"));
    let defined = messages(&LOCALES[0]);
    for call in code.split(concat!("tr", "!(")).skip(1) {
        if let Some(literal) = call.trim_start().strip_prefix('"') {
            let id = literal.split('"').next().unwrap();
            assert!(defined.contains_key(id), "no message is called {id}");
        }
    }
    let built = |id: &str| {
        let (family, _) = id.split_once('-').unwrap_or_default();
        code.contains(&format!("format!(\"{family}-{{"))
    };
    for id in defined.keys() {
        assert!(
            code.contains(&format!("\"{id}\"")) || built(id),
            "{id} is never shown"
        );
    }
}

#[test]
fn every_game_rule_level_and_colour_has_its_words() {
    let mut all = Vec::from(Game::ALL.map(words::game));
    all.extend(Game::ALL.map(words::about_game));
    all.extend(Level::ALL.map(words::level));
    all.extend(Colour::ALL.map(words::colour));
    all.extend(Colour::ALL.map(words::computer));
    all.extend(Rule::ALL.map(words::rule));
    all.extend(Rule::ALL.map(words::about_rule));
    assert_eq!(all.iter().collect::<BTreeSet<_>>().len(), all.len());
    for rule in Rule::ALL {
        let values: BTreeSet<_> = rule
            .values()
            .iter()
            .map(|value| words::rule_value(rule, value))
            .collect();
        assert_eq!(values.len(), rule.values().len());
    }
}

#[test]
fn every_font_has_every_letter_of_the_messages_and_of_vietnamese() {
    let vowels = "aăâeêioôơuưy"
        .chars()
        .flat_map(|vowel| [vowel].into_iter().chain(vowel.to_uppercase()));
    let toned = vowels.flat_map(|vowel| {
        "\u{300}\u{301}\u{303}\u{309}\u{323}"
            .chars()
            .map(move |tone| [vowel, tone])
    });
    let vietnamese = unicode_normalization::UnicodeNormalization::nfc(toned.flatten());
    let written = LOCALES
        .iter()
        .flat_map(|locale| locale.files.iter().chain([&locale.name]))
        .flat_map(|text| text.chars());
    let letters: BTreeSet<char> = written
        .chain(vietnamese)
        .filter(|&letter| letter != '\n')
        .collect();

    let ctx = Context::default();
    theme::install(&ctx);
    let _ = ctx.run_ui(RawInput::default(), |_| {});
    for font in [theme::body(15.0), theme::strong(15.0), theme::title(15.0)] {
        let has = |letter| {
            ctx.fonts_mut(|fonts| {
                fonts
                    .fonts
                    .font(&font.family)
                    .characters()
                    .contains_key(&letter)
            })
        };
        assert!(!has('馬'));
        assert_eq!(
            letters.iter().find(|&&letter| !has(letter)),
            None,
            "{font:?}"
        );
    }
}

#[test]
fn the_system_language_is_followed_where_it_is_spoken() {
    let best = |tags: &[&str]| best_language(tags.iter().map(|tag| tag.to_string()));
    assert_eq!(best(&["vi_VN.UTF-8"]), Language::Vietnamese);
    assert_eq!(best(&["de-CH", "fr-CH", "en"]), Language::French);
    assert_eq!(best(&["fry", "C"]), Language::English);
}
