//! Names and chat in other scripts. The fonts are those that `.ci/install test` brings.

use cavalcade_core::Rules;
use cavalcade_net::{Chat, Command, Role, SeatPlan};
use eframe::egui::{Color32, Key, Shape};
use egui_kittest::Harness;

use super::User;
use super::peers::{Peers, name, plan};
use super::scene::Scene;
use super::whole_window::{Window, folder, open};
use crate::window::text::{tr, words};
use crate::window::theme;

/// The letters of the text that has this one, from left to right.
fn drawn<State>(window: &Harness<State>, letter: char) -> Vec<String> {
    let texts = window
        .output()
        .shapes
        .iter()
        .filter_map(|it| match &it.shape {
            Shape::Text(text) if text.galley.text().contains(letter) => Some(text),
            _ => None,
        });
    let rows = texts.flat_map(|text| &text.galley.rows).map(|row| {
        let mut glyphs = Vec::from_iter(row.glyphs.iter().filter(|it| it.advance_width > 0.0));
        glyphs.sort_by(|one, other| one.pos.x.total_cmp(&other.pos.x));
        glyphs.iter().map(|glyph| glyph.chr).collect()
    });
    rows.collect()
}

fn has_font(window: &Window, letter: char) -> bool {
    (window.ctx).fonts_mut(|fonts| fonts.has_glyph(&theme::strong(15.0), letter))
}

#[test]
fn a_name_or_a_message_runs_leftwards_and_leaves_the_text_round_it_in_order() {
    let seats = vec![SeatPlan::Here(name("Zoé")), SeatPlan::Open, SeatPlan::Open];
    let mut peers = Peers::host("Zoé", plan(Rules::default(), seats), 1);
    peers.join("سارة", Role::Play(Vec::new()));
    peers.command(
        1,
        Command::Say(Chat::Text("عندي 12 ok خيل!".parse().unwrap())),
    );
    let window = Scene::at(peers);
    assert_eq!(drawn(&window, '!'), ["ةراس !ليخ ok 12 يدنع"]);
}

#[test]
fn no_name_turns_a_sentence() {
    for (names, expected) in [
        (&["سارة"][..], "ةراس rolls 6."),
        (
            &["سارة علي", "أحمد", "An"],
            "يلع ةراس, دمحأ and An rolls 6.",
        ),
        (&["1\u{610}"], "1 rolls 6."),
    ] {
        let names = words::list(names.iter().map(|name| name.to_string()));
        let sentence = tr!("step-rolled", name = names, roll = "6");
        let mut window = Harness::new_ui(|ui| _ = ui.label(&sentence));
        crate::window::app::install(&window.ctx);
        window.settle();
        assert_eq!(drawn(&window, '6'), [expected]);
    }
}

#[test]
fn brackets_and_quotes_are_turned_round_only_where_the_text_runs_leftwards() {
    let names = words::list(["سارة («علي»)", "An (x)"].map(str::to_owned));
    let mut window = Harness::new_ui(|ui| _ = ui.label(&names));
    crate::window::app::install(&window.ctx);
    window.settle();
    let shapes = window.output().shapes.iter();
    let rows = shapes.filter_map(|it| match &it.shape {
        Shape::Text(text) => text.galley.rows.first(),
        _ => None,
    });
    let mut signs = Vec::new();
    for row in rows {
        for glyph in row.glyphs.iter().filter(|it| "()«»".contains(it.chr)) {
            let quad = &row.visuals.mesh.vertices[glyph.first_vertex as usize..];
            let (from, to) = (quad[0].pos.x, quad[1].pos.x);
            assert!((glyph.pos.x..glyph.max_x()).contains(&from.midpoint(to)));
            signs.push((glyph.pos.x as i32, glyph.chr, from > to));
        }
    }
    signs.sort_unstable();
    let signs = Vec::from_iter(
        signs
            .into_iter()
            .map(|(_, sign, is_turned)| (sign, is_turned)),
    );
    let leftwards = [')', '»', '«', '('].map(|sign| (sign, true));
    assert_eq!(
        signs,
        [&leftwards[..], &[('(', false), (')', false)]].concat()
    );
}

#[test]
fn five_alphabets_need_no_font_of_the_system_and_arabic_is_joined() {
    let mut window = Harness::new_ui(|_| {});
    crate::window::app::install(&window.ctx);
    window.settle();
    window.ctx.fonts_mut(|fonts| {
        for font in [theme::body(15.0), theme::strong(15.0), theme::title(15.0)] {
            assert!(fonts.has_glyphs(&font, "ЖораЇґΩμέγαשלוםسارةپگ"));
            let mut width = |text: &str| {
                let line = fonts.layout_no_wrap(text.to_owned(), font.clone(), Color32::BLACK);
                line.size().x
            };
            assert!(width("ببب") < 2.0 * width("ب"));
        }
    });
}

#[test]
fn the_systems_fonts_give_the_letters_that_ours_lack() {
    let folder = folder("", "");
    let mut window = open(&folder);
    assert!(!has_font(&window, '馬') && !has_font(&window, 'Ա'));
    window.type_in("Your name", "🐎 馬 Жора Ωμέγα سارة Անի");
    window.wait_until("fonts", |it| {
        "馬ЖΩسԱ".chars().all(|letter| has_font(it, letter))
    });
    let is_picture = |shape: &Shape| match shape {
        Shape::Mesh(mesh) => {
            mesh.texture_id != Default::default() && mesh.vertices[0].color == Color32::WHITE
        }
        _ => false,
    };
    let has_picture = |shape: &Shape| matches!(shape, Shape::Vec(it) if it.iter().any(is_picture));
    window.wait_until("a horse", |it| {
        it.output().shapes.iter().any(|it| has_picture(&it.shape))
    });
    window.key(Key::End);
    (0..40).for_each(|_| window.key(Key::Backspace));
    assert_eq!(
        window
            .control("Your name")
            .unwrap()
            .value()
            .unwrap_or_default(),
        ""
    );
}

#[test]
fn a_long_name_keeps_its_last_word() {
    let forms = |name| Vec::from_iter(words::shortenings(name).map(|it| it.replace('\u{a0}', " ")));
    assert_eq!(
        forms("Nguyễn Thị Thảo Vân")[1..],
        ["Nguyễn Thị… Vân", "Nguyễn… Vân", "Vân"]
    );
    assert_eq!(
        forms("Lê Văn An (đang xem)")[1..],
        ["Lê… An (đang xem)", "An (đang xem)"]
    );
    assert_eq!(forms("Zoé (Red)"), ["Zoé (Red)"]);

    let long = "Nguyễn Hoàng Thị Phương Thảo Vân";
    let seats = vec![SeatPlan::Here(name(long)), SeatPlan::Here(name("An"))];
    let window = Scene::at(Peers::host(long, plan(Rules::default(), seats), 1));
    let rows = drawn(&window, '…');
    assert!(
        rows.iter()
            .filter(|row| row.ends_with("…\u{a0}Vân"))
            .count()
            == 3,
        "{rows:?}"
    );
}
