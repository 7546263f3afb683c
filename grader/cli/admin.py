from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime, timezone
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import service_options
from grader.errors import GraderError

if TYPE_CHECKING:
    from grader.service.store import Store

ADDRESSES = ("issuer", "auth_url", "token_url", "jwks_url")
CANVASES = {"production": "", "beta": "beta", "test": "test"}


def _trimmed(context: click.Context, parameter: click.Parameter, given: str) -> str:
    """Values are pasted from an LMS's pages, often with a space."""
    if not given.strip() or not given.strip().isprintable():
        raise click.BadParameter("It must be printable text, and not empty.")
    return given.strip()


named = click.argument("name", callback=_trimmed)


@click.group()
def command() -> None:
    """Manage the service's platforms, keys and API tokens. Changes apply with no restart.

    Give each command the same --data and --database as `grader serve`.
    """


@command.command("add-platform")
@named
@click.option("--client-id", required=True, callback=_trimmed, help="What the LMS calls the tool.")
@click.option(
    "--deployment",
    "deployments",
    required=True,
    multiple=True,
    callback=lambda context, parameter, given: [_trimmed(context, parameter, d) for d in given],
    metavar="ID",
    help="A deployment id. Can be repeated.",
)
@click.option("--canvas", type=click.Choice(list(CANVASES)), help="Hosted Canvas's addresses.")
@click.option("--moodle", metavar="URL", help="The addresses of the Moodle at this URL.")
@click.option("--issuer", metavar="URL", help="The LMS's `iss`, exactly.")
@click.option("--auth-url", metavar="URL", help="Its OpenID Connect authorisation address.")
@click.option("--token-url", metavar="URL", help="Its access token address.")
@click.option("--jwks-url", metavar="URL", help="Its public key set.")
@click.option("--token-audience", default="", help="Where it is not the token address.")
@service_options.data
@service_options.database
def add_platform(
    name: str,
    client_id: str,
    deployments: list[str],
    canvas: str | None,
    moodle: str | None,
    token_audience: str,
    data: Path,
    database: str | None,
    **given: str | None,
) -> None:
    """Register an LMS, or replace the details of the one with this NAME."""
    service_options.require_extra()
    from grader.service import platforms
    from grader.service.lti.claims import Registration

    if canvas and moodle:
        raise GraderError("Give --canvas or --moodle, not both.")
    addresses = platforms.canvas_addresses(CANVASES[canvas]) if canvas else {}
    addresses |= platforms.moodle_addresses(moodle) if moodle else {}
    addresses |= {key: value.strip() for key, value in given.items() if value and value.strip()}
    if missing := [f"--{key.replace('_', '-')}" for key in ADDRESSES if key not in addresses]:
        raise GraderError(f"Give --canvas, --moodle, or else {', '.join(missing)}.")
    registration = Registration(
        client_id=client_id,
        deployments=tuple(deployments),
        token_audience=token_audience.strip(),
        **addresses,
    )
    with _store(data, database) as store:
        platforms.register(store, name, registration)
    click.echo(f"Registered {name}: {registration.issuer}, deployments {', '.join(deployments)}.")


@command.command("remove-platform")
@named
@service_options.data
@service_options.database
def remove_platform(name: str, data: Path, database: str | None) -> None:
    """End an LMS's launches and passback. Its work is kept."""
    with _store(data, database) as store:
        from grader.service import platforms

        platforms.disable(store, name)
    click.echo(f"Removed {name}. Adding it again under this name brings its courses back.")


@command.command("add-token")
@named
@click.option("--staff", is_flag=True, help="Its results show hidden inputs and staff notes.")
@service_options.data
@service_options.database
def add_token(name: str, staff: bool, data: Path, database: str | None) -> None:
    """Print a new API token for the client NAME. It is shown only once."""
    with _store(data, database) as store:
        from grader.service import tokens

        click.echo(tokens.issue(store, tokens.Client(name, staff)))


@command.command("remove-token")
@named
@service_options.data
@service_options.database
def remove_token(name: str, data: Path, database: str | None) -> None:
    """Revoke every API token of the client NAME."""
    with _store(data, database) as store:
        from grader.service import tokens

        tokens.revoke(store, name)
    click.echo(f"Revoked the tokens of {name}.")


@command.command()
@named
@click.argument("assignment")
@click.option("--undo", is_flag=True, help="Take the answers out of the results again.")
@service_options.data
@service_options.database
def publish(name: str, assignment: str, undo: bool, data: Path, database: str | None) -> None:
    """Let the API client NAME show the right answers to ASSIGNMENT."""
    from grader.classroom.gradebook import decisions

    _require_existing(data)
    with _store(data, database) as store:
        book = store.find_class(f"api/{name}/{assignment}")
        if book is None:
            raise GraderError(f"The client {name} has sent no work for {assignment}.")
        decisions.publish(book, not undo, by="admin")
        click.echo(book.settings.describe_publication())


@command.command("rotate-key")
@click.option("--now", is_flag=True, help="After a leak: destroy the old keys at once.")
@service_options.data
def rotate_key(now: bool, data: Path) -> None:
    """Publish a new signing key, which signs from a day later."""
    service_options.require_extra()
    from grader.service.lti.keys import KeyRing

    _require_existing(data)
    key = KeyRing(data / "keys").rotate(at_once=now)
    click.echo(f"The key {key.id} is published, and signs from {_time(key.signs_from)}.")


@command.command("list")
@service_options.data
@service_options.database
def list_all(data: Path, database: str | None) -> None:
    """Show the platforms, the published keys and the API clients."""
    _require_existing(data)
    with _store(data, database) as store:
        from grader.service import platforms, tokens
        from grader.service.lti.keys import KeyRing

        for platform in platforms.enabled(store):
            ours = platform.registration
            ids = f"client id {ours.client_id}, deployments {', '.join(ours.deployments)}"
            click.echo(f"platform  {platform.name}: {ours.issuer}, {ids}")
        keys = KeyRing(data / "keys")
        for key in keys.published():
            use = f"signs from {_time(key.signs_from)}" if key > keys.signing() else "retired"
            click.echo(f"key       {key.id}: {'signs now' if key == keys.signing() else use}")
        for client, created in tokens.issued(store):
            level = "staff" if client.is_staff else "student"
            click.echo(f"token     {client.name}: {level} results, issued {_time(created)}")


@contextmanager
def _store(data: Path, database: str | None) -> Iterator[Store]:
    service_options.require_extra()
    from grader.service.store import Store

    if not data.exists():
        click.echo(f"Creating the data folder {click.format_filename(data.resolve())}.", err=True)
    with closing(Store(data, database)) as store:
        yield store


def _require_existing(data: Path) -> None:
    if not (data / "keys").is_dir():
        raise GraderError(f"{data} holds no service's data. Give the --data of `grader serve`.")


def _time(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, timezone.utc):%Y-%m-%d %H:%M} UTC"
