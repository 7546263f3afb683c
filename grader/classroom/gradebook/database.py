"""Connections, transactions and migrations, alike on SQLite and PostgreSQL."""

from __future__ import annotations

import os
import shutil
import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError

from grader.errors import GraderError

MIGRATIONS = Path(__file__).with_name("migrations")
SECONDS_TO_WAIT_FOR_A_WRITER = 60
_MIGRATION_LOCK = 0x67726164


class Database:
    """`location` is an SQLite file or a database URL. Opening it brings its schema up to date.

    One that is `read_only` refuses every write, and each `reading` sees a single moment.
    """

    def __init__(self, location: Path | str, *, read_only: bool = False) -> None:
        self.engine = _engine(location, read_only)
        self._name = str(location) if isinstance(location, Path) else str(self.engine.url)
        self._local = threading.local()
        self._scratch: TemporaryDirectory[str] | None = None
        try:
            if read_only and isinstance(location, Path) and is_sealed(location):
                self._read_a_plain_copy(location)
            if not self._is_current():
                if read_only:
                    self._read_an_upgraded_copy()
                else:
                    self._migrate()
        except BaseException:
            self.close()
            raise

    def transaction(self) -> AbstractContextManager[sa.Connection]:
        """A write. Every gradebook call that this thread makes inside it is part of it."""
        return self._connection("BEGIN IMMEDIATE")

    def reading(self) -> AbstractContextManager[sa.Connection]:
        return self._connection("BEGIN")

    def all(self, query: sa.Executable) -> Sequence[Any]:
        with self.reading() as connection:
            return connection.execute(query).all()

    def first(self, query: sa.Executable) -> Any:
        """The query's first row, or None."""
        with self.reading() as connection:
            return connection.execute(query).first()

    def count(self, table: sa.Table, *conditions: sa.ColumnElement[bool]) -> int:
        query = sa.select(sa.func.count()).select_from(table).where(*conditions)
        return int(self.first(query)[0])

    def run(self, statement: sa.Executable) -> int:
        """Run a statement that writes, and return how many rows it changed."""
        with self.transaction() as connection:
            return connection.execute(statement).rowcount

    def upsert(
        self, table: sa.Table, rows: Sequence[Mapping[str, Any]], on: Sequence[str], *, keep: bool
    ) -> None:
        """Insert rows. Where one with the same `on` columns exists, `keep` it or replace it."""
        if not rows:
            return
        insert = import_module(f"sqlalchemy.dialects.{self.engine.dialect.name}").insert(table)
        if keep:
            statement = insert.on_conflict_do_nothing(index_elements=on)
        else:
            values = {name: insert.excluded[name] for name in rows[0] if name not in on}
            statement = insert.on_conflict_do_update(index_elements=on, set_=values)
        with self.transaction() as connection:
            connection.execute(statement, rows)

    def close(self) -> None:
        self.engine.dispose()
        if self._scratch:
            self._scratch.cleanup()

    @contextmanager
    def _connection(self, sqlite_begin: str) -> Iterator[sa.Connection]:
        if current := getattr(self._local, "connection", None):
            yield current
            return
        try:
            with self.engine.begin() as connection:
                if self.engine.dialect.name == "sqlite":
                    connection.exec_driver_sql(sqlite_begin)
                self._local.connection = connection
                try:
                    yield connection
                finally:
                    self._local.connection = None
        except DBAPIError as error:
            # SQLite reports a damaged file with the plain DatabaseError.
            if not isinstance(error, OperationalError) and type(error).__name__ != "DatabaseError":
                raise
            reason = str(error.orig).strip()
            advice = " Is the disk full? Free some space and try again." * ("disk" in reason)
            raise GraderError(
                f"The gradebook {self._name} cannot be used: {reason}.{advice}"
            ) from error

    def _is_current(self) -> bool:
        known = sorted(path.name.split("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))
        with self.reading() as connection:
            version = None
            if sa.inspect(connection).has_table("alembic_version"):
                version = connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
        if version and version not in known:
            raise GraderError(f"{self._name} was written by a newer grader. Upgrade this one.")
        return bool(version == known[-1])

    def _read_an_upgraded_copy(self) -> None:
        """An earlier release may still be serving from the original."""
        if self.engine.dialect.name != "sqlite":
            raise GraderError(
                f"{self._name} does not have this release's tables. If it is the service's "
                "database, start this release's `grader serve` on it once."
            )
        copy = self._scratch_file("upgraded.sqlite")
        with self.reading() as connection, closing(sqlite3.connect(copy)) as target:
            cast(sqlite3.Connection, connection.connection.driver_connection).backup(target)
        Database(copy).close()
        self.engine.dispose()
        self.engine = _engine(copy, read_only=True)

    def _read_a_plain_copy(self, original: Path) -> None:
        copy = self._scratch_file("copy.sqlite")
        shutil.copyfile(original, copy)
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{original}-wal", f"{copy}-wal")
        self.engine = _engine(copy, read_only=True)

    def _scratch_file(self, name: str) -> Path:
        self._scratch = self._scratch or TemporaryDirectory(ignore_cleanup_errors=True)
        return Path(self._scratch.name, name)

    def _migrate(self) -> None:
        # Alembic is slow to import, and seldom has anything to do.
        from alembic import command
        from alembic.config import Config

        config = Config()
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        with self.transaction() as connection:
            if self.engine.dialect.name == "postgresql":
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            config.attributes["connection"] = connection
            command.upgrade(config, "head")


def is_writable(file: Path) -> bool:
    """SQLite also needs the folder, for its side files."""
    return os.access(file, os.W_OK) and os.access(file.parent, os.W_OK)


def is_sealed(file: Path) -> bool:
    """Whether the file is read-only, and nobody has it open.

    Even to read it, SQLite would then fail to make its side files, or leave read-only ones behind.
    """
    return file.is_file() and not is_writable(file) and not Path(f"{file}-shm").exists()


def _engine(location: Path | str, read_only: bool) -> sa.Engine:
    try:
        is_file = isinstance(location, Path)
        url = (
            sa.URL.create("sqlite", database=str(location))
            if is_file
            else sa.make_url(f"{location}")
        )
    except (ArgumentError, ValueError) as error:
        raise GraderError("A database URL reads postgresql://USER@HOST/NAME.") from error
    if url.get_backend_name() in ("postgres", "postgresql"):
        snapshot = {"postgresql_readonly": True, "isolation_level": "REPEATABLE READ"}
        try:
            return sa.create_engine(
                url.set(drivername="postgresql+psycopg"),
                pool_pre_ping=True,
                execution_options=snapshot if read_only else {},
            )
        except ImportError as error:
            raise GraderError(
                'PostgreSQL needs: pip install ".[postgresql]" in the grader\'s folder.'
            ) from error
    if url.get_backend_name() != "sqlite":
        raise GraderError(f"The gradebook runs on SQLite or PostgreSQL, not {url.drivername}.")
    engine = sa.create_engine(url, connect_args={"timeout": SECONDS_TO_WAIT_FOR_A_WRITER})

    @sa.event.listens_for(engine, "connect")
    def configure(connection: Any, record: object) -> None:
        # The driver would begin too late to cover a schema change, or a read before a write.
        connection.isolation_level = None
        connection.execute("PRAGMA query_only = ON" if read_only else "PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA foreign_keys = ON")

    return engine
