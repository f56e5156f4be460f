//! Typing, in an HTML field over the canvas, so that a phone's own keyboard works as it should.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use eframe::egui::{Align2, Context, Id, TextStyle, Ui, vec2};
use gloo_events::EventListener;
use unicode_normalization::UnicodeNormalization;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlInputElement, KeyboardEvent};

use super::frames::style_at;
use super::loader::{self, set_attribute};
use crate::platform::{Edited, LineEdit};

thread_local! {
    static FIELDS: RefCell<HashMap<Id, Field>> = RefCell::default();
    static WANTS_FOCUS: Cell<Option<Id>> = const { Cell::new(None) };
}

struct Field {
    input: HtmlInputElement,
    /// What it held when it was last looked at.
    value: String,
    enter_pressed: Rc<Cell<bool>>,
    /// These two are about the present frame.
    is_shown: bool,
    was_entered: bool,
    _listeners: Vec<EventListener>,
}

pub fn edit_line(ui: &mut Ui, line: LineEdit) -> Edited {
    let mut edited = Edited {
        id: line.id,
        changed: false,
        entered: false,
        has_focus: false,
    };
    let is_covered = !ui.memory(|memory| memory.allows_interaction(ui.layer_id()));
    // A phone's keyboard may push the field out of sight, until the window has scrolled to it.
    let has_focus = FIELDS.with_borrow(|fields| fields.get(&line.id).is_some_and(Field::has_focus));
    let is_in_sight = ui.is_rect_visible(line.rect) && !lies_under_a_notice(ui, &line);
    if is_covered || ui.is_sizing_pass() || !(has_focus || is_in_sight) {
        paint_in_canvas(ui, &line);
        return edited;
    }
    FIELDS.with_borrow_mut(|fields| {
        let field = fields.entry(line.id).or_insert_with(|| Field::new(ui));
        field.place(ui, &line);
        edited.changed = field.exchange(line.text, line.limit);
        edited.entered = field.enter_pressed.take();
        edited.has_focus = field.has_focus();
        field.was_entered |= edited.entered;
    });
    edited
}

pub fn focus_line(_: &Context, id: Id) {
    WANTS_FOCUS.set(Some(id));
}

/// Removes the fields that were not drawn, and hands the keyboard to whoever should have it.
pub fn end_frame(ctx: &Context) {
    let wanted = WANTS_FOCUS.get();
    let is_pressed = ctx.input(|it| it.pointer.any_pressed());
    let mut next_focus = None;
    FIELDS.with_borrow_mut(|fields| {
        fields.retain(|&id, field| {
            let is_shown = std::mem::take(&mut field.is_shown);
            let is_done = std::mem::take(&mut field.was_entered) || is_pressed || !is_shown;
            if is_shown && wanted == Some(id) {
                WANTS_FOCUS.set(None);
                next_focus = Some(field.input.clone().into());
            } else if is_done && field.has_focus() {
                next_focus.get_or_insert(loader::element("game"));
            }
            is_shown
        });
    });
    // eframe listens for a change of focus, and cannot be entered twice, so it follows the frame.
    if let Some(element) = next_focus {
        super::spawn(async move { drop(element.focus()) });
    }
}

fn lies_under_a_notice(ui: &Ui, line: &LineEdit) -> bool {
    let edges = [line.rect.center_top(), line.rect.center_bottom()];
    let mut layers = edges.into_iter().filter_map(|it| ui.layer_id_at(it));
    // A field that is scrolled to the edge of its dialog reaches over the layers below it.
    layers.any(|layer| layer.order > ui.layer_id().order)
}

/// An HTML field would lie on top of whatever covers it.
fn paint_in_canvas(ui: &Ui, line: &LineEdit) {
    let (text, colour) = if line.text.is_empty() {
        (line.hint, ui.visuals().weak_text_color())
    } else {
        (line.text.as_str(), ui.visuals().text_color())
    };
    let start = line.rect.left_center();
    let font = TextStyle::Body.resolve(ui.style());
    let painter = ui.painter_at(line.rect);
    painter.text(
        start + vec2(12.0, 0.0),
        Align2::LEFT_CENTER,
        text,
        font,
        colour,
    );
}

impl Field {
    fn new(ctx: &Context) -> Self {
        let input: HtmlInputElement = loader::create("input").unchecked_into();
        input.set_autocomplete("off");
        set_attribute(&input, "enterkeyhint", Some("go"));
        let added = loader::element("fields").append_child(&input);
        added.expect("a field may be in a div");

        let enter_pressed = Rc::new(Cell::new(false));
        let pressed = Rc::clone(&enter_pressed);
        let on_key = move |event: &Event| {
            let key = event.dyn_ref::<KeyboardEvent>();
            let key = key.filter(|key| !key.is_composing() && !key.repeat());
            match key.map(KeyboardEvent::key).as_deref() {
                Some("Enter") => pressed.set(true),
                Some("Escape") => drop(loader::canvas().focus()),
                _ => {}
            }
        };
        let repaint_on = |name| {
            let ctx = ctx.clone();
            EventListener::new(&input, name, move |_| ctx.request_repaint())
        };
        let mut listeners = Vec::from(["input", "keydown", "focus", "blur"].map(repaint_on));
        listeners.push(EventListener::new(&input, "keydown", on_key));
        Self {
            input,
            value: String::new(),
            enter_pressed,
            is_shown: false,
            was_entered: false,
            _listeners: listeners,
        }
    }

    fn place(&mut self, ui: &Ui, line: &LineEdit) {
        let seen = line.rect.intersect(ui.clip_rect());
        let zoom = ui.zoom_factor();
        let above = (seen.top() - line.rect.top()) * zoom;
        let below = (line.rect.bottom() - seen.bottom()) * zoom;
        // An iPhone zooms in on a field with smaller letters.
        let size = 16.0 * zoom;
        let colour = ui.visuals().text_color().to_hex();
        let style = format!(
            "{}clip-path:inset({above:.0}px 0 {below:.0}px);font-size:{size}px;color:{colour}",
            style_at(ui, line.rect)
        );
        set_attribute(&self.input, "style", Some(&style));
        set_attribute(&self.input, "placeholder", Some(line.hint));
        set_attribute(&self.input, "aria-label", Some(line.hint));
        self.is_shown = true;
    }

    /// Takes what was typed, or else shows what the program has put there. Tells which.
    fn exchange(&mut self, text: &mut String, limit: usize) -> bool {
        let typed = self.input.value();
        let is_new = typed != self.value;
        if is_new {
            *text = typed.chars().take(limit).collect();
        }
        self.value = typed;
        // Writing to the field would interrupt a keyboard that composes letters.
        if !self.value.nfc().eq(text.nfc()) {
            self.input.set_value(text);
            self.value = self.input.value();
        }
        is_new
    }

    fn has_focus(&self) -> bool {
        self.input.matches(":focus") == Ok(true)
    }
}

impl Drop for Field {
    fn drop(&mut self) {
        self.input.remove();
    }
}
