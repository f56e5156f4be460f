//! The choices on the first screen.

use cavalcade_core::{Game, Terms};
use eframe::egui::Key;

use super::User;
use super::scene::{Scene, Screen};
use super::whole_window::{SHORT_GAME, folder, open, saved_settings};
use crate::settings::Face;
use crate::window::screens::Subscreen;

#[test]
fn home_asks_who_is_playing_and_offers_only_what_they_need() {
    let folder = folder("Zoé", "");
    let mut window = open(&folder);
    let ways = ["Play vs computer", "Play together", "Invite friends"];
    let answers = ["Me and the computer", "Us, at this screen", "With friends"];
    for (answer, way) in answers.into_iter().zip(ways) {
        window.click(answer);
        assert_eq!(ways.map(|it| window.sees(it)), ways.map(|it| it == way));
        assert_eq!(window.sees("Quick match"), answer == "With friends");
    }
    drop(window);
    assert!(open(&folder).sees("Invite friends"));
}

#[test]
fn any_colour_plays_the_computer() {
    let folder = folder("Zoé", SHORT_GAME);
    let mut window = open(&folder);
    window.click("Face and colour (Red)");
    window.click("Green");
    window.click("Done");
    window.click("Play vs computer");
    window.wait_for("Zoé (Green)");
    assert!(window.sees("Sky (Blue)"));
}

#[test]
fn a_shared_screen_remembers_each_seat_and_says_who_are_partners() {
    let folder = folder("", "");
    let mut window = open(&folder);
    window.click("Us, at this screen");
    window.type_in("Your name", "Mamie");
    window.type_in("Green", "Léo");
    window.click("Give the seat (Blue) to the computer");
    window.click("Face and colour (Green)");
    window.click("Frog");
    window.click("Yellow");
    window.click("Done");
    window.type_in("Green", "Mai");
    window.click("4 players");
    window.click("Two against two");
    window.click("Done");
    drop(window);
    let seat = saved_settings(&folder).table.companion_seat(0);
    assert_eq!(seat.face, Some(Face::Frog));

    let mut window = open(&folder);
    assert!(window.sees("Mamie and Léo play against Mai and Sky."));
    window.click("Play together");
    window.wait_for("Léo, with Mamie (Yellow)");
    assert!(window.sees("Sky, with Mai (Blue)"));
}

#[test]
fn short_stays_short_in_the_other_game_and_home_and_the_help_follow_the_house_rules() {
    let folder = folder("Zoé", "");
    let mut window = open(&folder);
    window.click("Short");
    window.click("Cờ cá ngựa");
    window.click("House rules");
    window.click("All the other rules");
    window.click("Compulsory leaving");
    window.key(Key::Escape);
    assert!(window.sees("Compulsory leaving: yes"));
    window.click("How to play");
    assert!(window.sees("Here too, a horse that can come out must."));
    drop(window);
    let setup = *saved_settings(&folder).table.rules.setup();
    assert_eq!((setup.game, setup.horses), (Game::CaNgua, 2));
}

#[test]
fn two_dice_offer_no_entry_roll_and_the_standard_rules_have_no_timer() {
    let mut window = Scene::open(Screen::Subscreen(Subscreen::HouseRules), 0.25);
    window
        .state_mut()
        .app
        .settings
        .table
        .choose_game(Game::CaNgua);
    window.wait_for("On a 1 or a 6");
    window.click("Two dice");
    assert!(!window.sees("On a 1 or a 6"));
    window.click("All the other rules");
    window.click("30 s");
    window.click("Back to the standard rules");
    let terms = window.state().app.settings.table.terms();
    assert_eq!(terms, Terms::new(Game::CaNguaTwoDice.rules()));
}
