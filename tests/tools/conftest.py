"""Running the command line in this process."""

from types import FunctionType

import pytest

from subdivision_core._cli import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        try:
            found = main(list(map(str, arguments)))
        except SystemExit as stop:
            found = stop.code
        output = capsys.readouterr()
        assert found == status, output.err
        return output

    return run


@pytest.fixture
def play(monkeypatch, capsys, tmp_path):
    """Run the command, typing some lines. A line may be an exception, or a function."""
    monkeypatch.chdir(tmp_path)

    def play(flags, lines, status=0):
        lines = iter(lines)

        def answer(prompt):
            print(prompt)
            line = next(lines, EOFError)
            if isinstance(line, FunctionType):
                line = line()
            if not isinstance(line, str):
                raise line
            return line

        monkeypatch.setattr("builtins.input", answer)
        assert main(["play", *map(str, flags)]) == status
        return "".join(capsys.readouterr())

    return play


@pytest.fixture
def without_the_kernel(monkeypatch):
    """Take advice from ``search``, as compiling ``expert`` would be most of a test's time."""
    monkeypatch.setattr("subdivision_core.bots._review.kernel_runs", lambda _: False)
