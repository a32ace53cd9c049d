"""Languages whose alphabets and tiles differ from English's, with dice that need no word list."""

from itertools import cycle, islice

from netboggle.protocol.alphabet import Alphabet
from netboggle.server.language import Language, WordSources


def made_up(code, name, letters, folds=None, pairs=(), not_on_dice=""):
    alphabet = Alphabet(code, name, letters, folds or {})
    tiles = [*(letter for letter in letters if letter not in not_on_dice), *pairs]
    faces = cycle(map(alphabet.capitalize, tiles))
    dice = {
        f"{side}x{side}": tuple(tuple(islice(faces, 6)) for _ in range(side**2))
        for side in (4, 5, 6)
    }
    return Language(alphabet, pairs, dice, "cp1252", frozenset(), WordSources())


# Its pairs start with letters that are also tiles by themselves.
WELSH = made_up("cy", "Welsh", "acdehlnoŵy", pairs=("ch", "dd", "ll"))
# The capital of i is İ, and the capital of ı is I.
TURKISH = made_up("tr", "Turkish", "açeıiklrş", {"I": "ı", "İ": "i"})
CYRILLIC = made_up("x-cyr", "Cyrillic", "аеийкорст", {"ё": "е"})
WITH_QU = made_up("qu", "Quechua", "aeinñqsu", pairs=("qu",), not_on_dice="q")
# It has no capitals, and more letters than the kernel takes.
KANA = made_up("ja", "Kana", "".join(map(chr, range(0x3041, 0x3097))))
ALL = (WELSH, TURKISH, CYRILLIC, WITH_QU, KANA)
