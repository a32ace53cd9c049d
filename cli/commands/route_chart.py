"""Charts a route's running total beside the mean route's, as text or as a picture."""

from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from ...server.errors import InputError
from ..common.output_file import write_error

_WIDTH = 64
_HEIGHT = 12
_MAX_MARKED_TILES = 50  # A longer route is plotted as a line without markers.
_FORMATS = (".png", ".svg")


def text_chart(indices: list[float]) -> Iterator[str]:
    """Yield the chart's lines. Dots fill the area under the mean route, and # marks the gain."""
    totals = [0.0, *accumulate(indices)]
    top, count = totals[-1], len(indices)
    columns = []
    for column in range(_WIDTH):
        share_of_route = (column + 0.5) / _WIDTH
        tiles_done, share_of_tile = divmod(share_of_route * count, 1)
        total = totals[int(tiles_done)] + share_of_tile * indices[int(tiles_done)]
        mean_height = round(_HEIGHT * share_of_route)
        height = round(_HEIGHT * total / top)
        marks = ("." * mean_height).ljust(height, "#").ljust(_HEIGHT)
        columns.append(marks)

    labels = {_HEIGHT - 1: f"{top:,.0f}", 0: "0"}
    margin = max(map(len, labels.values()))
    for row in reversed(range(_HEIGHT)):
        marks_in_row = "".join(column[row] for column in columns)
        yield f"{labels.get(row, ''):>{margin}} |{marks_in_row}".rstrip()
    yield f"{'':{margin}} +{'-' * _WIDTH}"
    yield f"{'':{margin}}  0{'tiles':^{_WIDTH - 7}}{count:>6,}"


def check_plot(path: Path) -> None:
    """Raise InputError if the file's format is not supported, or matplotlib is missing."""
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"cannot plot to {path}; end the name with {' or '.join(_FORMATS)}")
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        raise InputError(
            "--plot needs matplotlib, which comes with the extra: install '.[plot]'"
        ) from None


def plot(indices: list[float], path: Path) -> None:
    """Save the chart as a picture. Call `check_plot` first, because matplotlib is optional."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    totals = [0.0, *accumulate(indices)]
    figure = Figure(figsize=(7, 4.5), dpi=120, layout="constrained")
    axes = figure.subplots()
    axes.plot(totals, marker="o" if len(indices) <= _MAX_MARKED_TILES else "", label="This route")
    axes.fill_between(range(len(totals)), totals, alpha=0.15)
    axes.plot([0, len(indices)], [0, totals[-1]], "--", color="gray", label="The mean route")
    axes.set(xlabel="Tiles visited", ylabel="Running total of indices", title="Word Hunt route")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(loc="lower right")
    try:
        figure.savefig(path)
    except OSError as error:
        raise write_error(path, error) from None
