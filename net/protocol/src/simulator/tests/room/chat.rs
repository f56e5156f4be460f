use cavalcade_core::PlainText;

use super::lobby;
use crate::simulator::network::Address;
use crate::simulator::world::{World, seconds};
use crate::wire::Frame;
use crate::{Chat, Command, Event, Reason, Role};

fn say(text: &str) -> Command {
    Command::Say(Chat::Text(PlainText::new(text).unwrap()))
}

/// Each line, with a question mark if it does not look sent.
fn lines(world: &World, address: Address) -> Vec<String> {
    let lines = world.view_at(address).chat.into_iter();
    Vec::from_iter(lines.map(|line| match line.chat {
        Chat::Text(text) if line.is_sent => text.to_string(),
        Chat::Text(text) => format!("{text}?"),
        Chat::Phrase(phrase) => format!("{phrase:?}"),
    }))
}

#[test]
fn a_line_reaches_the_room_once_and_says_who_only_watches() {
    let mut world = lobby(1, 1);
    world.join(2, Role::Watch);
    world.cheat(2, |_, _, sent| vec![sent; 20]);
    world.ask(2, say("Chào cả nhà"));
    for address in 0..3 {
        assert_eq!(lines(&world, address), ["Chào cả nhà"]);
        let line = &world.view_at(address).chat[0];
        assert!(line.is_spectator && line.name == world.machines[2].name);
    }
}

#[test]
fn a_flood_is_refused_at_its_own_screen() {
    let mut world = lobby(1, 1);
    (0..21).for_each(|it| world.command(1, say(&it.to_string())));
    let refusal = Event::Refused(Some(crate::Action::Say), Reason::TooFast);
    assert_eq!(world.machines[1].events, [refusal]);
    world.run_for(seconds(3));
    assert_eq!(
        lines(&world, 0),
        Vec::from_iter((0..20).map(|it| it.to_string()))
    );
}

#[test]
fn a_line_that_nobody_has_does_not_look_sent_and_arrives_after_both_have_restarted() {
    let mut world = lobby(1, 1);
    world.ask(0, say("one"));
    world.crash(1);
    world.ask(0, say("two"));
    world.reload(0);
    assert_eq!(lines(&world, 0), ["one", "two?"]);
    world.restart(1);
    world.run_for(seconds(2));
    assert!((0..2).all(|it| lines(&world, it) == ["one", "two"]));
}

#[test]
fn a_sleeper_gets_what_was_said_in_order_even_from_somebody_who_has_left() {
    let mut world = lobby(2, 2);
    world.fall_asleep(2);
    for (address, text) in [(1, "one"), (0, "two"), (1, "three")] {
        world.ask(address, say(text));
    }
    world.leave(1);
    world.wake_device(2);
    world.ask(2, say("four"));
    world.run_for(seconds(3));
    for address in [0, 2] {
        assert_eq!(lines(&world, address), ["one", "two", "three", "four"]);
    }
}

#[test]
fn nobody_can_speak_under_anothers_key() {
    let mut world = lobby(2, 2);
    let victim = world.machines[2].key();
    world.cheat(1, move |_, _, mut sent| {
        match &mut sent {
            Frame::Chat(signed) => signed.line.from = victim,
            Frame::Items(items) => items.lines.iter_mut().for_each(|it| it.line.from = victim),
            _ => {}
        }
        vec![sent]
    });
    world.ask(1, say("I cheated"));
    world.run_for(seconds(10));
    assert!(lines(&world, 0).is_empty());
}
