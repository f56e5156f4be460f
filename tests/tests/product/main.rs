//! The whole product, as real processes and pages. The tests are one program, so that they are
//! linked once and wait side by side.

#![cfg(test)]

mod browser;
mod check;
mod command_line;
mod desktop;
mod evenings;
mod faults;
mod internet;
mod invitations;
mod lan;
mod open_rooms;
mod panics;
mod party;
mod port_mapping;
mod privacy;
mod refusals;
mod samples;
#[cfg(target_os = "linux")]
mod voice;
