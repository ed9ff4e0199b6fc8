"""Saves an evening's recap as one web page that holds its own photographs."""

import base64
from collections.abc import Callable, Iterator
from html import escape

from appliance.games.views import Document
from appliance.store.files import write_atomically
from appliance.store.store import Store

_STYLE = """
body { max-width: 44rem; margin: 2rem auto; padding: 0 1rem; background: #ece9dd; color: #070a0c;
  font: 1.1rem/1.4 "Fira Sans Condensed", system-ui, sans-serif; overflow-wrap: anywhere }
header { background: #070a0c; color: #ffb81c; padding: .5rem 1rem; text-transform: uppercase }
h2 { color: #b01818; font-size: 1rem; text-transform: uppercase; border-bottom: 2px solid #070a0c }
table, img { width: 100% } td:last-child { text-align: right } figure { margin: 1rem 0 }
.figure { font-size: 3rem; font-weight: 700 } footer { margin-top: 2rem; color: #42535d }
"""


def keep_recap(store: Store, recap: Document, picture: Callable[[str], bytes | None]) -> None:
    """Raises `StoreError`."""
    page = "\n".join(_html(recap, store.journal.name, picture))
    write_atomically(store.folder.recaps / f"{store.campaign.key}-{recap.id}.html", page.encode())


def _html(recap: Document, campaign: str, picture: Callable[[str], bytes | None]) -> Iterator[str]:
    name = escape(f"{campaign} · {recap.kind}")
    yield '<!doctype html><html lang="en"><meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width">'
    yield f"<title>{name}</title><style>{_STYLE}</style>"
    yield f"<header>{escape(recap.issuer)} · {name}</header><h1>{escape(recap.title)}</h1>"
    yield f'<p><span class="figure">{escape(recap.figure)}</span> {escape(recap.caption)}</p>'
    for part in recap.parts:
        yield f"<h2>{escape(part.title)}</h2><table>"
        for item in part.items:
            yield f"<tr><td>{escape(item.label)}</td><td>{escape(item.amount)}</td></tr>"
        yield "</table>"
    for photo in recap.photos:
        if jpeg := picture(photo.picture):
            source = f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
            yield f'<figure><img alt="The dice" src="{source}">'
            yield f"<figcaption>{escape(photo.caption)}</figcaption></figure>"
    yield f"<footer>{escape(recap.small_print)}</footer></html>"
