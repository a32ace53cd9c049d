"""The chart of a route's running total beside the mean route's, for a terminal or a file."""

from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from ...server.errors import InputError

_WIDTH, _HEIGHT = 64, 12
_FORMATS = (".png", ".svg")


def text_chart(indices: list[float]) -> Iterator[str]:
    """Dots fill the area under the mean route, and # what this route gains on it."""
    totals = [0.0, *accumulate(indices)]
    top, count = totals[-1], len(indices)
    columns = []
    for column in range(_WIDTH):
        along = (column + 0.5) / _WIDTH
        tiles, part = divmod(along * count, 1)
        total = totals[int(tiles)] + part * indices[int(tiles)]
        mean, height = round(_HEIGHT * along), round(_HEIGHT * total / top)
        marks = ("." * mean).ljust(height, "#").ljust(_HEIGHT)
        columns.append(marks)

    labels = {_HEIGHT - 1: f"{top:,.0f}", 0: "0"}
    margin = max(map(len, labels.values()))
    for row in reversed(range(_HEIGHT)):
        marks_in_row = "".join(column[row] for column in columns)
        yield f"{labels.get(row, ''):>{margin}} |{marks_in_row}".rstrip()
    yield f"{'':{margin}} +{'-' * _WIDTH}"
    yield f"{'':{margin}}  0{'tiles':^{_WIDTH - 7}}{count:>6,}"


def check_plot(path: Path) -> None:
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"cannot plot to {path}; end the name with {' or '.join(_FORMATS)}")
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        raise InputError(
            "--plot needs matplotlib, which comes with the extra: install '.[plot]'"
        ) from None


def plot(indices: list[float], path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    totals = [0.0, *accumulate(indices)]
    figure = Figure(figsize=(7, 4.5), dpi=120, layout="constrained")
    axes = figure.subplots()
    axes.plot(totals, marker="o" if len(indices) <= 50 else "", label="This route")
    axes.fill_between(range(len(totals)), totals, alpha=0.15)
    axes.plot([0, len(indices)], [0, totals[-1]], "--", color="gray", label="The mean route")
    axes.set(xlabel="Tiles visited", ylabel="Running total of indices", title="Word Hunt route")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(loc="lower right")
    try:
        figure.savefig(path)
    except OSError as error:
        raise InputError(f"cannot write to {path}: {error.strerror}") from None
