"""`zerotray log` prints the stored rolls."""

from collections import deque
from pathlib import Path

import click

from appliance.cli._store import campaign_option, chosen_campaign, rolls_of, say
from appliance.cli.common import common_options, print_json
from appliance.games.values import Kind, Origin
from appliance.table.history.roll_record import RollRecord
from vision.dice import face_label


@click.command("log")
@campaign_option
@click.option("--last", type=click.IntRange(1, 10**9), metavar="N", help="Only the newest N.")
@common_options
def command(campaign: str | None, last: int | None, data: Path, as_json: bool) -> None:
    """List the stored rolls, oldest first."""
    rolls = rolls_of(data, chosen_campaign(data, campaign))
    for roll in deque(rolls, last) if last else rolls:
        if as_json:
            print_json(roll.line())
        else:
            say([for_people(roll)])


def for_people(roll: RollRecord) -> str:
    when = roll.at[:19].replace("T", " ") if isinstance(roll.at, str) else f"{roll.at:7.2f} s"
    faces = sorted(roll.faces, key=lambda face: (face.sides, face.value))
    lots = {
        kind: " ".join(face_label(face.sides, face.value) for face in faces if face.kind is kind)
        for kind in Kind
    }
    base, stress = lots.pop(Kind.BASE), lots.pop(Kind.STRESS)
    named = (f"{kind} {lot}" for kind, lot in lots.items() if lot)
    dice = " | ".join([base, *filter(None, [stress]), *named])
    tags = {
        roll.origin.value: roll.origin is not Origin.CAMERA,
        "unsure": not roll.sure,
        "secret": roll.secret,
    }
    noted = ", ".join(tag for tag, holds in tags.items() if holds)
    who = f"{roll.who}: " if roll.who not in roll.headline else ""
    return (
        f"{roll.id:>5}  {when}  {dice:<22}  {who}{roll.headline}  {f'({noted})' if noted else ''}"
    )
