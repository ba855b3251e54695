"""Tells PyInstaller, through an entry point, where our hook is."""

from pathlib import Path


def hook_folders() -> list[str]:
    """The folders that PyInstaller searches for ``hook-subdivision_core.py``."""
    return [str(Path(__file__).with_name("hooks"))]
