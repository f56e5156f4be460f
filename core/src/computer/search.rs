//! Expectimax for several players: the mean over the rolls, each played as suits its roller.

use crate::rules::{ByColour, Colour, Move, MoveList, Position, Roll, Rules};

/// How well each colour stands. Higher is better.
pub(crate) type Scores = ByColour<i32>;

/// A judgement of positions at a glance.
pub(crate) trait Evaluation {
    /// Scores a position in which `mover` is about to roll.
    fn evaluate(&self, position: &Position, mover: Colour) -> Scores;

    /// Scores the end of the race.
    fn won_by(&self, winner: Colour) -> Scores;
}

/// A search of the race to be the next to finish: for first place, or later for second or third.
/// With teams it is the race between the pairs, and partners have one score.
pub(crate) struct Search<'a, E> {
    rules: &'a Rules,
    evaluation: E,
    finishers: usize,
    nodes: u32,
}

impl<'a, E: Evaluation> Search<'a, E> {
    pub fn new(rules: &'a Rules, root: &Position, evaluation: E) -> Self {
        Self {
            rules,
            evaluation,
            finishers: root.ranking().len(),
            nodes: 0,
        }
    }

    /// Positions evaluated so far.
    pub fn nodes(&self) -> u32 {
        self.nodes
    }

    /// The scores that a position leads to, on average, `depth` rolls later.
    pub fn value(&mut self, position: &Position, depth: u8) -> Scores {
        if let Some(winner) = self.winner(position) {
            return self.evaluation.won_by(winner);
        }
        let mover = position.turn().expect("a race that nobody has won goes on");
        if depth == 0 {
            self.nodes += 1;
            return self.evaluation.evaluate(position, mover);
        }
        let mut totals = ByColour::<i32>::default();
        // Most lost rolls lead to the same position, which is searched once.
        let mut lost: Option<(Position, Scores)> = None;
        let mut moves = MoveList::default();
        for &(roll, ways) in self.rules.rolls() {
            position.list_moves(self.rules, mover, roll, &mut moves);
            let scores = match &*moves {
                [] => {
                    let next = position.after(self.rules, mover, roll, None);
                    let known = lost
                        .filter(|(seen, _)| *seen == next)
                        .map(|(_, scores)| scores);
                    lost.insert((next, known.unwrap_or_else(|| self.value(&next, depth - 1))))
                        .1
                }
                moves => self.value_of_best(position, mover, roll, moves, depth - 1),
            };
            for colour in Colour::ALL {
                totals[colour] += i32::from(ways) * scores[colour];
            }
        }
        ByColour::from_fn(|colour| totals[colour] / i32::from(self.rules.throws()))
    }

    fn winner(&self, position: &Position) -> Option<Colour> {
        if self.rules.has_teams() {
            self.rules.winner_among(position.ranking())
        } else {
            position.ranking().get(self.finishers).copied()
        }
    }

    /// Picks the move at a glance and searches only that one, which buys a roll more of depth.
    fn value_of_best(
        &mut self,
        position: &Position,
        mover: Colour,
        roll: Roll,
        moves: &[Move],
        depth: u8,
    ) -> Scores {
        let rules = self.rules;
        let after = |&step| position.after(rules, mover, roll, Some(step));
        if let [forced] = moves {
            return self.value(&after(forced), depth);
        }
        let glances = moves
            .iter()
            .map(after)
            .map(|next| (next, self.value(&next, 0)));
        let (next, scores) = glances
            .max_by_key(|(_, scores)| scores[mover])
            .expect("there are moves");
        if depth == 0 {
            scores
        } else {
            self.value(&next, depth)
        }
    }
}
