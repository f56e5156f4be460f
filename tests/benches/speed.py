"""Times `cavalcade simulate` beside OpenSpiel's `maedn`, both with four random players.

    pip install open_spiel
    python tests/benches/speed.py target/release/cavalcade

The contenders take turns, and each keeps its best round, so that other load on the machine
disturbs the ratios as little as it can.
"""

import argparse
import importlib
import json
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

OPEN_SPIEL_GAMES = 4_000
CAVALCADE_ROLLS = 40_000_000
ROLLS_TO_A_GAME = {
    "petits-chevaux": 460,
    "ca-ngua": 620,
    "ca-ngua-two-dice": 270,
    "petits-chevaux-traditional": 1470,
    "ca-ngua-traditional": 840,
}
BASELINE = "OpenSpiel maedn"
ONE_THREAD = "petits-chevaux"
TWO_THREADS = "petits-chevaux, two threads"


def open_spiel_speed() -> float:
    """Rolls a second, counting only the time spent inside OpenSpiel's C++ game loop."""
    pyspiel = importlib.import_module("pyspiel")
    game = pyspiel.load_game("maedn", {"players": 4})
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]
    rolls, seconds = 0, 0.0
    for seed in range(OPEN_SPIEL_GAMES):
        state = game.new_initial_state()
        start = time.perf_counter()
        pyspiel.evaluate_bots(state, bots, seed)
        seconds += time.perf_counter() - start
        # Each roll is followed by one action, which is a pass if the roll is lost.
        rolls += len(state.history()) // 2
    return rolls / seconds


def cavalcade_speed(program: Path, game: str, threads: int) -> float:
    """Rolls a second, as `simulate` reports them."""
    games = threads * CAVALCADE_ROLLS // ROLLS_TO_A_GAME[game]
    arguments = f"simulate --game {game} --games {games} --threads {threads} --json"
    result = json.loads(subprocess.check_output([program, *arguments.split()]))
    return float(result["rolls"] / result["seconds"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("cavalcade", type=Path, help="a release build of the program")
    parser.add_argument("--rounds", type=int, default=5, choices=range(1, 21))
    arguments = parser.parse_args()
    program = arguments.cavalcade.resolve(strict=True)

    contenders: dict[str, Callable[[], float]] = {BASELINE: open_spiel_speed}
    for game in ROLLS_TO_A_GAME:
        contenders[game] = partial(cavalcade_speed, program, game, 1)
    contenders[TWO_THREADS] = partial(cavalcade_speed, program, ONE_THREAD, 2)

    best = dict.fromkeys(contenders, 0.0)
    for _ in range(arguments.rounds):
        for name, measure in contenders.items():
            best[name] = max(best[name], measure())

    print("| game | million rolls a second | times OpenSpiel |\n| --- | --- | --- |")
    for name, speed in best.items():
        print(f"| {name} | {speed / 1e6:.1f} | {speed / best[BASELINE]:.1f} |")
    print(f"\nTwo threads make {best[TWO_THREADS] / best[ONE_THREAD]:.2f} times one.")


if __name__ == "__main__":
    main()
