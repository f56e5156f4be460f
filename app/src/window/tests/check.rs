//! The check of the connection.

use cavalcade_net::{Findings, Hindrance, Reach, Route, Verdict};

use super::User;
use super::invitations::lobby;
use super::scene::Screen;
use super::snapshots::Snapshots;
use super::whole_window::{folder, open};
use crate::window::app_state::AppRequest;
use crate::window::screens::{CheckScreen, Subscreen};

#[test]
fn the_settings_lead_to_a_check_that_can_be_made_again() {
    let folder = folder("Zoé", "");
    let mut window = open(&folder);
    window.click("Settings");
    window.click("Check my connection");
    window.wait_for("keeps it off the internet");
    window.click("Check again");
    window.wait_for("Friends in other homes cannot join");
    window.click("Back");
    window.wait_for("Your own meeting point");
}

#[test]
fn a_lobby_that_friends_cannot_reach_offers_the_check() {
    let mut window = lobby();
    assert!(!window.sees("Check my connection"));
    window.state_mut().retouch = |view| {
        view.reach = Reach::Hindered(Hindrance::RelayDown);
    };
    window.click("Check my connection");
    let requests = window.state_mut().app.take_requests();
    assert!(matches!(requests[..], [AppRequest::CheckConnection]));
}

#[test]
fn each_verdict_says_what_to_do() {
    let mut snapshots = Snapshots::on(Screen::Subscreen(Subscreen::HouseRules));
    let (direct, relayed) = (Route::Direct, Route::Relayed);
    let late = Verdict::Unreachable(Hindrance::WrongClock);
    for (verdict, udp, words, picture) in [
        (Verdict::Reachable(direct), true, "reach you directly", None),
        (Verdict::Reachable(relayed), false, "carries no voice", None),
        (Verdict::ByLinkOnly(direct), true, "Send the whole", None),
        (
            Verdict::Reachable(relayed),
            true,
            "both routers",
            Some("check"),
        ),
        (late, true, "Set its date", Some("check-failed")),
    ] {
        let findings = Findings {
            meeting_point: !matches!(verdict, Verdict::ByLinkOnly(_)),
            relay: matches!(verdict, Verdict::Reachable(_)),
            udp: Some(udp),
            verdict,
        };
        let screen = CheckScreen::showing(&snapshots.window.ctx, findings);
        snapshots.show(Screen::Subscreen(Subscreen::Check(screen)));
        snapshots.window.wait_for(words);
        assert_eq!(snapshots.window.sees("blocks the quicker kind"), !udp);
        picture.inspect(|name| snapshots.everywhere(name));
    }
}
