"""A ration for each address, which refills as time passes."""


class RateLimiter:
    def __init__(self, amount: float, per_seconds: float) -> None:
        """An `amount` of 0 is no limit. Spending may overdraw it."""
        self._amount, self._period = amount, per_seconds
        self._full_at: dict[str, float] = {}  # The least lately used first.

    def wait(self, address: str, now: float) -> float:
        """How long until there is anything to spend."""
        return max(0.0, self.until_full(address, now) - self._period)

    def until_full(self, address: str, now: float) -> float:
        return max(0.0, self._full_at.get(address, now) - now)

    def spend(self, address: str, amount: float, now: float) -> None:
        if not self._amount:
            return
        full_at = max(now, self._full_at.pop(address, now))
        self._full_at[address] = full_at + self._period * amount / self._amount
        while (oldest := next(iter(self._full_at))) != address and self._full_at[oldest] <= now:
            del self._full_at[oldest]
