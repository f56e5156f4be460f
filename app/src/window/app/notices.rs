use eframe::egui::{Align2, Area, Id, Order, Ui};

use crate::window::art::Icon;
use crate::window::text::tr;
use crate::window::widgets::{self, Button, Tone};

const MOST_SHOWN: usize = 3;

/// Messages that lie over any screen until they are closed.
#[derive(Default)]
pub struct Notices(Vec<(Tone, String)>);

impl Notices {
    pub fn tell(&mut self, tone: Tone, text: String) {
        self.withdraw(&text);
        self.0.push((tone, text));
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

    pub fn withdraw(&mut self, text: &str) {
        self.0.retain(|notice| notice.1 != text);
    }

    pub fn show(&mut self, ui: &Ui) {
        if self.0.is_empty() {
            return;
        }
        let area = Area::new(Id::new("notices")).order(Order::Foreground);
        area.anchor(Align2::CENTER_TOP, [0.0, 16.0])
            .show(ui.ctx(), |ui| {
                ui.set_width((ui.content_rect().width() - 16.0).min(380.0));
                let close = |ui: &mut Ui| {
                    Button::symbol(Icon::CLOSE, tr!("close"))
                        .small()
                        .clicked(ui)
                };
                self.0
                    .retain(|(tone, text)| !widgets::banner(ui, *tone, text, close));
            });
    }
}
