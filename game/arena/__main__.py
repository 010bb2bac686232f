"""`python -m game.arena A B`, the same as `chaharbarg arena A B`."""

import argparse
import sys

from game.arena import command

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m game.arena", description=command.__doc__)
    command.add_arguments(parser)
    sys.exit(command.run(parser.parse_args()))
