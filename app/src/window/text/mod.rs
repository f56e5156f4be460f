//! The window's words, in the language that the player reads.

pub mod advice;
pub mod errors;
pub mod narration;
mod search;
#[cfg(test)]
mod tests;
pub mod words;

use std::cell::RefCell;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};

pub use search::bare;

use super::lettering::isolate;
use crate::settings::Language;

/// The message with this id, as in `tr!("lobby-waiting", name = "An")`.
macro_rules! tr {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::window::text::message(
            AsRef::<str>::as_ref(&$id),
            [$((stringify!($name), $value.into())),*],
        )
    };
}
pub(crate) use tr;

/// A language, and all that is needed to speak it.
pub struct Locale {
    pub language: Language,
    /// What its speakers call it.
    pub name: &'static str,
    pub tag: &'static str,
    files: &'static [&'static str],
}

macro_rules! locale {
    ($language:ident, $name:literal, $tag:literal) => {
        Locale {
            language: Language::$language,
            name: $name,
            tag: $tag,
            files: &[
                include_str!(concat!("../../../locales/", $tag, "/app.ftl")),
                include_str!(concat!("../../../locales/", $tag, "/coach.ftl")),
                include_str!(concat!("../../../locales/", $tag, "/room.ftl")),
                include_str!(concat!("../../../locales/", $tag, "/rules.ftl")),
                include_str!(concat!("../../../locales/", $tag, "/screens.ftl")),
                include_str!(concat!("../../../locales/", $tag, "/show.ftl")),
                include_str!(concat!("../../../locales/", $tag, "/table.ftl")),
                include_str!(concat!("../../../locales/", $tag, "/voice.ftl")),
            ],
        }
    };
}

pub static LOCALES: [Locale; 3] = [
    locale!(English, "English", "en"),
    locale!(French, "Français", "fr"),
    locale!(Vietnamese, "Tiếng Việt", "vi"),
];

type Bundle = FluentBundle<FluentResource>;

thread_local! {
    static CURRENT: RefCell<(Language, Bundle)> = RefCell::new((Language::English, LOCALES[0].bundle()));
}

impl Locale {
    fn bundle(&self) -> Bundle {
        let mut bundle = Bundle::new(self.tag.parse().into_iter().collect());
        // Only the arguments that need it are isolated, in `message`.
        bundle.set_use_isolating(false);
        for &file in self.files {
            let resource = FluentResource::try_new(file.to_owned()).expect("the messages parse");
            bundle
                .add_resource(resource)
                .expect("no message is defined twice");
        }
        bundle
    }
}

/// The first of these tags, such as `fr-CA` or `vi_VN.UTF-8`, that the window speaks.
pub fn best_language(preferred: impl IntoIterator<Item = String>) -> Language {
    let spoken = |tag: String| {
        let primary = tag.split(['-', '_', '.']).next()?;
        LOCALES
            .iter()
            .find(|locale| locale.tag.eq_ignore_ascii_case(primary))
    };
    preferred
        .into_iter()
        .find_map(spoken)
        .map_or(Language::English, |locale| locale.language)
}

/// Sets the language of this thread's messages.
pub fn set_language(language: Language) {
    CURRENT.with_borrow_mut(|current| {
        if current.0 != language
            && let Some(locale) = LOCALES.iter().find(|locale| locale.language == language)
        {
            *current = (language, locale.bundle());
        }
    });
}

/// What [`tr!`] calls. A fault in the messages fails any test that meets it.
pub fn message<const N: usize>(id: &str, arguments: [(&str, FluentValue); N]) -> String {
    let isolated = arguments.map(|(name, value)| match value {
        FluentValue::String(text) => (name, isolate(&text).into()),
        other => (name, other),
    });
    format(id, &isolated.into_iter().collect())
}

fn format(id: &str, arguments: &FluentArgs) -> String {
    CURRENT.with_borrow(|(_, bundle)| {
        let pattern = bundle.get_message(id).and_then(|message| message.value());
        let mut errors = Vec::new();
        let text =
            pattern.map(|pattern| bundle.format_pattern(pattern, Some(arguments), &mut errors));
        debug_assert!(
            text.is_some() && errors.is_empty(),
            "message {id}: {errors:?}"
        );
        text.map_or_else(|| id.to_owned(), String::from)
    })
}
