"""Gives each address an allowance, which refills as time passes."""


class RateLimiter:
    def __init__(self, amount: float, per_seconds: float) -> None:
        """Allow each address this amount in this time. An `amount` of 0 is no limit."""
        self._amount = amount
        self._period = per_seconds
        # When each allowance will be full again. The one that was used longest ago comes first.
        self._full_at: dict[str, float] = {}

    def seconds_until_allowed(self, address: str, now: float) -> float:
        """Return how long it is until the address has anything to spend."""
        return max(0.0, self.seconds_until_full(address, now) - self._period)

    def seconds_until_full(self, address: str, now: float) -> float:
        return max(0.0, self._full_at.get(address, now) - now)

    def spend(self, address: str, amount: float, now: float) -> None:
        """Take an amount from the address's allowance, even if that overdraws it."""
        if not self._amount:
            return
        full_at = max(now, self._full_at.pop(address, now))
        self._full_at[address] = full_at + self._period * amount / self._amount
        # A full allowance is the same as none, so forgetting those keeps the dict small.
        oldest = next(iter(self._full_at))
        while oldest != address and self._full_at[oldest] <= now:
            del self._full_at[oldest]
            oldest = next(iter(self._full_at))
