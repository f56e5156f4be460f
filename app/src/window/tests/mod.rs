//! The window, tested through its accessibility tree and by snapshot.

mod absences;
mod alone;
mod as_an_app;
mod at_the_board;
#[cfg(target_os = "linux")]
mod benchmarks;
mod by_ear;
mod check;
mod coach;
mod endings;
mod evening;
mod first_game;
mod friends;
mod history;
mod history_benchmarks;
mod home;
mod invitations;
mod learning;
mod legibility;
mod lobby;
pub mod made_up;
mod missing_players;
mod moments;
mod nearby;
mod outages;
mod pace;
mod pairs;
mod party;
mod peers;
mod phone;
mod platform;
mod rematch;
mod results;
mod scene;
mod scripts;
mod sharing;
mod snapshots;
mod television;
mod whole_window;

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use eframe::egui::accesskit::Role;
use eframe::egui::{Galley, Key, Shape, Ui, UiBuilder, ViewportId};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};

/// The least window that has the wide layout.
const DESKTOP: [f32; 2] = [800.0, 600.0];
/// Only a hang takes this long, however loaded the machine.
const HANG: Duration = Duration::from_secs(180);

/// One frame over the whole window, as eframe runs it. The harness's own support for eframe would
/// build the program with a second renderer.
fn run_frame(ui: &mut Ui, app: &mut impl eframe::App) {
    let mut frame = eframe::Frame::_new_kittest();
    let mut whole = ui.new_child(UiBuilder::new().max_rect(ui.content_rect()));
    whole.set_clip_rect(ui.content_rect());
    app.logic(&whole, &mut frame);
    app.ui(&mut whole, &mut frame);
}

/// The last text that was drawn with this beginning.
fn drawn<State>(window: &Harness<State>, start: &str) -> Option<Arc<Galley>> {
    let mut shapes = window.output().shapes.iter().rev();
    shapes.find_map(|clipped| match &clipped.shape {
        Shape::Text(text) if text.galley.text().starts_with(start) => Some(text.galley.clone()),
        _ => None,
    })
}

/// Whether no further frame is asked for.
fn is_at_rest<State>(window: &Harness<State>) -> bool {
    window.output().viewport_output[&ViewportId::ROOT].repaint_delay == Duration::MAX
}

/// What somebody does in front of a window.
trait User {
    fn frame(&mut self);
    /// The controls and texts whose name contains this, in reading order.
    fn find<'a>(&'a self, text: &'a str) -> Vec<Node<'a>>;
    fn key(&mut self, key: Key);
    fn all_text(&self) -> Vec<String>;

    fn sees(&self, text: &str) -> bool {
        !self.find(text).is_empty()
    }

    /// The last enabled control whose name starts with this: a dialog's comes after the screen's.
    fn control<'a>(&'a self, name: &'a str) -> Option<Node<'a>> {
        self.find(name).into_iter().rfind(|node| {
            let node = node.accesskit_node();
            let is_region = matches!(
                node.role(),
                Role::Pane
                    | Role::Dialog
                    | Role::AlertDialog
                    | Role::Group
                    | Role::RadioGroup
                    | Role::Window
            );
            !is_region
                && !node.is_disabled()
                && node.label().is_some_and(|label| label.starts_with(name))
        })
    }

    #[track_caller]
    fn wait_until(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) {
        let deadline = Instant::now() + HANG;
        while !is_so(self) {
            assert!(
                Instant::now() < deadline,
                "no {what:?} in {:#?}",
                self.all_text()
            );
            thread::sleep(Duration::from_millis(2));
            self.frame();
        }
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        self.wait_until(text, |window| window.sees(text));
    }

    /// Lets new dialogs find their size, and scrolling come to rest.
    fn settle(&mut self) {
        (0..4).for_each(|_| self.frame());
    }

    #[track_caller]
    fn click(&mut self, name: &str) {
        self.wait_until(name, |window| window.control(name).is_some());
        self.control(name).unwrap().scroll_to_me();
        self.settle();
        self.control(name).unwrap().click();
        self.settle();
    }

    #[track_caller]
    fn type_in(&mut self, field: &str, text: &str) {
        self.click(field);
        self.control(field).unwrap().type_text(text);
        self.settle();
    }
}

impl<State> User for Harness<'_, State> {
    fn frame(&mut self) {
        self.step();
    }

    fn find<'a>(&'a self, text: &'a str) -> Vec<Node<'a>> {
        self.query_all_by_label_contains(text).collect()
    }

    fn key(&mut self, key: Key) {
        self.key_press(key);
        self.run_steps(2);
    }

    fn all_text(&self) -> Vec<String> {
        let name = |node: Node| node.accesskit_node().label().or(node.value());
        self.find("").into_iter().filter_map(name).collect()
    }
}
