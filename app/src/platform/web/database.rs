//! Named files in IndexedDB, which one tab alone may change.
//!
//! Two tabs with one key could sign two stories, and an http page has no Web Locks. So the newest
//! tab writes its token into the database, and every write checks it in the same transaction.

use std::cell::Cell;
use std::cmp::Reverse;
use std::io;
use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

use futures::future::{Either, select};
use gloo_events::EventListener;
use indexed_db_futures::error::Error;
use indexed_db_futures::prelude::*;
use indexed_db_futures::transaction::{
    Transaction, TransactionDurability, TransactionMode, TransactionOptions,
};
use indexed_db_futures::{KeyRange, database};
use js_sys::{Array, Date, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::BroadcastChannel;

use super::loader::{self, StopReason};
use super::seal::Seal;

const NAME: &str = "cavalcade";
const FORMAT_VERSION: u8 = 1;
const FILES: &str = "files";
const OWNER: &str = "owner";
const PATIENCE_SECONDS: u32 = 20;

thread_local!(static UNDER_WAY: Cell<usize> = const { Cell::new(0) });

#[derive(Clone, Debug)]
pub struct Database {
    open: Rc<OpenDatabase>,
    /// With one, only the files under it are seen.
    pub seal: Option<Seal>,
}

#[derive(Debug)]
struct OpenDatabase {
    database: std::cell::RefCell<database::Database>,
    token: String,
    channel: BroadcastChannel,
}

/// Kept as the array `[name, modified, bytes]`.
pub struct StoredFile {
    pub name: String,
    /// In milliseconds since 1970.
    pub modified: f64,
    pub bytes: Vec<u8>,
}

impl Database {
    /// Takes the database over from any other tab, which stops.
    pub async fn open() -> io::Result<Self> {
        let token = hex::encode(random::<16>()?);
        let database = in_time(connect()).await?;
        let claim = async {
            let transaction = writing(&database)?;
            let files = transaction.object_store(FILES)?;
            files.put(token.as_str()).with_key(OWNER).await?;
            transaction.commit().await
        };
        in_time(claim).await.map_err(to_io)?;

        let channel = BroadcastChannel::new(NAME).map_err(|error| to_io(error.into()))?;
        let open = Rc::new(OpenDatabase {
            database: database.into(),
            token,
            channel,
        });
        let this = Self { open, seal: None };
        let listening = this.clone();
        let check = move |_: &_| _ = super::spawn(listening.clone().stop_unless_owner());
        EventListener::new(&this.open.channel, "message", check).forget();
        // The other tab would otherwise stop at its next write.
        let _ = this.open.channel.post_message(&JsValue::NULL);
        Ok(this)
    }

    pub fn under(&self, seal: Option<Seal>) -> Self {
        Self {
            open: Rc::clone(&self.open),
            seal,
        }
    }

    fn entry_of(&self, name: &str) -> String {
        (self.seal.as_ref()).map_or_else(|| name.to_owned(), |seal| seal.entry_of(name))
    }

    pub async fn read(&self, name: &str) -> io::Result<StoredFile> {
        let found = self.read_files(KeyRange::Only(self.entry_of(name))).await?;
        (found.into_iter().find(|it| it.name == name)).ok_or(io::ErrorKind::NotFound.into())
    }

    /// The files whose names start so, newest first.
    pub async fn list(&self, start: &str) -> io::Result<Vec<StoredFile>> {
        let first = (self.seal.as_ref()).map_or_else(|| start.to_owned(), Seal::folder);
        let last = format!("{first}\u{ffff}");
        let mut files = self
            .read_files(KeyRange::Bound(first, false, last, true))
            .await?;
        files.retain(|file| file.name.starts_with(start));
        files.sort_by_key(|file| Reverse(file.modified as i64));
        Ok(files)
    }

    /// Returns once it is on the disk.
    pub async fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.write_dated(name, bytes, Date::now()).await
    }

    pub async fn write_dated(&self, name: &str, bytes: &[u8], modified: f64) -> io::Result<()> {
        let bytes = match &self.seal {
            Some(seal) => Uint8Array::from(&seal.close(name, bytes)?[..]),
            None => Uint8Array::from(bytes),
        };
        let entry = self.entry_of(name);
        let file = Array::of3(&entry.as_str().into(), &modified.into(), &bytes);
        self.change(&entry, Some(file.into())).await
    }

    pub async fn remove(&self, name: &str) -> io::Result<()> {
        self.change(&self.entry_of(name), None).await
    }

    async fn read_files(&self, range: KeyRange<String>) -> io::Result<Vec<StoredFile>> {
        let entries = self.read_range(range).await?;
        let Some(seal) = &self.seal else {
            return Ok(entries);
        };
        let open = |entry: StoredFile| {
            let (name, bytes) = seal.open(&entry.bytes)?;
            Some(StoredFile {
                name,
                bytes,
                ..entry
            })
        };
        Ok(entries.into_iter().filter_map(open).collect())
    }

    async fn read_range(&self, range: KeyRange<String>) -> io::Result<Vec<StoredFile>> {
        self.attempt(async |database| {
            let transaction = database.transaction(FILES).build()?;
            let files = transaction.object_store(FILES)?;
            let found = files.get_all::<JsValue>();
            let found = found.with_query::<String, _>(range.clone()).await?;
            Ok(found.flatten().filter_map(StoredFile::from_js).collect())
        })
        .await
    }

    /// In a tab that has been replaced it never returns, so that nothing can follow from it.
    async fn change(&self, name: &str, file: Option<JsValue>) -> io::Result<()> {
        let is_done = self.attempt(async |database| {
            let transaction = writing(database)?;
            if !self.is_owner(&transaction).await? {
                return Ok(false);
            }
            let files = transaction.object_store(FILES)?;
            match file.clone() {
                Some(file) => drop(files.put(file).with_key(name.to_owned()).await?),
                None => files.delete::<String, _>(name.to_owned()).await?,
            }
            transaction.commit().await.map(|()| true)
        });
        if !is_done.await? {
            loader::stop(StopReason::OtherTab, "");
            std::future::pending::<()>().await;
        }
        Ok(())
    }

    async fn stop_unless_owner(self) {
        let is_owner = async |database: &database::Database| {
            self.is_owner(&database.transaction(FILES).build()?).await
        };
        if self.attempt(is_owner).await.is_ok_and(|is_owner| !is_owner) {
            loader::stop(StopReason::OtherTab, "");
        }
    }

    async fn is_owner(&self, transaction: &Transaction<'_>) -> Result<bool, Error> {
        let files = transaction.object_store(FILES)?;
        let owner = files.get::<String, String, _>(OWNER.to_owned()).await?;
        Ok(owner.as_ref() == Some(&self.open.token))
    }

    /// A browser may close the connection of a page that sleeps, so a failure gets a new one.
    async fn attempt<T>(
        &self,
        work: impl AsyncFn(&database::Database) -> Result<T, Error>,
    ) -> io::Result<T> {
        let database = self.open.database.borrow().clone();
        if let Ok(done) = in_time(work(&database)).await {
            return Ok(done);
        }
        let database = match in_time(connect()).await {
            Ok(database) => database,
            // It has opened before, so the disk is not to blame.
            Err(error) => return give_up(error).await,
        };
        self.open.database.replace(database.clone());
        in_time(work(&database)).await.map_err(to_io)
    }
}

/// Whether anything is being read or written.
pub fn is_busy() -> bool {
    UNDER_WAY.get() > 0
}

/// Safari can lose its database's process, and then answers nothing until the page is reloaded.
async fn in_time<T>(work: impl Future<Output = T>) -> T {
    let patience = async {
        // One by one, so that the time for which the phone slept does not count.
        for _ in 0..PATIENCE_SECONDS {
            super::sleep(Duration::from_secs(1)).await;
        }
    };
    let _counted = Counted::new();
    match select(pin!(work), pin!(patience)).await {
        Either::Left((done, _)) => done,
        Either::Right(_) => give_up("").await,
    }
}

/// It never returns, since a write may yet be made, or not.
async fn give_up<T>(cause: impl std::fmt::Display) -> T {
    loader::stop(StopReason::StorageLost, cause);
    std::future::pending().await
}

/// One of [`UNDER_WAY`], for as long as it lives.
struct Counted;

impl Counted {
    fn new() -> Self {
        UNDER_WAY.set(UNDER_WAY.get() + 1);
        Self
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        UNDER_WAY.set(UNDER_WAY.get() - 1);
    }
}

impl StoredFile {
    fn from_js(value: JsValue) -> Option<Self> {
        let parts: Array = value.dyn_into().ok()?;
        Some(Self {
            name: parts.get(0).as_string()?,
            modified: parts.get(1).as_f64()?,
            bytes: parts.get(2).dyn_into::<Uint8Array>().ok()?.to_vec(),
        })
    }
}

pub fn if_there(read: io::Result<StoredFile>) -> io::Result<Option<StoredFile>> {
    match read {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

pub fn random<const N: usize>() -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(bytes)
}

async fn connect() -> io::Result<database::Database> {
    let opening = database::Database::open(NAME)
        .with_version(FORMAT_VERSION)
        .with_on_upgrade_needed(|_, new| new.create_object_store(FILES).build().map(drop));
    (opening.await).map_err(|error| io::Error::other(error.to_string()))
}

fn writing(database: &database::Database) -> Result<Transaction<'_>, Error> {
    let options = TransactionOptions::new().with_durability(TransactionDurability::Strict);
    let transaction = database.transaction(FILES);
    (transaction.with_mode(TransactionMode::Readwrite))
        .with_options(options)
        .build()
}

fn to_io(error: Error) -> io::Error {
    let is_full = matches!(&error, Error::DomException(it) if name_of(it) == "QuotaExceededError");
    let kind = if is_full {
        io::ErrorKind::StorageFull
    } else {
        io::ErrorKind::Other
    };
    io::Error::new(kind, error.to_string())
}

fn name_of(exception: &impl AsRef<JsValue>) -> String {
    let exception: &web_sys::DomException = exception.as_ref().unchecked_ref();
    exception.name()
}
