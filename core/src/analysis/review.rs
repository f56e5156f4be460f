//! "Was it luck or me?": a finished or unfinished game as the champion sees it.

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde::Serialize;

use super::appraisal::LEAST_MISTAKE;
use super::{Advice, Appraisal, Reason, Skill};
use crate::computer::champion;
use crate::rules::{ByColour, Colour, Move, Ply, Position, Roll, Rules};

/// The story of the race for first place. Chances are fractions from 0 to 1. With `teams` a
/// colour's chance is its pair's, and its partner is among the others.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review {
    /// Each colour's chance to win: at the start, and then after each roll.
    pub chances: Vec<ByColour<f32>>,
    /// What became of the chance of each colour that plays.
    pub accounts: ByColour<Option<Account>>,
    /// Every move that the champion would have bettered, the costliest first.
    pub mistakes: Vec<Mistake>,
    /// Each decision: its index among the plies, who made it, and how well.
    skills: Vec<(usize, Colour, Skill)>,
}

/// How one colour's chance got from `start` to `end`: by `luck`, `choices` and `others_choices`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Account {
    /// Its chance before the first roll.
    pub start: f32,
    /// What everybody's dice gave it or took from it.
    pub luck: f32,
    /// What its own mistakes cost, as a number no greater than zero.
    pub choices: f32,
    /// What the others' mistakes gave it or took from it.
    pub others_choices: f32,
    /// Its chance after the last roll: 1 or 0 if the game was finished.
    pub end: f32,
    /// Rolls on which it had more than one move.
    pub decisions: u32,
    /// Those of its decisions that were no mistake.
    pub best_moves: u32,
}

/// A move that lowered its player's chance to win.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mistake {
    /// Its index among the plies.
    pub ply: usize,
    /// Who made it.
    pub colour: Colour,
    /// The position in which the dice were rolled.
    pub position: Position,
    /// The roll.
    pub roll: Roll,
    /// The move that was made.
    pub played: Move,
    /// The champion's move.
    pub better: Move,
    /// The chance that it gave up.
    pub cost: f32,
    /// Why the champion's move is better.
    pub reason: Reason,
}

impl Mistake {
    /// What its player should have been told.
    pub fn advice(&self) -> Advice {
        Advice {
            position: self.position,
            roll: self.roll,
            best: self.better,
            other: self.played,
            reason: self.reason,
        }
    }
}

/// What the champion makes of one ply.
struct PlyReview {
    chances: ByColour<f32>,
    /// The colour that moved, if it had a choice that bore on first place.
    decider: Option<(Colour, Skill)>,
    /// The mistake, and the chances that the better move would have left.
    mistake: Option<(Mistake, ByColour<f32>)>,
}

/// Makes a [`Review`] a few plies at a time, for a program that has one thread.
pub struct Reviewer<'a> {
    rules: &'a Rules,
    plies: &'a [Ply],
    reviewed: Vec<PlyReview>,
}

impl Review {
    /// Reviews a game from its plies, on the current rayon pool. Rolls that are played for the
    /// lower places change nothing.
    pub fn of(rules: &Rules, plies: &[Ply]) -> Self {
        Reviewer::new(rules, plies).finish()
    }

    /// A colour's skill, from all its decisions but those of the plies that are `left_out`.
    pub fn skill(&self, colour: Colour, left_out: &BTreeSet<usize>) -> Skill {
        let decisions = self.skills.iter();
        let counted = decisions.filter(|(ply, by, _)| *by == colour && !left_out.contains(ply));
        counted.map(|&(.., skill)| skill).sum()
    }
}

impl<'a> Reviewer<'a> {
    /// For a game of these plies.
    pub fn new(rules: &'a Rules, plies: &'a [Ply]) -> Self {
        Self {
            rules,
            plies,
            reviewed: Vec::new(),
        }
    }

    /// Judges the next `count` plies, and tells whether any are left.
    pub fn judge(&mut self, count: usize) -> bool {
        let rest = (self.reviewed.len()..self.plies.len()).into_par_iter();
        let judge = |index| PlyReview::on(self.rules, index, &self.plies[index]);
        self.reviewed.par_extend(rest.take(count).map(judge));
        self.reviewed.len() < self.plies.len()
    }

    /// Judges whatever is left, and sums up.
    pub fn finish(mut self) -> Review {
        self.judge(self.plies.len());
        let Self {
            rules,
            plies,
            reviewed,
        } = self;
        let Some(first) = plies.first() else {
            return Review::default();
        };
        let start = champion::forecast(rules, &first.before);
        let start = corrected(rules, start, &first.before);
        let mut review = Review {
            chances: vec![start],
            ..Review::default()
        };
        let mut accounts = ByColour::<Account>::default();

        for (ply, step) in reviewed.into_iter().enumerate() {
            review.chances.push(step.chances);
            if let Some((decider, skill)) = step.decider {
                review.skills.push((ply, decider, skill));
                accounts[decider].decisions += 1;
                accounts[decider].best_moves += u32::from(step.mistake.is_none());
            }
            let Some((mistake, missed)) = step.mistake else {
                continue;
            };
            accounts[mistake.colour].choices -= mistake.cost;
            for other in mistake.colour.others() {
                accounts[other].others_choices += step.chances[other] - missed[other];
            }
            review.mistakes.push(mistake);
        }
        review.mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));

        let end = review.chances[plies.len()];
        review.accounts = ByColour::from_fn(|colour| {
            let account = accounts[colour];
            let start = start[colour];
            let end = end[colour];
            let luck = end - start - account.choices - account.others_choices;
            first.before.plays(colour).then_some(Account {
                start,
                luck,
                end,
                ..account
            })
        });
        review
    }
}

impl PlyReview {
    fn on(rules: &Rules, index: usize, ply: &Ply) -> Self {
        let Some((appraisal, played)) = Appraisal::of(rules, &ply.before, ply.roll).zip(ply.chosen)
        else {
            return Self {
                chances: corrected(rules, champion::forecast(rules, &ply.after), &ply.after),
                decider: None,
                mistake: None,
            };
        };
        let (colour, better) = (appraisal.colour, appraisal.best);
        let [actual, missed] =
            [played, better].map(|step| corrected(rules, appraisal.forecast(step), &ply.after));
        let cost = missed[colour] - actual[colour];
        let mistake = || Mistake {
            ply: index,
            colour,
            position: ply.before,
            roll: ply.roll,
            played,
            better,
            cost,
            reason: Reason::find(rules, &ply.before, ply.roll, better, played)
                .unwrap_or_else(|| Reason::without_fact(cost)),
        };
        Self {
            chances: actual,
            decider: Some((colour, Skill::of(&appraisal, played))),
            mistake: (cost >= LEAST_MISTAKE).then(|| (mistake(), missed)),
        }
    }
}

/// A forecast, corrected as is right for the race at `stage`. Two moves are compared at one stage,
/// so that the correction never changes which is the better.
fn corrected(rules: &Rules, forecast: ByColour<f32>, stage: &Position) -> ByColour<f32> {
    if stage.winners(rules).is_empty() {
        champion::RaceProgress::of(rules, stage).correct(forecast)
    } else {
        forecast
    }
}
