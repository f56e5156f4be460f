use std::ops::RangeInclusive;
use std::process::ExitCode;
use std::str::FromStr;

use cavalcade_core::{Colour, Level, Terms};
use cavalcade_net::{Format, Plan, RoomPlan, SeatPlan};
use clap::Args;
use clap::builder::RangedU64ValueParser;

use super::{TableArgs, Waits};
use crate::cli::WrongCall;
use crate::cli::game_args::GameArgs;
use crate::cli::launch_args::OpenWindow;
use crate::launch::Opening;

const USUAL_ROUNDS: u32 = 3;

#[derive(Debug, Args)]
pub struct HostArgs {
    #[command(flatten)]
    game: GameArgs,
    /// Two to four of me, open or a computer level, in turn order from red
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        default_value = "me,open"
    )]
    seats: Vec<SeatArg>,
    /// Seat two players next to each other, and not opposite
    #[arg(long)]
    side_by_side: bool,
    /// Who starts [default: drawn with the shared dice]
    #[arg(long, value_name = "COLOUR")]
    first: Option<Colour>,
    /// The time allowed for a roll, and again for its move [default: none]
    #[arg(long, value_name = "SECONDS")]
    timer: Option<u32>,
    /// Host a party of 5 to 16 people, this one included, at several tables
    #[arg(long, value_name = "PEOPLE", conflicts_with_all = ["seats", "side_by_side", "first"])]
    #[arg(value_parser = within(Format::PARTY_PEOPLE))]
    party: Option<usize>,
    /// Play this many games, or rounds of a party [default: 3 at a party]
    #[arg(long, value_parser = within(Format::ROUNDS))]
    rounds: Option<u32>,
    #[command(flatten)]
    table: TableArgs,
}

fn within<T: TryFrom<u64> + TryInto<u64>>(range: RangeInclusive<T>) -> RangedU64ValueParser<T> {
    let (start, end) = range.into_inner();
    let [start, end] = [start, end].map(|it| it.try_into().unwrap_or(u64::MAX));
    (start..=end).into()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SeatArg {
    Me,
    Open,
    Computer(Level),
}

impl FromStr for SeatArg {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        match word.trim().to_ascii_lowercase().as_str() {
            "me" => Ok(Self::Me),
            "open" => Ok(Self::Open),
            level => level.parse().map(Self::Computer).map_err(|_| {
                format!(
                    "a seat is one of me, open, {}",
                    Level::ALL.map(Level::name).join(", ")
                )
            }),
        }
    }
}

impl HostArgs {
    pub fn run(mut self, window: OpenWindow) -> anyhow::Result<ExitCode> {
        if self.party.is_some() {
            return self.run_party(window);
        }
        let colours = RoomPlan::colours(self.seats.len(), self.side_by_side)
            .ok_or_else(|| WrongCall::new("--seats takes two to four seats"))?;
        let mut terms = Terms::new(self.game.rules()?);
        terms.first = self.first;
        terms.timer_seconds = self.timer;
        terms.opening(colours).map_err(WrongCall::new)?;

        if !self.seats.contains(&SeatArg::Open) {
            self.table.launch_args.stay_off_the_network();
        }
        let is_headless = self.table.headless;
        self.table.run(window, Waits::default(), |_, name| {
            let seats = self.seats.into_iter().map(|seat| match seat {
                SeatArg::Me => SeatPlan::Here(name.clone()),
                SeatArg::Open => SeatPlan::Open,
                SeatArg::Computer(level) => SeatPlan::Computer(level),
            });
            let mut room = RoomPlan::new(terms, colours.iter().copied().zip(seats).collect());
            room.format = Format::Table(self.rounds);
            if !is_headless {
                room.starts_with = None;
            }
            Ok(Opening::Table(Plan::Host(room)))
        })
    }

    fn run_party(self, window: OpenWindow) -> anyhow::Result<ExitCode> {
        let mut terms = Terms::new(self.game.rules()?);
        terms.timer_seconds = self.timer;
        terms.opening(&Colour::ALL).map_err(WrongCall::new)?;
        let mut party = RoomPlan::party(terms, self.rounds.unwrap_or(USUAL_ROUNDS));
        if self.table.headless {
            party.starts_with = self.party;
        }
        let opening = Opening::Table(Plan::Host(party));
        self.table.run(window, Waits::default(), |_, _| Ok(opening))
    }
}
