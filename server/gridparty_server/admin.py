"""The operator's commands. They work through the store, whether or not a server is running."""

from pathlib import Path

from gridparty.errors import GridpartyError
from gridparty_server.commit import archive
from gridparty_server.ops.config import Config
from gridparty_server.stores import is_postgres, needing_driver, open_store
from gridparty_server.stores.base import Store
from gridparty_server.stores.sqlite import file


async def list_rooms(store: Store) -> None:
    print(f"{'CODE':6}{'GAME':12}{'MODE':5}{'PHASE':10}{'PLAYERS':8}{'STATE':16}HOST")
    for summary in await store.rooms(everything=True):
        room = summary.listing
        state = ("live" if summary.in_use else "empty") + ("" if summary.public else ",unlisted")
        print(
            f"{room.code:6}{room.game:12}{room.mode:5}{room.phase:10}{room.players:<8}"
            f"{state:16}{room.host_name!r}"
        )


async def close_room(store: Store, code: str) -> None:
    code = code.strip().upper()
    if not await store.close_room(code):
        raise GridpartyError("There is no room {code}.", code=repr(code))
    print(f"Room {code} is closed.")


async def list_records(store: Store) -> None:
    for table in archive.leaderboard(await store.records(None, None, None)).tables:
        print(f"{table.game} {table.mode}, {table.players} playing, {table.settings}")
        for record in table.records:
            figures = f"score {record.score} in {record.time_ms / 1000:.2f} s"
            print(f"  {record.id}  {record.date}  {figures}  {record.names}")


async def delete_record(store: Store, record: str) -> None:
    record = record.strip().lower()
    if not await store.delete_record(record):
        raise GridpartyError("There is no record {record}.", record=repr(record))
    print(f"Record {record} is deleted.")


def back_up(config: Config, target: str) -> None:
    if is_postgres(config.store):
        raise GridpartyError("Back a Postgres store up with pg_dump.")
    file.back_up(Path(config.store).expanduser(), Path(target))
    print(f"Saved to {target}.")


async def copy_from(config: Config, source: str) -> None:
    if "://" in source or not is_postgres(config.store):
        raise GridpartyError(
            "Name the SQLite file, then the database: copy-from FILE --store postgresql://..."
        )
    with needing_driver():
        from gridparty_server.stores.postgres.copy import copy
    rows = await copy(Path(source.strip()).expanduser(), config.store)
    print(f"Copied rooms: {rows['rooms']}, rounds: {rows['rounds']}, records: {rows['records']}.")


async def run(config: Config, command: str, argument: str) -> None:
    if command == "backup":
        return back_up(config, argument)
    if command == "copy-from":
        return await copy_from(config, argument)
    store = await open_store(config, url=None)
    try:
        match command:
            case "rooms":
                await list_rooms(store)
            case "close":
                await close_room(store, argument)
            case "records":
                await list_records(store)
            case "delete-record":
                await delete_record(store, argument)
    finally:
        await store.close()
    return None
