"""Applies damage, dying and healing to a character."""

from appliance.games.stars_without_number.character import LAST_ROUND, Character, Condition

WEEK = 7


def wounded(sheet: Character, damage: int, *, lethal: bool) -> Character:
    if damage <= 0 or sheet.condition is Condition.DEAD:
        return sheet
    hurt = sheet.spend("hp", damage)
    if sheet.condition in (Condition.STABILISED, Condition.FRAGILE):
        return hurt.with_left("hp", 0).replace(condition=Condition.DEAD)
    if hurt.left("hp") or sheet.condition is Condition.DYING:
        return hurt
    fallen = Condition.DYING if lethal else Condition.UNCONSCIOUS
    return hurt.restored("rounds").replace(condition=fallen)


def a_round_later(sheet: Character) -> Character:
    if sheet.condition is not Condition.DYING:
        return sheet
    if sheet.spent("rounds") >= LAST_ROUND:
        return sheet.replace(condition=Condition.DEAD)
    return sheet.spend("rounds")


def stabilised(sheet: Character) -> Character:
    return (
        sheet.restored("rounds").with_spent("nights", WEEK).replace(condition=Condition.STABILISED)
    )


def ten_minutes_later(sheet: Character) -> Character:
    """The unconscious come round too, which is a house rule."""
    waking = {Condition.STABILISED: Condition.FRAGILE, Condition.UNCONSCIOUS: Condition.WELL}
    if sheet.condition is Condition.DYING:
        return sheet.replace(condition=Condition.DEAD)
    if sheet.condition not in waking:
        return sheet
    return sheet.with_left("hp", 1).replace(condition=waking[sheet.condition])


def healed(sheet: Character, points: int) -> Character:
    """Hit points from any source end fragility. They do nothing for the dying or the dead."""
    if sheet.condition in (Condition.DYING, Condition.DEAD):
        return sheet
    return sheet.with_left("hp", sheet.left("hp") + points).replace(condition=Condition.WELL)


def a_night_later(sheet: Character) -> Character:
    sheet = ten_minutes_later(sheet)
    return sheet.spend("nights", -1) if sheet.spent("nights") else healed(sheet, sheet.level)
