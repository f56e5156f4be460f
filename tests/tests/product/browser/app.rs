//! The published page as an app: with no network, across an update, and its backup.

use std::fs;
use std::path::{Path, PathBuf};

use cavalcade_tests::Browser::{Chromium, Firefox};
use cavalcade_tests::{Lab, Machine, Phone, Player, Site, page};
use serde_json::json;
use tempfile::TempDir;

use super::one_at_a_time;
use crate::command_line::backups::{assert_is_the_sample, run};
use crate::samples::sample;

const BUILD: &str = "game.dataset.build";
const NEXT_BUILD: &str = "0123456789abcdef";
const IS_KEPT: &str = "Boolean(navigator.serviceWorker.controller)";
const COUNT_PERSISTS: &str =
    "persists = 0; StorageManager.prototype.persist = async () => ++persists > 0;";
const HAS_ROLLED: &str = r"/rolls? \W?\d/.test(news.textContent)";

/// A static host's copy of the page, which a test may change.
struct Published {
    folder: TempDir,
    machine: Machine,
    site: Option<Site>,
    url: String,
}

impl Published {
    fn on(machine: Machine) -> Self {
        let folder = TempDir::new().unwrap();
        for file in fs::read_dir(page()).unwrap().flatten() {
            fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
        }
        let site = Site::of_files(&machine, folder.path());
        Self {
            url: format!("{}game/", site.url),
            site: Some(site),
            folder,
            machine,
        }
    }

    fn set_online(&mut self, is_online: bool) {
        self.site = is_online.then(|| Site::of_files(&self.machine, self.folder.path()));
    }

    /// The same game, as another build.
    fn release(&self) {
        let index = fs::read_to_string(self.folder.path().join("index.html")).unwrap();
        let build = &index.split_once("data-build=\"").unwrap().1[..NEXT_BUILD.len()];
        for name in ["index.html", "worker.js"] {
            let path = self.folder.path().join(name);
            let text = fs::read_to_string(&path).unwrap();
            fs::write(path, text.replace(build, NEXT_BUILD)).unwrap();
        }
    }

    fn game(&self) -> PathBuf {
        let mut files = fs::read_dir(self.folder.path())
            .unwrap()
            .map(|it| it.unwrap().path());
        files.find(|it| it.extension().unwrap() == "bin").unwrap()
    }
}

fn wait_until(phone: &mut Phone, script: &str) {
    phone.ask(json!(["until", script]));
}

/// From Home, and back to it.
fn export_backup(phone: &mut Phone) -> PathBuf {
    phone.tap("Settings");
    phone.press("Export a backup");
    let file = phone.ask(json!(["downloaded"]));
    phone.tap("Back");
    file.as_str().unwrap().into()
}

fn open_backup(phone: &mut Phone, file: &Path) {
    phone.ask(json!(["choose", "Open a backup", file]));
}

#[test]
fn an_installed_page_plays_offline_and_is_updated_on_home_with_its_game_and_never_in_it() {
    let _turn = one_at_a_time();
    let Some(mut lab) = Lab::new() else { return };
    let Some(mut phone) = Phone::new(Chromium, &lab.public()) else {
        return;
    };
    let mut published = Published::on(lab.public());
    phone.open_after(COUNT_PERSISTS, &published.url);
    // Chromium offers that only for a page that it could install.
    phone.see("Install as an app");
    wait_until(&mut phone, IS_KEPT);
    let first_build = phone.evaluate(BUILD);

    published.set_online(false);
    phone.ask(json!(["reload"]));
    phone.tap("Play vs computer");
    phone.tap("Your dice box");
    wait_until(&mut phone, HAS_ROLLED);
    assert_eq!(phone.evaluate("persists"), 1);

    published.release();
    published.set_online(true);
    phone.evaluate("dispatchEvent(new Event('online'))");
    wait_until(&mut phone, "cavalcade.hasUpdate()");
    phone.ask(json!(["reload"]));
    phone.see("Turn the board");
    assert_eq!(phone.evaluate(BUILD), first_build);

    published.set_online(false);
    phone.tap("Leave");
    phone.tap("Save for later");
    wait_until(
        &mut phone,
        &format!("window.game?.dataset.build == '{NEXT_BUILD}'"),
    );
    phone.see("Continue");
    let caches = phone.evaluate("caches.keys()");
    assert_eq!(caches, json!([format!("{} {NEXT_BUILD}", published.url)]));

    let (file, desktop) = (export_backup(&mut phone), Player::local());
    assert_eq!(run(&desktop, "import", &file).0["added"], 1);
    let saved = crate::samples::saved_game(&desktop);
    assert!(saved["rolls"].as_u64() > Some(0), "{saved}");
    // The notice about the file may still cover it.
    phone.press("Continue");
    phone.see("Turn the board");
}

#[test]
#[ignore = "it takes a minute"]
fn a_backup_goes_from_the_program_through_two_browsers_and_back_and_its_game_goes_on() {
    let _turn = one_at_a_time();
    let Some(mut lab) = Lab::new() else { return };
    let phones = [Chromium, Firefox].map(|it| Phone::new(it, &lab.public()));
    let [Some(mut chromium), Some(mut firefox)] = phones else {
        return;
    };
    let mut published = Published::on(lab.public());
    let mut file = sample("backup-v1.cavalcade");
    let cut = published.folder.path().join("cut.cavalcade");
    fs::write(&cut, &fs::read(&file).unwrap()[..500]).unwrap();
    for phone in [&mut chromium, &mut firefox] {
        phone.open(&published.url);
        phone.tap("Settings");
        open_backup(phone, &cut);
        phone.see("damaged or cut short");
        open_backup(phone, &file);
        phone.tap("Play as this person");
        phone.see("Games and rooms added: 6");
        phone.tap("History");
        phone.see("Won 1 of 2");
        phone.tap("Back");
        file = export_backup(phone);
    }
    drop(chromium);
    let desktop = Player::local();
    assert_is_the_sample(&desktop, &run(&desktop, "import", &file).0);
    fs::remove_file(file).unwrap();

    wait_until(&mut firefox, IS_KEPT);
    published.set_online(false);
    firefox.kill_and_restart();
    firefox.open(&format!("{}?from=chat", published.url));
    firefox.see("Continue");
    // The newest saved game is the one against the computer.
    firefox.evaluate("[...controls.children].find((it) => it.textContent == 'Continue').click()");
    firefox.play();
    wait_until(&mut firefox, HAS_ROLLED);
}

#[test]
#[ignore = "it takes half a minute"]
fn an_altered_file_is_refused_by_the_page_and_by_its_worker() {
    let _turn = one_at_a_time();
    let Some(mut lab) = Lab::new() else { return };
    let Some(mut phone) = Phone::new(Chromium, &lab.public()) else {
        return;
    };
    let published = Published::on(lab.public());
    let path = published.game();
    let (whole, mut altered) = (fs::read(&path).unwrap(), fs::read(&path).unwrap());
    // It would still work, as a gzip file with another date.
    altered[4] ^= 1;
    fs::write(&path, altered).unwrap();
    let has_no_worker =
        "navigator.serviceWorker.getRegistration().then((it) => !it?.installing && !it?.active)";
    phone.open(&published.url);
    phone.see("could not be loaded");
    phone.evaluate("navigator.serviceWorker.register('worker.js').then(() => true)");
    wait_until(&mut phone, has_no_worker);
    assert_eq!(phone.evaluate("caches.keys()"), json!([]));
    fs::write(path, whole).unwrap();
    phone.tap("Try again");
    phone.see("Play vs computer");
    wait_until(&mut phone, IS_KEPT);

    // What is damaged in the browser's own keeping is fetched again.
    phone.evaluate(
        "caches.keys().then(([name]) => caches.open(name))
            .then((cache) => cache.put(game.dataset.file, new Response('damaged')))",
    );
    phone.ask(json!(["reload"]));
    phone.tap("Try again");
    phone.see("Play vs computer");
    wait_until(&mut phone, "caches.match('./').then(Boolean)");
}

#[test]
#[ignore = "it takes a quarter of a minute"]
fn a_cached_index_whose_files_are_gone_and_a_link_with_its_hash_encoded_lead_to_the_game() {
    let _turn = one_at_a_time();
    let Some(mut lab) = Lab::new() else { return };
    let Some(mut phone) = Phone::new(Chromium, &lab.public()) else {
        return;
    };
    let published = Published::on(lab.public());
    let index = fs::read_to_string(published.folder.path().join("index.html")).unwrap();
    let game = published.game();
    let stale = index.replace(game.file_name().unwrap().to_str().unwrap(), "gone.bin");
    fs::write(published.folder.path().join("stale.html"), stale).unwrap();
    published.release();

    phone.open(&format!("{}%237KQ2M-X9D4T", published.url));
    phone.see("Take a seat");
    let address = format!("{}#7KQ2M-X9D4T", published.url);
    assert_eq!(phone.evaluate("location.href"), address);
    assert_eq!(phone.evaluate(BUILD), NEXT_BUILD);
}
