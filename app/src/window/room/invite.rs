//! The ways to hand an invitation on: code, message, share sheet, WhatsApp and QR code.

use cavalcade_net::{Hindrance, Reach, SessionView};
use eframe::egui::{Id, Label, OpenUrl, Rect, RichText, Sense, Ui, WidgetInfo, WidgetType};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::qr_code;
use crate::platform::{self, browser};
use crate::window::app_state::AppState;
use crate::window::art::Icon;
use crate::window::form;
use crate::window::parts::check_button;
use crate::window::parts::copy_button::copy_button;
use crate::window::text::{errors, tr};
use crate::window::theme::{self, Palette};
use crate::window::widgets::{self, Button, caption, note};

const COPIED: &str = "invitation copied";

/// A room's invitation, in the forms that work from here.
pub struct Invite {
    code: String,
    /// What to send to a friend.
    link: String,
    /// Whether a browser opens that link, and not only the installed program.
    is_for_browsers: bool,
    /// The room's short address, for a browser on this network.
    local_page: Option<String>,
    has_browser_guests: bool,
    lacks_page: bool,
    /// The link is for a published page, but no relay would lead every browser here.
    lacks_relay_for_browsers: bool,
    download_page: Option<&'static str>,
    can_share: bool,
    /// This is a page whose server has gone, and with it the only way in.
    is_dead_end: bool,
    reach: Reach,
    hindrance: Option<Hindrance>,
}

impl Invite {
    pub fn of(view: &SessionView, app: &AppState) -> Option<Self> {
        let invitation = view.invitation.as_ref()?;
        let local_page = view.local_page();
        let published = (app.published_page.as_ref()).and_then(|page| view.page_link(page));
        let is_https = published
            .as_ref()
            .is_some_and(|it| it.starts_with("https:"));
        let lacks_relay_for_browsers = is_https && !view.has_relay_for_browsers();
        let page_link = if platform::IS_PAGE {
            published.or(local_page.clone())
        } else {
            published
        };
        let server = view.page_servers.get(&view.room.key);
        Some(Self {
            is_dead_end: server.is_some_and(|key| !view.peers.contains_key(key)),
            code: invitation.code().to_string(),
            is_for_browsers: page_link.is_some(),
            link: page_link.unwrap_or_else(|| invitation.link()),
            local_page,
            has_browser_guests: !view.page_servers.is_empty(),
            lacks_page: app.lacks_page,
            lacks_relay_for_browsers,
            download_page: app.download_page,
            can_share: app.can_share,
            reach: view.reach,
            hindrance: view.hindrance(),
        })
    }

    /// It shrinks to its code once the friends `have_come`, until somebody asks for the rest.
    pub fn show(&self, ui: &mut Ui, app: &mut AppState, have_come: bool) {
        let id = Id::new(("whole invitation", &self.code));
        if self.is_dead_end {
            note(ui, tr!("invite-dead-end"));
        } else if !have_come || ui.data(|data| data.get_temp(id)) == Some(true) {
            self.show_whole(ui, app);
        } else {
            let code = |ui: &mut Ui| {
                let code = selectable(ui, &self.code, 18.0);
                self.spell_code(ui, code);
            };
            let more = Button::new(tr!("invite-more")).small();
            if widgets::row_with_end(ui, 30.0, code, |ui| more.clicked(ui)) {
                ui.data_mut(|data| data.insert_temp(id, true));
            }
        }
    }

    fn show_whole(&self, ui: &mut Ui, app: &mut AppState) {
        ui.horizontal_top(|ui| {
            // The code of a local address then has four whole pixels to a module.
            let side = form::either(ui, 140.0, 132.0);
            let width = ui.available_width() - side - 12.0;
            ui.vertical(|ui| {
                ui.set_width(width);
                ui.spacing_mut().item_spacing.y = 8.0;
                caption(ui, tr!("invite-code"));
                let code = selectable(ui, &self.code, (width / 8.6).min(36.0).floor());
                self.spell_code(ui, code);
                self.share_message(ui);
                self.copy_message(ui);
                let whatsapp = Button::new(tr!("invite-whatsapp")).icon(Icon::SEND);
                if !self.can_share && whatsapp.small().wide().clicked(ui) {
                    ui.open_url(OpenUrl::new_tab(self.whatsapp()));
                }
            });
            let is_clicked = qr_code::show(ui, self.scanned(), side);
            self.enlarge_qr_code(ui, is_clicked);
        });
        ui.spacing_mut().item_spacing.y = 4.0;
        self.explain(ui);
        if self.hindrance.is_some() {
            check_button::show(ui, app);
        }
    }

    /// What is left to offer once the game has begun.
    pub fn show_during_game(&self, ui: &mut Ui) {
        if self.is_dead_end {
            note(ui, tr!("invite-dead-end"));
            return;
        }
        let code = note(ui, tr!("watch-code", code = self.code.as_str()));
        self.spell_code(ui, code.rect);
        ui.add_space(4.0);
        self.share_message(ui);
        self.copy_message(ui);
        let is_clicked = Button::new(tr!("invite-qr")).small().wide().clicked(ui);
        self.enlarge_qr_code(ui, is_clicked);
    }

    /// For a screen that is read from afar: what to scan, and the code to type.
    pub fn ways_in(&self) -> Option<(&str, &str)> {
        (!self.is_dead_end).then(|| (self.scanned(), self.code.as_str()))
    }

    /// Whoever can scan the screen is in the same place, and may have no internet.
    fn scanned(&self) -> &str {
        self.local_page.as_ref().unwrap_or(&self.link)
    }

    /// The two ways in, each under its heading: a browser here, and the installed program.
    fn explain(&self, ui: &mut Ui) {
        if let Some(address) = &self.local_page {
            caption(ui, tr!("invite-local"));
            let size = (ui.available_width() / 24.5).floor().min(15.0);
            selectable(ui, address.trim_start_matches("http://"), size);
            note(ui, tr!("invite-mobile-data"));
            if self.has_browser_guests {
                note(ui, tr!("invite-local-pause"));
            } else if cfg!(windows) {
                note(ui, tr!("invite-windows"));
            }
            ui.add_space(4.0);
        }
        if !self.is_for_browsers {
            caption(ui, tr!("invite-needs-program"));
        }
        let mut reach = match self.reach {
            Reach::Internet if self.lacks_relay_for_browsers => tr!("reach-not-every-browser"),
            reach => describe(reach),
        };
        if let Some(hindrance) = self.hindrance {
            reach = format!("{reach} {}", errors::hindrance(hindrance));
        }
        widgets::announce(&note(ui, reach));
        if self.lacks_page && self.local_page.is_none() && !self.is_for_browsers {
            note(ui, tr!("invite-no-page"));
        }
    }

    /// Makes the code a stop for the Tab key, where it is read letter by letter.
    fn spell_code(&self, ui: &Ui, rect: Rect) {
        let id = ui.id().with("room code");
        let response = ui.interact(rect, id, Sense::focusable_noninteractive());
        response.widget_info(|| {
            let letters = self.code.chars().filter(char::is_ascii_alphanumeric);
            let letters = Vec::from_iter(letters.map(String::from)).join(", ");
            let text = tr!("invite-code-spelt", letters = letters);
            WidgetInfo::labeled(WidgetType::Label, true, text)
        });
        widgets::show_focus(ui, &response, 4.0);
    }

    fn enlarge_qr_code(&self, ui: &Ui, is_asked: bool) {
        let id = Id::new("enlarged QR code");
        if is_asked || ui.data(|data| data.get_temp(id)) == Some(true) {
            let mut is_clicked = false;
            let is_dismissed = widgets::dialog(ui, &tr!("invite-qr"), |ui| {
                let side = ui.available_width().min(ui.content_rect().height() - 90.0);
                ui.vertical_centered(|ui| is_clicked = qr_code::show(ui, self.scanned(), side));
            });
            let is_open = is_asked || !(is_dismissed || is_clicked);
            ui.data_mut(|data| data.insert_temp(id, is_open));
        }
    }

    fn share_message(&self, ui: &mut Ui) {
        let button = Button::new(tr!("invite-share")).icon(Icon::SHARE).primary();
        if self.can_share && button.small().wide().clicked(ui) {
            browser::share(&self.message());
            // It is copied if the sheet is refused.
            note_copying(ui);
        }
    }

    fn copy_message(&self, ui: &mut Ui) {
        const THANKS: f64 = 2.0;
        let copied = ui.data(|data| data.get_temp::<f64>(Id::new(COPIED)));
        let left = copied.map_or(0.0, |copied| copied + THANKS - ui.time());
        if left > 0.0 {
            ui.request_repaint_after_secs(left as f32);
        }
        if copy_button(tr!("invite-copy"), left > 0.0)
            .small()
            .wide()
            .clicked(ui)
        {
            ui.copy_text(self.message());
            note_copying(ui);
        }
    }

    /// One line if a browser opens the link, and else also what a friend is to do with it.
    fn message(&self) -> String {
        let (code, link) = (self.code.as_str(), self.link.as_str());
        let message = match (self.is_for_browsers, self.local_page.as_deref()) {
            (true, _) => return tr!("invite-message-page", link = link),
            (false, Some(page)) => tr!(
                "invite-message-local",
                page = page,
                code = code,
                link = link
            ),
            (false, None) => tr!("invite-message", code = code, link = link),
        };
        // The link stays last, so that nothing can be taken for more of it.
        match (self.download_page, message.rsplit_once('\n')) {
            (Some(address), Some((words, link))) => {
                format!(
                    "{words}\n{}\n{link}",
                    tr!("invite-download", address = address)
                )
            }
            _ => message,
        }
    }

    fn whatsapp(&self) -> String {
        let message = self.message();
        let encoded = utf8_percent_encode(&message, NON_ALPHANUMERIC);
        format!("https://wa.me/?text={encoded}")
    }
}

fn note_copying(ui: &Ui) {
    let now = ui.time();
    ui.data_mut(|data| data.insert_temp(Id::new(COPIED), now));
}

fn selectable(ui: &mut Ui, text: &str, size: f32) -> Rect {
    let text = RichText::new(text).font(theme::strong(size));
    let label = Label::new(text.color(Palette::of(ui).accent));
    ui.add(label.selectable(true).extend()).rect
}

fn describe(reach: Reach) -> String {
    match reach {
        Reach::Starting => tr!("reach-starting"),
        Reach::Nearby => tr!("reach-nearby"),
        // A page cannot be reached on its own network.
        Reach::Announcing if platform::IS_PAGE => tr!("reach-announcing-page"),
        Reach::Hindered(_) if platform::IS_PAGE => tr!("reach-hindered-page"),
        Reach::Announcing => tr!("reach-announcing"),
        Reach::Internet => tr!("reach-internet"),
        Reach::Hindered(_) => tr!("reach-hindered"),
    }
}
