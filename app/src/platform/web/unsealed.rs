//! Seals what a player's page finds in the open, where the database's first form kept it. Each
//! file is written before it is removed, so this can be cut off and begun again.

use std::io;

use cavalcade_core::{PlayerKey, Record};
use cavalcade_net::{Journal, RoomCode};

use super::database::{Database, StoredFile, if_there};
use super::page_store::{GAMES, IDENTITY, RECORDS};
use super::seal::Seal;
use super::settings_file;
use super::whereabouts::Whereabouts;

/// Whatever has no room of its own goes to `here`. Gives the number of records that have.
pub async fn seal_all(here: &Database) -> io::Result<usize> {
    let open = here.under(None);
    let under = |code: RoomCode| open.under(Some(Seal::of_room(code)));
    settings_file::seal_kept_rooms(&open).await?;
    if let Some(file) = if_there(open.read(IDENTITY).await)?
        && let Some((seed, code)) = file.bytes.split_first_chunk::<32>()
        && let Ok(code) = String::from_utf8_lossy(code).parse()
    {
        under(code).write(IDENTITY, seed).await?;
        open.remove(IDENTITY).await?;
    }

    let mut games: Vec<(StoredFile, Database, Option<PlayerKey>)> = Vec::new();
    for file in open.list(GAMES).await? {
        let journal = Journal::read(&file.bytes).ok();
        let Some((code, journal)) = journal.and_then(|it| Some((it.room_code()?, it))) else {
            games.push((file, here.clone(), None));
            continue;
        };
        let room = under(code);
        room.write(IDENTITY, &journal.identity().seed()).await?;
        games.push((file, room, Some(journal.identity().key())));
    }
    let mut strays = 0;
    for file in open.list(RECORDS).await? {
        let record = Record::from_bytes(&file.bytes).ok();
        let has_played =
            |key| (record.as_ref()).is_some_and(|it| it.log().charter().player_with(key).is_some());
        let game = games.iter().find(|(.., key)| key.is_some_and(has_played));
        strays += usize::from(game.is_none());
        move_file(&file, &open, game.map_or(here, |(_, room, _)| room)).await?;
    }
    for (file, room, _) in &games {
        move_file(file, &open, room).await?;
    }
    Whereabouts::remove(open).await;
    Ok(strays)
}

async fn move_file(file: &StoredFile, from: &Database, to: &Database) -> io::Result<()> {
    to.write_dated(&file.name, &file.bytes, file.modified)
        .await?;
    from.remove(&file.name).await
}
