use eframe::egui::{Align2, Area, Id, Order, Ui};

use crate::window::art::Icon;
use crate::window::form::{self, FINGER};
use crate::window::text::tr;
use crate::window::widgets::{self, Button, Tone};

const MOST_SHOWN: usize = 3;
/// How long a mention stays, in seconds.
const READING_TIME: f64 = 8.0;
/// On a phone every notice is in the way, and stays this much longer for each letter.
const TIME_PER_LETTER: f64 = 0.06;

/// Messages that lie over any screen.
#[derive(Default)]
pub struct Notices(Vec<Notice>);

struct Notice {
    tone: Tone,
    text: String,
    is_brief: bool,
    first_shown: Option<f64>,
}

impl Notices {
    /// It stays until it is closed, or on a phone until it can have been read.
    pub fn tell(&mut self, tone: Tone, text: String) {
        self.add(tone, text, false);
    }

    /// It goes by itself.
    pub fn mention(&mut self, tone: Tone, text: String) {
        self.add(tone, text, true);
    }

    fn add(&mut self, tone: Tone, text: String, is_brief: bool) {
        self.withdraw(&text);
        self.0.push(Notice {
            tone,
            text,
            is_brief,
            first_shown: None,
        });
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
    }

    /// Tells of a trouble once, and takes that back when it is over. `told` is kept for the next call.
    pub fn keep_up(&mut self, told: &mut Option<String>, trouble: Option<String>) {
        if *told == trouble {
            return;
        }
        if let Some(over) = std::mem::replace(told, trouble.clone()) {
            self.withdraw(&over);
        }
        if let Some(trouble) = trouble {
            self.tell(Tone::Bad, trouble);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn withdraw(&mut self, text: &str) {
        self.0.retain(|notice| notice.text != text);
    }

    pub fn show(&mut self, ui: &Ui) {
        if self.0.is_empty() {
            return;
        }
        let area = Area::new(Id::new("notices")).order(Order::Foreground);
        // A phone has its toolbar there, or Back.
        let top = form::either(ui, 16.0, FINGER + 8.0);
        area.anchor(Align2::CENTER_TOP, [0.0, top])
            .show(ui.ctx(), |ui| {
                ui.set_width((ui.content_rect().width() - 16.0).min(380.0));
                self.0.retain_mut(|notice| notice.show(ui));
            });
    }
}

impl Notice {
    /// Tells whether it stays.
    fn show(&mut self, ui: &mut Ui) -> bool {
        if self.is_brief || (form::is_compact(ui) && form::is_touched(ui)) {
            let letters = if self.is_brief {
                0
            } else {
                self.text.chars().count()
            };
            let time = READING_TIME + TIME_PER_LETTER * letters as f64;
            let left = *self.first_shown.get_or_insert(ui.time()) + time - ui.time();
            ui.request_repaint_after_secs(left.max(0.0) as f32);
            if left <= 0.0 {
                return false;
            }
        }
        let close = Button::symbol(Icon::CLOSE, tr!("close")).small();
        !widgets::banner(ui, self.tone, &self.text, |ui| close.clicked(ui))
    }
}
