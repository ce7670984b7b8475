"""A bot for inarow. Try it with: inarow play --o 'bot:python3 starter.py'."""

import sys


def choose(cells: str, mark: str) -> int:
    """The index of the cell in which to put `mark`, which is "X" or "O".

    `cells` holds "X", "O" or "." for each cell, row by row and layer by layer.
    """
    # Make this better: win if you can, and otherwise block.
    return cells.index(".")


for line in sys.stdin:
    board, mark, diagram, milliseconds = line.split()
    cell = choose(diagram.replace("/", "").replace("|", ""), mark)
    width = len(diagram.split("/")[0])
    move = f"{cell + 1}" if "|" in diagram else f"{cell // width + 1},{cell % width + 1}"
    print(move, flush=True)
