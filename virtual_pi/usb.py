"""Plays a USB device to QEMU over the usbredir protocol, so that the guest uses its real driver."""

import itertools
import socket
import struct
import threading
from contextlib import suppress
from enum import IntEnum
from typing import NamedTuple, Self

from virtual_pi.machine import Machine

BULK, INTERRUPT = 2, 3
ENDPOINT = 0x81
"""Each device has this one endpoint, on its last interface, and sends through it."""
OK, CANCELLED, STALL = 0, 1, 4
GET_DESCRIPTOR = 6

_VENDOR = 0x1209  # pid.codes keeps this vendor's products 1 to 16 for tests.
_HIGH_SPEED, _NO_ENDPOINT = 2, 255
# QEMU's xHCI needs the last three: device version, packet sizes, 64-bit ids and 32-bit lengths.
_CAPABILITIES = 1 << 1 | 1 << 4 | 1 << 5 | 1 << 6
_PLUGGINGS = itertools.count()


class Packet(IntEnum):
    HELLO = 0
    CONNECT = 1
    INTERFACE_INFO = 4
    ENDPOINT_INFO = 5
    SET_CONFIGURATION = 6
    GET_CONFIGURATION = 7
    CONFIGURATION = 8
    SET_ALTERNATE = 9
    ALTERNATE = 11
    START_INTERRUPTS = 15
    STOP_INTERRUPTS = 16
    INTERRUPT_STATUS = 17
    CANCEL = 21
    CONTROL = 100
    BULK = 101
    INTERRUPT = 103


class Request(NamedTuple):
    """Holds a control transfer's set-up. Bit 7 of `kind` is set if the guest wants data."""

    kind: int
    request: int
    value: int
    length: int


def descriptor(kind: int, layout: str, *fields: object) -> bytes:
    body = struct.pack(f"<{layout}", *fields)
    return bytes([len(body) + 2, kind]) + body


class UsbDevice:
    """Is plugged in for the length of its `with` block."""

    name: str
    product: int
    device_class = (0, 0, 0)
    interfaces: tuple[tuple[int, int, int], ...]
    """These are the class, subclass and protocol of each interface."""
    transfer: int
    packet_size: int

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._sending = threading.Lock()

    def __enter__(self) -> Self:
        name = f"usb{next(_PLUGGINGS)}"
        server = self._machine.listen(name)
        address = {"type": "unix", "data": {"path": server.getsockname()}}
        backend = {"type": "socket", "data": {"addr": address, "server": False}}
        self._machine.ask("chardev-add", id=name, backend=backend)
        self._socket = self._machine.accept(server)
        self._machine.ask("device_add", driver="usb-redir", chardev=name)
        threading.Thread(target=self._serve, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._socket, suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def interface_descriptors(self) -> bytes:
        """Return all of the configuration but its first descriptor and its endpoint."""
        raise NotImplementedError

    def answer(self, request: Request) -> bytes | None:
        """Answer a request of the device's own class. None refuses it."""
        raise NotImplementedError

    def receive(self, packet: int, number: int, body: bytes) -> None:
        """Take a packet that concerns the endpoint."""
        raise NotImplementedError

    def send(self, packet: Packet, number: int, body: bytes) -> None:
        with self._sending, suppress(OSError):  # The plug or the power may have been pulled.
            self._socket.sendall(struct.pack("<IIQ", packet, len(body), number) + body)

    def _serve(self) -> None:
        with self._socket.makefile("rb") as stream, suppress(OSError):
            hello = struct.pack("<64sI", b"zerotray", _CAPABILITIES)
            self._socket.sendall(struct.pack("<III", Packet.HELLO, len(hello), 0) + hello)
            stream.read(struct.unpack("<III", stream.read(12))[1])
            self._connect()
            while len(header := stream.read(16)) == 16:
                packet, length, number = struct.unpack("<IIQ", header)
                body = stream.read(length)
                if packet == Packet.CONTROL:
                    self._control(number, body)
                elif packet in (Packet.SET_CONFIGURATION, Packet.GET_CONFIGURATION):
                    self.send(Packet.CONFIGURATION, number, bytes([OK, 1]))
                elif packet == Packet.SET_ALTERNATE:
                    self.send(Packet.ALTERNATE, number, bytes([OK]) + body)
                else:
                    self.receive(packet, number, body)

    def _connect(self) -> None:
        count = len(self.interfaces)
        columns = (bytes(column) for column in (range(count), *zip(*self.interfaces, strict=True)))
        self.send(Packet.INTERFACE_INFO, 0, struct.pack("<I32s32s32s32s", count, *columns))
        # The tables list sixteen endpoints out, and then sixteen in.
        kinds, owners, sizes = bytearray([_NO_ENDPOINT] * 32), bytearray(32), [0] * 32
        kinds[0] = kinds[16] = 0
        kinds[17], owners[17], sizes[17] = self.transfer, count - 1, self.packet_size
        intervals = bytes([1] * 32)
        self.send(Packet.ENDPOINT_INFO, 0, intervals.join([kinds, owners]) + _words(sizes))
        identity = bytes([_HIGH_SPEED, *self.device_class]) + _words([_VENDOR, self.product, 0x100])
        self.send(Packet.CONNECT, 0, identity)

    def _control(self, number: int, body: bytes) -> None:
        endpoint, code, kind, _, value, index, length = struct.unpack_from("<BBBBHHH", body)
        if (kind, code) == (0x80, GET_DESCRIPTOR):
            answer = self._standard_descriptors().get(value)
        else:
            answer = self.answer(Request(kind, code, value, length))
        data = (answer or b"")[:length]
        if kind & 0x80:
            length = len(data)
        header = bytes([endpoint, code, kind, STALL if answer is None else OK])
        self.send(Packet.CONTROL, number, header + _words([value, index, length]) + data)

    def _standard_descriptors(self) -> dict[int, bytes]:
        """The keys are a descriptor's type in the high byte, and its index in the low."""
        identity = (_VENDOR, self.product, 0x100, 0, 1, 0, 1)
        rest = self.interface_descriptors()
        rest += descriptor(5, "BBHB", ENDPOINT, self.transfer, self.packet_size, 7)
        first = descriptor(2, "H5B", 9 + len(rest), len(self.interfaces), 1, 0, 0x80, 50)
        name = self.name.encode("utf-16-le")
        return {
            0x100: descriptor(1, "H4B3H4B", 0x200, *self.device_class, 64, *identity),
            0x200: first + rest,
            0x300: descriptor(3, "H", 0x409),
            0x301: descriptor(3, f"{len(name)}s", name),
        }


def _words(numbers: list[int]) -> bytes:
    return struct.pack(f"<{len(numbers)}H", *numbers)
