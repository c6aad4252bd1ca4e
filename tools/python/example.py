"""Play a game between two agents, and print its moves."""

import argparse
import itertools
import sys

from quartobase import Engine, EngineError


def play(engine: Engine, agents: list[str]) -> None:
    """Print each move, with its value where the agent proved one."""
    game = "start moves"
    for agent in itertools.cycle(agents):
        move = engine.move(game, agent=agent, time_ms=2000)
        game += f" {move.text}"
        print(f"{move.text:5} # {agent}, {move.value or 'a guess'}")
        if move.piece is None:
            break
    print(f"# {engine.analyze(game).status}")


def main() -> None:
    """Run the example."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default="quartobase", help="the path of the binary")
    parser.add_argument("--agents", nargs=2, default=["perfect", "greedy"], metavar=("FIRST", "SECOND"))
    parser.add_argument("--rules", choices=["classic", "squares"], default="classic")
    arguments = parser.parse_args()
    try:
        with Engine(arguments.program, rules=arguments.rules) as engine:
            play(engine, arguments.agents)
    except EngineError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
