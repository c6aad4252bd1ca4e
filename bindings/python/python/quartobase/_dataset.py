"""Positions with exact labels, for training."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Int8s, Rules, as_rows, bad_request, checked_seed, integer
from ._engine import Engine, engine_for, shared_engine

Arrays = dict[str, NDArray[Any]]

_MAX_ROWS = 100_000_000
# Labelled at once: enough to keep many cores busy, and few enough to need little memory beside the result.
_CHUNK = 8192


def dataset(
    count: SupportsIndex,
    depths: Iterable[SupportsIndex] = range(5, 14),
    seed: SupportsIndex = 0,
    *,
    rules: Rules | None = None,
    immediate_wins: bool = True,
    balance: bool = False,
    agents: str | Sequence[str] | None = None,
    progress: bool | None = None,
    engine: Engine | None = None,
) -> dict[str, Int8s]:
    """Draw `count` positions that all differ under symmetry, and label them. The seed fixes the result.

    It has `boards` (N, 16), `hands`, `values` and `move_values` (N, 16, 16), as `Engine.move_values` describes them.
    The rows are in random order, and shared equally among the depths, as far as each has positions.

    Args:
        depths: From 0 to 16. Depth d has d - 1 pieces placed, and one in hand.
        rules: The engine's by default, or else classic.
        immediate_wins: False leaves out the positions in which the piece in hand wins at once.
        balance: Makes a third each wins, draws and losses, from whichever depths have them.
        agents: One or two built-in agents, whose games give the positions. Without them, all are equally likely.
        progress: Whether to show a bar. By default it shows on a terminal and in a notebook.
        engine: For tables or a number of threads of your own.
    """
    # This import may warn in a notebook, so it waits until it is needed.
    from tqdm.auto import tqdm

    count, seed = integer("count", count, 0, _MAX_ROWS), checked_seed(seed)
    engine = engine_for(rules, engine)
    sampler = _native.Sampler(count, _depths(depths), seed, _pair(agents), bool(immediate_wins), bool(balance))
    boards, hands = np.empty((count, 16), np.int8), np.empty(count, np.int8)
    values, move_values = np.empty(count, np.int8), np.empty((count, 16, 16), np.int8)
    hidden = None if progress is None else not progress

    order, drawn = np.random.default_rng(seed).permutation(count), 0
    with tqdm(desc="drawing", total=count, unit="row", disable=hidden, leave=False) as bar:
        while drawn < count:
            rows = sampler.more(engine._core)
            places = order[drawn : drawn + len(rows)]
            boards[places], hands[places] = rows[:, :16], rows[:, 16]
            drawn += len(rows)
            bar.update(len(rows))
    del sampler, order

    with tqdm(desc="labelling", total=count, unit="row", disable=hidden) as bar:
        for start in range(0, count, _CHUNK):
            chunk = slice(start, start + _CHUNK)
            move_values[chunk] = engine.move_values(boards[chunk], hands[chunk])
            values[chunk] = _best(move_values[chunk])
            bar.update(len(values[chunk]))
    return {"boards": boards, "hands": hands, "values": values, "move_values": move_values}


def split(data: Mapping[str, NDArray[Any]], test: float = 0.1, seed: SupportsIndex = 0) -> tuple[Arrays, Arrays]:
    """Split a dataset into a training set and a test set, with about the share `test` of the rows in the second.

    A row's side depends only on `test`, the seed and its position under symmetry. So the training set of one dataset
    shares no position with the test set of another, or of its augmented copies.
    """
    if not 0 <= test <= 1:
        raise bad_request(f"test must be a share from 0 to 1, not {test}")
    # Every symmetry of the squares rules is a classic one too.
    hashes = _native.fingerprints(shared_engine("classic")._core, _rows(data), checked_seed(seed))
    is_test = (hashes >> np.uint64(11)) < test * 2**53
    return {name: data[name][~is_test] for name in data}, {name: data[name][is_test] for name in data}


def augment(data: Mapping[str, NDArray[Any]], rules: Rules, seed: SupportsIndex = 0) -> Arrays:
    """Copy a dataset, with a random symmetry applied to each row's board, hand and `move_values` together.

    The rules must be the dataset's, since they decide which symmetries keep a value. Other arrays are copied unchanged.
    """
    rows = _rows(data)
    result = {name: np.array(data[name], order="C") for name in data}
    labels = result.get("move_values", np.empty((len(rows), 16, 16), np.int8))
    if labels.dtype != np.int8 or labels.shape[1:] not in ((16, 16), (256,)):
        raise bad_request(f"move_values must be int8 with the shape (N, 16, 16), not {labels.dtype} {labels.shape}")
    images = _native.transform(shared_engine(rules)._core, rows, labels.reshape(-1, 256), checked_seed(seed))
    result["boards"][:], result["hands"][:] = images[:, :16].reshape(result["boards"].shape), images[:, 16]
    return result


def _best(move_values: Int8s) -> Int8s:
    """Each row's best value: its quickest win, or else a draw, or else its slowest loss."""
    by_merit = np.array([_native.ILLEGAL, *range(-1, -17, -1), 0, *range(16, 0, -1)], np.int8)
    merits = np.zeros(256, np.uint8)
    merits[by_merit] = range(len(by_merit))
    best: Int8s = by_merit[merits[move_values].max(axis=(1, 2))]
    return best


def _depths(depths: Iterable[SupportsIndex]) -> list[int]:
    if not isinstance(depths, Iterable):
        raise bad_request(f"depths must be a list or a range, such as [10], not {depths!r:.60}")
    chosen = sorted({integer("a depth", depth, 0, 16) for depth in depths})
    if not chosen:
        raise bad_request("depths is empty")
    return chosen


def _pair(agents: str | Sequence[str] | None) -> list[str] | None:
    if agents is None:
        return None
    names = list(agents) if isinstance(agents, list | tuple) else [agents]
    if len(names) not in (1, 2) or not all(isinstance(name, str) for name in names):
        raise bad_request(f"agents must be the names of one or two built-in agents, not {agents!r:.60}")
    return [str(names[0]), str(names[-1])]


def _rows(data: Mapping[str, NDArray[Any]]) -> Int8s:
    if "boards" not in data or "hands" not in data:
        raise bad_request("a dataset needs the arrays boards and hands")
    rows = as_rows(data["boards"], data["hands"])
    for name in data:
        if np.shape(data[name])[:1] != (len(rows),):
            raise bad_request(f"{name} has the shape {np.shape(data[name])}, but there are {len(rows)} boards")
    return rows
