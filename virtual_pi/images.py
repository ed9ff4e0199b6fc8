"""Builds the machine in stages, and keeps each stage until what went into it changes."""

import hashlib
import os
import re
import shutil
import subprocess
import tomllib
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path

from filelock import FileLock

from virtual_pi.bytecode import compile_into, modules_in
from virtual_pi.machine import BOARD, LANDSCAPE, Disks, Machine, Size, run
from virtual_pi.progress import expect, say

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parent
WORK = CHECKOUT / "build" / "virtual-pi"

FIRST_RELEASE = "9256857"
LED_LINE, LAMP_LINE = 4, 5

_INSTALLED_PATHS = ("pyproject.toml", "README.md", "LICENSE", "appliance", "vision", "systemd")
# The chip has eight lines. Its inputs are pulled low, as a held button is, so it gets no buttons.
_SETTINGS = f"""set_up_done = true
[display]
dim_after_minutes = 0
[pins]
led = {LED_LINE}
lamp = {LAMP_LINE}
gm_button = "none"
push_button = "none"
buzzer = "none"
"""
_PI_4_REVISION = "b03114"  # gpiozero refuses a board that has no revision.
_PLATFORMS = ("manylinux_2_34_aarch64", "manylinux_2_28_aarch64", "manylinux2014_aarch64")
_BOOKWORM_NUMPY = "numpy==1.24.2"


def kept(name: str, inputs: Iterable[object], make: Callable[[Path], object]) -> Path:
    """Return a stage's folder, first making it unless it was made from the same inputs."""
    key = hashlib.sha256(repr(list(inputs)).encode()).hexdigest()[:10]
    folder = WORK / f"{name}.{key}"
    if (folder / "made").exists():
        return folder
    with FileLock(WORK / f"{name}-lock"):  # Several runs may share the stages.
        if not (folder / "made").exists():
            say(f"Making {folder.name}")
            for outdated in WORK.glob(f"{name}.*"):
                run(*_as_root(), "rm", "-rf", "--one-file-system", outdated)
            folder.mkdir(parents=True)
            make(folder)
            (folder / "made").touch()
    return folder


def installer_of(release: str) -> str:
    """Return the command that installs a release from the mounted disk of sources."""
    return f"READY_BYTECODE=/mnt/bytecode /mnt/{release}/systemd/install.sh"


class Images:
    """Gives each stage of the machine for one commit of zerotray."""

    def __init__(self, commit: str, scratch: Path) -> None:
        self.scratch = scratch
        """The machine that is in use has its disks here."""
        self.commit = _git("rev-parse", "--short", commit).strip()
        self._content = _git("ls-tree", commit, "pyproject.toml", "appliance", "vision", "systemd")
        self._debian = self._unpacked_debian()
        self.boot = self._bare()

    def switch_on(
        self, disks: Disks, panel: Size = LANDSCAPE, sources: Path | None = None
    ) -> Machine:
        return Machine(self.boot, disks, panel=panel, sources=sources)

    def resume(self, frozen: Disks, folder: Path | None = None) -> Machine:
        """Start a copy of a frozen machine, from the moment at which it was frozen."""
        return Machine(self.boot, frozen.branch(folder or self.scratch), memory=frozen.memory)

    def installed(self) -> Disks:
        """Return a machine on which the installer has run, and which is switched off."""
        return self._install("installed", "current", self._content)

    def first_release(self) -> Disks:
        return self._install("first-release", "first", FIRST_RELEASE)

    def sources(self) -> Path:
        """Return a disk that holds wheels, and the `first`, `current` and `broken` releases."""
        broken, hook = HERE / "guest" / "broken_release.py", HERE / "guest" / "sitecustomize.py"

        def make(folder: Path) -> None:
            tree = folder / "tree"
            shutil.copytree(self._wheels(), tree)
            with zipfile.ZipFile(next(tree.glob("wheels/lgpio-*.whl"))) as wheel:
                wheel.extractall(tree / "lgpio")
            (tree / "settings.toml").write_text(_SETTINGS)
            _export(FIRST_RELEASE, tree / "first")
            _export(self.commit, tree / "current")
            _export(self.commit, tree / "broken")
            shutil.copy(broken, tree / "broken" / "appliance" / "__init__.py")
            shutil.copy(hook, tree)
            compile_into(tree / "bytecode", map(Path.read_bytes, list(tree.rglob("*.py"))))
            run(
                "mke2fs",
                "-q",
                "-t",
                "ext2",
                "-N",
                "20000",
                "-d",
                tree,
                folder / "sources.img",
                "400M",
            )
            shutil.rmtree(tree)

        inputs = [self._content, _SETTINGS, broken.read_text(), hook.read_text()]
        return kept("sources", inputs, make) / "sources.img"

    def _install(self, stage: str, release: str, content: str) -> Disks:
        def make(folder: Path) -> None:
            disks = Disks(self.boot).branch(folder)
            with self.switch_on(disks, sources=self.sources()) as machine:
                # Raspberry Pi OS has lgpio as a package, and Debian does not.
                machine.shell("""mount -r /dev/vdc /mnt
                    cp -r /mnt/lgpio/* /usr/lib/python3/dist-packages/
                    cp /mnt/sitecustomize.py /etc/python3.11/
                    install -D -t /var/lib/zerotray /mnt/settings.toml
                    echo 'SUBSYSTEM=="gpio", GROUP="gpio", MODE="0660"' \
                        >/etc/udev/rules.d/60-gpio.rules""")
                machine.shell(
                    f"""{installer_of(release)} --source webcam ||
                    {{ journalctl -u zerotray -n 60; false; }}""",
                    show=True,
                )
                machine.shut_down()

        return Disks(kept(stage, [self.boot, content, _SETTINGS], make))

    def _wheels(self) -> Path:
        needs = {"lgpio", _BOOKWORM_NUMPY}
        for commit in (FIRST_RELEASE, self.commit):
            project = tomllib.loads(_git("show", f"{commit}:pyproject.toml"))
            needs |= {*project["project"]["dependencies"], *project["build-system"]["requires"]}

        def make(folder: Path) -> None:
            options = ["--only-binary=:all:", "--python-version=3.11", f"--dest={folder}/wheels"]
            options += [f"--platform={platform}" for platform in _PLATFORMS]
            run("python3", "-m", "venv", folder / "pip")
            run(folder / "pip" / "bin" / "pip", "download", *options, *needs)
            shutil.rmtree(folder / "pip")
            next(folder.glob("wheels/numpy-*")).unlink()  # The guest must use Debian's.
            wheels = [
                *folder.glob("wheels/*"),
                *self._debian.glob("root/usr/share/python-wheels/*"),
            ]
            compile_into(folder / "bytecode", modules_in(wheels))

        return kept("wheels", sorted(needs), make)

    def _unpacked_debian(self) -> Path:
        installer = _git("show", f"{self.commit}:systemd/install.sh")
        packages = re.findall(r"readonly PACKAGES=\((.*?)\)", installer, re.DOTALL)[0].split()

        def unpack(folder: Path) -> None:
            command = [*_as_root(), str(HERE / "unpack-debian"), str(folder), *packages]
            expect(subprocess.run(command).returncode == 0, "Debian could not be unpacked")
            run(*_as_root(), "chown", os.getuid(), folder)

        return kept("debian", packages, unpack)

    def _bare(self) -> Path:
        def make(folder: Path) -> None:
            run(*_as_root(), HERE / "make-disks", self._debian, folder)
            raw, tree = folder / "root.img", folder / "board.dtb"
            run("qemu-img", "create", "-f", "qcow2", "-F", "raw", "-b", raw, Disks(folder).root)
            run("qemu-system-aarch64", *BOARD, "-machine", f"dumpdtb={tree}")
            run("fdtput", "-p", "-t", "x", tree, "/system", "linux,revision", _PI_4_REVISION)

        recipe = [HERE / "make-disks", HERE / "guest/init", *sorted(HERE.glob("guest/*.service"))]
        return kept("bare", [self._debian, *(file.read_text() for file in recipe)], make)


def _git(*arguments: object) -> str:
    return run("git", "-C", CHECKOUT, *arguments)


def _export(commit: str, folder: Path) -> None:
    archive = folder.with_suffix(".tar")
    _git("archive", f"--output={archive}", commit, *_INSTALLED_PATHS)
    folder.mkdir()
    run("tar", "-xf", archive, "-C", folder)
    archive.unlink()


def _as_root() -> list[str]:
    return [] if os.getuid() == 0 else ["sudo"]
