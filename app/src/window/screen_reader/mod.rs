//! What a screen reader is told, beyond the names of the controls.
//!
//! Widgets mark themselves in egui's accessibility tree, and a plugin goes over that tree at the end
//! of each frame.

mod announcer;
mod focus;
mod fresh_ids;

use std::collections::HashMap;

use eframe::egui::accesskit::{NodeId, TreeUpdate};
use eframe::egui::{Context, FullOutput, Plugin, RawInput};

use announcer::Announcer;
use focus::RestingFocus;
use fresh_ids::FreshIds;

/// Whether the screen reader is Orca, which has faults of its own to allow for.
const IS_ORCA: bool = cfg!(target_os = "linux");

#[derive(Default)]
struct ScreenReader {
    announcer: Announcer,
    focus: RestingFocus,
    ids: FreshIds,
}

pub fn install(ctx: &Context) {
    ctx.add_plugin(ScreenReader::default());
}

/// Has a sentence spoken once, after all that was said before it.
pub fn say(ctx: &Context, sentence: String) {
    ctx.with_plugin(|reader: &mut ScreenReader| reader.announcer.add(&sentence));
}

impl Plugin for ScreenReader {
    fn debug_name(&self) -> &'static str {
        "screen reader"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        self.ids.restore(&mut input.events);
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        let Some(tree) = &mut output.platform_output.accesskit_update else {
            self.announcer = Announcer::default();
            return;
        };
        let order = reading_order(tree);
        let Some(&root) = order.first() else { return };
        tree.nodes[root].1.set_label("Cavalcade");
        self.focus.place(ctx, tree, &order, root);
        self.announcer.speak(ctx, tree, &order);
        if IS_ORCA {
            self.ids.rename(tree);
        }
    }
}

/// The index of each node, the root's first.
fn reading_order(tree: &TreeUpdate) -> Vec<usize> {
    let ids = tree.nodes.iter().map(|(id, _)| *id);
    let index_of: HashMap<NodeId, usize> = ids.zip(0..).collect();
    let mut stack = Vec::from_iter(tree.tree.as_ref().map(|tree| tree.root));
    let mut order = Vec::new();
    while let Some(&index) = stack.pop().and_then(|id| index_of.get(&id)) {
        order.push(index);
        stack.extend(tree.nodes[index].1.children().iter().rev());
    }
    order
}
