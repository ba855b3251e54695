"""Where content came from, as logs record it."""

from attrs import field, frozen

from .._vocabulary.values import Immutable


@frozen(kw_only=True)
class Origin(Immutable):
    """Where some content came from."""

    plugin: str
    """The name of the entry point, module or object."""
    distribution: str | None = None
    """What to install to get it, if it was installed."""
    version: str | None = None
    """The version of that distribution."""
    _file: str | None = field(default=None, repr=False)

    def __str__(self) -> str:
        installed = f" ({self.distribution} {self.version})" if self.distribution else ""
        return self.plugin + installed
