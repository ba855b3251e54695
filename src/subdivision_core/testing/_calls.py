"""The calls that play makes to abilities and play rules, kept so that they can be made again."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from attrs import evolve

from .. import PlayRule, Rules

_OF_A_PLAY_RULE = ("forbid", "price", "cost", "react", "each_turn")


class Call(NamedTuple):
    """One question that the engine put to a rule."""

    rule: str
    name: str
    """The field that holds the function, such as ``react``."""
    function: Callable[..., object]
    arguments: tuple[object, ...]

    def verdicts(self) -> dict[str, object]:
        """What the rule says if it is asked now."""
        answer = self.function(*self.arguments)
        return {self.rule: list(answer) if isinstance(answer, Iterable) else answer}

    def gives(self) -> bool:
        """Whether the rule has anything to say: an effect, an option, a reason or a new price."""
        (answer,) = self.verdicts().values()
        return answer != self.arguments[-1] if self.name == "price" else bool(answer)


def overheard(rules: Rules, calls: list[Call]) -> Rules:
    """The same rules, whose abilities and play rules add each call to a list."""

    def ask(rule: str, name: str, function: Callable[..., object], *arguments: object) -> object:
        calls.append(Call(rule, name, function, arguments))
        return function(*arguments)

    def listening(noun: str, item: Any, *names: str) -> Any:
        rule, given = f"{noun} {item.id!r}", [name for name in names if getattr(item, name)]
        asks = {name: partial(ask, rule, name, getattr(item, name)) for name in given}
        return evolve(item, **asks)

    def play_rule(rule: PlayRule | None) -> Any:
        return rule and listening("play rule", rule, *_OF_A_PLAY_RULE)

    return evolve(
        rules,
        abilities=tuple(listening("ability", each, "options") for each in rules.abilities),
        play_rules=tuple(map(play_rule, rules.play_rules)),
        cards=tuple(evolve(card, rule=play_rule(card.rule)) for card in rules.cards),
    )
