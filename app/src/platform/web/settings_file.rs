//! The settings of a page. Under a seal, the kept rooms are stored apart, since they hold codes.

use std::io;

use cavalcade_net::RoomCode;
use toml::{Table, Value};

use super::database::{Database, if_there};
use super::seal::Seal;

pub const SETTINGS: &str = "settings.toml";
const KEPT_ROOMS: &str = "kept-rooms.toml";
const ROOMS_KEY: &str = "rooms";

pub async fn read(database: &Database) -> io::Result<Option<Vec<u8>>> {
    let Some(mut file) = if_there(database.under(None).read(SETTINGS).await)? else {
        return Ok(None);
    };
    if let Some(rooms) = if_there(database.read(KEPT_ROOMS).await)? {
        file.bytes.push(b'\n');
        file.bytes.extend(rooms.bytes);
    }
    Ok(Some(file.bytes))
}

pub async fn write(database: &Database, text: &str) -> io::Result<()> {
    if database.seal.is_none() {
        return database.write(SETTINGS, text.as_bytes()).await;
    }
    let (rest, rooms) = without_rooms(text).map_err(io::Error::other)?;
    write_rooms(database, rooms).await?;
    database.under(None).write(SETTINGS, rest.as_bytes()).await
}

/// Moves each kept room that is in the open under its own code.
pub async fn seal_kept_rooms(open: &Database) -> io::Result<()> {
    let Some(file) = if_there(open.read(SETTINGS).await)? else {
        return Ok(());
    };
    let (rest, rooms) = without_rooms(&String::from_utf8_lossy(&file.bytes)).unwrap_or_default();
    for room in &rooms {
        let code = room.get("code").and_then(Value::as_str);
        if let Some(code) = code.and_then(|it| it.parse::<RoomCode>().ok()) {
            write_rooms(&open.under(Some(Seal::of_room(code))), vec![room.clone()]).await?;
        }
    }
    if !rooms.is_empty() {
        open.write(SETTINGS, rest.as_bytes()).await?;
    }
    Ok(())
}

fn without_rooms(text: &str) -> Result<(String, Vec<Value>), toml::de::Error> {
    let mut settings: Table = text.parse()?;
    let rooms = match settings.remove(ROOMS_KEY) {
        Some(Value::Array(rooms)) => rooms,
        _ => Vec::new(),
    };
    Ok((settings.to_string(), rooms))
}

async fn write_rooms(database: &Database, rooms: Vec<Value>) -> io::Result<()> {
    if rooms.is_empty() {
        return database.remove(KEPT_ROOMS).await;
    }
    let table = Table::from_iter([(ROOMS_KEY.to_owned(), Value::Array(rooms))]);
    database
        .write(KEPT_ROOMS, table.to_string().as_bytes())
        .await
}
