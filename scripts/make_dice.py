"""Makes a language's dice from its common words, and writes them into the language's file.

Each tile starts with a share of the faces that matches its share of the words. Then faces are
changed and swapped, one at a time, and a change is kept if it makes a fixed sample of rolls richer.
The work is counted in boards, not seconds, so the same words and seed give the same dice.
"""

import argparse
import re
import sys
import textwrap
from collections import Counter
from itertools import chain, pairwise
from math import ceil, floor, fsum, sqrt
from pathlib import Path
from typing import NamedTuple

from netboggle.protocol.boggle.board import HOLE
from netboggle.protocol.encoding import content
from netboggle.protocol.errors import UserFacingError
from netboggle.server.boggle.generation.dice import Shape, StableRandom
from netboggle.server.boggle.rules import RULES, Rules
from netboggle.server.boggle.solving.bulk_scoring import score_boards
from netboggle.server.dictionary import BACKENDS, FASTEST
from netboggle.server.dictionary.lexicon import Lexicon
from netboggle.server.dictionary.wordlist import read_word_list
from netboggle.server.errors import InputError
from netboggle.server.language import FOLDER, read_language, shipped_codes
from netboggle.server.language_checks import parse_toml
from netboggle.server.textfile import as_text

FACES = 6
LONGEST_COUNTED = 8  # Longer words are seldom on a board, so their letters do not set the shares.
ORDINARY_SHARE = 0.002  # A tile is in ordinary use if this share of the common words have it.
# These keep boards varied. Without them, a few letters would take over the dice.
LEEWAY = 0.35  # A tile's number of faces may differ from its share by this much of that share.
MOST_ALIKE = 2  # No change puts more of one tile than this on a die.
SHARE_OF_SWAPS = 0.4  # The other changes replace a face.

DICE_TABLE = re.compile(r"^\[dice\].*?(?=^\[|\Z)", re.MULTILINE | re.DOTALL)


class Recipe(NamedTuple):
    rules: Rules  # They give the size of the board, and the shortest word.
    tried_on: str  # The fast scorer takes 32 tiles at most, so 6x6 dice are tried on fewer.
    rolls: int
    changes: int

    def scaled(self, percent: int) -> "Recipe":
        rolls, changes = self.rolls * percent // 100, self.changes * percent // 100
        return self._replace(rolls=rolls, changes=changes)


RECIPES = (
    Recipe(RULES["standard"], "4x4", rolls=4_000, changes=1_500),
    Recipe(RULES["big"], "5x5", rolls=1_500, changes=900),
    Recipe(RULES["superbig"], "5x5", rolls=2_000, changes=900),
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("languages", nargs="+", metavar="LANGUAGE", help="a code, or a file")
    parser.add_argument("--words", type=Path, metavar="FILE", help="use this word list")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--effort", type=int, default=100, metavar="PERCENT", help="of the usual rolls and changes"
    )
    flags = parser.parse_args()
    try:
        for name in flags.languages:
            path = FOLDER / f"{name}.toml" if name in shipped_codes() else Path(name)
            remake(path, flags.words, flags.seed, flags.effort)
    except (UserFacingError, OSError) as error:
        sys.exit(f"make_dice: {error}")


def remake(path: Path, word_list: Path | None, seed: int, effort: int) -> None:
    language = read_language(path, with_dice=False)
    if language.is_english:
        raise InputError("English keeps the real game's dice, on which its seeds depend")
    paths = [word_list] if word_list else []
    lexicon = read_word_list(*paths, language=language).lexicon(BACKENDS[FASTEST])
    if not lexicon.common_words:
        raise InputError(f"{path}: the language has no common words to make dice from")
    sets = {}
    for recipe in RECIPES:
        sets[recipe.rules.size] = make_set(lexicon, recipe.scaled(effort), StableRandom(seed))
        print(f"{language.name}: made the {recipe.rules.size} dice", flush=True)
    write_dice(path, language.code_page, sets)


def make_set(lexicon: Lexicon, recipe: Recipe, random: StableRandom) -> list[str]:
    """Return the dice for one size, each as it is written in a language's file."""
    shape = Shape.parse(recipe.rules.size, lexicon.language)
    spellings = [shape.tiles_of(word) for word in lexicon.common_words]
    short = [tiles for tiles in spellings if len(tiles) <= LONGEST_COUNTED] or spellings
    vowels = find_vowels(short)
    special = special_dice(short, vowels) if shape.name == "6x6" else []
    face_count = FACES * (shape.size - len(special))
    shares = fair_shares(short, ordinary_tiles(spellings)[: face_count // 2], face_count)
    faces = first_faces(shares, vowels, face_count)

    sample = Sample(lexicon, recipe, faces, random)
    for _ in range(recipe.changes):
        sample.keep_if_richer(allowed_change(sample.faces, shares, random))

    alphabet = lexicon.language.alphabet
    dice = [*map(alphabet.sorted, in_dice(sample.faces))]
    dice.sort(key=lambda die: alphabet.sort_key("".join(die)))
    return ["".join(map(alphabet.capitalize, die)) for die in dice + special]


def ordinary_tiles(spellings: list[list[str]]) -> list[str]:
    """Return the tiles that are in ordinary use, with the most used first."""
    uses = Counter(tile for tiles in spellings for tile in dict.fromkeys(tiles))
    return [tile for tile, count in uses.most_common() if count >= ORDINARY_SHARE * len(spellings)]


def fair_shares(spellings: list[list[str]], tiles: list[str], face_count: int) -> dict[str, float]:
    """Return the number of faces that each tile would have, going by how often it is used."""
    uses = Counter(chain(*spellings))
    total = sum(uses[tile] for tile in tiles)
    return {tile: face_count * uses[tile] / total for tile in tiles}


def find_vowels(spellings: list[list[str]]) -> set[str]:
    """Return the tiles that act as vowels, by Sukhotin's algorithm.

    Vowels mostly stand beside consonants. So the next vowel is the tile that stands beside
    consonants most, after taking off the times that it stands beside the vowels found so far.
    """
    beside = Counter(pair for tiles in spellings for pair in pairwise(tiles) if pair[0] != pair[1])
    beside += Counter({(second, first): count for (first, second), count in beside.items()})
    balance: Counter[str] = Counter()
    for (tile, _), count in beside.items():
        balance[tile] += count
    vowels = set()
    while +balance:
        [(vowel, _)] = balance.most_common(1)
        vowels.add(vowel)
        del balance[vowel]
        for tile in balance:
            balance[tile] -= 2 * beside[tile, vowel]
    return vowels


def special_dice(spellings: list[list[str]], vowels: set[str]) -> list[list[str]]:
    """Return Super Big Boggle's two odd dice: one half blank, and one of two-letter tiles."""
    by_use = [tile for tile, _ in Counter(chain(*spellings)).most_common()]
    letters = sorted(by_use, key=lambda tile: tile not in vowels)[: FACES // 2]
    dice = [letters + [HOLE] * (FACES - len(letters))]
    pairs = Counter(first + second for tiles in spellings for first, second in pairwise(tiles))
    # Only a capital shows where a tile starts, so a script without capitals gets no pairs.
    usable = [pair for pair, _ in pairs.most_common() if len(pair) == 2 and pair.title() != pair]
    if len(usable) >= FACES:
        dice.append(sorted(usable[:FACES]))
    return dice


def first_faces(shares: dict[str, float], vowels: set[str], face_count: int) -> list[str]:
    """Return the faces to start from, die after die.

    Vowels get dice of their own, so that every roll has about as many. The rarest tiles share
    dice, so that few of them come up together.
    """
    counts = dict.fromkeys(shares, 1)
    for _ in range(face_count - len(shares)):
        counts[max(shares, key=lambda tile: shares[tile] - counts[tile])] += 1
    ranked = sorted(shares, key=lambda tile: (tile not in vowels, -shares[tile]))
    faces = [tile for tile in ranked for _ in range(counts[tile])]
    vowel_end = FACES * (sum(face in vowels for face in faces) // FACES)
    rare_count = FACES * (sum(counts[face] == 1 for face in faces[vowel_end:]) // FACES)
    rare_start = face_count - rare_count
    return [*spread(faces[:vowel_end]), *spread(faces[vowel_end:rare_start]), *faces[rare_start:]]


def spread(faces: list[str]) -> list[str]:
    """Deal faces to dice in turn, like cards, so that equal faces go to different dice."""
    die_count = len(faces) // FACES
    return [face for die in range(die_count) for face in faces[die::die_count]]


def in_dice(faces: list[str]) -> list[list[str]]:
    return [faces[start : start + FACES] for start in range(0, len(faces), FACES)]


def allowed_change(
    faces: list[str], shares: dict[str, float], random: StableRandom
) -> dict[int, str]:
    """Return new tiles for one or two faces, by index. It is empty if no change was found."""
    counts, dice = Counter(faces), in_dice(faces)
    for _ in faces:
        index, other = random.pick(range(len(faces))), random.pick(range(len(faces)))
        old, new = faces[index], faces[other]
        if old == new or dice[index // FACES].count(new) >= MOST_ALIKE:
            continue
        if random.fraction() < SHARE_OF_SWAPS:
            if index // FACES != other // FACES and dice[other // FACES].count(old) < MOST_ALIKE:
                return {index: new, other: old}
        else:
            can_spare = counts[old] > max(1, ceil(shares[old] * (1 - LEEWAY)))
            if can_spare and counts[new] < floor(shares[new] * (1 + LEEWAY)):
                return {index: new}
    return {}


class Sample:
    """A fixed series of rolls. A roll says which faces are up, whatever tiles those have.

    Two sets of dice are thus compared on the same luck, and a change needs only the rolls that
    show it to be scored again.
    """

    # A roll is the text of a board, with the character this far past a face's index for its tile.
    _FIRST_MARK = 0x100

    def __init__(
        self, lexicon: Lexicon, recipe: Recipe, faces: list[str], random: StableRandom
    ) -> None:
        shape = Shape.parse(recipe.tried_on)
        self.faces = faces
        self._lexicon = lexicon
        self._rules = recipe.rules
        self._rolls: list[str] = []
        self._rolls_showing: list[list[int]] = [[] for _ in faces]
        for number in range(recipe.rolls):
            dice = random.shuffled(range(len(faces) // FACES))[: shape.size]
            shown = [FACES * die + random.pick(range(FACES)) for die in dice]
            self._rolls.append(shape.text([chr(self._FIRST_MARK + index) for index in shown]))
            for index in shown:
                self._rolls_showing[index].append(number)
        self._worths = self._score(faces, list(range(recipe.rolls)))

    def keep_if_richer(self, change: dict[int, str]) -> None:
        faces = [change.get(index, face) for index, face in enumerate(self.faces)]
        numbers = sorted({number for index in change for number in self._rolls_showing[index]})
        worths = self._score(faces, numbers)
        if fsum(worths.values()) > fsum(self._worths[number] for number in numbers):
            self.faces = faces
            self._worths.update(worths)

    def _score(self, faces: list[str], numbers: list[int]) -> dict[int, float]:
        """Return each roll's worth. A square root makes a poor board matter more than a rich."""
        language = self._lexicon.language
        tiles = dict(enumerate(map(language.alphabet.capitalize, faces), self._FIRST_MARK))
        boards = [self._rolls[number].translate(tiles) for number in numbers]
        tallies = score_boards(self._lexicon.common, boards, self._rules, language=language)
        return {number: sqrt(tally.words) for number, tally in zip(numbers, tallies, strict=True)}


def write_dice(path: Path, code_page: str, sets: dict[str, list[str]]) -> None:
    """Replace or add the file's table of dice, and save it as UTF-8 with the rest unchanged."""
    table = "[dice]  # These were made by scripts/make_dice.py.\n"
    for size, dice in sets.items():
        lines = textwrap.indent(textwrap.fill(" ".join(dice), width=96), "    ")
        table += f'{size} = """\n{lines}\n"""\n'
    old = content(as_text(path.read_bytes(), str(path), "language", code_page))
    old = old.replace("\r\n", "\n")
    if found := DICE_TABLE.search(old):
        new = f"{old[: found.start()]}{table}\n{old[found.end() :]}"
    else:
        new = f"{old.rstrip()}\n\n{table}"
    try:
        is_intact = parse_toml(new) == parse_toml(old) | parse_toml(table)
    except InputError:
        is_intact = False
    if not is_intact:
        raise InputError(f"{path}: cannot replace its dice; delete them, and run this again")
    path.write_text(new.rstrip() + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
