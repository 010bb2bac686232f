"""The `chaharbarg` command. Each subcommand imports only what it needs."""

import argparse
import os
import sys
from collections.abc import Sequence

from game.arena import command as arena_command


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
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="run the site")
    serve.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    serve.add_argument("--port", type=_port, default=8000, help="default: %(default)s")
    serve.set_defaults(run=_serve)

    engine = commands.add_parser("engine", help="answer JSON lines about rules and bots")
    engine.set_defaults(run=_engine)

    arena = commands.add_parser("arena", help="play two bots against each other")
    arena_command.add_arguments(arena)
    arena.set_defaults(run=arena_command.run)

    bench = commands.add_parser("bench", help="measure speed and memory")
    bench.set_defaults(run=_bench)
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _serve(arguments: argparse.Namespace) -> int:
    from tutorial.cli.serve import serve

    return serve(arguments.host, arguments.port)


def _engine(arguments: argparse.Namespace) -> int:
    from game.engine import serve

    serve(sys.stdin.buffer, sys.stdout)
    return 0


def _bench(arguments: argparse.Namespace) -> int:
    from tutorial.bench.report import run

    return run()
