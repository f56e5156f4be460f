//! A result, taken away as a picture or as text.

use std::sync::Arc;

use cavalcade_core::Level;
use cavalcade_net::Command;
use eframe::egui::{ColorImage, Event, OutputCommand, ViewportId};

use super::User;
use super::lobby::open_lobby;
use super::scene::{Scene, Screen};
use super::snapshots::{GUEST, HOST, Snapshots};
use crate::window::app_state::AppRequest;
use crate::window::theme::LIGHT;

#[test]
fn a_result_is_copied_as_text_and_saved_as_the_picture_that_is_shown() {
    let mut peers = open_lobby(HOST, GUEST);
    peers.command(0, Command::Start(Level::Easy));
    peers.finish_games(0..2, 1);
    let mut snapshots = Snapshots::on(Screen::room(peers, None));
    let window = &mut snapshots.window;
    window.click("Share");
    Scene::follow_request(window);

    window.control("Copy as text").unwrap().click_accesskit();
    window.step();
    let [OutputCommand::CopyText(text)] = &window.output().platform_output.commands[..] else {
        panic!("nothing is copied");
    };
    let lines = Vec::from_iter(text.lines());
    assert!(lines[0].ends_with(" wins!") && lines[1].starts_with("Cavalcade · Cờ cá ngựa"));
    assert!(
        lines.len() == 5 && lines[2].starts_with("1. ") && text.contains(GUEST),
        "{text}"
    );

    let poster = window.find("Cavalcade · ")[0].rect();
    window.click("Save the picture");
    let photograph = window.render().unwrap();
    let size = [photograph.width(), photograph.height()].map(|it| it as usize);
    window.event(Event::Screenshot {
        viewport_id: ViewportId::ROOT,
        user_data: Default::default(),
        image: Arc::new(ColorImage::from_rgba_unmultiplied(size, &photograph)),
    });
    window.step();
    let [AppRequest::SavePicture(picture)] = &window.state_mut().app.take_requests()[..] else {
        panic!("no picture is saved");
    };
    assert_eq!(
        picture.size,
        [poster.width(), poster.height()].map(|it| it as usize - 2)
    );
    let corners = [picture.pixels[0], *picture.pixels.last().unwrap()];
    assert_eq!(corners, [LIGHT.accent, LIGHT.card]);
    window.run_steps(8);
    snapshots.everywhere("share");
}
