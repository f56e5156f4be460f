use super::*;
use crate::platform::native::audio::voice::receiving::transit::LONGEST_HOLD;
use crate::platform::native::audio::voice::signals::SeededRandom;

/// Plays packets that arrive at the given milliseconds, and gives the time at which each sounded.
fn play(mut arrivals: Vec<(f64, u32)>) -> Vec<(f64, u32)> {
    arrivals.sort_by(|a, b| a.0.total_cmp(&b.0));
    let end = arrivals.last().unwrap().0 as i64 / 10 + 50;
    let mut arrivals = arrivals.into_iter().peekable();
    let (mut buffer, mut played, mut busy) = (JitterBuffer::default(), Vec::new(), 0);
    for block in 0..end {
        let now = block as f64 * 10.0;
        while let Some((_, number)) = arrivals.next_if(|&(at, _)| at <= now) {
            let opus = Vec::new();
            buffer.insert(OpusFrame { number, opus });
            assert!(buffer.waiting.len() <= CAPACITY);
        }
        if busy > 0 {
            busy -= 1;
        } else if let Some(due) = buffer.pop() {
            played.push((now, due.frame.number));
            busy = if due.behind { 0 } else { 1 };
        }
        buffer.tick();
    }
    played
}

fn sent_at(number: u32) -> f64 {
    f64::from(number) * 20.0
}

fn delays(played: &[(f64, u32)]) -> impl Iterator<Item = f64> {
    played.iter().map(|&(at, number)| at - sent_at(number))
}

#[test]
fn at_5_percent_loss_and_60_ms_of_jitter_nearly_all_that_arrives_is_played_in_order() {
    for seed in 0..5 {
        let mut random = SeededRandom::new(seed);
        let mut arrivals = Vec::new();
        for last in (1..3000).step_by(2) {
            let at = sent_at(last) + f64::from(random.between(0.0, 60.0));
            if random.between(0.0, 1.0) >= 0.05 {
                arrivals.extend([(at, last - 1), (at, last)]);
            }
        }
        let played = play(arrivals.clone());
        let share = played.len() as f64 / arrivals.len() as f64;
        let mean = delays(&played).sum::<f64>() / played.len() as f64;
        println!("seed {seed}: {share:.4} played, after {mean:.0} ms");
        // The first frame of a packet has already waited 20 ms for the second.
        assert!(share > 0.99 && mean < 20.0 + 70.0);
        assert!(played.is_sorted_by(|a, b| a.1 < b.1));
    }
}

#[test]
fn the_delay_grows_with_the_jitter_and_shrinks_again() {
    let mut random = SeededRandom::new(1);
    let arrival = |number| {
        let jitter = if (500..1000).contains(&number) {
            120.0
        } else {
            2.0
        };
        (
            sent_at(number) + f64::from(random.between(0.0, jitter)),
            number,
        )
    };
    let played = play((0..1500).map(arrival).collect());
    let delays: Vec<_> = delays(&played).collect();
    assert!(played.len() > 1475, "{}", played.len());
    assert!(delays[400] <= 20.0 && delays[900] >= 110.0 && delays[1400] <= 20.0);
}

#[test]
fn an_hour_with_a_fast_or_slow_clock_adds_no_delay_and_loses_nothing() {
    const HOUR: u32 = 180_000;
    for pace in [0.9997, 1.0003] {
        let arrival = |number| sent_at(number) * pace;
        let played = play((0..HOUR).map(|number| (arrival(number), number)).collect());
        assert_eq!(played.len(), HOUR as usize);
        assert!(
            played
                .iter()
                .all(|&(at, number)| at - arrival(number) <= 30.0)
        );
    }
}

#[test]
fn what_a_stalled_network_held_back_is_dropped() {
    for stall in [500.0, 3000.0] {
        let arrival = |number| match sent_at(number) {
            at if (2000.0..2000.0 + stall).contains(&at) => (2000.0 + stall, number),
            at => (at, number),
        };
        let played = play((0..700).map(arrival).collect());
        let longest = (LONGEST_HOLD + TOO_LATE) as f64 * 10.0;
        assert!(delays(&played).all(|delay| delay <= longest), "{stall}");
        assert!(delays(&played).last().unwrap() <= 20.0, "{stall}");
        assert!(played.len() >= 700 - stall as usize / 20, "{stall}");
    }
}

#[test]
fn a_talker_who_restarts_is_heard_at_once() {
    let before = (0..100).map(|frame| (sent_at(frame), frame + 90_000));
    let after = (0..100).map(|frame| (sent_at(frame + 120), frame));
    assert_eq!(play(before.chain(after).collect()).len(), 200);
}

#[test]
fn a_repeated_packet_is_played_once() {
    let twice = |number| [(sent_at(number), number), (sent_at(number) + 30.0, number)];
    assert_eq!(play((0..100).flat_map(twice).collect()).len(), 100);
}
