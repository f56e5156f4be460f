//! Gathers all that is to be spoken, and lets it out by one channel.

use eframe::egui::accesskit::{Live, Node, NodeId, Role, TreeUpdate};
use eframe::egui::{Context, Id};

use super::IS_ORCA;

/// The seconds between utterances. Orca drops one that closely follows another.
const PAUSE: f64 = 0.4;
/// The same after the focus has moved. Until Orca has caught up with that, it would cut an
/// utterance short, or read it twice.
const PAUSE_FOR_FOCUS: f64 = 1.2;

#[derive(Default)]
pub struct Announcer {
    /// The sentences that wait for the pause to end.
    waiting: Vec<String>,
    quiet_until: f64,
    /// The texts of the last frame's live widgets.
    shown: Vec<String>,
    focus: Option<NodeId>,
    latest: Option<(Channel, String)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Channel {
    LiveRegion,
    /// The description of this node, which has the focus. Orca 43 knows no live region, but every
    /// Orca reads a description that changes.
    Description(NodeId),
}

impl Announcer {
    pub fn add(&mut self, sentence: &str) {
        if !sentence.is_empty() {
            self.waiting.push(sentence.to_owned());
        }
    }

    pub fn speak(&mut self, ctx: &Context, tree: &mut TreeUpdate, order: &[usize]) {
        self.read_live_widgets(tree, order);
        let now = ctx.time();
        if self.focus.replace(tree.focus) != Some(tree.focus) {
            self.quiet_until = now + PAUSE_FOR_FOCUS;
        }
        let channel = if IS_ORCA && ctx.input(|input| input.focused) {
            Channel::Description(tree.focus)
        } else {
            Channel::LiveRegion
        };
        self.latest.take_if(|latest| latest.0 != channel);
        if !self.waiting.is_empty() {
            if now < self.quiet_until {
                ctx.request_repaint_after_secs((self.quiet_until - now) as f32);
            } else {
                self.utter(channel);
                self.quiet_until = now + PAUSE;
            }
        }
        if let Some(&root) = order.first() {
            self.publish(tree, root);
        }
    }

    /// Takes over from the widgets that ask to be spoken, and adds what is new among them.
    fn read_live_widgets(&mut self, tree: &mut TreeUpdate, order: &[usize]) {
        let before = std::mem::take(&mut self.shown);
        for &index in order {
            let node = &mut tree.nodes[index].1;
            if node.live().is_none() {
                continue;
            }
            node.clear_live();
            let text = node.label().or(node.value()).unwrap_or_default().to_owned();
            match node.role() {
                _ if before.contains(&text) => {}
                // A screen's name comes before what is on it.
                Role::Pane => self.waiting.insert(0, text.clone()),
                _ => self.add(&text),
            }
            self.shown.push(text);
        }
        let is_stale = |text: &String| before.contains(text) && !self.shown.contains(text);
        self.waiting.retain(|text| !is_stale(text));
    }

    fn utter(&mut self, channel: Channel) {
        let with_stop = |text: String| {
            if text.ends_with(char::is_alphanumeric) {
                text + "."
            } else {
                text
            }
        };
        let mut text = Vec::from_iter(self.waiting.drain(..).map(with_stop)).join(" ");
        // Only a change is spoken, so the same words must differ from themselves.
        if self.latest.as_ref().is_some_and(|latest| latest.1 == text) {
            text.push('\u{a0}');
        }
        self.latest = Some((channel, text));
    }

    fn publish(&self, tree: &mut TreeUpdate, root: usize) {
        let mut region = Node::new(Role::Label);
        region.set_live(Live::Polite);
        match &self.latest {
            Some((Channel::LiveRegion, text)) => region.set_value(text.as_str()),
            Some((Channel::Description(focus), text)) => {
                if let Some((_, node)) = tree.nodes.iter_mut().find(|(id, _)| id == focus) {
                    node.set_description(text.as_str());
                }
            }
            None => {}
        }
        let id = Id::new("live region").accesskit_id();
        tree.nodes[root].1.push_child(id);
        tree.nodes.push((id, region));
    }
}
