//! When an installed page may load its newer build: on Home, or for a room that needs it, and never
//! in a game.

use cavalcade_net::{Failure, Outdated, SessionView};
use eframe::egui::Context;

use super::App;
use crate::platform::browser;
use crate::window::widgets;

impl App {
    pub(super) fn update_if_idle(&mut self, ctx: &Context) {
        let view = self.room().map(|room| room.view());
        let is_outdated = view.as_deref().is_some_and(is_outdated);
        let is_due = match view {
            Some(view) => is_outdated && view.room.stage.table().is_none(),
            None => self.lingering.is_none() && self.notices.is_empty(),
        };
        if !std::mem::replace(&mut self.has_sought_update, is_outdated) && is_outdated {
            browser::seek_update();
        }
        let is_busy = !self.subscreens.is_empty()
            || widgets::has_dialog(ctx)
            || ctx.input(|input| input.pointer.any_down() || input.pointer.any_released())
            || self.jobs.is_busy()
            || self.saver.is_busy()
            || self.backups.is_busy()
            || self.dialogs.is_open();
        if is_due && !is_busy {
            browser::take_update(ctx);
        }
    }
}

fn is_outdated(view: &SessionView) -> bool {
    view.outdated == Some(Outdated::Us) || view.failure == Some(Failure::Version(Outdated::Us))
}
