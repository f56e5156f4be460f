//! The window with the real screen reader, input method, compositor and sound server.

mod benchmarks;
mod desk;
mod orca;
mod pipewire;
mod wayland;
mod x11;
