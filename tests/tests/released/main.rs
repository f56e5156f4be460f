//! What was released as b3a8ad3 still works: its public items, and games against its program.

mod api;
mod games;
mod screen;
