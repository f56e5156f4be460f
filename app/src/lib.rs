//! The Cavalcade program: two front ends, the window and the command line, over one platform layer.
//!
//! This library serves the program's own entry points, and promises nothing to other crates.

mod backup;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod launch;
#[cfg(not(target_family = "wasm"))]
mod native;
mod notes;
mod platform;
mod settings;
#[cfg(target_family = "wasm")]
mod web;
mod window;

#[cfg(not(target_family = "wasm"))]
pub use native::run;
#[cfg(target_family = "wasm")]
pub use web::run;
