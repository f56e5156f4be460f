//! Text as editors save it.

/// Reads UTF-8, or the UTF-16 that a byte-order mark announces. Also says whether any bytes were
/// neither, and have become U+FFFD.
pub fn decode_text(bytes: &[u8]) -> (String, bool) {
    let (text, _, has_lost_letters) = encoding_rs::UTF_8.decode(bytes);
    (text.into_owned(), has_lost_letters)
}
