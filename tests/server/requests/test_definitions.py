"""Tests of which words a player may look up, and when."""


def refusal(player, word, **fields):
    before = len(player.all("definition"))
    player.asks("define", word=word, **fields)
    assert len(player.all("definition")) == before
    return player.last("error")["message"]


async def test_definitions_are_of_the_last_rounds_words(table):
    [ana] = table.start("ana")
    ana.does("done").asks("define", word="RIDES")
    assert ana.last("definition")["senses"][0]["base"] == "ride"
    assert "was not on the last board" in refusal(ana, "zebra")


async def test_any_word_of_the_list_can_be_asked_for_between_rounds(table):
    ana = table.join("ana")
    assert ana.asks("define", word="Café", any_word=True).last("definition")["word"] == "cafe"
    ana.does("ready", "done")
    assert ana.asks("define", word="zebra", any_word=True).last("definition")["senses"]
    assert refusal(ana, "horse", any_word=True) == "HORSE is not in the word list"


async def test_during_a_round_the_answer_never_tells_a_word_from_a_non_word(table):
    [ana] = table.start("ana")
    assert refusal(ana, "friend", any_word=True) == refusal(ana, "fiernd", any_word=True)
    ana.does("done")
    await table.wait()
    ana.does("ready")
    assert refusal(ana, "zebra", any_word=True) == refusal(ana, "zerba", any_word=True)
    assert ana.asks("define", word="friend").last("definition")["senses"]


async def test_words_can_be_defined_once_a_game_of_scrabble_is_over(deal, table):
    ana, bo = await deal(ana="CATEEEE", bo="JKQVWXZ")
    ana.lays("8H", "CAT")
    assert "wait until a round is over" in refusal(bo, "dog")
    bo.tries("resign")
    await table.settle()
    assert bo.asks("define", word="CAT").last("definition")["senses"][0]["base"] == "cat"
