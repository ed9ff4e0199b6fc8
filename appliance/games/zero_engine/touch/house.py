"""The house rules in force, so that a group can see that its file was taken."""

from appliance.games.kit.pages import Pages
from appliance.games.values import Seat
from appliance.games.views import Page, Row, Section
from appliance.games.zero_engine.house_rules import changes
from appliance.games.zero_engine.world import World

pages = Pages[World]()


@pages.add("house-rules")
def house_rules(world: World, topic: str, seat: Seat) -> Page:
    rows = tuple(
        Row(title=change.name, note=change.how, tags=(change.table.replace("_", " "),))
        for change in changes(world.rules)
    )
    text = "" if rows else "The tables are the book's."
    return Page(title="House rules", sections=(Section(text=text, rows=rows),))
