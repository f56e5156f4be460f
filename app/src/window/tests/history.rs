//! The list of past games.

use std::fs::{self, File};
use std::time::SystemTime;

use cavalcade_core::{Game, Level};
use cavalcade_net::{Prompt, SeatPlan};

use super::User;
use super::peers::{Peers, name, plan};
use super::scene::{Scene, Screen, show_history};
use crate::window::screens::Subscreen;
use crate::window::text::tr;

#[test]
fn a_long_history_is_read_a_batch_at_a_time() {
    let seats = vec![SeatPlan::Here(name("Zoé")), SeatPlan::Computer(Level::Easy)];
    let mut peers = Peers::host("Zoé", plan(Game::CaNguaTwoDice.rules(), seats), 1);
    peers.play_until(|table| matches!(table.prompt, Prompt::Finished { .. }));
    let mut window = Scene::open(Screen::Subscreen(Subscreen::HouseRules), 0.25);
    let folder = window.state().app.storage.folder().path().join("records");
    fs::create_dir_all(&folder).unwrap();
    for number in 0..24 {
        let empty = File::create(folder.join(format!("{number}.cavalcade"))).unwrap();
        empty.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    show_history(&mut window, &peers.record.unwrap());
    assert_eq!(window.find("cannot be opened").len(), 19);
    window.click(&tr!("history-more"));
    window.wait_until("the rest", |it| it.find("cannot be opened").len() == 24);
    assert!(!window.sees(&tr!("history-more")));
}
