"""Finds the campaigns that lack moves which one of their backups holds."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass

from appliance.store.backups.archive import Backup, Member
from appliance.store.campaign_file import CampaignFile
from appliance.store.campaigns import Campaign, list_campaigns
from appliance.store.errors import StoreError
from appliance.store.folder import DataFolder


@dataclass(frozen=True, slots=True)
class Copy:
    backup: Backup
    """It is cut down to this campaign."""
    member: Member


@dataclass(frozen=True, slots=True)
class Behind:
    campaign: Campaign
    ahead: tuple[Copy, ...]
    """These copies hold what it lacks, and the newest is first."""

    @property
    def tips(self) -> list[str]:
        return [tip for copy in self.ahead for tip in copy.member.tips]

    @property
    def last_roll(self) -> int:
        return max(copy.member.last_roll for copy in self.ahead)


def find_behind(
    data: DataFolder, on_card: Sequence[Backup], on_sticks: Sequence[Backup] = ()
) -> dict[str, Behind]:
    """Return them by their paths within the data folder.

    Histories are compared, not lengths, so playing on does not hide a loss. What the GM has chosen
    to do without does not count.
    """
    campaigns = list_campaigns(data)
    ids = {campaign.about.id for campaign in campaigns}
    found = {}
    for campaign in campaigns:
        name = data.member(campaign.path)
        # A file that stands in for a lost one has a new identity, so it is matched by file name.
        # A stick may be another tray's, so there the name counts only if a file is known lost.
        by_name = (*on_card, *on_sticks) if campaign.about.replaces else on_card
        copies = [
            copy
            for backup in (*on_card, *on_sticks)
            for there, copy in _copies(backup)
            if copy.member.id == campaign.about.id
            or (there == name and copy.member.id not in ids and backup in by_name)
        ]
        with suppress(StoreError), closing(CampaignFile.to_read(campaign.path)) as file:
            abandoned = file.abandoned()
            lacking = (copy for copy in copies if not file.holds(copy.member.tip))
            if ahead := [copy for copy in lacking if copy.member.tip not in abandoned]:
                found[name] = Behind(campaign, _furthest_first(ahead))
    return found


def _copies(backup: Backup) -> Iterator[tuple[str, Copy]]:
    for name, member in backup.campaigns.items():
        yield name, Copy(backup.only(name), member)


def _furthest_first(copies: Sequence[Copy]) -> tuple[Copy, ...]:
    """Roll ids only rise, so they order copies from the card and from sticks alike."""
    return tuple(sorted(copies, key=lambda copy: -copy.member.last_roll))
