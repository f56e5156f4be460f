//! The rules, the computer players, the solver, the review and the coach, through the public API.
#![expect(clippy::unwrap_used, reason = "the helpers of tests may panic too")]

mod cases;
mod explanations;
mod levels;
mod pairs;
mod properties;
mod puzzles;
mod reasons;
mod review;
mod rule_sets;
mod rulebook;
mod scene;
mod simulation;
mod skill;
mod solver;
mod turns;
