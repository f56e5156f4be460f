//! What a screen reader is told. `tests/tests/product/desktop` listens to a real one.

use std::collections::HashSet;
use std::time::Duration;

use cavalcade_core::{Game, Level, Rules};
use cavalcade_net::{Chat, Command, Prompt, Role, SeatPlan};
use eframe::egui::accesskit::{self, NodeId};
use eframe::egui::{Context, FullOutput, Key, Plugin};
use egui_kittest::Harness;

use super::User;
use super::peers::{Peers, name, plan};
use super::scene::Scene;
use super::whole_window::{SHORT_GAME, folder, open};
use crate::window::text::narration;

/// Hears what takes the focus, and each change in its name or description or in a live region.
#[derive(Default)]
struct Ear {
    heard: Vec<String>,
    focus: Option<(NodeId, String)>,
    utterance: Option<String>,
    present: HashSet<NodeId>,
    removed: HashSet<NodeId>,
}

impl Plugin for Ear {
    fn debug_name(&self) -> &'static str {
        "ear"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        let tree = output.platform_output.accesskit_update.as_ref().unwrap();
        let present: HashSet<_> = tree.nodes.iter().map(|node| node.0).collect();
        self.removed.extend(self.present.difference(&present));
        assert!(present.is_disjoint(&self.removed) || !cfg!(target_os = "linux"));
        self.present = present;

        let (_, focus) = tree.nodes.iter().find(|it| it.0 == tree.focus).unwrap();
        let surfaces = [accesskit::Role::Window, accesskit::Role::Dialog];
        assert!(!surfaces.contains(&focus.role()) || !cfg!(target_os = "linux"));
        let name = focus.label().or(focus.value()).unwrap_or_default();
        let named = (tree.focus, name.to_owned());
        if self.focus.replace(named.clone()) != Some(named) && !name.is_empty() {
            self.heard.push(format!("[{name}]"));
        }
        let live = tree.nodes.iter().filter(|it| it.1.live().is_some());
        let texts = live
            .filter_map(|it| it.1.value())
            .chain(focus.description());
        let texts = Vec::from_iter(texts.map(str::to_owned));
        assert!(texts.len() <= 1, "{texts:?}");
        if self.utterance.as_ref() != texts.first() {
            self.heard
                .extend(texts.first().map(|it| it.trim().to_owned()));
            self.utterance = texts.first().cloned();
        }
    }
}

/// What has been said since the last call. A name in brackets has taken the focus.
pub fn listen<State>(window: &mut Harness<State>) -> String {
    window.ctx.add_plugin(Ear::default());
    window.run_steps(8);
    let heard = window
        .ctx
        .with_plugin(|ear: &mut Ear| std::mem::take(&mut ear.heard));
    heard.unwrap().join(" ")
}

fn after<State>(window: &mut Harness<State>, key: Key) -> String {
    window.key(key);
    listen(window)
}

fn posed(game: Game, red: &[u8], faces: &[u8]) -> Harness<'static, Scene> {
    let mut window = Scene::at(Peers::posed(game.rules(), red, &[0; 4], faces));
    assert!(listen(&mut window).ends_with("Your turn."));
    window
}

#[test]
fn a_choice_is_read_with_its_keys_and_the_keys_tell_how_things_stand() {
    let mut window = posed(Game::PetitsChevaux, &[0, 0, 4, 9], &[2]);
    let choice =
        "Pick a horse. Key 1, square 9: moves 2 squares. Key 2, square 4: moves 2 squares.";
    assert_eq!(
        after(&mut window, Key::Space),
        format!("Zoé rolls 2. {choice}")
    );
    assert_eq!(after(&mut window, Key::T), format!("Your turn. {choice}"));
    for _ in 0..2 {
        assert_eq!(after(&mut window, Key::L), "Zoé rolls 2.");
    }
    assert_eq!(
        after(&mut window, Key::B),
        "Zoé (Red): square 9, square 4, stable and stable. \
         Sunny (Yellow): stable, stable, stable and stable."
    );
    assert_eq!(
        after(&mut window, Key::Num3),
        "Needs a 6 to leave the stable."
    );
    assert!(after(&mut window, Key::Num2).starts_with("Zoé moves 2 squares. Sunny is playing."));
}

#[test]
fn a_horse_with_several_moves_has_its_squares_read() {
    let mut window = posed(Game::CaNguaTraditional, &[0, 0, 0, 5], &[1]);
    after(&mut window, Key::Space);
    let squares = after(&mut window, Key::Num1);
    assert!(
        squares.starts_with("Pick its square. Key 1, square"),
        "{squares}"
    );
    assert!(squares.contains("square 14: moves 9 squares"), "{squares}");
}

#[test]
fn a_forced_move_is_not_called_a_choice() {
    for (auto_move, next) in [
        (true, "Zoé moves 2"),
        (false, "There is only one move. Key 1"),
    ] {
        let mut window = posed(Game::PetitsChevaux, &[0, 0, 0, 9], &[2]);
        window.state_mut().app.settings.window.auto_move = auto_move;
        let heard = after(&mut window, Key::Space);
        assert!(
            heard.starts_with(&format!("Zoé rolls 2. {next}")),
            "{heard}"
        );
    }
}

fn room_for_two(starts: bool) -> Peers {
    let mut setup = *Rules::default().setup();
    setup.horses = 2;
    let seats = vec![SeatPlan::Here(name("Zoé")), SeatPlan::Open];
    let mut plan = plan(setup.try_into().unwrap(), seats);
    plan.starts_with = starts.then_some(0);
    Peers::host("Zoé", plan, 1)
}

#[test]
fn every_step_of_a_game_is_spoken_once_and_in_order_whether_or_not_the_window_is_in_front() {
    for is_focused in [true, false] {
        let mut peers = room_for_two(true);
        peers.join("An", Role::Play(Vec::new()));
        let mut window = Scene::at(peers);
        window.input_mut().focused = is_focused;
        let mut heard = listen(&mut window);
        while !matches!(
            window.state_mut().peers().table(0).prompt,
            Prompt::Finished { .. }
        ) {
            (0..2).for_each(|node| window.state_mut().peers().play(node));
            window.step();
        }
        heard += &listen(&mut window);
        let (log, mut rest) = (window.state_mut().peers().table(0).log, heard.as_str());
        for step in log.since(1) {
            rest = rest
                .split_once(&narration::last_step(step).unwrap())
                .unwrap()
                .1;
        }
        assert_eq!(heard.matches(" rolls ").count(), log.rolls());
        assert_eq!(heard.matches("wins!").count(), 1);
        assert!(
            rest.ends_with("wins!") && heard.contains("The result."),
            "{rest}"
        );
    }
}

#[test]
fn the_turns_that_were_played_before_the_first_frame_are_spoken() {
    let mut seats = vec![SeatPlan::Computer(Level::Easy); 3];
    seats.push(SeatPlan::Here(name("Zoé")));
    let mut peers = Peers::host("Zoé", plan(Rules::default(), seats), 1);
    peers.play_until(|table| table.prompt == Prompt::Roll);
    let log = peers.table(0).log;
    assert!(log.steps() > 8, "it has hardly begun");
    let heard = listen(&mut Scene::at(peers));
    assert_eq!(heard.matches(" rolls ").count(), log.rolls(), "{heard}");
}

#[test]
fn arrivals_and_chat_are_spoken_and_tab_reaches_the_code_and_the_moves() {
    let mut window = Scene::at(room_for_two(false));
    assert!(listen(&mut window).starts_with("[Cavalcade] Your room."));
    let peers = window.state_mut().peers();
    peers.join("An", Role::Play(Vec::new()));
    peers.command(1, Command::Say(Chat::Text("Chào".parse().unwrap())));
    assert_eq!(
        listen(&mut window),
        "An has come in. An says: Chào. Everybody is here."
    );
    let tab_to = |window: &mut Harness<Scene>, name: &str| {
        let mut stops = Vec::new();
        while !stops
            .last()
            .is_some_and(|heard: &String| heard.starts_with(name))
        {
            assert!(stops.len() < 32, "no {name} in {stops:?}");
            stops.push(after(window, Key::Tab));
        }
        stops.pop().unwrap()
    };
    let code = tab_to(&mut window, "[Room code");
    assert_eq!(code, "[Room code: 7, K, Q, 2, M, X, 9, D, 4, T]");

    let peers = window.state_mut().peers();
    peers.command(0, Command::Start(Level::Easy));
    peers.play_until(|table| table.log.rolls() == 2);
    window.click("Moves");
    listen(&mut window);
    let newest = tab_to(&mut window, "[Moves] ");
    let earlier = after(&mut window, Key::ArrowDown);
    assert!(
        earlier.contains("Zoé rolls") && !newest.ends_with(&earlier),
        "{earlier}"
    );
    assert!(newest.ends_with(&after(&mut window, Key::ArrowUp)));
}

#[test]
fn a_new_name_or_a_seat_given_up_is_not_told_as_coming_or_going() {
    let mut peers = room_for_two(false);
    peers.join("An", Role::Play(Vec::new()));
    peers.bring_to_window(1);
    let mut window = Scene::at(peers);
    listen(&mut window);
    for (node, command) in [(1, Command::Rename(name("Léo"))), (0, Command::Watch)] {
        let peers = window.state_mut().peers();
        let before = peers.room(0).people;
        peers.command(node, command);
        peers.pass(Duration::from_secs(1));
        assert_ne!(peers.room(0).people, before);
        let heard = listen(&mut window);
        assert!(
            !heard.contains("has gone") && !heard.contains("has come in"),
            "{heard}"
        );
    }
}

#[test]
fn space_rolls_from_the_move_list() {
    let mut window = posed(Game::PetitsChevaux, &[0, 0, 0, 9], &[6]);
    after(&mut window, Key::Space);
    assert!(after(&mut window, Key::Num1).ends_with("You roll again!"));
    window.click("Moves");
    assert!((0..16).any(|_| after(&mut window, Key::Tab).starts_with("[Moves] ")));
    assert!(after(&mut window, Key::Space).starts_with("Zoé rolls"));
}

#[test]
fn a_dialog_is_not_named_again_when_tab_wraps_round_or_escape_closes_it() {
    let folder = folder("Zoé", SHORT_GAME);
    let mut window = open(&folder);
    window.click("Play vs computer");
    window.wait_for("Your dice box");
    window.click("Leave");
    assert!(listen(&mut window).contains("[Leave this game?]"));
    for stop in ["Keep playing", "Save for later", "Resign", "Keep playing"] {
        assert_eq!(after(&mut window, Key::Tab), format!("[{stop}]"));
    }
    assert_eq!(after(&mut window, Key::Escape), "[Cavalcade]");
}

#[test]
fn screens_and_dialogs_say_their_names_each_time_and_enter_plays() {
    let folder = folder("Zoé", SHORT_GAME);
    let mut window = open(&folder);
    let home = "Start screen. Enter plays against the computer.";
    assert_eq!(listen(&mut window), format!("[Cavalcade] {home}"));
    let visits = [
        ("Settings", "Settings.", home),
        ("2 players", "[Players]", "[Cavalcade]"),
    ];
    for (button, there, back) in visits.repeat(2) {
        window.click(button);
        assert_eq!(listen(&mut window), there);
        assert_eq!(after(&mut window, Key::Escape), back);
    }
    window.key(Key::Enter);
    window.wait_for("Your dice box");
}
