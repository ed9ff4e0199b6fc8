"""Applies a successful hack to the gear that it was aimed at."""

from appliance.games.free_fall.character import Character, Gear, Program
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.party.roll import Result
from appliance.games.values import Value

EFFECTS = {
    Program.SPIKE: "The spiked gear is out until regroup or downtime",
    Program.BLAST: "All gear of that type is out, a turn for each success",
    Program.PWN: "The hacker controls the system",
}
_UNLISTED = "-"


class Payload(Value):
    """Says what a hack does if it succeeds. With no `gear`, the GM applies the effect."""

    program: Program
    victim: str = ""
    gear: tuple[str, ...] = ()

    def delivered(
        self, result: Result[Character], hacker: str, successes: int
    ) -> Result[Character]:
        if not successes:
            return result
        victim = result.party.find(self.victim)
        if victim is None or not self.gear:
            return result.with_notes(EFFECTS[self.program])
        name = result.party.name(hacker)
        gear = tuple(self._hacked(item, name, successes) for item in victim.gear)
        notes = (
            f"{victim.name}'s {item.name} is {item.hack}" for item in gear if item.name in self.gear
        )
        return result.with_sheets(victim.replace(gear=gear)).with_notes(*notes)

    def _hacked(self, item: Gear, hacker: str, successes: int) -> Gear:
        if item.name not in self.gear:
            return item
        if self.program is Program.SPIKE:
            return item.replace(spiked=True)
        if self.program is Program.BLAST:
            return item.replace(blasted=max(item.blasted, successes))
        return item.replace(pwned_by=hacker)


def ask_payload(form: FormBuilder, program: Program, target: Character | None) -> Payload:
    usable = [item for item in target.gear if item.equipped and not item.broken] if target else []
    if target is None or not usable:
        return Payload(program=program)
    names = [item.name for item in sorted(usable, key=lambda item: not item.works)]
    if program is Program.BLAST:
        gear = form.several("blasted", "Their gear of that type", names, names[:1])
    else:
        options = {name: name for name in names} | {_UNLISTED: "Something else"}
        chosen = form.pick("gear", "Their gear", options)
        gear = () if chosen == _UNLISTED else (chosen,)
    return Payload(program=program, victim=target.id, gear=gear)
