"""Reads and writes the trainer's files."""

from pathlib import Path

from network import Network
from pattern_net import PatternNet
from shape_net import ShapeNet

# Where `cargo build --release --features workshop` puts the program that gives the samples.
WORKSHOP = Path(__file__).parent.parent / "target/release/workshop"


def read_network(path: Path) -> Network:
    if not path.is_file():
        raise SystemExit(f"{path}: there is no such file")
    file = path.read_bytes()
    for network in (PatternNet(), ShapeNet()):
        if file.startswith(network.HEADER):
            network.read_file(file)
            return network
    raise SystemExit(f"{path}: not the weights of a network that this trainer has")


def write_whole(path: Path, content: bytes) -> None:
    """Writes a file so that a stop at any moment leaves the old content or the new."""
    partial = path.with_name(path.name + ".part")
    partial.write_bytes(content)
    partial.replace(path)
