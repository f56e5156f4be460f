//! Scripts at the table, results, and saved games, with real processes on loopback.

pub mod backups;
mod commands;
mod exports;
mod results;
mod saved_games;
