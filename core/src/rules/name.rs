//! The fixed names by which files and command lines refer to games, colours and the like.

/// A word that names none of the things that it could have named.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {kind} {given:?}: use one of {}", known.join(", "))]
pub struct UnknownName {
    kind: &'static str,
    given: String,
    known: &'static [&'static str],
}

impl UnknownName {
    pub(crate) fn new(kind: &'static str, given: &str, known: &'static [&'static str]) -> Self {
        let given = quoted(given);
        Self { kind, given, known }
    }
}

/// As much of a wrong word as is quoted back.
pub(super) fn quoted(word: &str) -> String {
    const QUOTED_CHARS: usize = 40;
    word.chars().take(QUOTED_CHARS).collect()
}

/// Gives an enum `ALL`, `name`, `Display` and `FromStr` from one list of its variants, which must
/// be in the order of their declaration.
macro_rules! named {
    ($type:ident, $kind:literal, { $($variant:ident => $name:literal),+ $(,)? }) => {
        impl $type {
            /// Every value, in order.
            pub const ALL: [Self; Self::NAMES.len()] = [$(Self::$variant),+];

            pub(crate) const NAMES: &'static [&'static str] = &[$($name),+];

            /// The name used in files and on the command line.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),+
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::rules::UnknownName;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                Self::ALL
                    .iter()
                    .copied()
                    .find(|value| value.name().eq_ignore_ascii_case(name.trim()))
                    .ok_or_else(|| $crate::rules::UnknownName::new($kind, name, Self::NAMES))
            }
        }
    };
}

pub(crate) use named;
