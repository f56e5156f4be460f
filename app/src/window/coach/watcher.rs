//! Follows a live game for the moves that were made for the player, and for a first win.

use cavalcade_core::{Level, Log, Move, Mover, Phase, Player, Step};
use cavalcade_net::View;
use eframe::egui::Context;

use super::first_win;
use crate::window::app_state::AppState;
use crate::window::task::Task;

pub struct Watcher {
    /// The steps of the game that have been looked at.
    seen: u32,
    first_win: Option<Task<Option<Level>>>,
}

impl Watcher {
    pub fn new(log: &Log) -> Self {
        Self {
            seen: log.steps(),
            first_win: None,
        }
    }

    /// `sent` is the move that the person last chose, with the number of its roll.
    pub fn follow(
        &mut self,
        ctx: &Context,
        app: &mut AppState,
        view: &View,
        sent: Option<(u32, Move)>,
    ) {
        let Some((table, me)) = (view.stage.table()).and_then(|it| Some((it, it.me?))) else {
            return;
        };
        let log = &table.log;
        let seen = std::mem::replace(&mut self.seen, log.steps());
        if seen < log.steps() {
            for step in log.since(seen) {
                if is_made_for(me, step, sent) {
                    app.notebook.discount(step);
                }
            }
            if log.phase() == Phase::Over {
                self.first_win = first_win::look_for(ctx, app, log);
            }
        }
        if let Some(Some(level)) = Task::finish(&mut self.first_win) {
            app.first_win = Some((log.charter().id(), level));
        }
    }
}

/// The turn timer, and the program of a person who has stepped away, sign moves as that person's.
fn is_made_for(me: Player, log: &Log, sent: Option<(u32, Move)>) -> bool {
    let Some(before) = log.before() else {
        return false;
    };
    let Some(&Step::Moved {
        roll, chosen, by, ..
    }) = log.last()
    else {
        return false;
    };
    by == Mover::Person(me)
        && sent != Some((before.roll_number(), chosen))
        && before.position().legal_moves(log.rules(), roll).len() > 1
}
