"""Offers the checks inside a running tray, as a page for the kiosk and the GM's board.

The checks are imported when they are run, so that they do not slow the tray's start.
"""

import logging
import threading
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from appliance.doctor.checks.gpio import try_outputs
from appliance.doctor.finding import Finding, Status, summary
from appliance.games.game import Refusal
from appliance.games.roles import GM_OR_KIOSK
from appliance.games.views import Do, Go, Page, Row, Section, Tone
from appliance.menus.submenu import Action, Submenu
from appliance.runtime.live_table import LiveTable
from appliance.store.backups.sticks import mounted_sticks
from appliance.store.errors import StoreError
from appliance.store.files import write_atomically

if TYPE_CHECKING:
    from appliance.doctor.checklist import CheckTargets

PAGE = "tray/doctor"
TITLE = "Check the tray"

_TONES = {
    # The page lists findings in this order.
    Status.FAULT: Tone.BAD,
    Status.WARNING: Tone.WARNING,
    Status.OK: Tone.GOOD,
    Status.UNCHECKED: Tone.PLAIN,
}

log = logging.getLogger(__name__)


class RunningTray(Protocol):
    """Gives the doctor the tray's table and hardware. Neither is used until a job begins."""

    table: LiveTable

    def targets(self) -> "CheckTargets": ...


class DoctorPage:
    """Runs each job on its own thread, as checks take seconds, and ends it with a notice."""

    def __init__(
        self, tray: RunningTray, sticks: Callable[[], Sequence[Path]] = mounted_sticks
    ) -> None:
        self._tray = tray
        self._sticks = sticks
        self._findings: Sequence[Finding] = ()
        self._busy = threading.Lock()
        self._jobs = {
            "check": ("Check now", self._check),
            "lights": ("Try lights", self._try_lights),
            "bundle": ("Support bundle to USB", self._save_bundle),
        }

    def submenu(self) -> Submenu:
        return Submenu(
            by=GM_OR_KIOSK,
            buttons=(Go(label=TITLE, page=PAGE),),
            pages={PAGE: self._page},
            actions={f"{PAGE}/{key}": Action(partial(self._start, key)) for key in self._jobs},
        )

    def bundle(self) -> tuple[str, bytes]:
        from appliance.doctor import bundle

        targets = self._tray.targets()
        return bundle.FILE_NAME, bundle.support_bundle(targets, self._run_checks(targets))

    def _run_checks(self, targets: "CheckTargets") -> Sequence[Finding]:
        from appliance.doctor.checklist import run_checks

        self._findings = tuple(run_checks(targets))
        return self._findings

    def _page(self) -> Page:
        findings = self._findings
        section = Section(
            text=summary(findings) if findings else "Put a few dice in the tray, then check.",
            buttons=tuple(
                Do(label=label, action=f"{PAGE}/{key}") for key, (label, _) in self._jobs.items()
            ),
            rows=tuple(_row(f) for verdict in _TONES for f in findings if f.verdict is verdict),
        )
        return Page(title=TITLE, sections=(section,))

    def _start(self, key: str, _: object) -> str:
        if not self._busy.acquire(blocking=False):
            raise Refusal("The last check is still going on.")
        job = self._jobs[key][1]
        threading.Thread(target=self._work, args=(job,), name="doctor", daemon=True).start()
        return "Checking…"

    def _work(self, job: Callable[[], tuple[str, Tone]]) -> None:
        try:
            outcome = job()
        except Exception:
            log.exception("The doctor failed")
            outcome = "The check itself failed. The log says why.", Tone.BAD
        self._busy.release()
        self._tray.table.notify(*outcome)

    def _check(self) -> tuple[str, Tone]:
        findings = self._run_checks(self._tray.targets())
        faulty = any(finding.verdict is Status.FAULT for finding in findings)
        return summary(findings), Tone.BAD if faulty else Tone.GOOD

    def _try_lights(self) -> tuple[str, Tone]:
        table = self._tray.table
        try:
            if panel := self._tray.targets().panel:
                try_outputs(panel, table.try_light, partial(table.notify, tone=Tone.PLAIN))
        finally:
            table.try_light(None)
        return "Press each button, then check.", Tone.PLAIN

    def _save_bundle(self) -> tuple[str, Tone]:
        if not (sticks := self._sticks()):
            advice = "Use a stick accepted in Menu, Backups, or download it on the GM's board."
            return advice, Tone.WARNING
        name, content = self.bundle()
        try:
            write_atomically(sticks[0] / name, content)
        except StoreError as error:
            return str(error), Tone.BAD
        return f"{name} is on the stick.", Tone.GOOD


def _row(finding: Finding) -> Row:
    return Row(
        title=f"{finding.check.replace('-', ' ').capitalize()}: {finding.verdict}",
        note=f"{finding.detail} {finding.remedy}".strip(),
        tone=_TONES[finding.verdict],
    )
