"""Puts a backup's files in place. A campaign replaces only itself, never a namesake."""

import filecmp
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from appliance.store import campaigns
from appliance.store.backups.archive import Backup, Member
from appliance.store.backups.lost_rolls import Behind
from appliance.store.campaign_file import COMPANIONS, CampaignFile, CampaignInfo, new_id
from appliance.store.campaigns import Campaign
from appliance.store.errors import Damaged
from appliance.store.files import move_into_place, set_aside
from appliance.store.folder import DataFolder
from appliance.store.last_transaction import read_progress
from appliance.store.settings.model import Settings


@dataclass(frozen=True, slots=True)
class Placement:
    member: str
    path: Path
    name: str
    replaces: Campaign | None


def plan(data: DataFolder, backup: Backup, behind: Mapping[str, Behind]) -> list[Placement]:
    """Work out the places, and change nothing. The backup's campaigns must have been identified."""
    here = list(campaigns.list_campaigns(data))
    replaced: dict[str, Campaign] = {}
    # Matches by identity come first, so that no looser match takes their place.
    for name, member in backup.campaigns.items():
        same = (each for each in here if member.id and each.about.id == member.id)
        if found := max(same, key=lambda each: each.path == data.root / name, default=None):
            replaced[name] = found
            here.remove(found)
    for name, member in backup.campaigns.items():
        namesake = next((each for each in here if each.path == data.root / name), None)
        if name not in replaced and namesake and _gives_way(namesake, member, behind.get(name)):
            replaced[name] = namesake
            here.remove(namesake)

    placements = []
    for name, member in backup.campaigns.items():
        old, wanted = replaced.get(name), member.campaign or ""
        title = campaigns.free_name(wanted, here)
        if not (old or member.tip) and title != wanted:
            continue  # It holds nothing but a name, and that is here already.
        others = [*here, *replaced.values()]
        path = old.path if old else campaigns.free_path(data, Path(name).stem, others)
        placements.append(Placement(name, path, title, old))
        here.append(Campaign(path, CampaignInfo(title)))
    return placements


def prepare(
    scratch_dir: DataFolder, placement: Placement, known: Sequence[Backup], last_roll: int
) -> None:
    """Make an unpacked campaign ready to be played, giving no roll an id that has been used."""
    with closing(CampaignFile.to_write(scratch_dir.root / placement.member)) as file:
        about, old = file.about(), placement.replaces
        about = replace(about, name=placement.name, replaces=None, id=about.id or new_id())
        file.write(about=about)
        copies = [
            member
            for backup in known
            for name, member in backup.campaigns.items()
            if member.id == about.id or Path(name).name == placement.path.name
        ]
        file.abandon(tip for member in copies for tip in member.tips)
        used = [member.last_roll for member in copies if member.id == about.id]
        if old:
            noted = read_progress(old.path)
            used += (old.last_roll, noted.last_roll if noted else 0)
        file.skip_rolls_to(max([last_roll, *used]))


def move_in(
    scratch_dir: DataFolder, backup: Backup, placements: Sequence[Placement], data: DataFolder
) -> None:
    """Put unpacked files in place. Whatever they replace is set aside."""
    moves = {scratch_dir.root / placement.member: placement.path for placement in placements}
    for name in backup.manifest.members.keys() - backup.campaigns.keys():
        source, target = scratch_dir.root / name, data.root / name
        if not (target.exists() and filecmp.cmp(source, target, shallow=False)):
            moves[source] = target
    for source, target in moves.items():
        target.parent.mkdir(exist_ok=True)
        set_aside(target, data.set_aside, COMPANIONS)
        move_into_place(source, target)


def _gives_way(namesake: Campaign, member: Member, behind: Behind | None) -> bool:
    """Return whether a campaign with the same file name only stands in for the one restored."""
    if namesake.problem:
        return isinstance(namesake.problem, Damaged)
    if behind and any(copy.member.id == member.id for copy in behind.ahead):
        return True
    never_named = namesake.about.replaces or namesake.name in (Settings().campaign, member.campaign)
    return not namesake.last_seq and bool(never_named)
