"""Plays a USB webcam that films a drawn tray in MJPEG, for the guest's uvcvideo driver."""

import struct
import threading
from collections import deque
from collections.abc import Iterable
from typing import Self

import cv2

from virtual_pi.machine import TICKS_A_SECOND, Machine
from virtual_pi.usb import BULK, CANCELLED, ENDPOINT, OK, Packet, Request, UsbDevice, descriptor
from vision.dice import Picture

SIZE = (800, 600)
FPS = TICKS_A_SECOND

_INTERVAL = 10**7 // FPS  # UVC counts in units of 100 ns.
_MOST_FRAME_BYTES = SIZE[0] * SIZE[1] * 2
_PAYLOAD_BYTES = 16384  # The driver asks for this much at a time.
_END_OF_HEADER, _END_OF_FRAME = 0x80, 0x02
_PROBE, _COMMIT = 0x100, 0x200
_CLASS_INTERFACE = 0x24


class Webcam(UsbDevice):
    """Sends the pictures that it is given, and then the last one again and again."""

    name, product = "Virtual webcam", 2
    device_class = (0xEF, 2, 1)
    interfaces = ((14, 1, 0), (14, 2, 0))
    transfer, packet_size = BULK, 512

    def __init__(self, machine: Machine, picture: Picture) -> None:
        super().__init__(machine)
        self._frames = deque([_jpeg(picture)])
        self._asked: deque[int] = deque()
        self._changed = threading.Condition()
        self._plugged_in = True

    def __enter__(self) -> Self:
        threading.Thread(target=self._stream, daemon=True).start()
        return super().__enter__()

    def __exit__(self, *_: object) -> None:
        with self._changed:
            self._plugged_in = False
            self._changed.notify()
        super().__exit__()

    def play(self, pictures: Iterable[Picture]) -> None:
        self._frames.extend([_jpeg(picture) for picture in pictures])

    def interface_descriptors(self) -> bytes:
        def part(layout: str, *fields: object) -> bytes:
            return descriptor(_CLASS_INTERFACE, layout, *fields)

        sensor = part("BBHBB6xB3x", 2, 1, 0x201, 0, 0, 3)  # It has no controls.
        output = part("BBHBBB", 3, 2, 0x101, 0, 1, 0)
        control = part("BHHIBB", 1, 0x100, 13 + len(sensor + output), 48_000_000, 1, 1)
        mjpeg = part("5B4x", 6, 1, 1, 1, 1)
        rates = (_MOST_FRAME_BYTES * 8 * FPS,) * 2
        size = part("BBxHH4IBI", 7, 1, *SIZE, *rates, _MOST_FRAME_BYTES, _INTERVAL, 1, _INTERVAL)
        streaming = part("BBHBxB3xBx", 1, 1, 14 + len(mjpeg + size), ENDPOINT, 2, 1)
        association = descriptor(11, "6B", 0, 2, 14, 3, 0, 1)
        first = descriptor(4, "7B", 0, 0, 0, *self.interfaces[0], 1)
        second = descriptor(4, "7B", 1, 0, 1, *self.interfaces[1], 0)
        return association + first + control + sensor + output + second + streaming + mjpeg + size

    def answer(self, request: Request) -> bytes | None:
        if not request.kind & 0x80:
            return b""
        if request.value in (_PROBE, _COMMIT):
            return struct.pack("<2xBBI10xII", 1, 1, _INTERVAL, _MOST_FRAME_BYTES, _PAYLOAD_BYTES)
        return None

    def receive(self, packet: int, number: int, body: bytes) -> None:
        with self._changed:
            if packet == Packet.BULK:
                self._asked.append(number)
                self._changed.notify()
            elif packet == Packet.CANCEL and number in self._asked:
                self._asked.remove(number)
                self._reply(number, CANCELLED, b"")

    def _stream(self) -> None:
        parity, room = 0, _PAYLOAD_BYTES - 2
        while True:
            frame = self._frames.popleft() if len(self._frames) > 1 else self._frames[0]
            for start in range(0, len(frame), room):
                flags = _END_OF_HEADER | parity
                if start + room >= len(frame):
                    flags |= _END_OF_FRAME
                with self._changed:
                    self._changed.wait_for(lambda: self._asked or not self._plugged_in)
                    if not self._plugged_in:
                        return
                    payload = bytes([2, flags]) + frame[start : start + room]
                    self._reply(self._asked.popleft(), OK, payload)
            parity ^= 1
            self._machine.sleep()

    def _reply(self, number: int, status: int, data: bytes) -> None:
        self.send(Packet.BULK, number, struct.pack("<BBH6x", ENDPOINT, status, len(data)) + data)


def _jpeg(picture: Picture) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()
