"""Pictures as pixels."""

from functools import partial

import numpy as np
import pytest
import resvg_py
from helpers import random_game

from subdivision_core.render._raster import to_rgb


def has_colour(frame, colour):
    return (frame == list(bytes.fromhex(colour[1:]))).all(axis=2).any()


@pytest.mark.parametrize("players", [1, 3])
def test_frames_keep_one_size_and_differ(players):
    history = random_game(players).history()
    moments = {(game.state.round, not game.state.turn): game for game in history}.values()
    frames = [to_rgb(game) for game in moments]
    ((shape, dtype),) = {(frame.shape, frame.dtype) for frame in frames}
    assert (shape[2], dtype) == (3, np.uint8)
    assert len({frame.tobytes() for frame in frames}) == len(frames)


def test_tiles_show_on_a_machine_without_fonts(monkeypatch):
    bare = partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    monkeypatch.setattr(resvg_py, "svg_to_bytes", bare)
    game = random_game(1)
    frame, board = to_rgb(game), game.state.players[0].board
    assert board.zones
    assert all(has_colour(frame, board.variant.zone(board.tile(at)).colour) for at in board.zones)
