"""The messages that a scoreboard gets from a class, and the view that they make."""

from netboggle.client.net import link

from .views import new_view

NAMES = (  # noqa: SIM905
    "Amara,Ben,Chloé,Dmitri,Eleanor-Rose Whitman,Farid,Grace,山田太郎,Isla,Jun,Kwame,Léa,"
    "Maximiliano Fernánde,Noor,Oskar,Priya,Quinn,김민준,Sofia,Tomás,Uma,Viktor,Wanjiru,Xavier,"
    "Yusuf,Zoë,欧阳明月清风徐来水波,Hannah,Mohammed Abdullah,Rory"
).split(",")
BOARD = [list("FROO"), list("YIES"), list("LDNT"), ["A", "E", "R", "Qu"]]
LESSON = {"friendly": "kind and pleasant", "frost": "ice on the ground", "trend": "", "ideal": ""}


def names(count):
    return (NAMES + [f"pupil{number}" for number in range(count)])[:count]


def _team(number, teams):
    return {"team": number % teams + 1} if teams else {}


def roster(count=30, teams=0, status="playing", headline=""):
    players = [
        {"name": name, "status": status, "progress": number * 7 % 23, "total": 0}
        | _team(number, teams)
        for number, name in enumerate(names(count)[:50])
    ]
    return {
        "type": "roster",
        "players": players,
        "unlisted": count - len(players),
        "needed": 1,
        "headline": headline,
        "teams": [{"team": team + 1, "progress": 40 + team, "total": 0} for team in range(teams)],
    }


def details(**values):
    settings = [
        {"key": key, "label": key, "value": value, "choices": [], "help": ""}
        for key, value in values.items()
    ]
    room = {"type": "room", "name": "main", "game": "boggle", "summary": ""}
    return room | {"settings": settings, "bot_levels": [], "handicaps": []}


def dealt(board=BOARD, **fields):
    message = {"type": "round", "id": 1, "board": board, "found": [], "watching": True}
    lesson = {"board": 1, "boards": 3, "count": len(LESSON), "found": []}
    return message | {"seconds": 180, "seconds_left": 154, "lesson": lesson} | fields


def results(count=30, teams=0, lesson=LESSON, **fields):
    """The first pupil wins, and alone found RIDES, and SEXIER, which is not a common word."""
    standings = [
        {"rank": number + 1, "name": name, "score": 99 - number, "total": 99 - number}
        | {"found_count": 5, "best_word": "sexier", "unique": [] if number else ["rides", "sexier"]}
        | _team(number, teams)
        for number, name in enumerate(names(count)[:50])
    ]
    finder_counts = [2, 17, 0, 1]
    shared = ["friend", "lend", "deal", "rosier", "nose", "tend"]
    message = {
        "type": "results",
        "words": sorted([*shared, *lesson, "rides", "sexier"]),
        "common": [*shared, "rides"],
        "found": [],
        "found_count": 0,
        "possible_count": 12,
        "percent": 0.0,
        "score": 0,
        "standings": standings,
        "player_count": count,
        "shared": [
            {"word": word, "players": NAMES[: 2 + number], "count": 2 + number}
            for number, word in enumerate(shared)
        ],
        "lesson": [
            {"word": word, "players": NAMES[:found], "count": found, "meaning": lesson[word]}
            for word, found in zip(lesson, finder_counts * len(lesson), strict=False)
        ],
        "teams": [
            {"team": team + 1, "rank": team + 1, "score": 300 - team, "total": 300 - team}
            for team in range(teams)
        ],
    }
    return message | fields


def view_after(*messages, **fields):
    view = new_view("scoreboard", is_watcher=True, **fields)
    for message in messages:
        view.apply(link.checked(message), 0)
    return view
