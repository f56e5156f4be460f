//! Dice that nobody controls: each player commits once to a hash chain, and reveals one link of it
//! for each roll.

mod chain;
mod seeded;
mod toss;

pub use chain::{CHAIN_LENGTH, Chain, Link};
pub use seeded::SeededDice;
pub use toss::Toss;

#[cfg(test)]
mod tests;
