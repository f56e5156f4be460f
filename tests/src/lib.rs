//! Tools for the whole-product tests: the real program, and networks of namespaces to run it in.

mod lab;
mod player;
mod process;

pub use lab::{Lab, Machine, Router, say_skipped};
pub use player::{MeetingPoint, Player, finish_together, gather};
pub use process::{Ending, Process, program};
