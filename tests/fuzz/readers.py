"""Coverage-guided fuzzing of the readers. Needs the group ``fuzz``.

python tests/fuzz/readers.py log|position|view|content|diagram -max_total_time=300
"""

import json
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["subdivision_core"]):
    import subdivision_core as sub
    from subdivision_core import loads, loads_content, loads_position, view_from_dict

sys.path.append(str(Path(__file__).parents[1] / "formats"))
from guilds import CODE, GUILDS

FROZEN = Path(__file__).parents[1] / "data" / "frozen"
LATEST = FROZEN / "0.3.0"
WITH_VARIANT = CODE.extended(GUILDS)


def check_round_trip(game):
    try:
        again = loads(text := sub.dumps(game), registry=CODE)
        assert (again, sub.dumps(again), again.scores()) == (game, text, game.scores())
    except sub.InvalidLog as error:
        raise AssertionError("we cannot read what we wrote") from error


def read_log(data):
    game = loads(data, registry=CODE)
    check_round_trip(game)


def read_position(data):
    position = loads_position(data, registry=CODE)
    str(position)
    check_round_trip(sub.new_game(len(position.names), seed=1, start=position))


def read_view(data):
    try:
        value = json.loads(data)
    except (ValueError, RecursionError):
        return
    sub.view_to_dict(view_from_dict(value, registry=CODE))


def read_content(data):
    box = loads_content(data)
    rules = WITH_VARIANT.rules(box)
    game = sub.new_game(rules.variant.min_players, seed=1, variant=rules)
    while not game.is_over and game.action_count < 30:
        game = game.play(game.legal_actions(game.to_act[0])[0])
    check_round_trip(game)


def read_diagram(data):
    sub.BoardLayout(id="fuzz:board", diagram=data.decode(errors="replace"))


def seeds():
    logs = [json.loads(path.read_bytes()) for path in sorted(FROZEN.rglob("*-log.json"))]
    short = [log | {"actions": log["actions"][:12], "scores": None} for log in logs]
    decks = sub.load(LATEST / "decks-unfinished-log.json", registry=CODE)
    games = [decks, decks.at(0), sub.load(FROZEN / "start-log.json").at(9)]
    toml = (FROZEN / "content.toml").read_text("utf-8")
    return {
        "log": (read_log, list(map(json.dumps, short))),
        "position": (
            read_position,
            [path.read_text("utf-8") for path in FROZEN.rglob("*position.json")],
        ),
        "view": (read_view, [json.dumps(sub.view_to_dict(game.view(0))) for game in games]),
        "content": (
            read_content,
            [
                toml,
                (LATEST / "decks.toml").read_text("utf-8"),
                "version=3\nextends='guilds:guilds'\ndecks.goals.draw=3\ncounters.favour=0",
                "version=1\nrules.rounds=2\nzones.farm={per_player=2,builds='park',arrows=['e']}",
            ],
        ),
        "diagram": (read_diagram, [toml.split('"""')[1], "star-1 .\n  tree+2\nhighway: A1:E"]),
    }


def main(name, *flags):
    read, examples = seeds()[name]

    def attempt(data):
        with suppress(sub.SubdivisionError):
            read(data)

    corpus = tempfile.mkdtemp(prefix=f"fuzz-{name}-")
    for number, example in enumerate(examples):
        Path(corpus, str(number)).write_text(example, "utf-8")
    atheris.Setup(
        [sys.argv[0], corpus, f"-artifact_prefix={corpus}/", "-timeout=5", *flags], attempt
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
