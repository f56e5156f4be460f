//! The window. It shows what a session publishes and sends it commands, and holds no rule itself.
//! For threads, files, clocks and sound it goes through `platform`.

mod app;
mod app_state;
mod art;
mod board;
mod catalogue;
mod coach;
mod form;
mod lettering;
mod parts;
mod past_games;
mod play;
mod playback;
mod poster;
mod reviews;
mod room;
mod screen_reader;
mod screens;
mod task;
#[cfg(test)]
mod tests;
mod text;
mod theme;
mod viewport;
mod voice;
mod widgets;

pub use app::App;
