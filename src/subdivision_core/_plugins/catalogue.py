"""Plugins' offers held against each other: who has each id, and who is left out."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, cast

from .._board.layout import BoardLayout
from .._game.errors import InvalidLog
from .._play.rules import check_content
from .._rules.origin import Origin
from .._variant.variant import Variant
from .._vocabulary import limits
from .._vocabulary.errors import ContentTooLarge, PluginError
from .._vocabulary.text import brief, listing, suggestion
from .kinds import NOUNS, PARTS, Content, Item, Key
from .loading import Offer, PluginReport

# One failure may quote another, which quotes a third.
_LONGEST_QUOTE = 1000


class Catalogue:
    """The content that remains once broken plugins, and those that rely on them, are left out.

    :param peers: offers of equal standing, for which one id claimed twice is a conflict.
    :param extensions: offers that each take the place of earlier claims.
    """

    def __init__(self, peers: Sequence[Offer], extensions: Sequence[Offer]) -> None:
        self._offers = [*peers, *extensions]
        self._extensions = set(extensions)
        self._failures = {offer: offer for offer in self._offers if offer.error}
        self._unfinished: list[Offer] = []
        at_first, before = len(self._failures), -1
        while before != len(self._failures):
            before = len(self._failures)
            self._take_claims()
            self._check_variants()
        self.lacks_nothing = len(self._failures) == at_first
        """Whether no plugin was left out here, so that more plugins could bring none back."""

    def reports(self) -> tuple[PluginReport, ...]:
        """What became of each offer."""
        return tuple(
            PluginReport(origin=offer.origin, error=self._failures[offer].error)
            if offer in self._failures
            else PluginReport(origin=offer.origin, content=tuple(self._items[offer].values()))
            for offer in self._offers
        )

    def ids(self, kind: type) -> tuple[str, ...]:
        """The ids of all items of one kind."""
        return tuple(id for claimed, id in self._claims if claimed is kind)

    def has(self, kind: type, id: str) -> bool:
        """Whether any plugin claims the id."""
        return (kind, id) in self._claims

    def is_final(self, kind: type, id: str) -> bool:
        """Whether an id is here, and no further peer could claim it or change its meaning."""
        claims = self._claims.get((kind, id))
        if not claims:
            return False
        return ":" not in id or (self.lacks_nothing and claims[0] in self._extensions)

    def find(self, kind: type[Item], id: str) -> Item:
        """The one item with an id."""
        offer = self._owner(kind, id)
        if (kind, id) not in self._items[offer]:
            self._finish(offer)
        if (kind, id) not in self._items[offer]:
            raise self.missing(id, kind)
        return cast("Item", self._items[offer][kind, id])

    def origins(self, kind: type, id: str) -> Iterator[Origin]:
        """Where an item came from and, for a content file's variant, all that it extends."""
        offer = self._owner(kind, id)
        yield offer.origin
        while kind is Variant and offer.recipe and ":" in offer.recipe.extends:
            offer = self._owner(Variant, offer.recipe.extends)
            yield offer.origin

    def require(self, offer: Offer) -> None:
        """Raise the reason for which an offer was left out, if it was."""
        if failure := self._failures.get(offer):
            raise failure.error_type(failure.error or "")

    def missing(self, id: str, *kinds: type) -> PluginError:
        """The error for an id that is of none of these kinds."""
        failures = list(self._failures.values())
        culprits = [each for each in failures if any((kind, id) in each.claims for kind in kinds)]
        suspects = [each for each in failures if not each.claims and ":" in id]
        near = "" if culprits else suggestion(id, [id for kind in kinds for id in self.ids(kind)])
        causes = "".join(
            f" (the plugin {each.origin} was left out: {str(each.error)[:_LONGEST_QUOTE]})"
            for each in culprits or suspects
        )
        nouns = " or ".join(NOUNS[kind] for kind in kinds)
        error = culprits[0].error_type if culprits else PluginError
        return error(f"there is no {nouns} {brief(id)}{near}{causes}")

    def _owner(self, kind: type, id: str) -> Offer:
        claims = self._claims.get((kind, id))
        if not claims:
            raise self.missing(id, kind)
        if len(claims) > 1:
            plugins = listing(str(offer.origin) for offer in claims)
            raise PluginError(
                f"the {NOUNS[kind]} {id!r} is claimed by {plugins}; keep only one of them"
            )
        return claims[0]

    def _take_claims(self) -> None:
        self._claims: dict[Key, list[Offer]] = {}
        self._items: dict[Offer, dict[Key, Content]] = {}
        for offer in self._offers:
            if offer not in self._failures:
                self._items[offer] = {(type(item), item.id): item for item in offer.content}
                for key in offer.claims:
                    earlier = [] if offer in self._extensions else self._claims.get(key, [])
                    item = self._items[offer].get(key)
                    if not any(item and self._items[each].get(key) is item for each in earlier):
                        self._claims[key] = [*earlier, offer]

    def _finish(self, offer: Offer) -> None:
        """Make the items of a content file that builds on other content."""
        items, recipe = self._items[offer], offer.recipe
        if not recipe or offer in self._failures or all(key in items for key in recipe.pending):
            return
        if offer in self._unfinished:
            raise PluginError(f"{recipe.id!r} would build on itself")
        if len(self._unfinished) >= limits.NESTING:
            raise ContentTooLarge(f"files build on each other past the limit of {limits.NESTING}")
        self._unfinished.append(offer)
        try:
            items.update({(type(item), item.id): item for item in recipe.finish(self)})
        except InvalidLog as error:
            self._failures[offer] = offer.failed(error)
        self._unfinished.pop()

    def _check_variants(self) -> None:
        for offer, items in self._items.items():
            self._finish(offer)
            try:
                for item in items.values():
                    if isinstance(item, Variant):
                        self._check_variant(item)
            except PluginError as error:
                self._failures[offer] = offer.failed(error)

    def _check_variant(self, variant: Variant) -> None:
        parts = {
            name: self._named(variant, kind, ids(variant)) for name, (kind, ids) in PARTS.items()
        }
        boards = self._named(variant, BoardLayout, variant.boards)
        check_content(variant, boards, parts["bonus_tiles"], parts["scoring_rules"])

    def _named(self, variant: Variant, kind: type, ids: Iterable[str]) -> tuple[Any, ...]:
        """The items that a variant names. An id claimed twice is an error only when used."""
        try:
            return tuple(
                self.find(kind, id) for id in ids if len(self._claims.get((kind, id), ())) < 2
            )
        except PluginError as error:
            raise PluginError(
                f"variant {variant.id!r} names content that no hook returns, and that was not "
                f"given to a Registry: {error}"
            ) from None
