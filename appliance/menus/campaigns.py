"""Offers the choice of campaign, and of the game that is played in it."""

from dataclasses import replace
from functools import partial

from appliance.games.game import Refusal
from appliance.games.kit.form_builder import FormBuilder
from appliance.games.kit.wording import counted
from appliance.games.roles import GM_OR_KIOSK
from appliance.games.views import Do, Fill, Go, Page, Row, Section, Tone
from appliance.menus.own_games import own_games
from appliance.menus.submenu import FormAction, Needs, Operation, RunningTable, Submenu
from appliance.store import campaigns
from appliance.store.campaigns import LONGEST_NAME, Campaign
from appliance.store.store import Store

NEW, SWITCH, RENAME = "tray/campaigns/new", "tray/campaigns/switch", "tray/campaigns/rename"
PLAY = "tray/game/play"

_IN_PLAY = ("In play",)


def submenu(store: Store, table: RunningTable) -> Submenu:
    same = Needs.SAME_CAMPAIGN
    return Submenu(
        by=GM_OR_KIOSK,
        buttons=(Go(label="Game", page="tray/game"), Go(label="Campaigns", page="tray/campaigns")),
        pages={
            "tray/game": partial(_games_page, store, table),
            "tray/campaigns": partial(_campaigns_page, store, table),
        },
        actions={
            PLAY: FormAction("Change game", "Play", partial(_play, store, table), needs=same),
            NEW: FormAction("New campaign", "Start", partial(_new, store, table), needs=same),
            SWITCH: FormAction(
                "Change campaign", "Play", partial(_switch, store, table), needs=same
            ),
            RENAME: FormAction(
                "Rename campaign", "Rename", partial(_rename, store, table), edits=True
            ),
        },
    )


def game_in_play(store: Store, table: RunningTable) -> str:
    return store.journal.game or next(iter(table.games()))


def _games_page(store: Store, table: RunningTable) -> Page:
    playing, own = game_in_play(store, table), own_games(store.folder)
    rows = []
    for key, title in table.games().items():
        play = Do(label=title, action=PLAY, entries={"game": key})
        if key != playing:
            rows.append(Row(title=title, tap=play))
        else:
            again = [play.replace(label="Read again") for game in own if game.key == key]
            rows.append(Row(title=title, tags=_IN_PLAY, tone=Tone.GOOD, buttons=tuple(again[:1])))
    for name, fault in ((game.path.name, game.fault) for game in own if game.fault):
        rows.append(Row(title=name, note=fault.removeprefix(f"{name}: "), tone=Tone.BAD))
    text = "Each game keeps its characters while another is played. All are unofficial."
    return Page(title="Game", sections=(Section(text=text, rows=tuple(rows)),))


def _campaigns_page(store: Store, table: RunningTable) -> Page:
    section = Section(
        buttons=(Fill(label="New campaign", action=NEW),),
        rows=tuple(_campaign_row(store, table, campaign) for campaign in store.campaigns),
    )
    return Page(title="Campaigns", sections=(section,))


def _campaign_row(store: Store, table: RunningTable, campaign: Campaign) -> Row:
    this = {"campaign": campaign.key}
    play = Do(label="Play", action=SWITCH, entries={**this})
    rename = Fill(label="Rename", action=RENAME, entries={**this})
    if campaign.path == store.journal.path:
        game = table.games().get(game_in_play(store, table), "")
        return Row(
            title=store.journal.name, note=game, tags=_IN_PLAY, buttons=(rename,), tone=Tone.GOOD
        )
    if campaign.problem:
        return Row(title=campaign.name, note=str(campaign.problem), buttons=(play,), tone=Tone.BAD)
    return Row(title=campaign.name, note=counted(campaign.rolls, "roll"), buttons=(play, rename))


def _play(store: Store, table: RunningTable, form: FormBuilder) -> Operation:
    game = form.pick("game", "Game", table.games(), game_in_play(store, table))

    def play() -> str:
        store.journal.describe(replace(store.journal.about, game=game))
        table.reopen()
        return f"Now playing {table.games()[game]}"

    return play


def _new(store: Store, table: RunningTable, form: FormBuilder) -> Operation:
    name = form.words("name", "Name", longest=LONGEST_NAME)
    game = form.pick("game", "Game", table.games(), game_in_play(store, table))
    form.preview(f"{store.journal.name} is kept, and can be played again at any time.")
    name = campaigns.checked_name(name, store.campaigns)

    def start() -> str:
        store.start_campaign(name, game)
        table.reopen()
        return f"Now playing {name}"

    return start


def _switch(store: Store, table: RunningTable, form: FormBuilder) -> Operation:
    wanted = form.given("campaign")

    def switch() -> str:
        # Buttons name a campaign by its file, which may be another campaign's name.
        here = campaigns.list_campaigns(store.folder)
        campaign = campaigns.find(here, wanted) or campaigns.named(store.folder, wanted)
        if campaign.path != store.journal.path:
            store.switch_to(campaign)
            table.reopen()
        return f"Now playing {campaign.name}"

    return switch


def _rename(store: Store, table: RunningTable, form: FormBuilder) -> Operation:
    wanted = form.given("campaign")
    campaign = campaigns.find(store.campaigns, wanted)
    if campaign is None:
        raise Refusal(f"There is no campaign {wanted!r}.")
    typed = form.words("name", "Name", campaign.name, LONGEST_NAME)
    name = campaigns.checked_name(typed, [c for c in store.campaigns if c.key != campaign.key])

    def rename() -> str:
        store.rename(campaign, name)
        if campaign.path == store.journal.path:
            table.reopen()
        return f"{campaign.name} is now called {name}"

    return rename
