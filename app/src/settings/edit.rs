//! Changes single keys of the file, and leaves the rest as a person or another window wrote it.

use toml::{Table, Value};
use toml_edit::{DocumentMut, Item, TableLike};

use super::Settings;

/// The text with the keys that differ between `old` and `new` set as in `new`.
pub fn with_changes(text: &str, old: &Settings, new: &Settings) -> Option<String> {
    let mut file: DocumentMut = text.parse().ok()?;
    let written: DocumentMut = toml::to_string(new).ok()?.parse().ok()?;
    let old = Table::try_from(old).ok()?;
    let new = Table::try_from(new).ok()?;
    for name in changed_keys(&old, &new) {
        // It goes no deeper than a section, since house rules make sense only with their game.
        if let (Some(Value::Table(old)), Some(Value::Table(new))) = (old.get(name), new.get(name)) {
            let section = file.entry(name).or_insert_with(toml_edit::table);
            for key in changed_keys(old, new) {
                set(section.as_table_like_mut()?, key, written[name].get(key));
            }
        } else {
            set(file.as_table_mut(), name, written.get(name));
        }
    }
    Some(file.to_string())
}

fn changed_keys<'a>(old: &'a Table, new: &'a Table) -> impl Iterator<Item = &'a str> {
    let removed = old.keys().filter(|&key| !new.contains_key(key));
    let keys = new.keys().chain(removed).map(String::as_str);
    keys.filter(|&key| old.get(key) != new.get(key))
}

/// The comments above a key and beside it stay.
fn set(table: &mut dyn TableLike, key: &str, new: Option<&Item>) {
    match (table.get_mut(key), new.cloned()) {
        (Some(Item::Value(old)), Some(Item::Value(mut new))) => {
            new.decor_mut().clone_from(old.decor());
            *old = new;
        }
        (Some(Item::Table(old)), Some(Item::Table(mut new))) if !old.is_dotted() => {
            new.decor_mut().clone_from(old.decor());
            new.set_position(old.position());
            *old = new;
        }
        (_, Some(new)) => drop(table.insert(key, new)),
        (_, None) => drop(table.remove(key)),
    }
}
