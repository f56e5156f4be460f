//! Finds the invitation in whatever was pasted.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::code::{InviteError, LENGTH, RoomCode, is_dash};
use super::invitation::{Invitation, MAX_FIELDS_TEXT};
use super::words::{self, Word};

/// The most codes of one message that are tried.
const MAX_CODES: usize = 4;
/// What people write before a code, in the game's languages.
const LEADS: [&str; 8] = [
    "code", "room", "join", "salon", "salle", "mã", "ma", "phòng",
];

pub fn find(pasted: &str) -> Result<Invitation, InviteError> {
    let text = words::tidy(pasted);
    let words = words::split(&text);
    let candidates = (0..words.len()).filter_map(|start| Candidate::at(&words, start));
    let mut candidates: Vec<Candidate> = candidates.collect();

    let mut links: Vec<_> = candidates.iter().filter_map(Candidate::link).collect();
    links.sort_by_key(|link| Reverse((link.inviter().is_some(), !link.is_damaged())));
    // The pieces of a wrapped link spell codes too.
    candidates.retain(|it| it.is_plausible() && (links.is_empty() || it.is_written_as_shown()));
    candidates.sort_by_cached_key(|candidate| Reverse(candidate.likelihood()));
    let codes = candidates.iter().map(|it| Invitation::from(it.code));

    let mut seen = HashSet::new();
    let mut found = (links.into_iter().chain(codes)).filter(|it| seen.insert(it.code()));
    let first = found.next().ok_or_else(|| what_is_wrong(&words))?;
    Ok(first.or_else(found.take(MAX_CODES - 1).collect()))
}

/// Words that together spell a code, in their place in the message.
struct Candidate<'a> {
    code: RoomCode,
    before: &'a [Word<'a>],
    words: &'a [Word<'a>],
    after: &'a [Word<'a>],
}

impl<'a> Candidate<'a> {
    fn at(all: &'a [Word<'a>], start: usize) -> Option<Self> {
        let (before, rest) = all.split_at(start);
        let count = 1 + ends(rest).take(LENGTH).position(|end| end == LENGTH)?;
        let (words, after) = rest.split_at(count);
        Some(Self {
            code: joined(words).parse().ok()?,
            before,
            words,
            after,
        })
    }

    /// The link that it begins. What stands before does not matter if the rest can be read.
    fn link(&self) -> Option<Invitation> {
        let fields = match self.after.split_first() {
            Some((first, rest)) if first.follows_slash() => pieces(*first, rest),
            _ => Vec::new(),
        };
        let link = Invitation::from_fields(self.code, &fields);
        // A hashtag, or an anchor in another page's address, is seldom written as a code is.
        let is_on_page = self.words[0].follows_hash() && self.is_dashed() && self.is_spelt_right();
        let is_announced =
            self.is_in_halves() && (is_on_page || follows_join(self.before, self.words[0]));
        (link.inviter().is_some() || is_announced).then_some(link)
    }

    /// Whether it is whole or in two halves, wherever a line may have ended in it.
    fn is_in_halves(&self) -> bool {
        let mut breaks = ends(self.words).zip(&self.words[1..]);
        breaks.all(|(at, next)| at == LENGTH / 2 || next.starts_line())
    }

    fn is_dashed(&self) -> bool {
        self.words[1..].iter().any(|it| it.gap.contains(is_dash))
    }

    /// Whether it has no O, I or L, which are read as digits but never written.
    fn is_spelt_right(&self) -> bool {
        let code = self.code.to_string().replace('-', "");
        joined(self.words).eq_ignore_ascii_case(&code)
    }

    fn is_written_as_shown(&self) -> bool {
        let has_letters = joined(self.words).contains(char::is_alphabetic);
        has_letters && self.is_in_halves() && self.is_dashed() && self.is_spelt_right()
    }

    /// Ordinary words such as "hello there" spell codes too.
    fn is_plausible(&self) -> bool {
        let typed = joined(self.words);
        let has_digit = typed.contains(|c: char| c.is_ascii_digit());
        let is_capitals = !typed.contains(char::is_lowercase);
        let size = self.words[0].text.len();
        if self.before.is_empty() && self.after.is_empty() {
            true
        } else if self.is_in_halves() {
            has_digit || is_capitals || (self.is_dashed() && self.is_spelt_right())
        } else if self.words.iter().all(|word| word.text.len() == size) {
            has_digit || size == 1
        } else {
            has_digit && is_capitals && typed.contains(char::is_alphabetic)
        }
    }

    /// Points for each way in which it is like a code, and unlike a time or a telephone number.
    fn likelihood(&self) -> usize {
        let typed = joined(self.words);
        let has_letters = typed.contains(char::is_alphabetic);
        let has_digit = typed.contains(|c: char| c.is_ascii_digit());
        let is_capitals = !typed.contains(char::is_lowercase);
        let is_lead = |word: &Word| LEADS.contains(&word.text.to_lowercase().as_str());
        let signs = [
            (4, has_letters),
            (4, self.is_in_halves()),
            (3, !self.words.iter().any(|word| is_time(word.text))),
            (3, !self.words.iter().any(is_lead)),
            (2, has_digit),
            (2, self.is_spelt_right()),
            (2, self.is_dashed()),
            (1, is_capitals),
            (1, is_capitals || !typed.contains(char::is_uppercase)),
            (1, self.before.iter().rev().take(3).any(is_lead)),
        ];
        signs.iter().filter(|it| it.1).map(|it| it.0).sum()
    }
}

/// How many bytes there are up to the end of each word.
fn ends(words: &[Word]) -> impl Iterator<Item = usize> {
    words.iter().scan(0, |length, word| {
        *length += word.text.len();
        Some(*length)
    })
}

fn joined(words: &[Word]) -> String {
    words.iter().map(|word| word.text).collect()
}

fn follows_join(before: &[Word], word: Word) -> bool {
    word.follows_slash() && ends_with_join(before)
}

fn ends_with_join(words: &[Word]) -> bool {
    (words.last()).is_some_and(|word| word.text.eq_ignore_ascii_case("join"))
}

/// The fields of a link and all that may be more of them, which is written in the same case. The
/// first piece is empty unless it touches the slash.
fn pieces<'a>(first: Word<'a>, rest: &[Word<'a>]) -> Vec<&'a str> {
    let other_case = if first.text.contains(char::is_lowercase) {
        char::is_uppercase
    } else {
        char::is_lowercase
    };
    let lengths = ends(rest).take_while(|&length| length <= MAX_FIELDS_TEXT);
    let more = (rest.iter().zip(lengths).map(|(word, _)| word))
        .take_while(|word| word.could_be_wrapped() && !word.text.contains(other_case));
    let apart = (!first.gap.ends_with('/')).then_some("");
    (apart.into_iter().chain([first.text]))
        .chain(more.map(|word| word.text))
        .collect()
}

/// Such as 20h30, 8h or 730pm.
fn is_time(word: &str) -> bool {
    let letters = word.trim_matches(|c: char| c.is_ascii_digit());
    word.starts_with(|c: char| c.is_ascii_digit())
        && ["h", "am", "pm"].contains(&letters.to_lowercase().as_str())
}

fn what_is_wrong(words: &[Word]) -> InviteError {
    let link = (0..words.len())
        .find(|&at| follows_join(&words[..at], words[at]) || words[at].follows_hash());
    let typed = match link.map(|at| &words[at..]) {
        Some(rest) => {
            let halves = rest[1..].iter().take_while(|it| it.gap.contains(is_dash));
            &rest[..=halves.count()]
        }
        None if ends_with_join(words) => &[],
        None => words,
    };
    let is_sentence = typed.len() > 2 && joined(typed).len() > LENGTH + 2;
    match joined(typed).parse::<RoomCode>() {
        Err(error) if !is_sentence => error,
        _ => InviteError::NoCode,
    }
}
