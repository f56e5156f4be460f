//! Taking a move back, at a table with no other device.
//!
//! A signed move cannot be unsigned, so the move is shown at once and sent only with the next roll.

use std::borrow::Cow;

use cavalcade_core::{Log, Mark, Move, Phase, Players};
use cavalcade_net::{Command, Prompt, TableView};
use eframe::egui::Context;

use super::shown_game::is_chosen_here;
use crate::settings::WindowSettings;
use crate::window::playback::{Playback, pace};
use crate::window::room::RoomHandle;

#[derive(Default)]
pub struct TakeBack(Option<UnsentMove>);

struct UnsentMove {
    before: Mark,
    after: Log,
    /// When the board had shown all of it.
    shown_at: Option<f64>,
}

impl TakeBack {
    /// Sends a move, or holds it back if there could be second thoughts.
    pub fn play(&mut self, room: &mut RoomHandle, log: &Log, chosen: Move) {
        let command = Command::Move(log.roll_number(), chosen);
        let has_choice = matches!(log.phase(), Phase::Move(roll)
            if log.position().legal_moves(log.rules(), roll).len() > 1);
        let is_alone = room.is_alone_in(log.charter());
        // A timer would make the move itself.
        let may_wait = has_choice && is_alone && log.charter().terms().timer().is_none();
        match log.moved(chosen) {
            Ok(after) if may_wait && after.phase() == Phase::Roll => {
                room.hold(command);
                self.0 = Some(UnsentMove {
                    before: log.mark(),
                    after,
                    shown_at: None,
                });
            }
            _ => room.send(command),
        }
    }

    pub fn undo(&mut self, room: &mut RoomHandle) {
        if room.drop_held() {
            self.0 = None;
        }
    }

    /// The table as it will be once it has the move.
    pub fn table<'a>(&mut self, room: &RoomHandle, table: &'a TableView) -> Cow<'a, TableView> {
        self.0
            .take_if(|it| it.before != table.log.mark() || table.prompt.is_after_play());
        let Some(unsent) = &self.0 else {
            return Cow::Borrowed(table);
        };
        let prompt = if room.holds_move() && is_chosen_here(&unsent.after, table) {
            Prompt::Roll
        } else {
            Prompt::Wait(Players::from_iter(table.me))
        };
        Cow::Owned(TableView {
            log: unsent.after.clone(),
            prompt,
            ..table.clone()
        })
    }

    /// Whether the next roll would come by itself, but for the move that is held.
    fn delays_roll(room: &RoomHandle, table: &TableView, settings: &WindowSettings) -> bool {
        room.holds_move() && (table.prompt != Prompt::Roll || settings.auto_roll)
    }

    /// Sends the move once a roll that needs no click has waited long enough.
    pub fn advance(
        &mut self,
        ctx: &Context,
        room: &mut RoomHandle,
        table: &TableView,
        playback: &Playback,
        settings: &WindowSettings,
    ) {
        if let Some(unsent) = &mut self.0
            && playback.is_caught_up()
            && Self::delays_roll(room, table, settings)
        {
            let waited = ctx.time() - *unsent.shown_at.get_or_insert(ctx.time());
            let left = pace::second_thoughts(settings) - waited as f32;
            if left <= 0.0 {
                room.send_held();
            }
            ctx.request_repaint_after_secs(left.max(0.0));
        }
    }
}
