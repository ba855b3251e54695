import json

import pytest
from golden import FOLDER, GAMES, playthrough


@pytest.mark.parametrize("name", GAMES)
def test_play_repeats_the_first_release(name):
    recorded = (FOLDER / f"{name}.jsonl").read_text("utf-8").splitlines()
    for line, now in zip(recorded, playthrough(name), strict=True):
        assert now == json.loads(line)
