"""`zerotray doctor` checks the tray, and says how to mend each fault."""

import time
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import click

from appliance.cli.common import common_options, print_json
from appliance.doctor.finding import Finding, Status, summary
from appliance.store.folder import DataFolder

BUTTON_SECONDS = 8.0
"""This is time enough to reach across the table and press both."""

_STYLES = {
    Status.OK: "green",
    Status.WARNING: "yellow",
    Status.FAULT: "bold red",
    Status.UNCHECKED: "dim",
}


@click.command("doctor")
@click.option(
    "--source", metavar="S", help="pi, webcam[:N], demo or a video. Default: the saved one."
)
@click.option(
    "--try", "try_panel", is_flag=True, help="First work the lights, and wait for presses."
)
@click.option(
    "--bundle",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write a support bundle: a zip file with no token or webhook address in it.",
)
@common_options
def command(
    source: str | None, try_panel: bool, bundle: Path | None, data: Path, as_json: bool
) -> None:
    """Check camera, picture, display, touch, GPIO, storage and network. Exits 1 on a fault."""
    from appliance.doctor.bundle import support_bundle
    from appliance.doctor.checklist import run_checks
    from appliance.doctor.checks.gpio import try_outputs
    from appliance.doctor.standalone import opened_targets

    with opened_targets(DataFolder(data), source) as targets:
        if try_panel and targets.panel and targets.panel.has_gpio:
            try_outputs(targets.panel, targets.panel.signal, _tell)
            time.sleep(BUTTON_SECONDS)
        findings = list(run_checks(targets))
    if as_json:
        for finding in findings:
            print_json(asdict(finding))
    else:
        _print_table(findings)
    if bundle:
        bundle.write_bytes(support_bundle(targets, findings))
        _tell(f"The support bundle is {bundle.resolve()}")
    if any(finding.verdict is Status.FAULT for finding in findings):
        click.get_current_context().exit(1)


def _print_table(findings: Sequence[Finding]) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table.grid("verdict", "check", "detail", padding=(0, 2))
    table.columns[2].overflow = "fold"
    for finding in findings:
        detail = Text(finding.detail)
        if finding.remedy:
            detail.append(f"\n{finding.remedy}", "bold")
        table.add_row(Text(finding.verdict, _STYLES[finding.verdict]), finding.check, detail)
    Console().print(table, Text(f"\n{summary(findings)}"))


def _tell(line: str) -> None:
    """Print on standard error, which leaves standard output to the findings."""
    click.echo(line, err=True)
