"""Defines the documents that a campaign keeps, and the events that file and show them."""

from typing import Literal

from appliance.games.values import Value
from appliance.games.views import Document

MOST_FILED = 20
"""This is a few evenings' worth. Older documents go, so that a snapshot stays small."""


class Handout(Value):
    """Only the GM sees a handout until it is shown."""

    id: str
    kind: str
    title: str
    text: str


class Papers(Value):
    handouts: dict[str, Handout] = {}
    filed: tuple[Document, ...] = ()
    """These have been shown to the table, and the newest is last."""
    on_screen: Document | None = None
    episodes: int = 0


class HandoutWritten(Value):
    """A handout is written or edited, or with none it is removed."""

    type: Literal["handout-written"] = "handout-written"
    id: str
    handout: Handout | None


class DocumentShown(Value):
    type: Literal["document-shown"] = "document-shown"
    document: Document
    again: bool = False
    """It is on file already."""


class Photographed(Value):
    type: Literal["photographed"] = "photographed"
    roll: str
    picture: str


PaperEvent = HandoutWritten | DocumentShown | Photographed


def apply(papers: Papers, event: PaperEvent) -> Papers:
    match event:
        case HandoutWritten(handout=Handout() as handout):
            return papers.replace(handouts=papers.handouts | {event.id: handout})
        case HandoutWritten():
            kept = {id_: each for id_, each in papers.handouts.items() if id_ != event.id}
            return papers.replace(handouts=kept)
        case DocumentShown(document=document, again=True):
            return papers.replace(on_screen=document)
        case DocumentShown(document=document):
            return papers.replace(
                filed=(*papers.filed, document)[-MOST_FILED:],
                on_screen=document,
                episodes=papers.episodes + document.is_recap,
            )
        case _:
            return papers
