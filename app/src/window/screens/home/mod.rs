//! The first screen.

mod company;
mod install;
mod join_dialog;
mod kept_rooms;
mod length;
mod name_dialog;
mod party_dialog;
mod players;
mod preview;
mod saved_games;
mod seats;

use cavalcade_core::Colour;
use cavalcade_net::{Plan, RoomPlan, SeatPlan};
use eframe::egui::{Context, Key, Rect, RichText, Ui, vec2};

use crate::settings::Company;
use crate::window::app_state::{AppRequest, AppState, Destination};
use crate::window::art::Icon;
use crate::window::art::horse::Horse;
use crate::window::form::{self, Form};
use crate::window::parts::{game_choice, house_rules};
use crate::window::text::tr;
use crate::window::theme;
use crate::window::widgets::{self, Button, card};
use join_dialog::JoinDialog;
use name_dialog::NameDialog;
use party_dialog::PartyDialog;
use saved_games::SavedGames;

/// The size of the card of choices, which the smallest window just holds.
const CARD: [f32; 2] = [384.0, 518.0];
const HEADER: f32 = 66.0;

pub struct Home {
    saved_games: SavedGames,
    dialog: Option<Dialog>,
}

enum Dialog {
    Join(JoinDialog),
    Name(Box<NameDialog>),
    /// The face and the colour of one seat at this screen.
    Seat(usize),
    Players,
    Party(PartyDialog),
    Install,
}

impl Home {
    pub fn new(ctx: &Context, app: &AppState) -> Self {
        Self {
            saved_games: SavedGames::new(ctx, app),
            dialog: None,
        }
    }

    /// Asks for the player's name, and then goes on with this plan.
    pub fn ask_name(&mut self, plan: Plan) {
        self.dialog = Some(Dialog::Name(Box::new(NameDialog::new(plan))));
    }

    /// Reads the unfinished games again.
    pub fn refresh(&mut self, ctx: &Context, app: &AppState) {
        self.saved_games.refresh(ctx, app);
    }

    /// Lists no unfinished game until the next [`refresh`](Self::refresh).
    pub fn clear_saved_games(&mut self) {
        self.saved_games = SavedGames::default();
    }

    pub fn show(&mut self, ui: &mut Ui, app: &mut AppState) {
        let name = match app.settings.table.company {
            Company::Computer => tr!("home-name"),
            Company::SameScreen | Company::Friends => tr!("home-name-plain"),
        };
        widgets::name_screen(ui, &name);
        match Form::of(ui) {
            Form::Wide => self.show_wide(ui, app),
            Form::Tall | Form::Short => self.show_compact(ui, app),
        }
        self.show_dialog(ui, app);
    }

    fn show_compact(&mut self, ui: &mut Ui, app: &mut AppState) {
        let whole = ui.max_rect();
        let is_tall = Form::of(ui) == Form::Tall;
        let width = if is_tall { 520.0 } else { 780.0 };
        let whole = whole.shrink2(vec2(((whole.width() - width) / 2.0).max(10.0), 0.0));
        widgets::column(ui, whole, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            header(ui, app);
            widgets::scroll(ui, "home", |ui| {
                self.show_saved_games(ui, app);
                card(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 8.0;
                    if is_tall {
                        return self.choices(ui, app);
                    }
                    ui.spacing_mut().item_spacing.x = 16.0;
                    ui.columns_const(|[left, right]| {
                        left.spacing_mut().item_spacing.x = 8.0;
                        right.spacing_mut().item_spacing.x = 8.0;
                        left.vertical(|ui| self.people(ui, app));
                        right.vertical(|ui| self.game(ui, app));
                    });
                });
                self.offer_installing(ui, app);
                if is_tall && ui.available_height() >= 150.0 {
                    let (_, rect) =
                        ui.allocate_space(vec2(ui.available_width(), ui.available_height() - 20.0));
                    preview::paint(ui, rect, &app.settings.table);
                }
            });
        });
    }

    fn offer_installing(&mut self, ui: &mut Ui, app: &AppState) {
        if install::offer(ui, app) {
            self.dialog = Some(Dialog::Install);
        }
    }

    fn show_saved_games(&mut self, ui: &mut Ui, app: &mut AppState) {
        install::warn_of_web_view(ui, app);
        if let Some(plan) = self.saved_games.show(ui, app) {
            self.start(app, plan);
        }
    }

    fn show_wide(&mut self, ui: &mut Ui, app: &mut AppState) {
        let whole = ui.max_rect().shrink2(vec2(20.0, 8.0));
        let height = (whole.width() - CARD[0] - 24.0)
            .clamp(CARD[1], 640.0)
            .min(whole.height() - HEADER);
        let size = vec2(whole.width().min(height + 24.0 + CARD[0]), height + HEADER);
        let content = Rect::from_center_size(
            whole.center() - vec2(0.0, (whole.height() - size.y) / 8.0),
            size,
        );
        let (top, body) = content.split_top_bottom_at_y(content.top() + HEADER);
        let (left, right) = body.split_left_right_at_x(body.right() - CARD[0]);

        widgets::scrolling_column(
            ui,
            "choices",
            right.with_max_y(whole.bottom() + 8.0),
            |ui| {
                card(ui, |ui| {
                    let air = match app.settings.table.company {
                        Company::Computer => 14.0,
                        Company::SameScreen | Company::Friends => 6.0,
                    };
                    ui.spacing_mut().item_spacing.y = air + (height - CARD[1]) / 16.0;
                    self.choices(ui, app);
                })
            },
        );
        widgets::column(ui, left.with_max_x(left.right() - 24.0), |ui| {
            self.show_saved_games(ui, app);
            self.offer_installing(ui, app);
            preview::paint(ui, ui.available_rect_before_wrap(), &app.settings.table);
        });
        widgets::column(ui, top, |ui| header(ui, app));
    }

    fn choices(&mut self, ui: &mut Ui, app: &mut AppState) {
        self.people(ui, app);
        self.game(ui, app);
    }

    fn people(&mut self, ui: &mut Ui, app: &mut AppState) {
        company::show(ui, &mut app.settings.table.company);
        if let Some(seat) = seats::show(ui, app) {
            self.dialog = Some(Dialog::Seat(seat));
        }
    }

    fn game(&mut self, ui: &mut Ui, app: &mut AppState) {
        game_choice::families(ui, &mut app.settings.table);
        ui.add_space(4.0 - ui.spacing().item_spacing.y);
        game_choice::about(ui, &app.settings.table);
        length::show(ui, app);
        let table = &app.settings.table;
        let terms = table.terms();
        let changes = house_rules::changed(&table.rules).count()
            + usize::from(terms.first.is_some())
            + usize::from(terms.timer_seconds.is_some());
        let summary = players::summary(table);
        ui.columns_const(|[left, right]| {
            if Button::new(summary).small().wide().clicked(left) {
                self.dialog = Some(Dialog::Players);
            }
            if Button::new(tr!("home-rules", changes = changes))
                .small()
                .wide()
                .clicked(right)
            {
                app.open(Destination::HouseRules);
            }
        });
        self.actions(ui, app);
    }

    /// Before the player first meets other people, it asks what they should be called.
    fn start(&mut self, app: &mut AppState, plan: Plan) {
        if !app.has_name() && !matches!(plan, Plan::Alone(_)) {
            self.ask_name(plan);
        } else {
            app.ask(AppRequest::Start(plan));
        }
    }

    fn actions(&mut self, ui: &mut Ui, app: &mut AppState) {
        let company = app.settings.table.company;
        let (label, icon) = match company {
            Company::Computer => (tr!("play-computer"), Icon::PLAY),
            Company::SameScreen => (tr!("play-together"), Icon::PLAY),
            Company::Friends => (tr!("invite-friends"), Icon::SEND),
        };
        if Button::new(label)
            .icon(icon)
            .primary()
            .large()
            .wide()
            .clicked(ui)
            || is_enter_free(ui)
        {
            self.start(app, plan(app));
        }
        if company != Company::Friends {
            return;
        }
        let button = |ui: &mut Ui, label, icon| Button::new(label).icon(icon).wide().clicked(ui);
        ui.columns_const(|[left, right]| {
            if button(left, tr!("join"), Icon::PEOPLE) {
                self.dialog = Some(Dialog::Join(JoinDialog::default()));
            }
            if button(right, tr!("quick-match"), Icon::LIGHTNING) {
                let table = &app.settings.table;
                let rules = table.rules;
                let players = Some(table.colours().len());
                self.start(app, Plan::QuickMatch { rules, players });
            }
        });
        if button(ui, tr!("party-title"), Icon::CUP) {
            self.dialog = Some(Dialog::Party(PartyDialog::default()));
        }
    }

    fn show_dialog(&mut self, ui: &Ui, app: &mut AppState) {
        let Some(dialog) = &mut self.dialog else {
            return;
        };
        let title = match dialog {
            Dialog::Join(_) => tr!("join-title"),
            Dialog::Name(asking) => asking.title(),
            Dialog::Party(_) => tr!("party-title"),
            Dialog::Seat(seat) => app.name_in(*seat).to_string(),
            Dialog::Players => tr!("home-players"),
            Dialog::Install => tr!("install"),
        };
        let (mut chosen, mut cancelled) = (None, false);
        let dismissed = widgets::dialog(ui, &title, |ui| {
            chosen = match dialog {
                Dialog::Join(join) => join
                    .show(ui, &mut app.settings.table.companions)
                    .map(|(invitation, role)| Plan::Join(invitation, role)),
                Dialog::Name(asking) => asking.show(ui, app),
                Dialog::Party(party) => party.show(ui, &app.settings.table),
                Dialog::Seat(seat) => {
                    seats::choose(ui, app, *seat);
                    None
                }
                Dialog::Install => {
                    install::steps(ui, app);
                    None
                }
                Dialog::Players => {
                    players::choose(ui, &mut app.settings.table);
                    None
                }
            };
            let close = match dialog {
                Dialog::Seat(_) | Dialog::Players | Dialog::Install => {
                    Button::new(tr!("done")).primary()
                }
                _ => Button::new(tr!("cancel")).quiet(),
            };
            cancelled = close.wide().clicked(ui);
        });
        if dismissed || cancelled || chosen.is_some() {
            self.dialog = None;
        }
        if let Some(plan) = chosen {
            self.start(app, plan);
        }
    }
}

/// Whether Enter was pressed with no dialog or control to take it.
fn is_enter_free(ui: &Ui) -> bool {
    !widgets::has_focus(ui)
        && !widgets::has_dialog(ui)
        && ui.input(|input| input.key_pressed(Key::Enter))
}

/// With no open seat the game starts at once, and uses no network.
fn plan(app: &AppState) -> Plan {
    let table = &app.settings.table;
    let holder = |seat: usize| match table.company {
        _ if seat == 0 => SeatPlan::Here(app.name()),
        Company::SameScreen if !table.companion_seat(seat - 1).computer => {
            SeatPlan::Here(app.name_in(seat))
        }
        Company::SameScreen | Company::Computer => SeatPlan::Computer(table.computer),
        Company::Friends => SeatPlan::Open,
    };
    let mut seats = Vec::from_iter(table.seats().into_iter().zip((0..).map(holder)));
    seats.sort_by_key(|seat| seat.0);
    let mut room = RoomPlan::new(app.settings.table.terms(), seats);
    if room.seats.iter().all(|seat| seat.1 != SeatPlan::Open) {
        Plan::Alone(room)
    } else {
        room.starts_with = None;
        Plan::Host(room)
    }
}

fn header(ui: &mut Ui, app: &mut AppState) {
    let (horse, letters) = form::either(ui, (46.0, 36.0), (30.0, 24.0));
    let title = |ui: &mut Ui| {
        let (_, mark) = ui.allocate_space(vec2(horse - 2.0, horse + 2.0));
        Horse::new(Colour::Red, mark.center(), horse).paint(ui.painter());
        ui.label(RichText::new("Cavalcade").font(theme::title(letters)));
    };
    let has_labels = ui.available_width() >= 820.0;
    let button = |ui: &mut Ui, icon, name| {
        if has_labels {
            Button::new(name).icon(icon).quiet().clicked(ui)
        } else {
            Button::symbol(icon, name).clicked(ui)
        }
    };
    widgets::row_with_end(ui, form::either(ui, HEADER - 8.0, 52.0), title, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        if button(ui, Icon::SLIDERS, tr!("settings")) {
            app.open(Destination::Settings);
        }
        if button(ui, Icon::CLOCK, tr!("history")) {
            app.open(Destination::History);
        }
        if button(ui, Icon::BULB, tr!("practice")) {
            app.open(Destination::Practice);
        }
        if button(ui, Icon::HELP, tr!("how-to-play")) {
            app.open(Destination::HowToPlay(app.settings.table.rules));
        }
    });
}
