//! Text as it is compared in a search.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The letters and signs that Unicode does not split into a plain letter and a mark.
const UNDIVIDED_LETTERS: [(char, &str); 10] = [
    ('æ', "ae"),
    ('œ', "oe"),
    ('đ', "d"),
    ('ð', "d"),
    ('ı', "i"),
    ('ł', "l"),
    ('ø', "o"),
    ('ß', "ss"),
    ('þ', "th"),
    ('’', "'"),
];

/// With no capitals, accents or joined letters, so that "zoe" finds Zoé and "coeur" finds Cœur.
///
/// `deunicode` does this for every script, but its tables would add 160 kB to a phone's download.
pub fn bare(text: &str) -> String {
    let letters = text.nfkd().filter(|&letter| !is_combining_mark(letter));
    let mut text = String::from_iter(letters).to_lowercase();
    for (letter, plain) in UNDIVIDED_LETTERS {
        text = text.replace(letter, plain);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_the_same_as_what_a_plain_keyboard_makes_of_it() {
        for (name, typed) in [
            ("Lætitia Cœur", "laetitia coeur"),
            ("LÆTITIA CŒUR", "laetitia coeur"),
            ("Đặng Thị Phượng", "dang thi phuong"),
            ("Nguye\u{302}\u{303}n đức", "nguyen duc"),
            ("Søren Łukasz Weiß", "soren lukasz weiss"),
            ("Ｚｏé N’Golo", "zoe n'golo"),
            ("Зоя 小明", "зоя 小明"),
        ] {
            assert_eq!(bare(name), typed);
        }
    }
}
