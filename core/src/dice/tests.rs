use super::toss::fair_draw;
use super::{CHAIN_LENGTH, Chain, Toss};
use crate::hash::Hash;
use crate::keys::PlayerKey;
use crate::players::{ByPlayer, Player};
use crate::rules::Game;

const GAME: Hash = Hash([0x33; 32]);

/// The chains of the test vectors in `docs/protocol.md`.
fn chains() -> [Chain; 2] {
    [(0x01, 0x11), (0x02, 0x22)]
        .map(|(key, secret)| Chain::new(PlayerKey::from_bytes([key; 32]), [secret; 32]))
}

fn toss(chains: &[Chain], number: u32) -> Toss {
    let mut links = ByPlayer::default();
    for (player, chain) in Player::ALL.into_iter().zip(chains) {
        links[player] = chain.link(number);
    }
    Toss::new(GAME, number, links)
}

/// The expected values were worked out by a separate program, with its own ChaCha20.
#[test]
fn the_test_vectors_hold() {
    let chains = chains();
    let anchors = chains.each_ref().map(|chain| chain.anchor().to_string());
    assert_eq!(
        anchors,
        [
            "371474e026caf2d065680e5e11266463df09b50011db2ffce00b82c10227fff1",
            "9f0769405e2a7267f984052cbb54cc0cfb62ff7bbedd3de8bcc110acfaa08367"
        ]
    );
    let first = toss(&chains, 1);
    assert_eq!(
        first.seed().to_string(),
        "dd7543f595c9dbbc0593faa5b76d68d004c48653786a3a1f3145bd20355e5dbe"
    );
    let two_dice = Game::CaNguaTwoDice.rules();
    let faces = (1..=6).flat_map(|number| toss(&chains, number).roll(&two_dice).faces().to_vec());
    assert_eq!(
        faces.collect::<Vec<_>>(),
        [3, 5, 4, 5, 1, 2, 1, 4, 2, 4, 6, 4]
    );
}

#[test]
fn each_draw_has_the_same_number_of_bytes() {
    for sides in [2, 3, 4, 6] {
        let count = |draw| {
            (0..=255)
                .filter(|&byte| fair_draw(byte, sides) == Some(draw))
                .count()
        };
        assert!((0..sides).all(|draw| count(draw) == 256 / usize::from(sides)));
    }
}

#[test]
fn a_whole_chain_of_rolls_is_uniform_and_independent() {
    let (chains, rules) = (chains(), Game::CaNguaTwoDice.rules());
    let rolls: Vec<_> = (0..CHAIN_LENGTH)
        .map(|number| toss(&chains, number).roll(&rules))
        .collect();
    let chi_squared = |pairs: Vec<(u8, u8)>| {
        let expected = pairs.len() as f64 / 36.0;
        let mut counts = [0.0; 36];
        for (one, other) in pairs {
            counts[usize::from(6 * (one - 1) + other - 1)] += 1.0;
        }
        counts
            .iter()
            .map(|count: &f64| (count - expected).powi(2) / expected)
            .sum::<f64>()
    };
    let within_a_roll = rolls.iter().map(|roll| (roll.faces()[0], roll.faces()[1]));
    let across_rolls = rolls
        .chunks(2)
        .map(|two| (two[0].faces()[0], two[1].faces()[0]));
    // With 35 degrees of freedom, fair dice fall outside this range once in 500 times.
    for score in [
        chi_squared(within_a_roll.collect()),
        chi_squared(across_rolls.collect()),
    ] {
        assert!((14.7..66.6).contains(&score), "{score}");
    }
}

#[test]
fn a_link_leads_to_its_anchor_only_with_its_own_key_and_index() {
    let [chain, _] = chains();
    let (owner, copier) = (
        PlayerKey::from_bytes([1; 32]),
        PlayerKey::from_bytes([2; 32]),
    );
    let end = |key, index| chain.link(5).unwrap().back_to_anchor(key, index).last();
    assert_eq!(end(owner, 5), Some(chain.anchor()));
    assert_ne!(end(copier, 5), Some(chain.anchor()));
    assert_ne!(end(owner, 4), Some(chain.anchor()));
    assert_eq!(chain.link(CHAIN_LENGTH), None);
}
