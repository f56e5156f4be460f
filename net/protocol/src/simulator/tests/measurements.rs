//! What the protocol costs, in simulated time.

use std::time::Duration;

use cavalcade_core::{Game, Step};

use crate::simulator::world::{World, seconds, terms};

const TRIP: Duration = Duration::from_millis(100);

#[test]
fn the_others_see_the_die_after_one_trip_and_the_roller_after_two() {
    let mut world = World::playing_by(1, 4, terms(Game::PetitsChevaux, 4));
    world.network.delay_ms = 100..101;
    for machine in &mut world.machines {
        machine.thinking_ms = Some(500..501);
    }
    world.run_for(seconds(3));
    for _ in 0..60 {
        let next_roller = |world: &World| {
            world
                .machines
                .iter()
                .position(|it| it.prompt() == Some(crate::Prompt::Roll))
        };
        world.run_until(seconds(5), |world| next_roller(world).is_some());
        let roller = next_roller(&world).unwrap();
        let (click, steps) = (
            world.machines[roller].click_at.unwrap(),
            world.machines[roller].log().steps(),
        );
        let mut seen_at = [None; 4];
        world.run_until(seconds(5), |world| {
            for (seen_at, machine) in seen_at.iter_mut().zip(&world.machines) {
                let shown = machine.view().log;
                let step = shown.at(steps + 1).and_then(|log| log.last());
                *seen_at =
                    seen_at.or(matches!(step, Some(Step::Rolled { .. })).then_some(world.now));
            }
            seen_at.iter().all(Option::is_some)
        });
        let expected = std::array::from_fn(|it| {
            Some(if it == roller {
                click + 2 * TRIP
            } else {
                click + TRIP
            })
        });
        assert_eq!(seen_at, expected);
    }
}
