"""The manual's links lead somewhere, and the functions that it links to are there."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*/*.md"), *ROOT.glob("[!.]*/README.md")]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def leads_somewhere(page, label, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    if not target.exists():
        return False
    if target.suffix == ".py" and (code := re.fullmatch(r"`([\w.]+)`", label)):
        defined = re.findall(r"(?:def|class) (\w+)", target.read_text(encoding="utf-8"))
        return code[1].endswith(".py") or set(code[1].split(".")) <= set(defined)
    return not anchor or anchor in anchors(target)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\[([^\[\]]*)\]\((?!https?:)([^)]+)\)", page.read_text(encoding="utf-8"))
    assert [link for label, link in links if not leads_somewhere(page, label, link)] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    pages = (page.relative_to(ROOT).as_posix() for page in ROOT.glob("docs/*/*.md"))
    assert [page for page in pages if page not in readme] == []
