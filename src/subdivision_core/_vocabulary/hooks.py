"""The mark on a plugin's hooks, which the base game needs as any plugin does."""

from pluggy import HookimplMarker

PROJECT = "subdivision"

hookimpl = HookimplMarker(PROJECT)
"""The decorator that marks a function as one of the hooks."""
