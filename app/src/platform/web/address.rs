//! The page's own address: who served it, and the invitation after its `#`.

use cavalcade_net::{Invitation, PageOrigin, PageUrl};
use percent_encoding::percent_decode_str;
use web_sys::Url;

use super::loader;

fn url() -> Url {
    Url::new(&loader::document().url().unwrap_or_default()).expect("a page has an address")
}

pub fn origin() -> PageOrigin {
    let url = url();
    let is_https = url.protocol() == "https:";
    let port = (url.port().parse()).unwrap_or(if is_https { 443 } else { 80 });
    let server = loader::canvas().get_attribute("data-server");
    let server = server.unwrap_or_default();
    PageOrigin::new(is_https, &url.hostname(), port, &url.pathname(), &server)
}

/// This page, unless a player serves it, and it will be gone with their room.
pub fn as_published() -> Option<PageUrl> {
    if origin().is_player() {
        return None;
    }
    let url = url();
    (url.origin() + &url.pathname()).parse().ok()
}

/// What follows the `#`, as a link.
pub fn fragment() -> Option<String> {
    let url = url();
    let text = url.hash().get(1..).filter(|it| !it.is_empty())?.to_owned();
    let text = percent_decode_str(&text).decode_utf8_lossy();
    Some(format!("cavalcade://join/{text}"))
}

/// The invitation that has this [fragment](Invitation::fragment).
pub fn invitation_in(fragment: &str) -> Option<Invitation> {
    format!("cavalcade://join/{fragment}").parse().ok()
}

pub fn path() -> String {
    url().pathname()
}

/// Loads the page again, at this room.
pub fn go_to(invitation: &Invitation) {
    // Only a page in another's frame is refused.
    let _ = loader::window().location().set_hash(&invitation.fragment());
}

/// Has a reload lead to this room, or to none. A player's page keeps its code, which opens its files.
pub fn show(invitation: Option<&Invitation>) {
    if invitation.is_none() && origin().is_player() {
        return;
    }
    let url = url();
    url.set_hash(&invitation.map(Invitation::fragment).unwrap_or_default());
    loader::show_address(&url.href());
}
