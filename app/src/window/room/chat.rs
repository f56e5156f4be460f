use std::collections::{BTreeMap, BTreeSet};

use cavalcade_core::{PlainText, PlayerKey};
use cavalcade_net::{Chat, ChatLine, Phrase, View};
use eframe::egui::text::LayoutJob;
use eframe::egui::{Context, Popup, ScrollArea, TextFormat, Ui};

use super::people;
use crate::platform;
use crate::window::art::Icon;
use crate::window::text::tr;
use crate::window::theme::{self, Palette};
use crate::window::widgets::{self, Button, note};
use crate::window::{form, lettering, screen_reader};

type Text = PlainText<280>;

/// How long a speech bubble stays, in seconds.
const BUBBLE: f64 = 5.0;

/// This screen's side of a room's chat.
#[derive(Default)]
pub struct ChatBox {
    draft: String,
    pub muted: BTreeSet<PlayerKey>,
    /// How many lines had come when the chat was last in view.
    read: u64,
    /// How many had come when a sound was last made for one.
    heard: u64,
    /// What each person has just said, and when.
    latest: BTreeMap<PlayerKey, (Chat, f64)>,
}

impl ChatBox {
    fn since<'a>(
        &'a self,
        lines: &'a [ChatLine],
        first: u64,
    ) -> impl Iterator<Item = &'a ChatLine> {
        lines
            .iter()
            .filter(move |line| line.index >= first && !self.muted.contains(&line.from))
    }

    pub fn unread(&self, lines: &[ChatLine]) -> usize {
        self.since(lines, self.read).count()
    }

    /// Notes the lines that have come since the last call, and tells whether any is somebody else's.
    pub fn take_in(&mut self, ctx: &Context, lines: &[ChatLine], me: PlayerKey) -> bool {
        let (now, mut news, mut has_news) = (ctx.time(), Vec::new(), false);
        for line in self.since(lines, self.heard) {
            news.push((line.from, (line.chat.clone(), now)));
            if line.from != me {
                let (name, words) = (line.name.as_str(), said(&line.chat));
                screen_reader::say(ctx, tr!("told-chat", name = name, words = words));
                has_news = true;
            }
        }
        self.latest.retain(|_, (_, since)| now < *since + BUBBLE);
        self.latest.extend(news);
        self.heard = count(lines);
        has_news
    }

    /// What somebody has just said, to show beside their picture.
    pub fn bubble(&self, ctx: &Context, key: PlayerKey) -> Option<String> {
        let (chat, since) = self.latest.get(&key)?;
        ctx.request_repaint_after_secs((since + BUBBLE - ctx.time()).max(0.0) as f32);
        Some(said(chat))
    }

    /// Fills the room that is left, and returns what the player says.
    pub fn show(&mut self, ui: &mut Ui, view: &View) -> Option<Chat> {
        let lines = &view.chat;
        self.read = count(lines);
        let height = (ui.available_height() - form::target(ui, 38.0) - 10.0).max(0.0);
        let area = ScrollArea::vertical()
            .id_salt("chat")
            .auto_shrink(false)
            .stick_to_bottom(true);
        area.min_scrolled_height(0.0)
            .max_height(height)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 5.0;
                for line in self.since(lines, 0) {
                    ui.label(layout(ui, view, line));
                }
                if self.since(lines, 0).next().is_none() {
                    note(ui, tr!("chat-empty"));
                }
            });
        self.write(ui)
    }

    /// The field, with a button that sends what is in it, or else offers the quick phrases.
    fn write(&mut self, ui: &mut Ui) -> Option<Chat> {
        let has_draft = !self.draft.trim().is_empty();
        let (mut edited, mut is_clicked) = (None, false);
        let field = |ui: &mut Ui| {
            let hint = tr!("chat-write");
            edited = Some(widgets::text_field(
                ui,
                &mut self.draft,
                &hint,
                Text::MAX_CHARS,
            ));
        };
        let phrase = widgets::row_with_end(ui, 38.0, field, |ui| {
            if !has_draft {
                return quick_phrase(ui);
            }
            is_clicked = Button::symbol(Icon::SEND, tr!("chat-send")).clicked(ui);
            None
        });
        let Some(field) = edited.filter(|field| field.entered || is_clicked) else {
            return phrase.map(Chat::Phrase);
        };
        // Enter on an empty line hands the keyboard back to the game.
        let text = widgets::plain_text(&std::mem::take(&mut self.draft))?;
        platform::focus_line(ui, field.id);
        Some(Chat::Text(text))
    }
}

fn count(lines: &[ChatLine]) -> u64 {
    lines.last().map_or(0, |line| line.index + 1)
}

fn quick_phrase(ui: &mut Ui) -> Option<Phrase> {
    let button = ui.add(Button::symbol(Icon::CHAT, tr!("chat-phrases")));
    let (columns, width) = form::either(ui, (1, 200.0), (2, 316.0));
    let menu = Popup::menu(&button).width(width).show(|ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = form::either(ui, 4.0, 0.0);
        let mut chosen = None;
        ui.columns(columns, |cells| {
            for (index, phrase) in Phrase::ALL.into_iter().enumerate() {
                if Button::new(phrase_text(phrase))
                    .small()
                    .wide()
                    .clicked(&mut cells[index % columns])
                {
                    chosen = Some(phrase);
                }
            }
        });
        chosen.inspect(|_| ui.close())
    });
    menu?.inner
}

fn phrase_text(phrase: Phrase) -> String {
    match phrase {
        Phrase::Hello => tr!("phrase-hello"),
        Phrase::GoodLuck => tr!("phrase-good-luck"),
        Phrase::WellPlayed => tr!("phrase-well-played"),
        Phrase::Sorry => tr!("phrase-sorry"),
        Phrase::OhNo => tr!("phrase-oh-no"),
        Phrase::YourTurn => tr!("phrase-your-turn"),
        Phrase::OneMoment => tr!("phrase-one-moment"),
        Phrase::GoodGame => tr!("phrase-good-game"),
    }
}

fn said(chat: &Chat) -> String {
    match chat {
        Chat::Text(text) => lettering::isolate_message(text.as_str()),
        Chat::Phrase(phrase) => phrase_text(*phrase),
    }
}

fn layout(ui: &Ui, view: &View, line: &ChatLine) -> LayoutJob {
    let palette = Palette::of(ui);
    let name = people::label(view, line.from, &line.name);
    let name = if line.is_spectator {
        tr!("chat-spectator", name = name)
    } else {
        lettering::isolate(&name)
    };
    let said = said(&line.chat);
    let mut job = LayoutJob::default();
    job.append(
        &name,
        0.0,
        TextFormat::simple(theme::strong(14.0), palette.accent),
    );
    job.append(
        &format!(" {said}"),
        2.0,
        TextFormat::simple(theme::body(14.0), palette.ink),
    );
    job
}
