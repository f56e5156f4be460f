//! Whether a player will ever have anything to decide again.

use std::collections::HashSet;

use super::{ByColour, Colour, MoveList, PackedHorses, Place, Position, Rules};

impl Position {
    /// Whether some later roll could give this colour more than one move.
    pub fn has_choices_left(&self, rules: &Rules, colour: Colour) -> bool {
        let horses = self.packed(colour);
        if horses.places().all(|place| place > Place::FOOT) {
            return has_choice_in_lane(rules, horses);
        }
        let setup = rules.setup();
        let ahead = || horses.places().skip(1);
        let others_are_home = ahead().eq(rules.home().places().skip(1));
        !others_are_home || setup.dice == 2 || setup.leap || setup.back_capture
    }
}

/// No other colour bears on a lane, so every way up it can be tried.
fn has_choice_in_lane(rules: &Rules, horses: PackedHorses) -> bool {
    let (mut seen, mut open) = (HashSet::new(), vec![horses]);
    let mut moves = MoveList::default();
    while let Some(horses) = open.pop() {
        let mut board = ByColour::from_fn(|_| PackedHorses::ABSENT);
        board[Colour::Red] = horses;
        let alone = Position::from_parts(board, Some(Colour::Red), 0, &[]);
        for &(roll, _) in rules.rolls() {
            alone.list_moves(rules, Colour::Red, roll, &mut moves);
            if moves.len() > 1 {
                return true;
            }
            let next = moves.iter().map(|step| horses.moved(step.from, step.to));
            open.extend(next.filter(|&next| seen.insert(next)));
        }
    }
    false
}
