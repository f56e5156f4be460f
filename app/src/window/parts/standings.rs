//! A game's result, or the standings over several. `cavalcade-core` has decided all of it.

use cavalcade_core::{
    Charter, Colour, EndedBy, Forfeit, Log, Outcome, RankBy, Score, Standing, Teams,
};
use eframe::egui::{Label, RichText, Ui};

use crate::settings::Face;
use crate::window::app_state::{AppState, Destination};
use crate::window::art::Icon;
use crate::window::poster::{Poster, PosterLine};
use crate::window::text::{narration, tr, words};
use crate::window::theme;
use crate::window::widgets::{self, Button, note};

pub fn headline(charter: &Charter, outcome: &Outcome) -> String {
    match outcome.winners[..] {
        _ if outcome.ended_by.is_none() => tr!("result-unfinished"),
        [] => tr!("result-nobody"),
        [winner] => tr!("result-winner", name = words::seat(charter, winner)),
        _ => tr!("result-winners", names = names(charter, &outcome.winners)),
    }
}

pub fn heading(ui: &mut Ui, charter: &Charter, outcome: &Outcome) {
    let text = RichText::new(headline(charter, outcome)).font(theme::title(22.0));
    ui.add(Label::new(text).wrap());
}

/// Why the result is not what the board shows, and how often each player was dropped, unless there
/// is nothing to say.
pub fn remarks(log: &Log, outcome: &Outcome) -> Option<String> {
    let charter = log.charter();
    let mut sentences = reasons(charter, outcome);
    let players = charter.players().iter();
    sentences.extend(players.filter_map(|it| narration::drops(log, it)));
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// Who forfeited, and why the winners have won if their horses are not home.
pub fn reasons(charter: &Charter, outcome: &Outcome) -> Vec<String> {
    let name = |colour| words::seat(charter, colour);
    let mut sentences = Vec::new();
    for standing in &outcome.standings {
        let id = match standing.forfeit {
            None => continue,
            Some(Forfeit::Absent) => "result-why-away",
            Some(Forfeit::Resigned) => "result-why-resigned",
            Some(Forfeit::Expelled) => "result-why-cheated",
        };
        sentences.push(tr!(id, name = name(standing.colour)));
    }
    sentences.extend(why_won(charter, outcome));
    if let [first, second, ..] = outcome.standings[..]
        && first.has_won()
        && !(first.is_home || charter.rules().has_teams())
        && (second.progress, second.forfeit) == (first.progress, None)
    {
        sentences.push(tr!("result-level"));
    }
    for &colour in &outcome.walked_out {
        sentences.push(tr!("result-walked-out", name = name(colour)));
    }
    sentences
}

fn why_won(charter: &Charter, outcome: &Outcome) -> Option<String> {
    let is_home = |colour| outcome.standing(colour).is_some_and(|it| it.is_home);
    let &winner = outcome.winners.first()?;
    let rules = charter.rules();
    let home: Vec<Colour> = rules.side(winner).filter(|&it| is_home(it)).collect();
    Some(match outcome.ended_by {
        None => tr!("result-first-home", name = words::seat(charter, winner)),
        Some(EndedBy::Resignation) => tr!("result-by-resignation"),
        Some(EndedBy::Cheating) => tr!("result-by-cheating"),
        Some(EndedBy::Race) if outcome.winners.iter().all(|&it| is_home(it)) => return None,
        Some(EndedBy::Race) if !rules.has_teams() => tr!("result-by-distance"),
        Some(EndedBy::Race) if home.is_empty() || rules.setup().teams == Teams::Both => {
            tr!("result-by-forfeit")
        }
        Some(EndedBy::Race) => tr!("result-by-partner", name = names(charter, &home)),
    })
}

pub fn show(ui: &mut Ui, charter: &Charter, outcome: &Outcome) {
    for standing in &outcome.standings {
        let Standing { colour, rank, .. } = *standing;
        let name = words::seat(charter, colour);
        let name = match standing.forfeit {
            Some(Forfeit::Absent) => tr!("result-away", name = name),
            Some(Forfeit::Resigned) => tr!("result-resigned", name = name),
            Some(Forfeit::Expelled) => tr!("result-cheated", name = name),
            None => name,
        };
        let who = |ui: &mut Ui| {
            widgets::emblem(ui, colour, 24.0);
            widgets::name(ui, &name);
        };
        widgets::row_with_end(ui, 26.0, who, |ui| {
            let Some(rank) = rank else {
                note(ui, tr!("result-distance", percent = standing.progress));
                return;
            };
            widgets::badge(ui, &tr!("rank", rank = rank));
            if !standing.is_home && standing.forfeit.is_none() {
                note(ui, tr!("result-percent", percent = standing.progress));
            }
        });
    }
}

pub fn poster(
    charter: &Charter,
    outcome: &Outcome,
    face: impl Fn(Colour) -> Option<Face>,
) -> Poster {
    let line = |standing: &Standing| PosterLine {
        rank: standing.rank,
        name: words::seat(charter, standing.colour),
        figure: match standing.forfeit {
            Some(Forfeit::Absent) => tr!("seat-away-short"),
            Some(Forfeit::Resigned | Forfeit::Expelled) => tr!("seat-gone-short"),
            None if standing.is_home => tr!("seat-finished"),
            None => tr!("result-percent", percent = standing.progress),
        },
        face: face(standing.colour),
        colour: Some(standing.colour),
    };
    Poster {
        title: headline(charter, outcome),
        subtitle: words::game(charter.rules().setup().game),
        lines: outcome.standings.iter().map(line).collect(),
    }
}

/// What somebody is ranked by in the standings over several games.
pub fn figure(score: &Score, by: RankBy) -> String {
    match by {
        RankBy::Wins => tr!("totals-won", wins = score.wins, games = score.games),
        RankBy::Points => tr!("evening-points", points = score.points),
    }
}

/// The button that shares the standings over several games.
pub fn share(
    ui: &mut Ui,
    app: &mut AppState,
    title: &str,
    subtitle: &str,
    scores: &[Score],
    by: RankBy,
) {
    if scores.is_empty() || !Button::symbol(Icon::SHARE, tr!("share")).clicked(ui) {
        return;
    }
    let line = |score: &Score| PosterLine {
        rank: Some(score.rank),
        name: name_among(scores, score),
        figure: figure(score, by),
        face: None,
        colour: None,
    };
    app.open(Destination::Share(Poster {
        title: title.to_owned(),
        subtitle: subtitle.to_owned(),
        lines: scores.iter().map(line).collect(),
    }));
}

fn name_among(scores: &[Score], score: &Score) -> String {
    let others = scores.iter().map(|it| (it.person.key, &it.name));
    words::person(score.person.key, &score.name, others)
}

/// The first `most` lines of the standings over several games.
pub fn table(ui: &mut Ui, scores: &[Score], by: RankBy, most: usize) {
    let is_wide = !widgets::is_narrow(ui);
    for score in scores.iter().take(most) {
        let who = |ui: &mut Ui| {
            widgets::badge(ui, &score.rank.to_string());
            widgets::name(ui, &name_among(scores, score));
        };
        widgets::row_with_end(ui, 26.0, who, |ui| {
            let won = tr!("totals-won", wins = score.wins, games = score.games);
            if by == RankBy::Wins {
                widgets::strong(ui, won);
                if score.abandoned > 0 {
                    note(ui, tr!("evening-abandoned", games = score.abandoned));
                }
                return;
            }
            let points = widgets::strong(ui, tr!("evening-points", points = score.points));
            if is_wide {
                // The wins make a column.
                ui.add_space((88.0 - points.rect.width()).max(0.0));
                note(ui, won);
            }
        });
    }
    if scores.len() > most {
        note(ui, tr!("evening-others", people = scores.len() - most));
    }
}

/// How such standings are ranked.
pub fn rule(by: RankBy) -> String {
    match by {
        RankBy::Wins => tr!("evening-by-wins"),
        RankBy::Points => tr!("evening-by-points"),
    }
}

fn names(charter: &Charter, colours: &[Colour]) -> String {
    words::list(colours.iter().map(|&colour| words::seat(charter, colour)))
}
