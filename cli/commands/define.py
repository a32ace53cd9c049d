"""The `boggle define` command, which says what words mean."""

import json

from ...client import phrases
from ...client.letter_keys import keys_of
from ...protocol.alphabet import Alphabet
from ...protocol.messages import Sense
from ...protocol.text import printable
from ...server.dictionary.glossary import Glossary
from ...server.language import advice_on_script
from ..arguments.flags import add_dictionary_flags, word_list_of
from ..common import runner


def main(arguments: list[str]) -> None:
    parser = runner.Parser("boggle define", "Say whether each word counts, and what it means.")
    parser.add_argument("asked", nargs="+", metavar="WORD", help="one or more words")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_dictionary_flags(parser)
    flags = parser.parse_intermixed_args(arguments)

    word_list = word_list_of(flags)
    alphabet = word_list.language.alphabet
    glossary = Glossary(word_list.meanings, alphabet=alphabet)
    answers: dict[str, list[Sense] | None] = {}
    words = {asked.lower(): keys_of(alphabet).read(asked).strip() for asked in flags.asked}
    for asked, word in words.items():
        answers[asked] = glossary.senses(word) if word_list.has_word(word) else None

    if flags.json:
        print(json.dumps(answers))
        return
    for asked, senses in answers.items():
        for line in _lines(words[asked], senses, alphabet):
            print(printable(line))


def _lines(word: str, senses: list[Sense] | None, alphabet: Alphabet) -> list[str]:
    if senses is None:
        advice = advice_on_script(word, alphabet)
        return [f"{alphabet.upper(word)} is not in the word list{advice}."]
    if not senses and not alphabet.is_english:
        # Few words have one, so the lack of a definition would read as a refusal.
        return [f"{alphabet.upper(word)} counts in {alphabet.name}."]
    return phrases.definition_lines(word, senses, alphabet)
