use std::collections::{BTreeMap, BTreeSet};

use cavalcade_core::{PlainText, PlayerKey};
use cavalcade_net::{Chat, ChatLine, Command, Phrase, View};
use eframe::egui::text::LayoutJob;
use eframe::egui::{Context, ScrollArea, TextFormat, Ui};

use super::handle::RoomHandle;
use super::{names, reactions};
use crate::platform;
use crate::window::art::Icon;
use crate::window::text::tr;
use crate::window::theme::{self, Palette};
use crate::window::widgets::{self, Button, note};
use crate::window::{form, lettering, screen_reader};

type Text = PlainText<280>;

/// How long a speech bubble stays, in seconds.
const BUBBLE: f64 = 5.0;
/// The same for the picture of a reaction, and how long that takes to grow.
const REACTION: f64 = 2.2;
const GROWING: f64 = 0.3;
/// How long a line may be on its way before it is called unsent, in seconds.
const USUAL_TRIP: f64 = 1.0;

/// This screen's side of a room's chat.
#[derive(Default)]
pub struct ChatBox {
    draft: String,
    pub muted: BTreeSet<PlayerKey>,
    /// How many lines had come when the chat was last in view.
    read: u64,
    /// How many had come when they were last announced. `None` outside the room.
    announced: Option<u64>,
    /// The index of the line that each person has just said, and when it came.
    latest: BTreeMap<PlayerKey, (u64, f64)>,
}

impl ChatBox {
    fn since<'a>(&'a self, view: &'a View, first: u64) -> impl Iterator<Item = &'a ChatLine> {
        let lines = view.chat.iter();
        lines.filter(move |line| line.index >= first && !self.muted.contains(&line.from))
    }

    /// The reactions of the players have been seen on the board.
    pub fn unread(&self, view: &View) -> usize {
        let charter = view.stage.table().map(|table| table.log.charter());
        let is_seen = |line: &ChatLine| {
            let is_player = charter.is_some_and(|it| it.player_with(line.from).is_some());
            line.from == view.key || (is_player && matches!(line.chat, Chat::Phrase(_)))
        };
        let lines = self.since(view, self.read);
        lines.filter(|line| !is_seen(line)).count()
    }

    /// Notes the lines that have come since the last call, and tells whether any is somebody else's.
    pub fn take_in(&mut self, ctx: &Context, view: &View) -> bool {
        if view.room.is_none() {
            return false;
        }
        let Some(announced) = self.announced.replace(count(view)) else {
            // What a saved room brings with it is no news.
            self.read = count(view);
            return false;
        };
        let now = ctx.time();
        let mut news = Vec::new();
        let mut has_news = false;
        for line in self.since(view, announced) {
            news.push((line.from, (line.index, now)));
            if line.from != view.key {
                let (name, words) = (line.name.as_str(), said(&line.chat));
                screen_reader::say(ctx, tr!("told-chat", name = name, words = words));
                has_news = true;
            }
        }
        self.latest.retain(|_, (_, since)| now < *since + BUBBLE);
        self.latest.extend(news);
        has_news
    }

    /// What somebody has just said, and how many seconds ago.
    fn just_said<'a>(
        &self,
        ctx: &Context,
        view: &'a View,
        key: PlayerKey,
    ) -> Option<(&'a Chat, f64)> {
        let &(index, since) = self.latest.get(&key)?;
        let line = view
            .chat
            .iter()
            .find(|it| it.index == index && it.is_sent)?;
        (!self.muted.contains(&key)).then(|| (&line.chat, ctx.time() - since))
    }

    /// The words to show beside somebody's picture.
    pub fn bubble(&self, ctx: &Context, view: &View, key: PlayerKey) -> Option<String> {
        let (chat, age) = self.just_said(ctx, view, key)?;
        ctx.request_repaint_after_secs((BUBBLE - age).max(0.0) as f32);
        Some(said(chat))
    }

    /// The picture to show on their stable, and how far it has grown.
    pub fn reaction(
        &self,
        ctx: &Context,
        view: &View,
        key: PlayerKey,
        is_still: bool,
    ) -> Option<(Phrase, f32)> {
        let (&Chat::Phrase(phrase), age @ ..REACTION) = self.just_said(ctx, view, key)? else {
            return None;
        };
        let growth = if is_still {
            1.0
        } else {
            (age / GROWING).min(1.0)
        };
        let still_for = if growth < 1.0 { 0.0 } else { REACTION - age };
        ctx.request_repaint_after_secs(still_for as f32);
        Some((phrase, growth as f32))
    }

    /// Fills the room that is left.
    pub fn show(&mut self, ui: &mut Ui, room: &mut RoomHandle) {
        let view = &room.view().room;
        self.read = count(view);
        let height = (ui.available_height() - form::target(ui, 38.0) - 10.0).max(0.0);
        let area = ScrollArea::vertical()
            .id_salt("chat")
            .auto_shrink(false)
            .stick_to_bottom(true);
        area.min_scrolled_height(0.0)
            .max_height(height)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 5.0;
                for line in self.since(view, 0) {
                    ui.label(layout(ui, view, line, self.is_overdue(ui, line)));
                }
                if self.since(view, 0).next().is_none() {
                    note(ui, tr!("chat-empty"));
                }
            });
        if let Some(text) = self.write(ui) {
            room.send(Command::Say(Chat::Text(text)));
        }
    }

    /// Whether a line should have reached somebody by now, and has not.
    fn is_overdue(&self, ctx: &Context, line: &ChatLine) -> bool {
        match self.latest.get(&line.from) {
            _ if line.is_sent => false,
            Some(&(index, since)) if index == line.index && ctx.time() < since + USUAL_TRIP => {
                ctx.request_repaint_after_secs(USUAL_TRIP as f32);
                false
            }
            _ => true,
        }
    }

    /// The field, with a button that sends what is in it.
    fn write(&mut self, ui: &mut Ui) -> Option<Text> {
        let has_draft = !self.draft.trim().is_empty();
        let mut edited = None;
        let field = |ui: &mut Ui| {
            let hint = tr!("chat-write");
            edited = Some(widgets::text_field(
                ui,
                &mut self.draft,
                &hint,
                Text::MAX_CHARS,
            ));
        };
        let send = Button::symbol(Icon::SEND, tr!("chat-send")).enabled(has_draft);
        let is_clicked = widgets::row_with_end(ui, 38.0, field, |ui| send.clicked(ui));
        let field = edited.filter(|field| field.entered || is_clicked)?;
        // Enter on an empty line hands the keyboard back to the game.
        let text = widgets::plain_text(&std::mem::take(&mut self.draft))?;
        platform::focus_line(ui, field.id);
        Some(text)
    }
}

/// A line that came late stands in its place, so the last need not be the newest.
fn count(view: &View) -> u64 {
    view.chat.iter().map(|it| it.index + 1).max().unwrap_or(0)
}

fn said(chat: &Chat) -> String {
    match chat {
        Chat::Text(text) => lettering::isolate_message(text.as_str()),
        Chat::Phrase(phrase) => reactions::words(*phrase),
    }
}

fn layout(ui: &Ui, view: &View, line: &ChatLine, is_overdue: bool) -> LayoutJob {
    let palette = Palette::of(ui);
    let name = names::label(view, line.from, &line.name);
    let name = if line.is_spectator {
        tr!("chat-spectator", name = name)
    } else {
        lettering::isolate(&name)
    };
    let said = said(&line.chat);
    let ink = if line.is_sent {
        palette.ink
    } else {
        palette.soft_ink
    };
    let mut job = LayoutJob::default();
    job.append(
        &name,
        0.0,
        TextFormat::simple(theme::strong(14.0), palette.accent),
    );
    job.append(
        &format!(" {said}"),
        2.0,
        TextFormat::simple(theme::body(14.0), ink),
    );
    if is_overdue {
        let format = TextFormat::simple(theme::body(12.5), palette.bad);
        job.append(&format!(" {}", tr!("chat-unsent")), 2.0, format);
    }
    job
}
