"""Plugins' answers held against each other: who has each id, and who is left out."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple, cast

from .._board.layout import BoardLayout
from .._game.errors import InvalidLog
from .._play.rules import Rules, check_content
from .._rules.origin import Origin
from .._variant.variant import Variant, check_playable
from .._vocabulary import limits
from .._vocabulary.errors import ContentTooLarge, PluginError
from .._vocabulary.text import brief, listing, suggestion
from .holding import held_by, is_same
from .kinds import FIELDS, NOUNS, PARTS, Content, Item, Key, key_of, named_by, revision_of
from .loading import Answer, PluginReport

# One failure may quote another, which quotes a third.
_LONGEST_QUOTE = 1000


class _Claim(NamedTuple):
    answer: Answer
    item: Any
    """``None`` for what a content file has yet to make."""


class Catalogue:
    """The content that remains once broken plugins, and those that rely on them, are left out.

    :param peers: answers of equal standing, which may not differ on one revision of an id.
    :param extensions: answers that each take the place of earlier claims.
    """

    def __init__(self, peers: Sequence[Answer], extensions: Sequence[Answer]) -> None:
        self._answers, self._extensions = [*peers, *extensions], set(extensions)
        self._failures = {answer: answer for answer in self._answers if answer.error}
        self._unfinished: list[Answer] = []
        at_first, before = len(self._failures), -1
        while before != len(self._failures):
            before = len(self._failures)
            self._take_claims()
            for answer in self._answers:
                self._check_variants(answer)
        self._lacks_nothing = len(self._failures) == at_first

    def reports(self) -> tuple[PluginReport, ...]:
        """What became of each answer. What several plugins share is listed for its owner."""
        return tuple(
            PluginReport(origin=answer.origin, error=self._failures[answer].error)
            if answer in self._failures
            else PluginReport(origin=answer.origin, content=tuple(self._owned(answer)))
            for answer in self._answers
        )

    def ids(self, kind: type) -> tuple[str, ...]:
        """The ids of all items of one kind."""
        return tuple(id for claimed, id in self._claims if claimed is kind)

    def is_final(self, key: Key) -> bool:
        """Whether an id is here, and no further peer could claim it or change its meaning."""
        if ":" not in key[1]:
            return key in self._claims
        return self._lacks_nothing and key in self._taken_over

    def find(self, kind: type[Item], id: str, holder: Variant | None = None) -> Item:
        """The object that a variant holds for an id, or else its highest revision."""
        return cast("Item", self._find((kind, id), self.held_by(holder) if holder else {}))

    def revision(self, key: Key, number: int | None = None) -> Content | None:
        """One revision of an item, by default its highest, if it is here."""
        claims = self._claims_to(key)
        number = number or max((revision_of(each.item) for each in claims), default=0)
        claims = [each for each in claims if revision_of(each.item) == number]
        found = claims[:1] + [each for each in claims[1:] if not _repeats(claims[0], each)]
        if len(found) > 1:
            plugins = listing(str(answer.origin) for answer, _ in found)
            problem = f"the {NOUNS[key[0]]} {key[1]!r} is claimed by {plugins}"
            raise PluginError(f"{problem}; keep only one of them, or raise one's revision")
        return found[0].item if found else None

    def held_by(self, variant: Variant) -> dict[Key, Content]:
        """The objects in a variant, but for those whose place an extension has taken."""
        return {key: item for key, item in held_by(variant).items() if not self._is_replaced(item)}

    def rules(self, variant: Variant, board: str) -> Rules:
        """A variant on one board, with all that it names."""
        check_playable(variant)
        parts, layout = self._parts(variant, PARTS), self.find(BoardLayout, board, variant)
        items = chain[Content]([variant, layout], *parts.values())
        origins = dict.fromkeys(chain(*map(self._origins, items)))
        return Rules(variant=variant, layout=layout, origins=tuple(origins), **parts)

    def require(self, answer: Answer) -> None:
        """Raise the reason for which an answer was left out, if it was."""
        if failure := self._failures.get(answer):
            raise failure.error_type(failure.error or "")

    def missing(self, id: str, *kinds: type) -> PluginError:
        """The error for an id that is of none of these kinds."""
        failures, wanted = self._failures.values(), {(kind, id) for kind in kinds}
        culprits = [each for each in failures if wanted & {*each.keys, *map(key_of, each.held)}]
        suspects = [each for each in failures if not each.keys and ":" in id]
        near = "" if culprits else suggestion(id, [id for kind in kinds for id in self.ids(kind)])
        causes = "".join(
            f" (the plugin {each.origin} was left out: {str(each.error)[:_LONGEST_QUOTE]})"
            for each in culprits or suspects
        )
        nouns = " or ".join(NOUNS[kind] for kind in kinds)
        error = culprits[0].error_type if culprits else PluginError
        return error(f"there is no {nouns} {brief(id)}{near}{causes}")

    def _find(self, key: Key, held: dict[Key, Content]) -> Content:
        if item := held.get(key) or self.revision(key):
            return item
        raise self.missing(key[1], key[0])

    def _take_claims(self) -> None:
        self._claims: dict[Key, list[_Claim]] = {}
        self._taken_over: set[Key] = set()
        self._made: dict[Answer, dict[Key, Content]] = {}
        for answer in (each for each in self._answers if each not in self._failures):
            held = [item for item in answer.held if key_of(item) not in self._taken_over]
            if answer in self._extensions:
                held += [item for item in answer.held if key_of(item) in answer.keys]
                self._make_way(answer.keys, held)
            for item in (*answer.content, *held):
                self._claims.setdefault(key_of(item), []).append(_Claim(answer, item))
            for key in answer.file._pending if answer.file else ():
                self._claims.setdefault(key, []).append(_Claim(answer, None))

    def _make_way(self, keys: list[Key], held: list[Content]) -> None:
        """What an extension gives by name replaces every revision; what it holds, only its own."""
        self._taken_over.update(keys)
        self._claims |= {key: [] for key in keys}
        for item in held:
            self._claims[key_of(item)] = [
                each
                for each in self._claims.get(key_of(item), ())
                if revision_of(each.item) != revision_of(item) or is_same(each.item, item)
            ]

    def _claims_to(self, key: Key) -> list[_Claim]:
        return [
            _Claim(answer, made)
            for answer, item in self._claims.get(key, ())
            if (made := item or self._finished(answer).get(key))
        ]

    def _is_replaced(self, item: Content) -> bool:
        key = key_of(item)
        return key in self._taken_over and not any(is_same(item, c.item) for c in self._claims[key])

    def _finished(self, answer: Answer) -> dict[Key, Content]:
        """The items of a content file that build on other content."""
        if (file := answer.file) and answer not in self._made and answer not in self._failures:
            if answer in self._unfinished:
                raise PluginError(f"{file._id!r} would build on itself")
            if len(self._unfinished) >= limits.NESTING:
                problem = f"files build on each other past the limit of {limits.NESTING}"
                raise ContentTooLarge(problem)
            self._unfinished.append(answer)
            try:
                self._made[answer] = {key_of(item): item for item in file._finish(self)}
            except InvalidLog as error:
                self._failures[answer] = answer.failed(error)
            self._unfinished.pop()
        return self._made.get(answer, {})

    def _owned(self, answer: Answer) -> Iterator[Content]:
        yield from (*answer.content, *self._finished(answer).values())
        yield from (item for item in answer.held if self._owner(item) is answer)

    def _owner(self, item: Content) -> Answer | None:
        """Of the plugins that have an item, the one whose namespace it is in, if installed."""
        key, prefix = key_of(item), f"{item.id.partition(':')[0]}:"
        return max(
            (claim.answer for claim in self._claims_to(key) if is_same(item, claim.item)),
            key=lambda answer: (
                any(id.startswith(prefix) for _, id in answer.keys),
                bool(answer.origin.distribution),
                key in answer.keys,
            ),
            default=None,
        )

    def _origins(self, item: Content) -> Iterator[Origin]:
        """Where an item came from and, for a content file's variant, all that it extends."""
        answer = self._owner(item)
        yield answer.origin if answer else Origin(plugin=item.id)
        if isinstance(item, Variant) and answer and answer.file and ":" in answer.file._extends:
            yield from self._origins(self.find(Variant, answer.file._extends))

    def _check_variants(self, answer: Answer) -> None:
        try:
            for item in (*answer.content, *self._finished(answer).values()):
                if isinstance(item, Variant) and answer not in self._failures:
                    parts = self._parts(item, FIELDS, to_check=True)
                    boards, tiles = parts["boards"], parts["bonus_tiles"]
                    check_content(item, boards, tiles, parts["scoring_rules"])
        except PluginError as error:
            self._failures[answer] = answer.failed(error)

    def _parts(
        self, variant: Variant, fields: Mapping[str, type], *, to_check: bool = False
    ) -> dict[str, Any]:
        """The items that some fields name. An id claimed twice is an error only when used."""
        held = self.held_by(variant)
        try:
            return {
                part: tuple(
                    self._find(key, held)
                    for key in dict.fromkeys((kind, id) for id in named_by(variant, part))
                    if not to_check or key in held or len(self._claims.get(key, ())) < 2
                )
                for part, kind in fields.items()
            }
        except PluginError as error:
            raise PluginError(f"variant {variant.id!r} cannot be put together: {error}") from None


def _repeats(one: _Claim, other: _Claim) -> bool:
    """Whether two claims are no conflict. Two distributions may share an object, not copy it."""
    are_installed = one.answer.origin.distribution and other.answer.origin.distribution
    return one.item is other.item if are_installed else is_same(one.item, other.item)
