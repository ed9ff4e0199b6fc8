"""Defines what the settings file may hold. Each description becomes a comment in a new file."""

import re
from pathlib import PurePath
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    model_validator,
)

from vision.colours.shades import parse_colour

VERSION = 1
LARGEST_BUDGET_MB = 1_000_000
"""No card is this large, so with this budget nothing is deleted."""
WEBCAM_SOURCE = r"(?i)webcam(:(?P<which>[0-9]{1,3}|(?![-+\d\s]*$)\S.{0,199}))?"
"""A webcam is given by its number or by its name."""
_BUZZER_PIN = 12


def _tidy_word(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _none_if_said(value: object) -> object:
    """TOML has no null, so a setting is switched off with a word."""
    return None if value is False or _tidy_word(value) in ("none", "off", "auto", "") else value


def _whole_number(value: object) -> object:
    """A number in quotes is taken, and `true` is not taken for 1."""
    if isinstance(value, bool):
        raise ValueError("should be a number")
    return int(value) if isinstance(value, str) and value.strip().isdecimal() else value


def _without_separator(value: object) -> object:
    """Much of the world writes twenty thousand as 20.000, which must not be taken for twenty."""
    if isinstance(value, float) or (isinstance(value, str) and "." in value):
        raise ValueError("write a whole number with no point, such as 20000")
    return value


def _known_colour(word: str) -> str:
    parse_colour(word)
    return word


def _known_source(name: str) -> str:
    """Caught here, a slip is a fault on the screen, and not a tray that cannot start."""
    if name.lower() in ("pi", "demo"):
        return name.lower()
    if re.fullmatch(WEBCAM_SOURCE, name):
        return "webcam" + name[len("webcam") :]
    if not PurePath(name).suffix:
        raise ValueError(f'{name!r} is not "pi", "webcam", "webcam:N", "demo" or a video file')
    return name


def _split_size(value: object) -> object:
    if not isinstance(value, str):
        return value
    if found := re.fullmatch(r"\s*(\d+)\s*[xX×]\s*(\d+)\s*", value):
        return found.groups()
    raise ValueError('write a size as width x height, such as "800x480"')


_Side = Annotated[int, Field(ge=160, le=8192)]
_Whole = BeforeValidator(_whole_number)
_Optional = BeforeValidator(_none_if_said)
Size = Annotated[tuple[_Side, _Side], BeforeValidator(_split_size)]
Pin = Annotated[Annotated[int, Field(ge=2, le=27)] | None, _Optional]
Colour = Annotated[str, BeforeValidator(_tidy_word), AfterValidator(_known_colour)]
Source = Annotated[str, AfterValidator(_known_source)]


class _Group(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", str_strip_whitespace=True, defer_build=True
    )


class Display(_Group):
    size: Annotated[Size | None, _Optional] = Field(
        None, description='Such as "800x480"; "none" fills a Pi\'s screen.'
    )
    rotation: Annotated[Literal[0, 90, 180, 270] | None, _Whole, _Optional] = Field(
        None, description='Degrees clockwise: 0, 90, 180 or 270; "none" turns it to landscape.'
    )
    dim_after_minutes: Annotated[int, _Whole] = Field(5, ge=0, le=240, description="0 never dims.")
    mute: bool = Field(False, description="No sound from speaker or buzzer.")


class Camera(_Group):
    mains_hz: Annotated[Literal[50, 60], _Whole] = Field(
        50, description="50 or 60, against flicker from room lights."
    )
    focus: Annotated[Annotated[float, Field(ge=0, le=32)] | None, _Optional] = Field(
        None, description='Lens position in 1/metres (4.0 is 25 cm); "none" focuses at start-up.'
    )


class Pins(_Group):
    """GPIO numbers, not header pins; "none" for a part that is not fitted."""

    led: Pin = Field(17, description="The GM's LED, or the red leg of an RGB one.")
    led_green: Pin = Field(None, description="The green leg of an RGB LED, such as 27.")
    led_blue: Pin = Field(None, description="The blue leg of an RGB LED, such as 22.")
    gm_button: Pin = Field(23, description="Acknowledges an alarm.")
    push_button: Pin = Field(24, description="Pushes the open roll.")
    lamp: Pin = Field(25, description="Switches the tray's lamp.")
    buzzer: Pin = Field(_BUZZER_PIN, description="An active buzzer.")

    @model_validator(mode="before")
    @classmethod
    def _buzzer_gives_way(cls, pins: object) -> object:
        """A file that names no buzzer may give its usual pin to another part."""
        if isinstance(pins, dict) and str(_BUZZER_PIN) in (str(p).strip() for p in pins.values()):
            return {"buzzer": None} | pins
        return pins

    @model_validator(mode="after")
    def _can_be_wired(self) -> Self:
        users: dict[int, str] = {}
        for name, pin in self:
            if pin and users.setdefault(pin, name) != name:
                raise ValueError(f"GPIO {pin} is given to both {users[pin]} and {name}")
        if (self.led_green or self.led_blue) and not (
            self.led and self.led_green and self.led_blue
        ):
            raise ValueError("an RGB LED needs all of led, led_green and led_blue")
        return self


class Board(_Group):
    host: str = Field("0.0.0.0", min_length=1, description='"127.0.0.1" keeps other devices out.')
    port: Annotated[int, _Whole] = Field(
        8066, ge=0, le=65535, description="Where the GM's board listens."
    )


class Storage(_Group):
    black_box: bool = Field(True, description="Keep the seconds before each doubted roll.")
    budget_mb: Annotated[int, BeforeValidator(_without_separator)] = Field(
        1000, ge=10, le=LARGEST_BUDGET_MB, description="For pictures, black box, logs and backups."
    )
    usb_backups: bool = Field(True, description="Copy each backup to each accepted USB stick.")


class Settings(_Group):
    version: int = Field(VERSION, ge=1, description="The format of this file.")
    source: Annotated[Source | None, _Optional] = Field(
        None,
        description='"pi", "webcam", "webcam:N", "webcam:NAME", "demo" or a video; "none" takes'
        " the best.",
    )
    stress_colour: Colour = Field("yellow", description='A colour word, "#rrggbb" or "none".')
    campaign: str = Field("Campaign", min_length=1, description="The campaign in play.")
    set_up_done: bool = Field(False, description="Whether the guided set-up is no longer offered.")
    display: Display = Display()
    camera: Camera = Camera()
    pins: Pins = Pins()
    board: Board = Board()
    storage: Storage = Storage()
