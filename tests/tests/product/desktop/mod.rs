//! The window with the real screen reader, input method, compositor and sound server.

mod desk;
mod orca;
mod pipewire;
mod resting;
mod wayland;
mod x11;
