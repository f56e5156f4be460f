//! The entry point on a page, which joins the page's address to the window.

use cavalcade_net::{Invitation, Plan, Role};
use eframe::{AppCreator, WebOptions, WebRunner};

use crate::launch::{Launch, Opening, Options};
use crate::platform::loader::{self, StopReason};
use crate::platform::{self, Storage, address};
use crate::window::App;

/// Starts the game in the page's canvas, and returns at once.
pub fn run() -> std::process::ExitCode {
    std::panic::set_hook(Box::new(|panic| loader::stop(StopReason::Crashed, panic)));
    platform::spawn(async {
        match Storage::open().await {
            Ok(storage) => open_window(storage).await,
            Err(error) => loader::stop(StopReason::NoStorage, error),
        }
    });
    std::process::ExitCode::SUCCESS
}

async fn open_window(storage: Storage) {
    let records_taken_in = storage.records_taken_in;
    let launch = Launch {
        opening: opening(&storage).await,
        storage,
        options: Options {
            page: address::as_published(),
            ..Options::default()
        },
    };
    let create: AppCreator = Box::new(move |context| {
        let mut app = App::new(&context.egui_ctx, launch);
        app.tell_of_records_taken_in(records_taken_in);
        // Last, so that it sees what the window's own plugins have made of each frame.
        platform::attach_to_page(&context.egui_ctx);
        Ok(Box::new(app))
    });
    let runner = WebRunner::new();
    let started = runner.start(loader::canvas(), WebOptions::default(), create);
    match started.await {
        Ok(()) => loader::ready(),
        Err(error) => loader::stop(StopReason::NoWebGl, format!("{error:?}")),
    }
}

/// A page that was reloaded or killed goes back to where it was.
async fn opening(storage: &Storage) -> Opening {
    let Some(text) = address::fragment() else {
        let file = storage.interrupted().await;
        return file.map_or(Opening::Home, Opening::Resume);
    };
    let invitation: Invitation = match text.parse() {
        Ok(invitation) => invitation,
        Err(error) => return Opening::BrokenLink(error),
    };
    let earlier = storage.interrupted_link().await;
    let was_there = earlier.is_some_and(|it| it.fragment() == invitation.fragment());
    let plan = Plan::Join(invitation, Role::Play(Vec::new()));
    match storage.interrupted().await {
        Some(file) if was_there || storage.is_of_one_room() => Opening::Resume(file),
        None if was_there && !storage.had_chosen_role().await => Opening::Table(plan),
        _ => Opening::Invited(plan),
    }
}
