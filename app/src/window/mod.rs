//! The window. It shows what a session publishes and sends it commands, and holds no rule itself.
//! For threads, files, clocks and sound it goes through `platform`.

mod active_session;
mod app;
mod art;
mod board;
mod file_dialogs;
mod form;
mod jobs;
mod leaving;
mod lettering;
mod nearby;
mod notices;
mod past_games;
mod play;
mod room;
mod room_screen;
mod screen_reader;
mod screens;
mod settings_saver;
mod shell;
mod task;
#[cfg(test)]
mod tests;
mod text;
mod theme;
mod viewport;
#[cfg_attr(target_family = "wasm", path = "no_voice.rs")]
mod voice;
mod widgets;

pub use app::App;
