"""What an NPC's dice come to, whether they are digital or thrown in the tray (§14, §29)."""

from appliance.games.kit.wording import counted
from appliance.games.zero_engine import harm
from appliance.games.zero_engine.booking import Booking
from appliance.games.zero_engine.dice import SUCCESS
from appliance.games.zero_engine.dues import NpcDue


def land(book: Booking, due: NpcDue, faces: tuple[int, ...]) -> str:
    """An NPC has no Stress dice, and never pushes. Says what came of the roll."""
    hits = faces.count(SUCCESS)
    result = counted(hits, "success", "successes")
    book.facts |= {"successes": hits, "banes": 0}
    book.figure = (str(hits), result.split()[1])
    target = book.state.find(due.target)
    if target is None:
        book.note(due.name)
        return result
    if not hits:
        book.note(f"{due.name}: a miss")
        return "a miss"
    damage = due.damage + hits - 1
    book.facts["damage"] = damage
    book.note(f"{due.name}: {damage} damage")
    harm.strike(book, target.id, damage, due.ap, ebb=due.ebb)
    return f"{result}, {damage} damage"
