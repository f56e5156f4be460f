use super::packed_horses::PackedHorses;
use super::position::TRIES;
use super::{ByColour, Colour, Place, Position, Rules};

/// A position written out, and not yet checked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PositionSetup {
    /// The places of each colour that plays, in any order.
    pub horses: ByColour<Option<Vec<Place>>>,
    /// The colour to roll, or `None` when the game is over.
    pub turn: Option<Colour>,
    /// Tries missed so far in this turn.
    pub misses: u8,
    /// The finishers in order. Those left out are taken to have followed, in turn order from red.
    pub ranking: Vec<Colour>,
}

/// Why a position cannot occur under the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum PositionError {
    #[error("a game needs two to four colours")]
    TooFewColours,
    #[error("{0} is given twice")]
    RepeatedColour(Colour),
    #[error("{colour} has {found} horses, but the rules have horses={expected}")]
    WrongHorseCount {
        colour: Colour,
        found: usize,
        expected: u8,
    },
    #[error("place {0} is out of range: places go from 0 to 63")]
    NoSuchPlace(u8),
    #[error("{0} has a horse on place 63, the centre, which is out of range with finish=top-steps")]
    CentreUnused(Colour),
    #[error(
        "{colour}'s horse on place {place} shares it with a {other} horse, but the rules have sharing=false"
    )]
    Shared {
        colour: Colour,
        place: Place,
        other: Colour,
    },
    #[error("it cannot be the turn of {0}, which is absent from the game")]
    TurnOfAbsent(Colour),
    #[error("it cannot be the turn of {0}, which has finished")]
    TurnOfFinisher(Colour),
    #[error("the game is over, since {0} has finished")]
    AlreadyOver(Colour),
    #[error("the game is not over, so it must be some colour's turn")]
    NoTurn,
    #[error("the ranking does not fit the colours that have finished")]
    WrongRanking,
    #[error(
        "misses cannot be {0}: it is 1 or 2 only with three_tries and every horse in the stable, and otherwise 0"
    )]
    WrongMisses(u8),
    #[error("teams need four colours, and this game has {0}")]
    TeamsNeedFour(usize),
}

impl PositionSetup {
    /// The position, if it is valid under these rules.
    pub fn position(&self, rules: &Rules) -> Result<Position, PositionError> {
        let mut horses = ByColour::from_fn(|_| PackedHorses::ABSENT);
        let mut players = 0;
        for (colour, places) in self.horses.iter() {
            if let Some(places) = places {
                horses[colour] = checked_horses(rules, colour, places)?;
                players += 1;
            }
        }
        if players < 2 {
            return Err(PositionError::TooFewColours);
        }
        if rules.has_teams() && players < Colour::ALL.len() {
            return Err(PositionError::TeamsNeedFour(players));
        }
        check_sharing(rules, &horses)?;

        let ranking = self.full_ranking(rules, &horses)?;
        let last_finisher =
            (0..ranking.len()).find(|&last| rules.is_ended_by(&ranking[..=last], players));
        match (self.turn, last_finisher) {
            (Some(turn), _) if horses[turn] == PackedHorses::ABSENT => {
                Err(PositionError::TurnOfAbsent(turn))
            }
            (Some(turn), _) if ranking.contains(&turn) => Err(PositionError::TurnOfFinisher(turn)),
            (Some(_), Some(last)) => Err(PositionError::AlreadyOver(ranking[last])),
            (None, None) => Err(PositionError::NoTurn),
            (None, Some(last)) if last + 1 < ranking.len() => Err(PositionError::WrongRanking),
            _ => Ok(()),
        }?;

        let trying = rules.setup().three_tries
            && self
                .turn
                .is_some_and(|turn| horses[turn].is_all_in_stable());
        if self.misses >= if trying { TRIES } else { 1 } {
            return Err(PositionError::WrongMisses(self.misses));
        }
        Ok(Position::from_parts(
            horses,
            self.turn,
            self.misses,
            &ranking,
        ))
    }

    fn full_ranking(
        &self,
        rules: &Rules,
        horses: &ByColour<PackedHorses>,
    ) -> Result<Vec<Colour>, PositionError> {
        let has_finished = |colour: &Colour| horses[*colour] == rules.home();
        let mut ranking = Vec::new();
        for colour in &self.ranking {
            if !has_finished(colour) || ranking.contains(colour) {
                return Err(PositionError::WrongRanking);
            }
            ranking.push(*colour);
        }
        let unranked = Colour::ALL
            .into_iter()
            .filter(|colour| !self.ranking.contains(colour));
        ranking.extend(unranked.filter(has_finished));
        // Nobody finishes after a pair has.
        let completes_pair =
            |colour: &Colour| rules.partner(*colour).as_ref().is_some_and(has_finished);
        ranking[self.ranking.len()..].sort_by_key(completes_pair);
        Ok(ranking)
    }
}

impl From<&Position> for PositionSetup {
    fn from(position: &Position) -> Self {
        let places = |colour| {
            position
                .plays(colour)
                .then(|| position.packed(colour).places().collect())
        };
        Self {
            horses: ByColour::from_fn(places),
            turn: position.turn(),
            misses: position.misses(),
            ranking: position.ranking().to_vec(),
        }
    }
}

fn checked_horses(
    rules: &Rules,
    colour: Colour,
    places: &[Place],
) -> Result<PackedHorses, PositionError> {
    let expected = rules.setup().horses;
    if places.len() != usize::from(expected) {
        return Err(PositionError::WrongHorseCount {
            colour,
            found: places.len(),
            expected,
        });
    }
    if places
        .iter()
        .any(|&place| place > rules.setup().finish.last_place())
    {
        return Err(PositionError::CentreUnused(colour));
    }
    Ok(PackedHorses::new(places.iter().copied()))
}

/// Checks that no square or step holds two horses, unless the rules allow it.
pub(crate) fn check_sharing(
    rules: &Rules,
    horses: &ByColour<PackedHorses>,
) -> Result<(), PositionError> {
    if rules.setup().sharing {
        return Ok(());
    }
    for (colour, packed) in horses.iter() {
        for place in packed
            .places()
            .filter(|&place| place != Place::STABLE && place != Place::CENTRE)
        {
            let shares_with = |&other: &Colour| match colour.seats_to(other) {
                0 => packed.stacked() & place.bit() != 0,
                seats => place.is_on_ring() && horses[other].has_horse_on(place.seen_from(seats)),
            };
            if let Some(other) = Colour::ALL.into_iter().find(shares_with) {
                return Err(PositionError::Shared {
                    colour,
                    place,
                    other,
                });
            }
        }
    }
    Ok(())
}
