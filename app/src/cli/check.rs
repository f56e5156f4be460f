//! `cavalcade check`.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use cavalcade_net::{Findings, Hindrance, Route, Verdict, check_connection};
use clap::Args;
use serde::Serialize;

use super::launch_args::LaunchArgs;
use super::output::{print_json, print_line, tell};
use crate::launch::Opening;

#[derive(Debug, Args)]
pub struct CheckArgs {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    launch_args: LaunchArgs,
}

#[derive(Serialize)]
struct CheckReport {
    meeting_point: bool,
    relay: bool,
    reachable: &'static str,
    udp: bool,
    advice: String,
}

impl CheckArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let player = self.launch_args.launch(Opening::Home)?.player();
        if io::stderr().is_terminal() {
            tell("Checking, for up to 15 seconds…");
        }
        let findings = check_connection(player.network, &player.meeting_points)?;
        if self.json {
            print_json(&CheckReport::of(findings))?
        } else {
            print_line(in_words(findings))?
        }
        Ok(ExitCode::from(u8::from(findings.verdict.route().is_none())))
    }
}

impl CheckReport {
    fn of(findings: Findings) -> Self {
        Self {
            meeting_point: findings.meeting_point,
            relay: findings.relay,
            reachable: match findings.verdict.route() {
                Some(Route::Direct) => "direct",
                Some(Route::Relayed) => "relayed",
                None => "no",
            },
            udp: findings.udp == Some(true),
            advice: advice(findings),
        }
    }
}

fn in_words(findings: Findings) -> String {
    let is_direct = findings.verdict.route() == Some(Route::Direct);
    let rows = [
        ("A meeting point answers:", Some(findings.meeting_point)),
        ("A relay holds a place for you:", Some(findings.relay)),
        ("You can be reached directly:", Some(is_direct)),
        ("UDP gets through:", findings.udp),
    ];
    let rows = rows.map(|(question, answer)| {
        let answer = answer.map_or("not tried", |it| if it { "yes" } else { "no" });
        format!("{question:31} {answer}\n")
    });
    format!("{}\n{}", rows.concat(), advice(findings))
}

fn advice(findings: Findings) -> String {
    let words = match findings.verdict {
        Verdict::Reachable(Route::Direct) => {
            "Friends anywhere can join, by the code or the link, and reach you directly."
        }
        Verdict::Reachable(Route::Relayed) if findings.udp == Some(false) => {
            "Friends anywhere can join, by the code or the link, through a relay. This network \
             blocks UDP, so the game may stay on the relay, and a public one carries no voice."
        }
        Verdict::Reachable(Route::Relayed) => {
            "Friends anywhere can join, by the code or the link. They come through a relay, and \
             then connect directly if both routers allow it."
        }
        Verdict::ByLinkOnly(_) => {
            "Friends in other homes can join by the link, but not by the code, since no meeting \
             point answers. Send them the link."
        }
        Verdict::KeptNearby => {
            "Friends in other homes cannot join, since --network keeps Cavalcade off the \
             internet. Leave it out."
        }
        Verdict::Unreachable(cause) => {
            return format!(
                "Friends in other homes cannot join: {cause}. {}",
                cure(cause)
            );
        }
    };
    words.to_owned()
}

fn cure(hindrance: Hindrance) -> &'static str {
    match hindrance {
        Hindrance::Offline => "Connect it, or play with those on this network.",
        Hindrance::NoMeetingPoint => {
            "Check your internet connection, and any meeting point in --meet or the settings. \
             Or run `cavalcade relay` on a machine that all can reach, and give its address to \
             --meet."
        }
        Hindrance::RelayDown | Hindrance::RelaysFull | Hindrance::NoRelayOffered => {
            "Try again later, allow UPnP on your router, or let a friend be the host."
        }
        Hindrance::WrongClock => "Set its date, time and time zone.",
    }
}
