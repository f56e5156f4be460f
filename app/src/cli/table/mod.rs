//! `cavalcade host`, `join`, `quick-match` and `resume`.

mod autoplay;
mod commands;
mod events;
mod headless;
mod host;
mod prospects;
mod resume;
mod voice;
mod warnings;

use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use cavalcade_core::{Level, Name, Terms};
use cavalcade_net::{Plan, Role, RoomPlan};
use clap::Args;

use headless::Waits;
pub use host::HostArgs;
use host::SeatArg;
pub use resume::ResumeArgs;

use super::WrongCall;
use super::game_args::{GameArgs, levels};
use super::launch_args::{LaunchArgs, OpenWindow};
use crate::launch::Opening;
use crate::platform::DataDir;

/// How one sits at any table.
#[derive(Debug, Args)]
struct TableArgs {
    /// Print the game as JSON lines in place of opening a window
    #[arg(long)]
    headless: bool,
    /// Take this player's rolls, moves and chat from standard input, one JSON object a line
    #[arg(long, requires = "headless")]
    commands: bool,
    /// First replace this data folder's identity, if it is a copy of somebody else's
    #[arg(long)]
    new_identity: bool,
    /// What the others call this player
    #[arg(long)]
    name: Option<Name>,
    /// Have this player's moves chosen by the computer
    #[arg(long, value_name = "LEVEL", ignore_case = true, value_parser = levels())]
    autoplay: Option<Level>,
    /// Wait this long before each of this player's automatic rolls [default: 0 when headless]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(..=3_600_000))]
    pace: Option<u64>,
    /// How long a silent player is waited for before the table goes on
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = patience)]
    patience: Duration,
    /// Join the voice chat when headless, through the system's own devices
    #[arg(long, value_name = "MODE", requires = "headless")]
    voice: Option<voice::VoiceMode>,
    #[command(flatten)]
    launch_args: LaunchArgs,
}

/// Lets a person follow an automatic player in a window.
const WINDOW_PACE_MS: u64 = 700;

impl TableArgs {
    /// `opening` may look at the data folder and the name.
    fn run(
        self,
        window: OpenWindow,
        waits: Waits,
        opening: impl FnOnce(&DataDir, &Name) -> anyhow::Result<Opening>,
    ) -> anyhow::Result<ExitCode> {
        let mut launch = self.launch_args.launch(Opening::Home)?;
        let usual_pace = if self.headless { 0 } else { WINDOW_PACE_MS };
        launch.options.name = self.name;
        launch.options.preferences.autoplay = self.autoplay;
        launch.options.preferences.pace = Duration::from_millis(self.pace.unwrap_or(usual_pace));
        launch.options.preferences.patience = self.patience;
        launch.options.preferences.is_unattended = self.headless;
        if self.new_identity {
            let renewed = launch.storage.folder().renew_identity();
            renewed.context("the identity cannot be replaced")?;
        }
        let player = launch.player();
        launch.opening = opening(launch.storage.folder(), &player.name)?;
        if let Opening::Table(Plan::Host(_)) = launch.opening {
            // The room is named as its host's seat is.
            launch.options.name = Some(player.name.clone());
        }
        if self.headless {
            headless::run(launch, &player, waits, self.voice, self.commands)
        } else {
            launch.show_in(window)
        }
    }
}

fn seconds(count: u32) -> Duration {
    Duration::from_secs(count.into())
}

fn patience(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.2..=3600.0).contains(seconds));
    (seconds.map(Duration::from_secs_f64)).ok_or("give a number of seconds from 0.2 to 3600")
}

#[derive(Debug, Args)]
pub struct JoinArgs {
    /// A room code or a link
    #[arg(value_name = "CODE", required = true)]
    words: Vec<String>,
    /// Join as a spectator
    #[arg(long)]
    watch: bool,
    /// When headless, how long to look for the room [default: 9]
    #[arg(long, value_name = "SECONDS", requires = "headless")]
    #[arg(value_parser = clap::value_parser!(u32).range(9..))]
    join_timeout: Option<u32>,
    #[command(flatten)]
    table: TableArgs,
}

impl JoinArgs {
    pub fn run(self, window: OpenWindow) -> anyhow::Result<ExitCode> {
        let invitation = self.words.join(" ").parse().map_err(WrongCall::new)?;
        let role = if self.watch {
            Role::Watch
        } else {
            Role::Play(Vec::new())
        };
        let waits = Waits {
            join: self.join_timeout.map(seconds),
            ..Waits::default()
        };
        (self.table).run(window, waits, |_, _| {
            Ok(Opening::Table(Plan::Join(invitation, role)))
        })
    }
}

#[derive(Debug, Args)]
pub struct QuickMatchArgs {
    #[command(flatten)]
    game: GameArgs,
    /// me, and one to three of open [default: as many as arrive together]
    #[arg(long, value_name = "LIST", value_parser = count_seats)]
    seats: Option<usize>,
    /// Stop waiting after this long, and give the empty seats to the medium computer
    #[arg(long, value_name = "SECONDS", requires = "headless")]
    fill_after: Option<u32>,
    #[command(flatten)]
    table: TableArgs,
}

fn count_seats(list: &str) -> Result<usize, &'static str> {
    let seats: Vec<_> = list.split(',').map(str::parse).collect();
    let count = |seat| seats.iter().filter(|&each| *each == Ok(seat)).count();
    let is_plain = count(SeatArg::Me) == 1 && count(SeatArg::Open) == seats.len() - 1;
    let players = Some(seats.len()).filter(|players| is_plain && (2..=4).contains(players));
    players.ok_or("a quick match has one seat of me and one to three of open")
}

impl QuickMatchArgs {
    pub fn run(self, window: OpenWindow) -> anyhow::Result<ExitCode> {
        let rules = self.game.rules()?;
        if let Some(colours) = self.seats.and_then(|seats| RoomPlan::colours(seats, false)) {
            Terms::new(rules).opening(colours).map_err(WrongCall::new)?;
        }
        let plan = Plan::QuickMatch {
            rules,
            players: self.seats,
        };
        let waits = Waits {
            fill: self.fill_after.map(seconds),
            ..Waits::default()
        };
        self.table
            .run(window, waits, |_, _| Ok(Opening::Table(plan)))
    }
}
