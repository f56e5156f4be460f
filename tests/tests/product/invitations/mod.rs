//! From what a friend was sent to a seat.

mod copied_identity;
mod links;
mod pasted;
