"""`zerotray export` writes out rolls and operatives for other programs."""

import json
from pathlib import Path

import click

from appliance.cli._store import (
    campaign_option,
    chosen_campaign,
    rolls_of,
    say,
    unstored,
)
from appliance.cli.common import common_options, print_json
from appliance.games.game import Refusal
from appliance.menus.operatives import export_operatives
from appliance.store import exports


@click.command("export")
@click.argument("what", type=click.Choice(["rolls", "operatives"], case_sensitive=False))
@click.option(
    "--format",
    "kind",
    type=click.Choice(["csv", "json"], case_sensitive=False),
    help="Default: CSV for rolls, unless --json is given or the output ends in .json.",
)
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Default: standard output.",
)
@campaign_option
@common_options
def command(
    what: str,
    kind: str | None,
    output: Path | None,
    campaign: str | None,
    data: Path,
    as_json: bool,
) -> None:
    """Write out a campaign's rolls as CSV or JSON, or its operatives as JSON."""
    wants_json = output.suffix.lower() == ".json" if output else as_json
    if kind == "csv" and what == "operatives":
        raise Refusal("operatives are exported as JSON, not CSV")
    if kind == "csv" and as_json and not output:
        raise Refusal("--json and --format csv cannot share standard output: add --output FILE")
    chosen = chosen_campaign(data, campaign)
    if what == "operatives":
        content = "".join(unstored(data, chosen, what)).encode() or export_operatives(chosen)
    elif kind == "json" or (wants_json and not kind):
        content = exports.as_json(chosen.name, rolls_of(data, chosen))
    else:
        content = exports.as_csv(rolls_of(data, chosen))
    if output:
        output.write_bytes(content)
    if as_json:
        print_json({"file": str(output)} if output else json.loads(content))
    elif output:
        say([f"Wrote the {what} of {chosen.name} to {output}"])
    else:
        click.echo(content, nl=False)
