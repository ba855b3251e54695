"""The steps that several kinds of request share."""

import secrets
from base64 import b64decode
from contextlib import AbstractContextManager

from attrs import asdict, define

import subdivision_core as sub

from . import playing, replaying, scoring, storing, tables
from .protocol import Bookmark, Record, Refused, Request
from .words import _, shown_names


@define
class Visit:
    """One request, with the game or table that it is about."""

    request: Request
    saved: str | None
    registry: sub.Registry
    to_save: str | None = None

    def record(self, kind: type | None = None) -> Record:
        if not self.saved:
            raise Refused(_("That game is not kept here. Open another, or start a new one."))
        record = storing.restore(self.request.key, self.saved, self.registry)
        if kind and not isinstance(record.subject, kind):
            raise Refused(_("That cannot be done here."))
        return record

    def speaking(self, rules: sub.Rules) -> AbstractContextManager:
        """The reader's language, with the words of the game's plugins."""
        return sub.language(self.request.language, rules)

    def table(self, record: Record, bookmark: Bookmark, *, hint: bool = False) -> tables.Table:
        subject = record.subject
        if isinstance(subject, sub.Position):
            return scoring.table(subject, bookmark)
        if (names := shown_names(subject.names)) != subject.names:
            subject = subject.with_names(names)
        if bookmark.move is None and record.people:
            return playing.table(subject, record.people, bookmark, hint=hint)
        return replaying.table(subject, bookmark, self.registry, can_resume=bool(record.people))

    def show(self, record: Record, bookmark: Bookmark, *, hint: bool = False) -> dict:
        with self.speaking(record.subject.rules):
            table = self.table(record, bookmark, hint=hint)
            return tables.screen(table) | {"key": record.key, "bookmark": asdict(table.bookmark)}

    def keep(self, record: Record, bookmark: Bookmark) -> dict:
        self.to_save = storing.save(record)
        return self.show(record, bookmark)

    def begin(self, subject: sub.Game | sub.Position, bookmark: Bookmark | None = None) -> dict:
        return self.keep(Record(secrets.token_urlsafe(), subject), bookmark or Bookmark())

    def sit_down(self, game: sub.Game) -> dict:
        seats, request = range(len(game.names)), self.request
        if request.seat not in seats:
            raise Refused(_("That cannot be done here."))
        people = (request.seat,) if request.with_bots else tuple(seats)
        game = playing.let_bots_play(game, people)
        return self.keep(Record(secrets.token_urlsafe(), game, people), Bookmark())

    def file(self) -> bytes:
        try:
            return b64decode(self.request.file or "")
        except ValueError as error:
            raise Refused(str(error)) from None

    def rules(self, board: str | None) -> sub.Rules:
        request = self.request
        variant = request.variant if request.file is None else sub.loads_content(self.file())
        return self.registry.rules(variant, board)
