"""Choosing the campaign, and the game that is played in it."""

from dataclasses import replace
from functools import partial

from appliance.games.game import Refusal
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.wording import counted
from appliance.games.views import Do, Fill, Go, Page, Row, Section, Tone
from appliance.menus.branch import Branch, Deed, FormAction, Host, Needs
from appliance.store import campaigns
from appliance.store.campaigns import LONGEST_NAME, Campaign
from appliance.store.shelf import Shelf

NEW, SWITCH, RENAME = "tray/campaigns/new", "tray/campaigns/switch", "tray/campaigns/rename"
PLAY = "tray/game/play"

_IN_PLAY = ("In play",)


def branch(shelf: Shelf, host: Host) -> Branch:
    same = Needs.SAME_CAMPAIGN
    return Branch(
        buttons=(Go(label="Game", page="tray/game"), Go(label="Campaigns", page="tray/campaigns")),
        pages={
            "tray/game": partial(_games_page, shelf, host),
            "tray/campaigns": partial(_campaigns_page, shelf, host),
        },
        actions={
            PLAY: FormAction("Change game", "Play", partial(_play, shelf, host), needs=same),
            NEW: FormAction("New campaign", "Start", partial(_new, shelf, host), needs=same),
            SWITCH: FormAction(
                "Change campaign", "Play", partial(_switch, shelf, host), needs=same
            ),
            RENAME: FormAction(
                "Rename campaign", "Rename", partial(_rename, shelf, host), edits=True
            ),
        },
    )


def game_in_play(shelf: Shelf, host: Host) -> str:
    return shelf.journal.game or next(iter(host.games()))


def _games_page(shelf: Shelf, host: Host) -> Page:
    playing = game_in_play(shelf, host)
    rows = tuple(
        Row(title=title, tags=_IN_PLAY, tone=Tone.GOOD)
        if key == playing
        else Row(title=title, tap=Do(label=title, action=PLAY, entries={"game": key}))
        for key, title in host.games().items()
    )
    text = "Each game keeps its characters and its state while another is played."
    return Page(title="Game", sections=(Section(text=text, rows=rows),))


def _campaigns_page(shelf: Shelf, host: Host) -> Page:
    section = Section(
        buttons=(Fill(label="New campaign", action=NEW),),
        rows=tuple(_campaign_row(shelf, host, campaign) for campaign in shelf.campaigns),
    )
    return Page(title="Campaigns", sections=(section,))


def _campaign_row(shelf: Shelf, host: Host, campaign: Campaign) -> Row:
    this = {"campaign": campaign.key}
    play = Do(label="Play", action=SWITCH, entries={**this})
    rename = Fill(label="Rename", action=RENAME, entries={**this})
    if campaign.path == shelf.journal.path:
        game = host.games().get(game_in_play(shelf, host), "")
        return Row(
            title=shelf.journal.name, note=game, tags=_IN_PLAY, buttons=(rename,), tone=Tone.GOOD
        )
    if campaign.problem:
        return Row(title=campaign.name, note=str(campaign.problem), buttons=(play,), tone=Tone.BAD)
    return Row(title=campaign.name, note=counted(campaign.rolls, "roll"), buttons=(play, rename))


def _play(shelf: Shelf, host: Host, form: FormBuilder) -> Deed:
    game = form.pick("game", "Game", host.games(), game_in_play(shelf, host))

    def play() -> str:
        shelf.journal.describe(replace(shelf.journal.about, game=game))
        host.reopen()
        return f"Now playing {host.games()[game]}"

    return play


def _new(shelf: Shelf, host: Host, form: FormBuilder) -> Deed:
    name = form.words("name", "Name", longest=LONGEST_NAME)
    game = form.pick("game", "Game", host.games(), game_in_play(shelf, host))
    form.preview(f"{shelf.journal.name} is kept, and can be played again at any time.")
    name = campaigns.checked_name(name, shelf.campaigns)

    def start() -> str:
        shelf.start_campaign(name, game)
        host.reopen()
        return f"Now playing {name}"

    return start


def _switch(shelf: Shelf, host: Host, form: FormBuilder) -> Deed:
    wanted = form.given("campaign")

    def switch() -> str:
        # Buttons name a campaign by its file, which may be another campaign's name.
        here = campaigns.list_campaigns(shelf.folder)
        campaign = campaigns.find(here, wanted) or campaigns.named(shelf.folder, wanted)
        if campaign.path != shelf.journal.path:
            shelf.switch_to(campaign)
            host.reopen()
        return f"Now playing {campaign.name}"

    return switch


def _rename(shelf: Shelf, host: Host, form: FormBuilder) -> Deed:
    wanted = form.given("campaign")
    campaign = campaigns.find(shelf.campaigns, wanted)
    if campaign is None:
        raise Refusal(f"There is no campaign {wanted!r}.")
    typed = form.words("name", "Name", campaign.name, LONGEST_NAME)
    name = campaigns.checked_name(typed, [c for c in shelf.campaigns if c.key != campaign.key])

    def rename() -> str:
        shelf.rename(campaign, name)
        if campaign.path == shelf.journal.path:
            host.reopen()
        return f"{campaign.name} is now called {name}"

    return rename
