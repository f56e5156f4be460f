//! Where the focus is while no control has it: on the topmost dialog, or else on the window.
//!
//! A new screen does not take it, since each move of the focus may make Orca drop what it was to
//! say, or say it twice.

use eframe::egui::accesskit::{Node, NodeId, Rect, Role, TreeUpdate};
use eframe::egui::{Context, Id};

use super::IS_ORCA;

#[derive(Default)]
pub struct RestingFocus {
    /// The control that had the focus in the last frame.
    control: Option<NodeId>,
}

impl RestingFocus {
    pub fn place(&mut self, ctx: &Context, tree: &mut TreeUpdate, order: &[usize], root: usize) {
        let is_dialog = |index: &&usize| tree.nodes[**index].1.role() == Role::Dialog;
        let dialog = order
            .iter()
            .rfind(is_dialog)
            .map(|&index| tree.nodes[index].0);
        let window = if IS_ORCA {
            stand_in_for_window(tree, root)
        } else {
            tree.nodes[root].0
        };
        let is_control = |wanted| {
            let is_surface =
                |node: &Node| matches!(node.role(), Role::Window | Role::GenericContainer);
            (tree.nodes.iter()).any(|(id, node)| *id == wanted && !is_surface(node))
        };
        let last = self.control.take().filter(|&id| is_control(id));
        if is_control(tree.focus) {
            self.control = Some(tree.focus);
        } else if let Some(last) = last {
            // egui has no focus for one frame when Tab wraps round, or Escape closes a dialog.
            tree.focus = last;
            ctx.request_repaint();
        } else {
            tree.focus = dialog.unwrap_or(window);
        }
    }
}

/// Orca does not name the control that a key takes the focus to, if it comes from a window or a
/// dialog. So the focus rests on a label with the window's name, and a dialog is called an alert.
fn stand_in_for_window(tree: &mut TreeUpdate, root: usize) -> NodeId {
    for (_, node) in &mut tree.nodes {
        if node.role() == Role::Dialog {
            node.set_role(Role::AlertDialog);
        }
    }
    let id = Id::new("resting focus").accesskit_id();
    let mut label = Node::new(Role::Label);
    let window = &mut tree.nodes[root].1;
    label.set_value(window.label().unwrap_or_default());
    label.set_bounds(Rect::ZERO);
    window.push_child(id);
    tree.nodes.push((id, label));
    id
}
