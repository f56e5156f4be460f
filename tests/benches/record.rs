//! The size of four-player records, and the time to verify one.

#[path = "../../core/tests/record/play.rs"]
mod play;

use cavalcade_core::{Game, Record};

fn main() {
    println!("game                        mean bytes  most bytes  most rolls (200 games each)");
    for game in Game::ALL {
        let records: Vec<Record> = (0..200)
            .map(|seed| play::four_people(game.rules(), seed))
            .collect();
        let sizes = records.iter().map(|record| record.to_bytes().len());
        let mean = sizes.clone().sum::<usize>() / records.len();
        let most = sizes.max().unwrap_or_default();
        let rolls = records
            .iter()
            .map(|record| record.log().rolls())
            .max()
            .unwrap_or_default();
        println!("{:28}{mean:10}{most:12}{rolls:12}", game.to_string());
    }
    divan::main();
}

#[divan::bench(args = Game::ALL)]
fn verify(bencher: divan::Bencher, game: Game) {
    let bytes = play::four_people(game.rules(), 0).to_bytes();
    bencher.bench(|| Record::from_bytes(&bytes));
}
