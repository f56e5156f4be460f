use std::fs;
use std::time::{Duration, Instant};

use cavalcade_core::{Colour, Level, Rules, Terms};
use cavalcade_net::{
    Command, Event, JournalError, Network, Plan, Preferences, Role, RoomCode, RoomPlan, SeatPlan,
    Session, SessionView,
};
use tempfile::TempDir;

use super::*;
use crate::platform::PlayerConfig;

/// Holds the first test key of RFC 8032.
const SAMPLE: &str = include_str!("../../../../tests/samples/identity");
const SAMPLE_KEY: &str = "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a";

fn player() -> PlayerConfig {
    PlayerConfig {
        name: "An".parse().unwrap(),
        preferences: Preferences::default(),
        network: Network::Loopback,
        meeting_points: Vec::new(),
        stun_servers: Vec::new(),
        page: None,
    }
}

/// A game against the computer that has begun, and waits for its player.
fn begin_game(data: &DataDir) -> Session {
    let seats = vec![
        (Colour::Red, SeatPlan::Here(player().name)),
        (Colour::Yellow, SeatPlan::Computer(Level::Easy)),
    ];
    let plan = Plan::Alone(RoomPlan::new(Terms::new(Rules::default()), seats));
    let (waker, woken) = std::sync::mpsc::channel();
    let session = data.start(&player(), plan, move || waker.send(()).unwrap_or_default());
    while !matches!(session.poll_event(), Some(Event::Started { .. })) {
        woken.recv().unwrap();
    }
    session
}

fn wait_for(session: &Session, is_so: impl Fn(&SessionView) -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !is_so(&session.view()) {
        assert!(Instant::now() < deadline, "{:?}", session.view());
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn lobby() -> RoomPlan {
    let seats = vec![
        (Colour::Red, SeatPlan::Here(player().name)),
        (Colour::Green, SeatPlan::Open),
        (Colour::Yellow, SeatPlan::Open),
    ];
    RoomPlan::new(Terms::new(Rules::default()), seats)
}

fn room_path(data: &DataDir, code: RoomCode) -> PathBuf {
    let places = data.places();
    let file = places.rooms_with(code).next().unwrap();
    file.path().to_owned()
}

/// Leaves a lobby's file as a kill would, and gives its code and its path.
fn interrupted_room(data: &DataDir, companions: &[&str]) -> (RoomCode, PathBuf) {
    let session = data.start(&player(), Plan::Host(lobby()), || ());
    let names = companions.iter().map(|it| it.parse().unwrap()).collect();
    session.send(Command::SetCompanions(names));
    let has_all = |it: &cavalcade_net::Member| it.names.len() > companions.len();
    wait_for(&session, |view| view.room.people.iter().any(has_all));
    let code = session.view().invitation.as_ref().unwrap().code();
    let path = room_path(data, code);
    let spare = path.with_extension("spare");
    fs::hard_link(&path, &spare).unwrap();
    session.close();
    assert!(!path.exists());
    fs::rename(spare, &path).unwrap();
    (code, path)
}

fn newest(data: &DataDir) -> PathBuf {
    data.unfinished()[0].file.path().to_owned()
}

#[test]
fn an_identity_of_the_first_format_opens_whatever_an_editor_did_to_it() {
    let folder = TempDir::new().unwrap();
    let edited = format!("\u{feff}{}\r\n", SAMPLE.replace('\n', "\r\n"));
    let utf16: Vec<u8> = edited.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for text in [SAMPLE.as_bytes(), edited.as_bytes(), &utf16] {
        fs::write(folder.path().join("identity"), text).unwrap();
        assert_eq!(
            identity::first_free(folder.path()).0.key().to_string(),
            SAMPLE_KEY
        );
    }
}

#[test]
fn each_copy_gets_the_first_identity_that_is_free() {
    let folder = TempDir::new().unwrap();
    let (first, lock) = identity::first_free(folder.path());
    let (second, _held) = identity::first_free(folder.path());
    assert_ne!(first.key(), second.key());
    drop(lock);
    assert_eq!(identity::first_free(folder.path()).0.key(), first.key());
}

#[test]
fn a_damaged_identity_is_kept_and_another_is_used() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("identity");
    fs::write(&path, &SAMPLE[..40]).unwrap();
    let key = identity::first_free(folder.path()).0.key();
    assert_eq!(identity::first_free(folder.path()).0.key(), key);
    assert_eq!(fs::read_to_string(path).unwrap(), SAMPLE[..40]);
}

#[test]
fn a_game_in_play_can_be_neither_taken_up_nor_discarded_by_another_copy() {
    let folder = TempDir::new().unwrap();
    let data = DataDir::new(Some(folder.path().to_owned())).unwrap();
    let session = begin_game(&data);
    let path = newest(&data);
    assert!(matches!(
        data.resume(&player(), &path, || ()),
        Err(StorageError::InUse)
    ));
    assert!(matches!(data.discard(&path), Err(StorageError::InUse)));
    assert!(DataDir::is_in_use(&path));

    session.close();
    assert!(!DataDir::is_in_use(&path));
    data.resume(&player(), &path, || ()).unwrap().close();
    DataDir::mark_unanswered(&path).unwrap();
    let record = data.discard(&path).unwrap().unwrap();
    assert_eq!(read_record(&record).unwrap().outcome().ended_by, None);
    assert_eq!(folder.path().join(GAMES).read_dir().unwrap().count(), 0);
}

#[test]
fn a_damaged_journal_is_listed_with_its_reason_and_kept() {
    let folder = TempDir::new().unwrap();
    let data = DataDir::new(Some(folder.path().to_owned())).unwrap();
    begin_game(&data).close();
    let path = newest(&data);
    let mut bytes = fs::read(&path).unwrap();
    bytes[40] ^= 1;
    fs::write(&path, &bytes).unwrap();
    let is_damaged = |error| matches!(error, StorageError::Journal(JournalError::Damaged(_)));
    assert!(is_damaged(data.unfinished().remove(0).content.unwrap_err()));
    assert!(is_damaged(
        data.resume(&player(), &path, || ()).unwrap_err()
    ));
    assert_eq!(fs::read(&path).unwrap(), bytes);
}

#[test]
fn giving_up_a_stale_journal_leaves_the_finished_record_alone() {
    let folder = TempDir::new().unwrap();
    let data = DataDir::new(Some(folder.path().to_owned())).unwrap();
    begin_game(&data).close();
    let path = newest(&data);
    let stale = fs::read(&path).unwrap();

    let mut eager = player();
    eager.preferences.autoplay = Some(Level::Easy);
    let (waker, woken) = std::sync::mpsc::channel();
    let session = data
        .resume(&eager, &path, move || waker.send(()).unwrap_or_default())
        .unwrap();
    while !session.view().is_done {
        woken.recv().unwrap();
    }
    session.close();
    let record = data.records().next().unwrap();

    fs::write(&path, stale).unwrap();
    assert_eq!(data.prospect(&data.unfinished()[0]), Prospect::Ended);
    let session = data.resume(&player(), &path, || ()).unwrap();
    session.send(Command::Leave);
    session.close();
    assert!(!path.exists());
    assert_eq!(
        read_record(record.file.path()).unwrap(),
        record.content.unwrap()
    );
}

#[test]
fn a_game_whose_end_somebody_missed_is_taken_along_however_many_have_come_since() {
    let folder = TempDir::new().unwrap();
    let data = DataDir::new(Some(folder.path().to_owned())).unwrap();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/samples");
    let [missed, whole] = ["four-players-v1.cavalcade", "teams-v2.cavalcade"]
        .map(|name| fs::read(samples.join(name)).unwrap());
    let records = folder.path().join(RECORDS);
    fs::create_dir_all(&records).unwrap();
    let damaged = std::iter::repeat_n(&[][..], cavalcade_net::Config::PAST_GAMES);
    for (age, bytes) in (0..).zip(damaged.chain([&whole[..], &missed])) {
        let path = records.join(format!("{age}.cavalcade"));
        fs::write(&path, bytes).unwrap();
        let file = fs::File::options().write(true).open(path).unwrap();
        let modified = SystemTime::now() - Duration::from_secs(3600 * age);
        file.set_modified(modified).unwrap();
    }
    assert_eq!(data.past_games(), [Record::from_bytes(&missed).unwrap()]);
}

#[test]
fn a_renewed_identity_is_new_and_the_old_one_and_its_games_are_kept() {
    let folder = TempDir::new().unwrap();
    let data = DataDir::new(Some(folder.path().to_owned())).unwrap();
    fs::write(folder.path().join("identity"), SAMPLE).unwrap();
    begin_game(&data).close();
    data.renew_identity().unwrap();
    let key = identity::first_free(folder.path()).0.key();
    assert_ne!(key.to_string(), SAMPLE_KEY);
    let retired = format!("retired-identity-{}", &SAMPLE_KEY[..16]);
    assert_eq!(
        fs::read_to_string(folder.path().join(retired)).unwrap(),
        SAMPLE
    );
    let session = data.resume(&player(), &newest(&data), || ()).unwrap();
    assert_eq!(session.view().room.key.to_string(), SAMPLE_KEY);
    session.close();
}

#[test]
fn partial_files_are_swept_unless_they_are_being_written_or_may_be_another_programs() {
    let folder = TempDir::new().unwrap();
    let data = DataDir::new(Some(folder.path().to_owned())).unwrap();
    let put = |name: &str, text: &str| {
        let path = folder.path().join(name);
        files::make_folder_of(&path).unwrap();
        fs::write(&path, text).unwrap();
        path
    };
    let stray = [
        ".cavalcade-draft-a",
        "games/.cavalcade-draft-e",
        "records/.cavalcade-draft-b",
    ];
    let stray = stray.map(|name| put(name, "cavalcade"));
    let kept = [
        put("games/.cavalcade-draft-c", "cavalcade"),
        put("games/.cavalcade-draft-d", ""),
        put(".tmpAb12Cd", "notes"),
    ];
    let _writing = files::Lock::on(fs::File::open(&kept[0]).unwrap()).unwrap();
    begin_game(&data).close();
    assert_eq!(stray.map(|path| path.exists()), [false; 3]);
    assert_eq!(kept.map(|path| path.exists()), [true; 3]);
}

#[test]
fn a_saved_room_is_found_by_its_code_with_its_host_and_companions_by_one_copy_only() {
    let folder = TempDir::new().unwrap();
    let data = DataDir::new(Some(folder.path().to_owned())).unwrap();
    let (code, path) = interrupted_room(&data, &["Mai"]);
    assert_eq!(data.rooms()[0].file.path(), path);

    let plan = Plan::Join(code.into(), Role::Play(Vec::new()));
    let session = data.start(&player(), plan, || ());
    wait_for(&session, |view| view.room.host().is_some());
    let names = session.view().room.host().unwrap().names.clone();
    assert_eq!(names, ["An", "Mai"].map(|it| it.parse().unwrap()));
    assert!(data.rooms().is_empty());
    assert!(matches!(
        data.resume(&player(), &path, || ()),
        Err(StorageError::InUse)
    ));
    session.close();
    assert_eq!(folder.path().join(ROOMS).read_dir().unwrap().count(), 0);
}

#[test]
fn a_room_is_swept_after_a_day_unless_it_has_a_name_or_is_damaged() {
    let folder = TempDir::new().unwrap();
    let data = DataDir::new(Some(folder.path().to_owned())).unwrap();
    let [recent, old, damaged] = [(); 3].map(|()| interrupted_room(&data, &[]).1);
    fs::write(&damaged, "cavalcade room").unwrap();
    let code = "7KQ2M-X9D4T".parse().unwrap();
    let plan = Plan::Reopen(code, "Fridays".parse().unwrap(), lobby());
    data.start(&player(), plan, || ()).close();
    let kept = room_path(&data, code);

    for (path, hours) in [(&recent, 23), (&old, 25), (&damaged, 25), (&kept, 9000)] {
        let file = fs::File::options().write(true).open(path).unwrap();
        let age = Duration::from_secs(hours * 3600);
        file.set_modified(SystemTime::now() - age).unwrap();
    }
    let listed = data.rooms();
    assert!(
        listed
            .iter()
            .map(|it| it.file.path())
            .eq([&recent, &damaged])
    );
    assert!(matches!(listed[1].content, Err(StorageError::Room(_))));
    assert_eq!((old.exists(), kept.exists()), (false, true));

    data.forget_room(code).unwrap();
    assert_eq!(data.discard(&damaged).unwrap(), None);
    assert_eq!((damaged.exists(), kept.exists()), (false, false));
}

#[cfg(unix)]
#[test]
fn secrets_are_readable_by_their_user_only() {
    use std::os::unix::fs::PermissionsExt;
    let folder = TempDir::new().unwrap();
    let data = DataDir::new(Some(folder.path().to_owned())).unwrap();
    begin_game(&data).close();
    let (_, room) = interrupted_room(&data, &[]);
    for path in [newest(&data), room, folder.path().join("identity")] {
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o077, 0);
    }
}
