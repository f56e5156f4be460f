use super::packed_horses::PackedHorses;
use super::road::Road;
use super::{
    ByColour, Colour, Horses, IllegalMove, Move, MoveList, Place, PositionError, PositionSetup,
    Roll, Rules,
};

/// Rolls that `three_tries` allows.
pub(crate) const TRIES: u8 = 3;

/// Where every horse stands and whose turn it is. It is always valid under the rules that made it,
/// and means nothing under others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    horses: ByColour<PackedHorses>,
    turn: Option<Colour>,
    misses: u8,
    /// For each colour, the next one that plays and has not finished.
    next: ByColour<Colour>,
    /// The finishers in order, then red as filling.
    ranking: [Colour; 3],
    finishers: u8,
}

impl Position {
    /// The start of a game between two to four colours.
    pub fn start(rules: &Rules, colours: &[Colour], first: Colour) -> Result<Self, PositionError> {
        let mut setup = PositionSetup {
            turn: Some(first),
            ..PositionSetup::default()
        };
        for &colour in colours {
            let stable = vec![Place::STABLE; rules.setup().horses.into()];
            if setup.horses[colour].replace(stable).is_some() {
                return Err(PositionError::RepeatedColour(colour));
            }
        }
        setup.position(rules)
    }

    /// Puts together parts that the caller knows to be valid.
    pub(crate) fn from_parts(
        horses: ByColour<PackedHorses>,
        turn: Option<Colour>,
        misses: u8,
        finishers: &[Colour],
    ) -> Self {
        let mut ranking = [Colour::Red; 3];
        ranking[..finishers.len()].copy_from_slice(finishers);
        let next = ByColour::from_fn(Colour::next);
        let mut position = Self {
            horses,
            turn,
            misses,
            next,
            ranking,
            finishers: finishers.len() as u8,
        };
        position.link_turns();
        position
    }

    /// The colour to roll, or `None` when the game is over.
    pub const fn turn(&self) -> Option<Colour> {
        self.turn
    }

    /// Tries missed so far in this turn, with `three_tries`.
    pub const fn misses(&self) -> u8 {
        self.misses
    }

    /// Which of its three tries the colour to roll is on, from 1, if it has them.
    pub fn current_try(&self, rules: &Rules) -> Option<u8> {
        let is_stabled = self.horses[self.turn?].is_all_in_stable();
        (rules.setup().three_tries && is_stabled).then_some(self.misses + 1)
    }

    /// Whether this colour is in the game, finished or not.
    #[inline]
    pub fn plays(&self, colour: Colour) -> bool {
        self.horses[colour] != PackedHorses::ABSENT
    }

    /// The sorted places of a colour's horses: none if it does not play.
    pub fn horses(&self, rules: &Rules, colour: Colour) -> Horses {
        Horses::new(self.horses[colour], rules.setup().horses)
    }

    /// The colours that have finished, in order. The last player left is not among them. With
    /// `teams=both` the first of them may yet lose: see [`winners`](Self::winners).
    #[inline]
    pub fn ranking(&self) -> &[Colour] {
        &self.ranking[..self.finishers.into()]
    }

    /// The colour that has won, or with `teams` the pair, in turn order. Empty until then.
    pub fn winners(&self, rules: &Rules) -> Vec<Colour> {
        let winner = rules.winner_among(self.ranking());
        winner.into_iter().flat_map(|it| rules.side(it)).collect()
    }

    /// Every move that the colour to roll may make with this roll.
    pub fn legal_moves(&self, rules: &Rules, roll: Roll) -> MoveList {
        let mut moves = MoveList::new();
        if let Some(mover) = self.turn
            && rules.fits(roll)
        {
            self.list_moves(rules, mover, roll, &mut moves);
        }
        moves
    }

    /// The position after this roll and move. The move is `None` for a roll that allows none.
    pub fn play(
        &self,
        rules: &Rules,
        roll: Roll,
        chosen: Option<Move>,
    ) -> Result<Self, IllegalMove> {
        let mover = self.turn.ok_or(IllegalMove::GameOver)?;
        if !rules.fits(roll) {
            return Err(IllegalMove::WrongDice);
        }
        let moves = self.legal_moves(rules, roll);
        match chosen {
            None if !moves.is_empty() => Err(IllegalMove::MustMove),
            Some(chosen) if !moves.contains(&chosen) => Err(IllegalMove::NotAllowed(chosen)),
            _ => Ok(self.after(rules, mover, roll, chosen)),
        }
    }

    /// The position after the colour to roll has lost its turn.
    #[must_use]
    pub fn forfeit_turn(&self) -> Self {
        Self {
            turn: self.turn.map(|colour| self.next[colour]),
            misses: 0,
            ..*self
        }
    }

    /// The same board at the start of this colour's turn, to ask what it could do.
    pub(crate) fn with_turn(&self, colour: Colour) -> Self {
        Self {
            turn: Some(colour),
            misses: 0,
            ..*self
        }
    }

    /// The colour and place of each horse that this move of the colour to roll captures.
    pub fn captures(&self, rules: &Rules, chosen: Move) -> Vec<(Colour, Place)> {
        let Some(mover) = self.turn else {
            return Vec::new();
        };
        let horses_on = |(colour, square): (Colour, Place)| {
            let horses = self.horses[colour].places();
            horses
                .filter(move |&place| place == square)
                .map(move |place| (colour, place))
        };
        exposed(rules, mover, chosen)
            .into_iter()
            .flat_map(horses_on)
            .collect()
    }

    #[inline]
    pub(crate) fn packed(&self, colour: Colour) -> PackedHorses {
        self.horses[colour]
    }

    /// Whether this colour plays and has not finished.
    #[inline]
    pub(crate) fn is_racing(&self, colour: Colour) -> bool {
        self.plays(colour) && !self.ranking().contains(&colour)
    }

    /// The number of colours that play and have not finished.
    #[inline]
    pub(crate) fn racers(&self) -> usize {
        let players = Colour::ALL.into_iter().filter(|&colour| self.plays(colour));
        players.count() - self.ranking().len()
    }

    /// Whether a protected start or a barrage shields this colour's horse on the ring.
    #[inline]
    pub(crate) fn is_safe(&self, rules: &Rules, colour: Colour, place: Place) -> bool {
        let setup = rules.setup();
        (setup.protected_starts && place == Place::START)
            || (setup.barrage && self.horses[colour].stacked() & place.bit() != 0)
    }

    /// Puts the moves that `mover` has with this roll in a list that the caller keeps. Copying a
    /// list that has just been written would stall the processor.
    #[inline(always)]
    pub(crate) fn list_moves(
        &self,
        rules: &Rules,
        mover: Colour,
        roll: Roll,
        moves: &mut MoveList,
    ) {
        moves.clear();
        if rules.has_open_road() {
            Road::open(rules, self.horses[mover]).push_forward_moves(moves, roll);
        } else if rules.has_only_forward_moves() {
            Road::new(rules, self, mover).push_forward_moves(moves, roll);
        } else {
            self.list_moves_in_full(rules, mover, roll, moves);
        }
    }

    /// Kept out of line, so that the rules which need it cost the standard games nothing.
    #[inline(never)]
    fn list_moves_in_full(&self, rules: &Rules, mover: Colour, roll: Roll, moves: &mut MoveList) {
        Road::new(rules, self, mover).push_legal(moves, roll);
    }

    #[inline(always)]
    pub(crate) fn is_capture(&self, rules: &Rules, mover: Colour, chosen: Move) -> bool {
        let hit = |(colour, place): (Colour, Place)| self.horses[colour].has_horse_on(place);
        let [first, second, third] = exposed(rules, mover, chosen);
        hit(first) | hit(second) | hit(third)
    }

    /// [`play`](Self::play) for a move that is known to be legal.
    #[inline(always)]
    pub(crate) fn after(
        &self,
        rules: &Rules,
        mover: Colour,
        roll: Roll,
        chosen: Option<Move>,
    ) -> Self {
        let mut position = *self;
        position.advance(rules, mover, roll, chosen);
        position
    }

    /// [`after`](Self::after) in place.
    #[inline(always)]
    pub(crate) fn advance(
        &mut self,
        rules: &Rules,
        mover: Colour,
        roll: Roll,
        chosen: Option<Move>,
    ) {
        let setup = rules.setup();
        let mut again = rules.earns_extra_roll(roll);
        if let Some(chosen) = chosen {
            if self.is_capture(rules, mover, chosen) {
                for (colour, place) in exposed(rules, mover, chosen) {
                    self.horses[colour] = self.horses[colour].captured_on(place);
                }
                again |= setup.capture_rolls_again;
            }
            self.horses[mover] = self.horses[mover].moved(chosen.from, chosen.to);
            self.misses = 0;
            if self.horses[mover] == rules.home() {
                return self.finish(rules, mover);
            }
        } else {
            let missed = !again & setup.three_tries & self.horses[mover].is_all_in_stable();
            let misses = self.misses + u8::from(missed);
            again |= missed & (misses < TRIES);
            self.misses = misses * u8::from(again);
        }
        self.turn = Some(std::hint::select_unpredictable(
            again,
            mover,
            self.next[mover],
        ));
    }

    #[cold]
    fn finish(&mut self, rules: &Rules, finisher: Colour) {
        self.ranking[usize::from(self.finishers)] = finisher;
        self.finishers += 1;
        self.link_turns();
        let colours = self.racers() + self.ranking().len();
        let is_over = rules.is_ended_by(self.ranking(), colours);
        self.turn = (!is_over).then_some(self.next[finisher]);
    }

    fn link_turns(&mut self) {
        self.next = ByColour::from_fn(|colour| {
            colour
                .others()
                .into_iter()
                .find(|&other| self.is_racing(other))
                .unwrap_or(colour)
        });
    }
}

/// For each other colour, the place of its own on which this move captures: [`NOWHERE`] if none.
#[inline(always)]
fn exposed(rules: &Rules, mover: Colour, chosen: Move) -> [(Colour, Place); 3] {
    let setup = rules.setup();
    let spares = !setup.entry_capture && chosen.from == Place::STABLE;
    let landing = if spares { Place::STABLE } else { chosen.to };
    let [first, second, third] = EXPOSED[rules.immunity()][usize::from(landing.0 % 64)];
    [
        (mover.plus(1), first),
        (mover.plus(2), second),
        (mover.plus(3), third),
    ]
}

/// A place on which no horse ever stands.
const NOWHERE: Place = Place(127);

/// The answers of [`exposed`], for each [`Rules::immunity`] and each landing place.
static EXPOSED: [[[Place; 3]; 64]; 4] = [
    exposures(false, false),
    exposures(true, false),
    exposures(false, true),
    exposures(true, true),
];

const fn exposures(protected_starts: bool, teams: bool) -> [[Place; 3]; 64] {
    let mut table = [[NOWHERE; 3]; 64];
    let mut landing = Place::START.0;
    while landing <= Place::FOOT.0 {
        let mut seats = 1;
        while seats < 4 {
            let theirs = Place(landing).seen_from(seats);
            let is_protected = protected_starts && theirs.0 == Place::START.0;
            let is_partner = teams && seats == 2;
            if !is_protected && !is_partner {
                table[landing as usize][seats - 1] = theirs;
            }
            seats += 1;
        }
        landing += 1;
    }
    table
}
