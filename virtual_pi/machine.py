"""Runs QEMU, and reaches the guest's shell, screen and GPIO lines."""

import json
import shlex
import socket
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import cv2

from virtual_pi.progress import PATIENCE_SECONDS, Failure, expect, say, wait_for
from vision.dice import Picture

Size = tuple[int, int]

LANDSCAPE, PORTRAIT = (800, 480), (720, 1280)  # Touch Displays 1 and 2
TICKS_A_SECOND = 10
BOARD_PORT = 8066
BOARD = ("-machine", "virt", "-cpu", "cortex-a72", "-m", "1024", "-nodefaults", "-display", "none")

_KERNEL_OPTIONS = "console=ttyAMA0 quiet net.ifnames=0 mitigations=off vt.global_cursor_default=0"
_GPIO_DATA_REGISTER = 0x090303FC  # This address of the PL061 gives all eight lines.
_PORTS = range(8780, 8790)
_END_OF_COMMAND = "end-of-command"


def run(*command: object) -> str:
    """Run a program on the host, and return what it printed."""
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    expect(done.returncode == 0, f"{command[0]} failed: {done.stdout}{done.stderr}")
    return done.stdout


class Disks:
    """Names the files in a folder that holds one state of the machine."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.root = folder / "root.qcow2"
        self.var = folder / "var.img"
        self.memory = folder / "memory"

    def branch(self, folder: Path) -> "Disks":
        """Make disks that start as these, and whose changes leave these alone."""
        new = Disks(folder)
        folder.mkdir(parents=True, exist_ok=True)
        run("qemu-img", "create", "-f", "qcow2", "-F", "qcow2", "-b", self.root, new.root)
        run("cp", "--sparse=always", self.var, new.var)
        return new


class Machine:
    """Switches on when it is made, and has its power cut when its `with` block ends."""

    def __init__(
        self,
        boot: Path,
        disks: Disks,
        *,
        panel: Size = LANDSCAPE,
        memory: Path | None = None,
        sources: Path | None = None,
    ) -> None:
        self.disks, self.panel = disks, panel
        # A socket's path must be short, which the checkout's may not be.
        self._scratch = tempfile.TemporaryDirectory(prefix="virtual-pi-")
        self.scratch = Path(self._scratch.name)
        monitor, shell, clock = map(self.listen, ("monitor", "shell", "clock"))
        self._ticked = threading.Condition()
        # fmt: off
        command = [
            "qemu-system-aarch64", *BOARD,
            # The guest's clock counts one nanosecond an instruction, so the tray's own time limits
            # hold however slow or busy the host is.
            "-icount", "shift=0", "-rtc", "clock=vm",
            "-kernel", f"{boot}/kernel", "-initrd", f"{boot}/initrd", "-dtb", f"{boot}/board.dtb",
            "-append", _KERNEL_OPTIONS,
            "-drive", f"if=none,id=root,format=qcow2,file={disks.root}",
            "-device", "virtio-blk-pci,drive=root",
            "-drive", f"if=none,id=var,format=raw,file={disks.var}",
            "-device", "virtio-blk-pci,drive=var",
            "-device", f"virtio-gpu-pci,xres={panel[0]},yres={panel[1]}",
            "-device", "qemu-xhci,p2=8,p3=8", "-device", "virtio-rng-pci",
            "-netdev", "user,id=lan,restrict=on",
            "-device", "virtio-net-pci,netdev=lan,romfile=",
            "-device", "virtio-serial-pci", "-device", "virtconsole,chardev=shell",
            "-chardev", f"socket,id=shell,path={self.scratch}/shell",
            "-device", "virtconsole,chardev=clock",
            "-chardev", f"socket,id=clock,path={self.scratch}/clock",
            "-qmp", f"unix:{self.scratch}/monitor",
            "-serial", f"file:{disks.folder}/console.log",
        ]
        if sources:
            command += [
                "-drive", f"if=none,id=sources,format=raw,readonly=on,file={sources}",
                "-device", "virtio-blk-pci,drive=sources",
            ]
        # fmt: on
        if memory:
            command += ["-incoming", f"exec:cat {shlex.quote(str(memory))}"]
        self._qemu = subprocess.Popen(command, stdin=subprocess.DEVNULL)
        try:
            self._monitor = self.accept(monitor).makefile("rw")
            self._shell = self.accept(shell).makefile("rw", errors="replace")
            threading.Thread(
                target=self._hear_ticks, args=[self.accept(clock)], daemon=True
            ).start()
            self._monitor.readline()
            self.ask("qmp_capabilities")
            self.port = self._forward_board()
            if memory:
                self._resume()
            else:
                say("  booting")
                self._read_until("shell-ready")
        except BaseException:
            self.cut_power()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.cut_power()
        self._scratch.cleanup()

    def cut_power(self) -> None:
        self._qemu.kill()
        self._qemu.wait()

    def shut_down(self) -> None:
        self.shell("systemctl --no-block poweroff")
        self.wait_until_off()

    def wait_until_off(self) -> None:
        wait_for("the machine to switch off", lambda: self._qemu.poll() is not None)

    def freeze(self) -> None:
        """Stop for good, and save the memory beside the disks, so that others can start here."""
        self.ask("stop")
        self.ask("migrate-set-parameters", **{"max-bandwidth": 2**40})
        self.ask("migrate", uri=f"exec:cat >{shlex.quote(str(self.disks.memory))}")
        while (status := self.ask("query-migrate")["status"]) != "completed":
            expect(status != "failed", "the machine's memory could not be saved")
            time.sleep(0.2)

    def ask(self, command: str, /, **arguments: object) -> Any:
        """Give a command to QEMU's monitor."""
        print(json.dumps({"execute": command, "arguments": arguments}), file=self._monitor)
        self._monitor.flush()
        for line in self._monitor:
            reply = json.loads(line)
            expect("error" not in reply, f"QEMU refused {command}: {reply}")
            if "return" in reply:
                return reply["return"]
        raise Failure("QEMU has stopped")

    def shell(self, script: str, *, status: int = 0, show: bool = False) -> str:
        """Run a script as root in the guest. It must end with this status."""
        line = f"(set -e; eval {shlex.quote(script)}) </dev/null 2>&1 | cat"
        print(f'{line}; echo "{_END_OF_COMMAND} ${{PIPESTATUS[0]}}"', file=self._shell, flush=True)
        output, ended = self._read_until(_END_OF_COMMAND, show)
        expect(int(ended) == status, f"`{script}` ended with {ended}: {output}")
        return output

    def sleep(self, seconds: float = 1 / TICKS_A_SECOND) -> None:
        """Wait by the guest's clock, which slows down whenever the guest is busy."""
        with self._ticked:
            for _ in range(round(seconds * TICKS_A_SECOND)):
                expect(self._ticked.wait(PATIENCE_SECONDS), "the guest's clock has stopped")

    def screen(self) -> Picture:
        self.ask("screendump", filename=f"{self.scratch}/screen.ppm")
        picture: Any = cv2.imread(f"{self.scratch}/screen.ppm")
        return picture  # type: ignore[no-any-return]

    def is_high(self, line: int) -> bool:
        """Read a GPIO line from the emulated chip, and not through the guest."""
        levels = int(self._ask_in_words(f"xp /1wx {_GPIO_DATA_REGISTER:#x}").split()[-1], 16)
        return bool(levels >> line & 1)

    def listen(self, name: str) -> socket.socket:
        """Open a socket in the scratch folder, for QEMU to connect to."""
        (self.scratch / name).unlink(missing_ok=True)
        server = socket.create_server(str(self.scratch / name), family=socket.AF_UNIX)
        server.settimeout(1)
        return server

    def accept(self, server: socket.socket) -> socket.socket:
        with server:
            while self._qemu.poll() is None:
                try:
                    connection, _ = server.accept()
                except TimeoutError:
                    continue
                return connection
        raise Failure("QEMU did not start")

    def _ask_in_words(self, line: str) -> str:
        return str(self.ask("human-monitor-command", **{"command-line": line}))

    def _forward_board(self) -> int:
        """Serve the tray's board on localhost, at the first port that is free."""
        for port in _PORTS:
            if not self._ask_in_words(f"hostfwd_add tcp:127.0.0.1:{port}-10.0.2.15:{BOARD_PORT}"):
                return port
        raise Failure(f"ports {_PORTS[0]} to {_PORTS[-1]} are all in use")

    def _hear_ticks(self, clock: socket.socket) -> None:
        with clock, suppress(OSError):
            while clock.recv(4096):
                with self._ticked:
                    self._ticked.notify_all()

    def _resume(self) -> None:
        while self.ask("query-status")["status"] == "inmigrate":
            time.sleep(0.1)
        self.ask("cont")

    def _read_until(self, mark: str, show: bool = False) -> tuple[str, str]:
        """Return what the shell prints before the mark, and the rest of the mark's line."""
        output = ""
        for line in self._shell:
            before, found, after = line.partition(mark)
            output += before
            if found:
                return output.strip(), after.strip()
            if show:
                say(f"  | {line.rstrip()}")
        raise Failure("QEMU has stopped")
