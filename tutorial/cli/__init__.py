"""The `chaharbarg` command. Each subcommand imports only what it needs."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path

from game.arena import command as arena_command
from tutorial.cli import upkeep


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        status: int = arguments.run(arguments)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone; without this, Python complains again as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="chaharbarg", description="Learn Chahar Barg (Pasur 11).")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('chaharbarg')}")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="run the site")
    serve.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    serve.add_argument("--port", type=_between(0, 65535), default=8000, help="default: %(default)s")
    serve.add_argument("--workers", type=_between(1, 64), default=1, help="default: %(default)s")
    serve.set_defaults(run=_serve)

    engine = commands.add_parser("engine", help="answer JSON lines about rules and bots")
    engine.set_defaults(run=_engine)

    arena = commands.add_parser("arena", help="play two bots against each other")
    arena_command.add_arguments(arena)
    arena.set_defaults(run=arena_command.run)

    bench = commands.add_parser("bench", help="measure speed and memory")
    bench.add_argument("--crowd", action="store_true", help="also with 100,000 learners stored")
    bench.add_argument(
        "--dearest", action="store_true", help="only the most that one person can cost the others"
    )
    bench.add_argument(
        "--tables", type=int, nargs="+", metavar="N", help="only live play, at so many tables"
    )
    bench.set_defaults(run=_bench)

    backup = commands.add_parser(
        "backup", help="copy the site's data to a file, even while serving"
    )
    backup.add_argument("file", type=Path)
    backup.set_defaults(
        run=lambda given: _upkeep(partial(upkeep.back_up, given.file), read_only=True)
    )

    restore = commands.add_parser("restore", help="load a backup into an empty site")
    restore.add_argument("file", type=Path)
    restore.set_defaults(run=lambda given: _upkeep(partial(upkeep.restore, given.file)))

    phone = commands.add_parser("phone", help="build the copy of the site that phones keep")
    phone.set_defaults(run=lambda given: _upkeep(upkeep.build_for_phones))

    prune = commands.add_parser("prune", help="delete long-idle guests and stale sessions")
    prune.add_argument("--days", type=_between(1, 36500), default=366, help="default: %(default)s")
    prune.set_defaults(run=lambda given: _upkeep(partial(upkeep.prune, given.days)))
    return parser


def _between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {least} to {most}")
        return int(text)

    return number


def _serve(arguments: argparse.Namespace) -> int:
    from tutorial.cli.serve import serve

    return serve(arguments.host, arguments.port, arguments.workers)


def _upkeep(work: Callable[[], str], *, read_only: bool = False) -> int:
    from tutorial.cli.site import on_the_site

    return on_the_site(work, read_only=read_only)


def _engine(arguments: argparse.Namespace) -> int:
    from game.engine import serve

    serve(sys.stdin.buffer, sys.stdout)
    return 0


def _bench(arguments: argparse.Namespace) -> int:
    from tutorial.bench.report import run

    return run(
        with_crowd=arguments.crowd,
        dearest_only=arguments.dearest,
        table_counts=arguments.tables or (),
    )
