//! Whom each person at this screen has played, and how it went. It all comes from the saved
//! records, so nothing else is stored about anybody, and a game that is deleted is forgotten.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use cavalcade_core::{GameSummary, Level, Name, Participant, Person, PlayerKey};

use super::text::tr;

/// How one person at this screen has done.
pub struct PastGames {
    /// The name of somebody who shares the screen. Its owner has none.
    pub companion: Option<Name>,
    /// In their latest game.
    pub name: Name,
    pub with_others: WinCount,
    pub against_computer: WinCount,
    pub at_shared_screen: WinCount,
    /// The games against the computer alone, level by level.
    pub against_level: BTreeMap<Level, WinCount>,
    /// Those played most often come first.
    pub friends: Vec<Friend>,
}

/// Somebody with whom a person has finished a game.
pub struct Friend {
    pub person: Person,
    /// In the latest of those games.
    pub name: Name,
    pub games: usize,
    /// How often the person finished ahead of them.
    pub ahead: usize,
    pub behind: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WinCount {
    pub games: usize,
    pub wins: usize,
}

impl WinCount {
    fn add(&mut self, me: &Participant) {
        self.games += usize::from(me.is_placed);
        self.wins += usize::from(me.has_won);
    }
}

/// Where each friend is in a person's list.
type FriendIndex<'a> = BTreeMap<&'a Person, usize>;

impl PastGames {
    /// Those of everybody who has played under these keys, the owner first and then whoever has
    /// played most. The games come newest first, and one that comes twice counts once.
    pub fn of_everybody<'a>(
        own_keys: &[PlayerKey],
        games: impl IntoIterator<Item = &'a GameSummary>,
    ) -> Vec<Self> {
        let mut everybody: BTreeMap<&Option<Name>, (Self, FriendIndex)> = BTreeMap::new();
        for game in without_repeats(games) {
            // Two windows on one data folder may sit at one table.
            let is_seated = |key: &&PlayerKey| game.people.iter().any(|it| it.person.key == **key);
            let Some(&key) = own_keys.iter().find(is_seated) else {
                continue;
            };
            let people = each_person_once(game);
            for &me in &people {
                if me.person.key == key && people.iter().any(|it| it.is_placed) {
                    let past = everybody.entry(&me.person.companion);
                    let (past, index) = past.or_insert_with(|| (Self::new(me), BTreeMap::new()));
                    past.add(me, &people, index);
                    if let Some(level) = game.level {
                        past.against_level.entry(level).or_default().add(me);
                    }
                }
            }
        }
        let mut everybody = Vec::from_iter(everybody.into_values().map(|(past, _)| past));
        for past in &mut everybody {
            past.friends.sort_by_key(|friend| Reverse(friend.games));
        }
        everybody.sort_by_key(|it| (it.companion.is_some(), Reverse(it.all().games)));
        everybody
    }

    pub fn all(&self) -> WinCount {
        let counts = [
            self.with_others,
            self.against_computer,
            self.at_shared_screen,
        ];
        WinCount {
            games: counts.iter().map(|it| it.games).sum(),
            wins: counts.iter().map(|it| it.wins).sum(),
        }
    }

    fn new(me: &Participant) -> Self {
        Self {
            companion: me.person.companion.clone(),
            name: me.name.clone(),
            with_others: WinCount::default(),
            against_computer: WinCount::default(),
            at_shared_screen: WinCount::default(),
            against_level: BTreeMap::new(),
            friends: Vec::new(),
        }
    }

    fn add<'a>(
        &mut self,
        me: &Participant,
        people: &[&'a Participant],
        index: &mut FriendIndex<'a>,
    ) {
        let count = if people.iter().any(|it| it.person.key != me.person.key) {
            &mut self.with_others
        } else if people.len() > 1 {
            &mut self.at_shared_screen
        } else {
            &mut self.against_computer
        };
        count.add(me);

        for &other in people {
            if other.person == me.person || !(me.is_placed || other.is_placed) {
                continue;
            }
            let place = *index.entry(&other.person).or_insert_with(|| {
                self.friends.push(Friend::new(other));
                self.friends.len() - 1
            });
            let friend = &mut self.friends[place];
            friend.games += 1;
            friend.ahead += usize::from(me.rank < other.rank);
            friend.behind += usize::from(me.rank > other.rank);
        }
    }
}

/// Of two copies of a game, one with a result is believed.
fn without_repeats<'a>(games: impl IntoIterator<Item = &'a GameSummary>) -> Vec<&'a GameSummary> {
    let (mut distinct, mut places) = (Vec::new(), HashMap::new());
    for game in games {
        let place = *places.entry(game.id).or_insert(distinct.len());
        match distinct.get_mut(place) {
            None => distinct.push(game),
            Some(known) if game.has_ended && !known.has_ended => *known = game,
            Some(_) => {}
        }
    }
    distinct
}

/// Somebody who holds two colours has the place of the better.
fn each_person_once(game: &GameSummary) -> Vec<&Participant> {
    let mut people: Vec<&Participant> = Vec::new();
    for participant in &game.people {
        if people.iter().all(|it| it.person != participant.person) {
            people.push(participant);
        }
    }
    people
}

impl Friend {
    /// How often they were played, and with what score.
    pub fn summary(&self) -> String {
        tr!(
            "friend",
            games = self.games,
            ahead = self.ahead,
            behind = self.behind
        )
    }

    fn new(participant: &Participant) -> Self {
        Self {
            person: participant.person.clone(),
            name: participant.name.clone(),
            games: 0,
            ahead: 0,
            behind: 0,
        }
    }
}
