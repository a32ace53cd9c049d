"""Adds up the players' feats over a match, and decides who gets each award."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from ...protocol.messages import AwardWinner, MatchAward, MatchRow
from ...protocol.text import counted, ordinal
from ..game.awards import Award, Feat, Feats, Rule
from ..store.records import ranks

_MAX_WINNERS_NAMED = 3


def combined(earlier: Feats, later: Feats) -> Feats:
    """Return the feats of two parts of a match together."""
    feats = {award: dict(by_player) for award, by_player in earlier.items()}
    for award, by_player in later.items():
        so_far = feats.setdefault(award, {})
        for name, feat in by_player.items():
            old = so_far.get(name)
            if old and award.rule is Rule.MOST:
                so_far[name] = Feat(old.amount + feat.amount)
            elif old is None or _merit(award, feat) > _merit(award, old):
                so_far[name] = feat
    return feats


def _merit(award: Award, feat: Feat) -> int:
    return -feat.amount if award.rule is Rule.LOWEST else feat.amount


def game_awards(feats: Feats, player_count: int) -> list[MatchAward]:
    awards = []
    for award, by_player in feats.items():
        if not by_player:
            continue
        best = max(by_player.values(), key=lambda feat: _merit(award, feat)).amount
        winners = {name: feat.example for name, feat in by_player.items() if feat.amount == best}
        # To have the most of something, one must have more than somebody else.
        if award.rule is not Rule.MOST or len(winners) < player_count:
            awards.append(_award(award.title, counted(best, award.unit), winners))
    return awards


def best_comeback(rows: Sequence[MatchRow]) -> MatchAward | None:
    """Return the award for the most places gained since any round, if anyone has gained one.

    Of those who gained as many, the one who finished higher gets it. Someone who missed a round
    cannot, since a latecomer starts last through no fault of their play.
    """
    running_totals = {
        row["name"]: list(accumulate(score or 0 for score in row["scores"])) for row in rows
    }
    places_by_round = [
        ranks({name: (total,) for name, total in zip(running_totals, totals, strict=True)})
        for totals in zip(*running_totals.values(), strict=True)
    ]
    climbs = {}
    for row in rows:
        lowest_place = max(places[row["name"]] for places in places_by_round)
        if lowest_place > row["rank"] and None not in row["scores"]:
            climbs[row["name"]] = (lowest_place, row["rank"])
    if not climbs:
        return None
    best = max(climbs.values(), key=lambda climb: (climb[0] - climb[1], -climb[1]))
    winners = {name: "" for name, climb in climbs.items() if climb == best}
    return _award("Best comeback", f"from {ordinal(best[0])} to {ordinal(best[1])}", winners)


def _award(title: str, figure: str, examples: Mapping[str, str]) -> MatchAward:
    named = list(examples)[:_MAX_WINNERS_NAMED]
    winners = [AwardWinner(name=name, example=examples[name]) for name in named]
    return MatchAward(title=title, figure=figure, winners=winners, count=len(examples))
