//! The words for going on from a game that is held up, as a new one.

use cavalcade_net::TableView;

use crate::window::text::{tr, words};

/// With nobody else left, the new game is against the computer.
pub fn label(table: &TableView) -> String {
    match (table.log.members() - table.held_up_by).len() {
        1 => tr!("go-on-alone"),
        _ => tr!("go-on"),
    }
}

/// Who has asked so far, if anybody has.
pub fn progress(table: &TableView) -> Option<String> {
    if table.going_on.is_empty() {
        None
    } else if table.me.is_some_and(|me| table.going_on.contains(me)) {
        Some(tr!("go-on-waiting"))
    } else {
        let names = words::players(table.log.charter(), table.going_on);
        Some(tr!("go-on-asked", names = names))
    }
}
