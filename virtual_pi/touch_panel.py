"""Plays a USB multi-touch panel, for the guest's hid-multitouch driver."""

import struct
import threading

from virtual_pi.machine import Machine
from virtual_pi.usb import (
    ENDPOINT,
    GET_DESCRIPTOR,
    INTERRUPT,
    OK,
    Packet,
    Request,
    UsbDevice,
    descriptor,
)

_FULL_SCALE = 0x7FFF
_GET_REPORT = 1
_REPORT_DESCRIPTOR = bytes.fromhex(
    "050d 0904 a101 8501"  # A touch screen. Report 1 holds:
    "0922 a102"  # a finger, with
    "0942 1500 2501 7501 9501 8102 9507 8103"  # its tip switch,
    "0951 250a 7508 9501 8102"  # its number,
    "0501 0930 0931 26ff7f 7510 9502 8102 c0"  # and its x and y;
    "050d 0954 250a 7508 9501 8102"  # and then the count of fingers.
    "8502 0955 b102 c0"  # Report 2 gives the most fingers.
)


class TouchPanel(UsbDevice):
    name, product = "Virtual touch panel", 1
    interfaces = ((3, 0, 0),)
    transfer, packet_size = INTERRUPT, 8

    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        self.opened = threading.Event()
        """This is set while a program in the guest has the panel open."""

    def tap(self, x: float, y: float) -> None:
        """Touch the panel at these fractions of its own width and height."""
        for down in (1, 0):
            place = round(x * _FULL_SCALE), round(y * _FULL_SCALE)
            report = struct.pack("<BBBHHB", 1, down, 1, *place, 1)
            self.send(Packet.INTERRUPT, 0, struct.pack("<BBH", ENDPOINT, OK, len(report)) + report)
            self._machine.sleep()

    def interface_descriptors(self) -> bytes:
        interface = descriptor(4, "7B", 0, 0, 1, *self.interfaces[0], 0)
        return interface + descriptor(0x21, "HBBBH", 0x111, 0, 1, 0x22, len(_REPORT_DESCRIPTOR))

    def answer(self, request: Request) -> bytes | None:
        if request.request == GET_DESCRIPTOR:
            return _REPORT_DESCRIPTOR
        return bytes([2, 10]) if request.request == _GET_REPORT else b""

    def receive(self, packet: int, number: int, body: bytes) -> None:
        if packet == Packet.START_INTERRUPTS:
            self.send(Packet.INTERRUPT_STATUS, number, bytes([OK, ENDPOINT]))
            self.opened.set()
        elif packet == Packet.STOP_INTERRUPTS:
            self.opened.clear()
