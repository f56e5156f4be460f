//! Whom the player has played, and how it went. It all comes from the saved records, so nothing
//! else is stored about anybody, and a game that is deleted is forgotten.

use std::cmp::Reverse;

use cavalcade_core::{GameId, Holder, Name, PlayerKey, Record, Standing};

use super::text::tr;
use crate::platform::{self, Storage};

/// Reading a record replays its game, so only the newest are counted.
const MOST_READ: usize = 1000;

/// Finished games, newest first.
pub struct PastGames {
    own_keys: Vec<PlayerKey>,
    games: Vec<PastGame>,
}

struct PastGame {
    id: GameId,
    people: Vec<Participant>,
}

struct Participant {
    key: PlayerKey,
    name: Name,
    /// Those whom a game left unranked are level with each other.
    rank: usize,
    has_won: bool,
}

/// Somebody at another screen, with whom the player has finished a game.
pub struct Friend {
    pub key: PlayerKey,
    /// In the latest of those games.
    pub name: Name,
    pub games: usize,
    /// How often the player finished ahead of them.
    pub ahead: usize,
    pub behind: usize,
}

#[derive(Default)]
pub struct Totals {
    pub with_others: WinCount,
    pub against_computer: WinCount,
    /// No win in these is the player's own.
    pub at_shared_screen: usize,
}

#[derive(Default)]
pub struct WinCount {
    pub games: usize,
    pub wins: usize,
}

impl PastGames {
    pub async fn read(storage: Storage) -> Self {
        let mut past = Self {
            own_keys: storage.own_keys().await,
            games: Vec::new(),
        };
        for stored in storage.records().await.take(MOST_READ) {
            if let Ok(record) = &stored.content {
                past.insert(past.games.len(), record);
            }
            platform::yield_now().await;
        }
        past
    }

    /// Counts a game that has just ended, in a room where the player has this key.
    pub fn add(&mut self, own_key: PlayerKey, record: &Record) {
        if !self.own_keys.contains(&own_key) {
            self.own_keys.push(own_key);
        }
        self.insert(0, record);
    }

    fn insert(&mut self, index: usize, record: &Record) {
        let (outcome, charter) = (record.outcome(), record.log().charter());
        let person = |standing: &Standing| {
            let Holder::Person(player, name) = &charter.seat(standing.colour)?.holder else {
                return None;
            };
            Some(Participant {
                key: charter.signatory(*player)?.key,
                name: name.clone(),
                rank: standing.rank.unwrap_or(usize::MAX),
                has_won: outcome.winners.contains(&standing.colour),
            })
        };
        let id = charter.id();
        if outcome.ended_by.is_some() && self.games.iter().all(|game| game.id != id) {
            let people = outcome.standings.iter().filter_map(person).collect();
            self.games.insert(index, PastGame { id, people });
        }
    }

    pub fn forget(&mut self, id: GameId) {
        self.games.retain(|game| game.id != id);
    }

    /// Each game that was played here and not only watched, with the best placed at this screen.
    fn played(&self) -> impl Iterator<Item = (&PastGame, &Participant)> {
        self.games.iter().filter_map(|game| {
            let mut people = game.people.iter();
            Some((game, people.find(|it| self.own_keys.contains(&it.key))?))
        })
    }

    /// Those played most often come first. People who shared a screen count as the best of them.
    pub fn friends(&self) -> Vec<Friend> {
        let mut friends: Vec<Friend> = Vec::new();
        for (game, me) in self.played() {
            let mut seen = vec![me.key];
            for other in &game.people {
                if seen.contains(&other.key) {
                    continue;
                }
                seen.push(other.key);
                let known = friends.iter().position(|it| it.key == other.key);
                let index = known.unwrap_or_else(|| {
                    friends.push(Friend::new(other));
                    friends.len() - 1
                });
                let friend = &mut friends[index];
                friend.games += 1;
                friend.ahead += usize::from(me.rank < other.rank);
                friend.behind += usize::from(me.rank > other.rank);
            }
        }
        friends.sort_by_key(|friend| Reverse(friend.games));
        friends
    }

    pub fn totals(&self) -> Totals {
        let mut totals = Totals::default();
        for (game, me) in self.played() {
            let here = game.people.iter().filter(|it| it.key == me.key).count();
            let count = match (here, game.people.len()) {
                (1, 1) => &mut totals.against_computer,
                (1, _) => &mut totals.with_others,
                _ => {
                    totals.at_shared_screen += 1;
                    continue;
                }
            };
            count.games += 1;
            count.wins += usize::from(me.has_won);
        }
        totals
    }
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

    fn new(person: &Participant) -> Self {
        Self {
            key: person.key,
            name: person.name.clone(),
            games: 0,
            ahead: 0,
            behind: 0,
        }
    }
}
