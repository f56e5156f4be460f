//! Named files in IndexedDB, which one tab alone may change.
//!
//! Two tabs with one key could sign two stories, and an http page has no Web Locks. So the newest
//! tab writes its token into the database, and every write checks it in the same transaction.

use std::cmp::Reverse;
use std::io;
use std::rc::Rc;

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

const NAME: &str = "cavalcade";
const FORMAT_VERSION: u8 = 1;
const FILES: &str = "files";
const OWNER: &str = "owner";

#[derive(Clone, Debug)]
pub struct Database(Rc<OpenDatabase>);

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
        let database = connect().await?;
        let claim = async {
            let transaction = writing(&database)?;
            let files = transaction.object_store(FILES)?;
            files.put(token.as_str()).with_key(OWNER).await?;
            transaction.commit().await
        };
        claim.await.map_err(to_io)?;

        let channel = BroadcastChannel::new(NAME).map_err(|error| to_io(error.into()))?;
        let this = Self(Rc::new(OpenDatabase {
            database: database.into(),
            token,
            channel,
        }));
        let listening = this.clone();
        let check = move |_: &_| _ = super::spawn(listening.clone().stop_unless_owner());
        EventListener::new(&this.0.channel, "message", check).forget();
        // The other tab would otherwise stop at its next write.
        let _ = this.0.channel.post_message(&JsValue::NULL);
        Ok(this)
    }

    pub async fn read(&self, name: &str) -> io::Result<StoredFile> {
        let found = self.read_range(KeyRange::Only(name.to_owned())).await?;
        (found.into_iter().next()).ok_or(io::ErrorKind::NotFound.into())
    }

    /// The files whose names start so, newest first.
    pub async fn list(&self, start: &str) -> io::Result<Vec<StoredFile>> {
        let range = KeyRange::Bound(start.to_owned(), false, format!("{start}\u{ffff}"), true);
        let mut files = self.read_range(range).await?;
        files.sort_by_key(|file| Reverse(file.modified as i64));
        Ok(files)
    }

    /// Returns once it is on the disk.
    pub async fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let bytes = Uint8Array::from(bytes);
        let file = Array::of3(&name.into(), &Date::now().into(), &bytes);
        self.change(name, Some(file.into())).await
    }

    pub async fn remove(&self, name: &str) -> io::Result<()> {
        self.change(name, None).await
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
        Ok(owner.as_ref() == Some(&self.0.token))
    }

    /// A browser may close the connection of a page that sleeps, so a failure gets a new one.
    async fn attempt<T>(
        &self,
        work: impl AsyncFn(&database::Database) -> Result<T, Error>,
    ) -> io::Result<T> {
        let database = self.0.database.borrow().clone();
        if let Ok(done) = work(&database).await {
            return Ok(done);
        }
        let database = connect().await?;
        self.0.database.replace(database.clone());
        work(&database).await.map_err(to_io)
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
    let kind = match is_full {
        true => io::ErrorKind::StorageFull,
        false => io::ErrorKind::Other,
    };
    io::Error::new(kind, error.to_string())
}

fn name_of(exception: &impl AsRef<JsValue>) -> String {
    let exception: &web_sys::DomException = exception.as_ref().unchecked_ref();
    exception.name()
}
