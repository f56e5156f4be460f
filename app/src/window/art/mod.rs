//! Everything that is drawn as a picture. It is all vectors, so it is sharp at any size.

pub mod confetti;
pub mod die;
pub mod drawing;
pub mod emblem;
pub mod face;
mod figure;
pub mod horse;
mod icon;
pub mod reaction;
mod sticker;

pub use figure::Figure;
pub use icon::Icon;
