//! Tools for the whole-product tests: the real program, and networks of namespaces to run it in.

mod kubo;
mod lab;
mod library;
mod meeting_point;
mod phone;
mod player;
mod process;
mod program;
mod stun;

pub use kubo::{Dht, Kubo};
pub use lab::{Capture, Lab, Machine, Router, is_inside_lab, is_on_lan, say_skipped};
pub use library::{NoDisk, room_for_two};
pub use meeting_point::MeetingPoint;
pub use phone::{Browser, Phone, Site};
pub use player::{Player, finish_together, gather, play_once_direct, verify};
pub use process::{Ending, Process, output_of};
pub use program::{page, program};
pub use stun::Stun;
