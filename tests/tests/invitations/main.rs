//! From what a friend was sent to a seat.

mod copied_identity;
