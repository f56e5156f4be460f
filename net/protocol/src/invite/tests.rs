//! Invitations as they arrive.

use std::fs;

use multiaddr::Multiaddr;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::*;

fn sample() -> Invitation {
    let peer = "12D3KooWDpJ7As7BWAwRMfu1VU2WCqNjvq387JEYKDBj4kx6nXTN";
    let addresses = ["/ip4/127.0.0.1/udp/4001/quic-v1", "/ip6/::1/tcp/4001"];
    Invitation::new(
        "7KQ2M-X9D4T".parse().unwrap(),
        peer.parse().unwrap(),
        addresses.map(|address| address.parse().unwrap()),
    )
}

#[test]
fn a_link_is_found_in_a_message_in_any_case() {
    let link = sample().link();
    for text in [
        link.clone(),
        link.to_lowercase(),
        link.to_uppercase(),
        format!("{link}/"),
        format!("Chơi cờ cá ngựa nhé! AAAAA-BBBBB (<{link}>).\r\nÀ bientôt"),
    ] {
        assert_eq!(text.parse(), Ok(sample()), "{text}");
    }
}

#[test]
fn a_sample_link_opens() {
    let link = "cavalcade://join/054KE-VMAN3/EYACICABCIQKW3W5RTZ426CJMBS3DA7NSZXHRVRMDECHEHL3426\
                KRRS2EFD2ESYLAR7QAAABSEBJ3TGNAMEAI7YAAAAQNMLD";
    let invitation: Invitation = link.parse().unwrap();
    let addresses = invitation
        .inviter()
        .unwrap()
        .1
        .iter()
        .map(Multiaddr::to_string);
    assert_eq!(
        addresses.collect::<Vec<_>>(),
        [
            "/ip4/127.0.0.1/udp/40396/quic-v1",
            "/ip4/127.0.0.1/tcp/45411"
        ]
    );
    assert_eq!(invitation.link(), link);
}

#[test]
fn a_link_that_was_cut_short_keeps_its_code_and_invents_no_address() {
    let (sample, link) = (sample(), sample().link());
    for end in "cavalcade://join/7KQ2M-X9D4T".len()..link.len() {
        let cut: Invitation = link[..end].parse().unwrap();
        assert_eq!(cut.code(), sample.code());
        assert_eq!(cut.link().parse().as_ref(), Ok(&cut));
        let addresses = cut.inviter().map_or(&[][..], |(_, addresses)| addresses);
        assert!(sample.inviter().unwrap().1.starts_with(addresses));
    }
}

#[test]
fn a_link_says_whether_it_was_cut_short_or_altered() {
    let link = sample().link();
    let is_damaged = |link: &str| link.parse::<Invitation>().unwrap().is_damaged();
    let code_only = "cavalcade://join/7KQ2M-X9D4T/";
    assert!(!is_damaged(&link) && !is_damaged(code_only));
    let cuts = code_only.len() + 1..link.len();
    let unnoticed: Vec<_> = cuts.filter(|&end| !is_damaged(&link[..end])).collect();
    // Cut just after the peer id or the first address, it can be a whole link with fewer.
    assert!(unnoticed.len() <= 2, "{unnoticed:?}");
    for altered in [link.replace("/EY", "/E1"), link.clone() + "HELLO"] {
        assert!(is_damaged(&altered), "{altered}");
    }
}

#[test]
fn a_code_is_found_among_words_that_look_like_codes() {
    for text in [
        "Hello there, the code is 7KQ2M-X9D4T, see you!",
        "HELLO THERE 7kq2m-x9d4t",
        "salle 7kq2m x9d4t merci",
        "#gamenights 7kq2m-x9d4t, see https://example.org/#gettingout",
        "Call 0612345678 or type “7kq2mx9d4t”.",
        "[12:01] Zoé: 7KQ2M – X9D4T",
    ] {
        let found: Invitation = text.parse().unwrap();
        assert_eq!(found.code(), sample().code(), "{text}");
    }
}

#[test]
fn a_text_without_an_invitation_says_why() {
    let error = |text: &str| text.parse::<Invitation>().unwrap_err();
    assert_eq!(error(""), InviteError::NoCode);
    assert_eq!(error("cavalcade://join/"), InviteError::NoCode);
    assert_eq!(
        error("hello there, shall we play a game tonight?"),
        InviteError::NoCode
    );
    assert_eq!(error("7KQ2M-X9D4"), InviteError::WrongLength(9));
    assert_eq!(error("cavalcade://join/7KQ"), InviteError::WrongLength(3));
    assert_eq!(error(&"7".repeat(70_000)), InviteError::TooLong);
}

#[track_caller]
fn assert_whole(text: &str, link: &Invitation) {
    let found: Invitation = text.parse().expect(text);
    assert!(found == *link && !found.is_damaged(), "{text}: {found:?}");
}

fn codes(text: &str) -> Vec<String> {
    let found: Invitation = text.parse().expect(text);
    found.codes().map(|code| code.to_string()).collect()
}

#[test]
fn every_pasted_sample_is_read() {
    let link = "cavalcade://join/4AJTS-4F2YW/EYACICABCIQJGLJ377IIZZO6ZL5XSNG4GNCP74S22MXDP5JDBBEAZB\
                5443H4EYALAR7QAAABSEBMEJGNAMEAI7YAAAAQNDT3";
    let files: Vec<_> = fs::read_dir("src/invite/samples").unwrap().collect();
    assert!(files.len() >= 19);
    for file in files.into_iter().map(Result::unwrap) {
        let name = file.file_name().into_string().unwrap();
        let text = fs::read_to_string(file.path()).unwrap();
        let found: Invitation = text.parse().expect(&name);
        let expected = if name.starts_with("link-") {
            link
        } else {
            "cavalcade://join/7YVK4-VRKHV"
        };
        assert_eq!(found.link(), expected, "{name}");
        assert!(!found.is_damaged(), "{name}");
    }
}

#[test]
fn a_link_survives_being_wrapped_at_any_width() {
    let link = include_str!("links.txt").lines().last().unwrap();
    let sample = link.parse().unwrap();
    for width in 1..=80 {
        let lines = link.as_bytes().chunks(width);
        let lines: Vec<_> = lines.map(String::from_utf8_lossy).collect();
        for gap in [
            " ", "\r\n", "\n> > ", "=\r\n", "\u{200b}", "\u{3164}", "\u{ad}\n",
        ] {
            for ending in ["", "\nSEE YOU AT 7", " AA", "\n\nà ce soir", ">."] {
                assert_whole(&format!("Viens! {}{ending}", lines.join(gap)), &sample);
            }
        }
    }
}

#[test]
fn a_link_survives_encoding_and_any_start() {
    let (sample, link) = (sample(), sample().link());
    let encode = |text: &str| utf8_percent_encode(text, NON_ALPHANUMERIC).to_string();
    let widen = |c: char| char::from_u32(u32::from(c) + 0xfee0).unwrap();
    let shared = format!("https://example.org/?text={}", encode(&link));
    for text in [
        format!("https://example.org/away?to={}&from=mail", encode(&shared)),
        shared,
        link.chars().map(widen).collect(),
        link.replace("cavalcade://join/", "https://example.org/play/#"),
        link.replace("cavalcade://join/", ""),
        format!("[Join us]({link}), *{link}*"),
        format!("<a href=\"{link}\">here</a>"),
        format!("{} {link}", &link[..60]),
    ] {
        assert_whole(&text, &sample);
    }
}

#[test]
fn words_after_a_link_that_was_cut_short_are_no_part_of_it() {
    let link = sample().link();
    let cut: Invitation = format!("{} see you there", &link[..link.len() - 3])
        .parse()
        .unwrap();
    assert!(cut.is_damaged());
    assert_eq!(cut.inviter().unwrap().1.len(), 1);
    let page = link.replace("cavalcade://join/", "https://example.org/#");
    assert!(page[..50].parse::<Invitation>().unwrap().is_damaged());
    let bare = "cavalcade://join/7KQ2M-X9D4T/ see you there";
    assert_whole(bare, &sample().code().into());
}

#[test]
fn any_code_is_found_however_it_is_set_in_a_sentence() {
    for seed in 0..500_u32 {
        let bytes = std::array::from_fn(|at| (seed.wrapping_mul(0x9e37_79b9) >> (2 * at)) as u8);
        let code = RoomCode::from_random(bytes).to_string();
        let spaced: String = code.chars().flat_map(|c| [c, ' ']).collect();
        for typed in [
            code.clone(),
            code.to_lowercase(),
            code.replace('-', " · "),
            code.replace('-', "_"),
            code.replace('-', "-\n> "),
            spaced,
        ] {
            for text in [
                typed.clone(),
                format!("Samedi 20h30, code {typed} avant 21h15, ou 06 12 34 56 78"),
                format!("房间{typed}见"),
            ] {
                assert!(codes(&text).contains(&code), "{text}");
            }
        }
    }
}

#[test]
fn all_that_could_be_a_code_is_kept_with_the_likeliest_first() {
    assert_eq!(
        codes("Call 06123-45678. Not 7KQ2M-X9D4T, that was yesterday: 4AJTS-4F2YW or 4ajts-4f2yw"),
        ["7KQ2M-X9D4T", "4AJTS-4F2YW", "06123-45678"]
    );
    let many: String = (0..50).map(|it| format!("7KQ2M-X9D{it:02}, ")).collect();
    assert_eq!(codes(&many).len(), 4);
}

#[test]
fn a_link_does_not_hide_the_other_links_and_codes_of_its_message() {
    let newer = sample().link().replace("7KQ2M-X9D4T", "4AJTS-4F2YW");
    let message = format!(
        "Call 06123-45678, or try 7yvk4-vrkhv.\n{newer}\n> Yesterday: 7KQ2M-X9D4T\n> {}",
        sample().link()
    );
    let found: Invitation = message.parse().unwrap();
    let links: Vec<_> = found.readings().map(Invitation::link).collect();
    let code = "cavalcade://join/7YVK4-VRKHV".to_owned();
    assert_eq!(links, [newer, sample().link(), code]);
}
