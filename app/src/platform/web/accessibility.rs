//! A canvas says nothing to a screen reader. So each label and control gets an unseen element
//! over it, and what the window announces goes into a live region.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use eframe::egui::accesskit::{
    Action, ActionRequest, Node, NodeId, Role, Toggled, TreeId, TreeUpdate,
};
use eframe::egui::{Context, Event, Rect, pos2};
use gloo_events::EventListener;
use web_sys::HtmlElement;

use super::frames::style_at;
use super::loader::{self, set_attribute};

thread_local! {
    static MIRRORED: RefCell<Vec<Mirrored>> = RefCell::default();
    static CLICKED: RefCell<Vec<NodeId>> = RefCell::default();
}

struct Mirrored {
    id: NodeId,
    /// As it was last written into the element.
    node: Node,
    zoom: f32,
    element: HtmlElement,
    _listener: EventListener,
}

pub fn take_clicks() -> impl Iterator<Item = Event> {
    CLICKED.take().into_iter().map(|target_node| {
        Event::AccessKitActionRequest(ActionRequest {
            action: Action::Click,
            target_tree: TreeId::ROOT,
            target_node,
            data: None,
        })
    })
}

pub fn mirror(ctx: &Context, tree: &TreeUpdate) {
    let before = MIRRORED.take();
    let old_order: Vec<_> = before.iter().map(|each| each.id).collect();
    let mut old: HashMap<_, _> = before.into_iter().map(|each| (each.id, each)).collect();
    let (mut mirrored, mut news) = (Vec::new(), Vec::new());
    for (id, node) in in_reading_order(tree) {
        let mut each = old.remove(&id).unwrap_or_else(|| Mirrored::new(ctx, id));
        if node.live().is_some() && text(node) != text(&each.node) {
            news.extend(text(node));
        }
        each.update(ctx, node);
        mirrored.push(each);
    }
    drop(old);
    if !mirrored.iter().map(|each| each.id).eq(old_order) {
        arrange(&mirrored);
    }
    if !news.is_empty() {
        loader::element("news").set_text_content(Some(&news.join("\n")));
    }
    MIRRORED.set(mirrored);
}

/// The nodes that have something to say, less those that a dialog covers.
fn in_reading_order(tree: &TreeUpdate) -> Vec<(NodeId, &Node)> {
    let nodes: HashMap<_, _> = tree.nodes.iter().map(|(id, node)| (*id, node)).collect();
    let below = |top: NodeId| {
        let (mut coming, mut ordered) = (vec![top], Vec::new());
        while let Some((id, node)) = coming.pop().and_then(|id| Some((id, *nodes.get(&id)?))) {
            coming.extend(node.children().iter().rev());
            ordered.push((id, node));
        }
        ordered
    };
    let mut ordered = (tree.tree.as_ref()).map_or_else(Vec::new, |tree| below(tree.root));
    if let Some(&(dialog, _)) = ordered.iter().rfind(|(_, it)| it.role() == Role::Dialog) {
        let inside: HashSet<_> = below(dialog).into_iter().map(|(id, _)| id).collect();
        ordered.retain(|(id, node)| inside.contains(id) || node.live().is_some());
    }
    ordered.retain(|(_, node)| node.role() != Role::TextRun && text(node).is_some());
    ordered
}

fn text(node: &Node) -> Option<&str> {
    (node.label().or(node.value())).filter(|text| !text.is_empty())
}

/// Moves only the elements that are out of place, since a screen reader may be on one.
fn arrange(mirrored: &[Mirrored]) {
    let parent = loader::element("controls");
    let mut next = parent.first_child();
    for each in mirrored {
        if each.element.is_same_node(next.as_ref()) {
            next = each.element.next_sibling();
        } else {
            let moved = parent.insert_before(&each.element, next.as_ref());
            moved.expect("the next element has this parent");
        }
    }
}

impl Mirrored {
    fn new(ctx: &Context, id: NodeId) -> Self {
        let zoom = ctx.zoom_factor();
        let (ctx, element) = (ctx.clone(), loader::create("div"));
        let click = move |_: &_| {
            CLICKED.with_borrow_mut(|clicked| clicked.push(id));
            ctx.request_repaint();
        };
        Self {
            id,
            node: Node::default(),
            zoom,
            _listener: EventListener::new(&element, "click", click),
            element,
        }
    }

    fn update(&mut self, ctx: &Context, node: &Node) {
        let old_zoom = std::mem::replace(&mut self.zoom, ctx.zoom_factor());
        if self.node == *node && old_zoom == self.zoom {
            return;
        }
        if text(&self.node) != text(node) {
            self.element.set_text_content(text(node));
        }
        let role = match node.role() {
            Role::Button => Some("button"),
            Role::CheckBox => Some("checkbox"),
            Role::RadioButton => Some("radio"),
            _ => None,
        };
        let checked = node.toggled().map(|it| (it == Toggled::True).to_string());
        let style = node.bounds().map(|it| {
            let [left, top, right, bottom] = [it.x0, it.y0, it.x1, it.y1].map(|it| it as f32);
            style_at(
                ctx,
                Rect::from_two_pos(pos2(left, top), pos2(right, bottom)),
            )
        });
        for (name, value) in [
            ("role", role),
            ("aria-checked", checked.as_deref()),
            ("aria-disabled", node.is_disabled().then_some("true")),
            ("style", style.as_deref()),
        ] {
            set_attribute(&self.element, name, value);
        }
        self.node = node.clone();
    }
}

impl Drop for Mirrored {
    fn drop(&mut self) {
        self.element.remove();
    }
}
