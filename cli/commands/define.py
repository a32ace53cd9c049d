"""The `boggle define` command, which says what words mean."""

import json

from ...client import phrases
from ...protocol.messages import Sense
from ...protocol.text import fold, printable
from ...server.dictionary.glossary import Glossary
from ..common import runner
from ..common.flags import add_dictionary_flags, word_list_of


def main(arguments: list[str]) -> None:
    parser = runner.Parser("boggle define", "Say whether each word counts, and what it means.")
    parser.add_argument("asked", nargs="+", metavar="WORD")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_dictionary_flags(parser)
    flags = parser.parse_intermixed_args(arguments)

    word_list = word_list_of(flags)
    glossary = Glossary(frozenset(word_list.words).__contains__, word_list.meanings)
    answers: dict[str, list[Sense] | None] = {}
    for asked in flags.asked:
        word = fold(asked).strip()
        answers[asked.lower()] = glossary.senses(word) if glossary.has_word(word) else None

    if flags.json:
        print(json.dumps(answers))
        return
    for asked, senses in answers.items():
        for line in _lines(fold(asked).strip(), senses):
            print(printable(line))


def _lines(word: str, senses: list[Sense] | None) -> list[str]:
    if senses is None:
        return [f"{word.upper()} is not in the word list."]
    return phrases.definition_lines(word, senses)
