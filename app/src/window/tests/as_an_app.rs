//! Backups, and what a page offers for being installed and for sending an invitation.

use std::path::Path;

use super::invitations::lobby;
use super::scene::{Scene, Screen};
use super::snapshots::Snapshots;
use super::whole_window::{folder, open_on, saved_settings};
use super::{User, phone};
use crate::launch::Opening;
use crate::platform::InstallOffer;
use crate::window::app_state::AppRequest;
use crate::window::screens::{Home, Subscreen};
use crate::window::text::{LOCALES, set_language, tr};

const SAMPLE: &str = "../tests/samples/backup-v1.cavalcade";

fn opening(file: impl AsRef<Path>) -> Opening {
    Opening::Record(file.as_ref().to_owned().into())
}

#[test]
fn a_backup_is_opened_after_a_question_and_its_player_and_games_are_there_at_once() {
    for (choice, name) in [
        ("Play as this person", "Mai"),
        ("Only add the games", "Zoé"),
    ] {
        let folder = folder("Zoé", "");
        let mut window = open_on(folder.path(), opening(SAMPLE));
        window.wait_for("Games in History: 2. Saved games: 2.");
        window.set_size(phone::PHONES[0].into());
        window.settle();
        let screen = window.ctx.content_rect();
        for name in [choice, "Cancel"] {
            assert!(screen.contains_rect(window.control(name).unwrap().rect()));
        }
        window.click(choice);
        window.wait_for("Games and rooms added: 6. Here already: 0.");
        window.wait_for("Continue");
        drop(window);
        let settings = saved_settings(&folder);
        assert_eq!((settings.name.as_str(), settings.rooms.len()), (name, 2));
        assert_eq!(folder.path().join("identity").exists(), name == "Mai");
    }
}

#[test]
fn a_backup_that_is_cancelled_or_damaged_changes_nothing() {
    let folder = folder("Zoé", "");
    let mut window = open_on(folder.path(), opening(SAMPLE));
    window.click("Cancel");
    assert!(!window.sees("Open this backup?") && !folder.path().join("records").exists());

    let cut = folder.path().join("cut.cavalcade");
    std::fs::write(&cut, &std::fs::read(SAMPLE).unwrap()[..500]).unwrap();
    open_on(folder.path(), opening(cut)).wait_for("It is damaged or cut short.");
}

#[test]
fn home_offers_installing_in_the_browsers_own_way_or_warns_of_a_web_view() {
    let mut snapshots = Snapshots::on(Screen::Subscreen(Subscreen::HouseRules));
    snapshots.keep_no_pictures();
    let window = &snapshots.window;
    snapshots.show(Screen::Home(Home::new(&window.ctx, &window.state().app)));
    (snapshots.window).wait_until("the lengths", |it| !it.sees("…"));
    assert!(!snapshots.window.sees("Install as an app"));
    let mut offer = |offer, name| {
        snapshots.window.state_mut().app.install_offer = Some(offer);
        snapshots.everywhere(name);
        snapshots.window.sees("Install as an app")
    };
    assert!(!offer(InstallOffer::LeaveWebView, "web-view"));
    assert!(offer(InstallOffer::Prompt, "install-offer"));

    snapshots.window.state_mut().app.install_offer = Some(InstallOffer::BrowserMenu);
    snapshots.window.click("Install as an app");
    assert!(snapshots.window.sees("Open the browser’s menu"));
    snapshots.window.state_mut().app.install_offer = Some(InstallOffer::ShareMenu);
    snapshots.everywhere("install-steps");
    snapshots.window.click("Export a backup");
    let requests = snapshots.window.state_mut().app.take_requests();
    assert!(matches!(requests[..], [AppRequest::ExportBackup]));
}

#[test]
fn a_share_sheet_takes_the_place_of_whatsapp() {
    let mut window: egui_kittest::Harness<Scene> = lobby();
    assert!(window.sees("Send on WhatsApp") && !window.sees("Send invitation"));
    window.state_mut().app.can_share = true;
    window.set_size(phone::PHONES[0].into());
    for locale in &LOCALES {
        set_language(locale.language);
        window.settle();
        assert!(window.sees(&tr!("invite-share")) && !window.sees("WhatsApp"));
        let label = super::drawn(&window, &tr!("invite-share")).unwrap();
        assert!(!label.elided, "{}", locale.name);
    }
}
