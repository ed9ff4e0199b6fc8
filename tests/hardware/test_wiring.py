from dataclasses import asdict

from gpiozero.pins.mock import MockFactory
from wireviz import wireviz

from appliance.devices.gpio import Pins
from hardware.export import WIRING

HARNESS = wireviz.parse(WIRING.read_text(encoding="utf-8"), return_types="harness")


def label(connector, pin):
    plug = HARNESS.connectors[connector]
    return plug.pinlabels[plug.pins.index(pin)]


def test_the_diagram_wires_each_part_to_its_default_pin():
    wires = [wire for cable in HARNESS.cables.values() for wire in cable.connections]
    drawn = {
        (label(wire.to_name, wire.to_pin), label("Pi", wire.from_pin))
        for wire in wires
        if wire.from_name == "Pi"
    }
    fitted = {(part, f"GPIO{pin}") for part, pin in asdict(Pins()).items() if pin}
    assert drawn == fitted | {("ground", "GND")}


def test_the_diagram_numbers_the_header_as_a_pi_does():
    with MockFactory(revision="c03114") as pi_4:
        header = pi_4.board_info.headers["J8"].pins
    for pin in HARNESS.connectors["Pi"].pins:
        assert header[pin].name == label("Pi", pin)
