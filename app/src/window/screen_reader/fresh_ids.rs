//! Orca ignores a node whose id it has once seen removed, and egui gives a widget the same id each
//! time that it is shown. So a node that comes back gets an id that has never been used.

use std::collections::HashMap;

use eframe::egui::Event;
use eframe::egui::accesskit::{ActionData, Node, NodeId, Role, TextSelection, TreeUpdate};

#[derive(Default)]
pub struct FreshIds {
    /// By egui's id, for the nodes of the last frame. A change of role is a removal too.
    given: HashMap<NodeId, (Role, NodeId)>,
    count: u64,
}

impl FreshIds {
    pub fn rename(&mut self, tree: &mut TreeUpdate) {
        let before = std::mem::take(&mut self.given);
        for (id, node) in &tree.nodes {
            let fresh = match before.get(id) {
                _ if node.role() == Role::Window => *id,
                Some(&(role, fresh)) if role == node.role() => fresh,
                _ => {
                    self.count += 1;
                    NodeId(self.count)
                }
            };
            self.given.insert(*id, (node.role(), fresh));
        }
        let fresh = |id| self.given.get(&id).map_or(id, |given| given.1);
        tree.focus = fresh(tree.focus);
        for (id, node) in &mut tree.nodes {
            *id = fresh(*id);
            rename_links(node, fresh);
        }
    }

    /// Gives egui's own ids back to what a screen reader asks for.
    pub fn restore(&self, events: &mut [Event]) {
        let original = |fresh| {
            let entry = self.given.iter().find(|(_, given)| given.1 == fresh);
            entry.map_or(fresh, |(id, _)| *id)
        };
        for event in events {
            if let Event::AccessKitActionRequest(request) = event {
                request.target_node = original(request.target_node);
                if let Some(ActionData::SetTextSelection(selection)) = &mut request.data {
                    *selection = renamed(*selection, original);
                }
            }
        }
    }
}

/// Every kind of link that egui makes from one node to another.
fn rename_links(node: &mut Node, rename: impl Fn(NodeId) -> NodeId + Copy) {
    let all = |ids: &[NodeId]| Vec::from_iter(ids.iter().copied().map(rename));
    node.set_children(all(node.children()));
    if !node.labelled_by().is_empty() {
        node.set_labelled_by(all(node.labelled_by()));
    }
    if let Some(next) = node.next_on_line() {
        node.set_next_on_line(rename(next));
    }
    if let Some(previous) = node.previous_on_line() {
        node.set_previous_on_line(rename(previous));
    }
    if let Some(&selection) = node.text_selection() {
        node.set_text_selection(renamed(selection, rename));
    }
}

fn renamed(mut selection: TextSelection, rename: impl Fn(NodeId) -> NodeId) -> TextSelection {
    for end in [&mut selection.anchor, &mut selection.focus] {
        end.node = rename(end.node);
    }
    selection
}
