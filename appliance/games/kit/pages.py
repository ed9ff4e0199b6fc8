"""Pages by path. In `sheet:3`, `sheet` names the page and `3` is its topic."""

from collections.abc import Callable
from typing import Generic

from appliance.games.game import Refusal
from appliance.games.kit.actions import Subject
from appliance.games.values import Seat
from appliance.games.views import Page

Drawing = Callable[[Subject, str, Seat], Page]


class Pages(Generic[Subject]):
    def __init__(self, *parts: "Pages[Subject]") -> None:
        """Empty, or the pages of several modules together."""
        self._pages: dict[str, tuple[Drawing[Subject], bool]] = {}
        for part in parts:
            for key, (draw, gm_only) in part._pages.items():
                self.add(key, gm_only=gm_only)(draw)

    def add(
        self, key: str, *, gm_only: bool = False
    ) -> Callable[[Drawing[Subject]], Drawing[Subject]]:
        def declare(draw: Drawing[Subject]) -> Drawing[Subject]:
            if key in self._pages:
                raise ValueError(f"the page {key!r} is declared twice")
            self._pages[key] = (draw, gm_only)
            return draw

        return declare

    def show(self, subject: Subject, path: str, seat: Seat) -> Page:
        key, _, topic = path.partition(":")
        if key not in self._pages:
            raise Refusal(f"This game has no page “{key}”.")
        draw, gm_only = self._pages[key]
        if gm_only and seat is not Seat.GM:
            raise Refusal("Only the GM can see that.")
        return draw(subject, topic, seat)
