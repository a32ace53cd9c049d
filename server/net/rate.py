"""Keeps count of how much of its rate a client has used, across its connections.

Each message costs some seconds. A client whose costs run ahead of the clock is in debt, and must
rest once its debt is more than a burst.
"""

from ..rate_limiter import RateLimiter

BURST_SECONDS = 4
# A message costs at least ten times the time it took, so no client gets over a tenth of the server.
_WORK_FACTOR = 10
# A process that was stopped in the middle of a message did not work all that time.
_MAX_WORK_SECONDS = 1.0
# A connection that ends may leave this much unpaid, so that quick ordinary visits never add up.
_FORGIVEN_SECONDS = 0.2


class Debts(RateLimiter):
    """The debts that closed connections have left. A second of debt takes a second to pay off."""

    def __init__(self) -> None:
        super().__init__(1, per_seconds=1)


class Rate:
    """One connection's use of its rate."""

    def __init__(self, messages_a_second: int, debts: Debts, address: str) -> None:
        """A rate of 0 is no limit."""
        self._min_cost = 1 / messages_a_second if messages_a_second else 0.0
        self._debts = debts
        self._debtor = address
        self._paid_off_at = 0.0

    def debt(self, now: float) -> float:
        if self._paid_off_at < now:
            self._paid_off_at = now  # Time that went unused cannot be saved up.
        return self._paid_off_at - now

    def charge(self, seconds: float) -> None:
        if self._min_cost:
            self._paid_off_at += seconds

    def charge_for_work(self, seconds: float) -> None:
        """Charge for a message, or a part of a request, that took the server this long."""
        if _WORK_FACTOR * seconds < self._min_cost:
            self._paid_off_at += self._min_cost
        else:
            self.charge(_WORK_FACTOR * min(seconds, _MAX_WORK_SECONDS))

    def take_over_debt(self, account: int | None, now: float) -> None:
        """Go on from the debt of the client's earlier connections.

        A class shares an address, so only guests are known by theirs.
        """
        if account is not None:
            self._debtor = f"account {account}"
        debt = self._debts.seconds_until_full(self._debtor, now)
        self._paid_off_at = max(self._paid_off_at, now + debt)

    def leave_debt(self, now: float) -> None:
        """Keep the debt of a connection that is closing, so that reconnecting does not clear it."""
        known = self._debts.seconds_until_full(self._debtor, now)
        more = self.debt(now) - _FORGIVEN_SECONDS - known
        if more > 0:
            self._debts.spend(self._debtor, more, now)
