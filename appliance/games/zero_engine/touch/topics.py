"""Every action and page of the game, gathered from the topics that declare them."""

from appliance.games.kit.actions import Actions
from appliance.games.kit.pages import Pages
from appliance.games.zero_engine.events import Event
from appliance.games.zero_engine.gm import tools
from appliance.games.zero_engine.touch import (
    choices,
    dosing,
    downtime,
    editing,
    fighting,
    house,
    hurting,
    injuries,
    kit,
    money,
    morphing,
    panicking,
    picking,
    recruiting,
    sheet,
    wizard,
)
from appliance.games.zero_engine.world import World

_WITH_BOTH = (
    dosing,
    downtime,
    editing,
    fighting,
    hurting,
    kit,
    money,
    morphing,
    recruiting,
    tools,
    wizard,
)

actions = Actions[World, Event](
    *(topic.actions for topic in (*_WITH_BOTH, injuries, panicking, picking))
)
pages = Pages[World](*(topic.pages for topic in (*_WITH_BOTH, choices, house, sheet)))
