"""Groups as people type and paste them."""

import random

import pytest

from highdims.teaching.typed import as_typed, read_typed

GROUPS = {"Pets": ["cat", "guinea pig", "dog"], "Colors": ["red", "blue"]}


@pytest.mark.parametrize(
    "text",
    [
        "Pets: cat, guinea pig, dog\nColors: red, blue",
        "\ufeff  Pets :cat ,guinea\u00a0 pig;dog, \r\n\r\nColors:\tred\tblue\r\n",
        "Pets: cat, guinea pig, and dog.\nColors: red and blue, ",
        "Pets: cat, guinea pig and dog\nColors: red blue",
        "Pets：cat，guinea pig、dog。\nColors：red；blue",
        "\u200fPets: cat، guinea pig، dog\u200e\nColors: red؛ blue",
        "1. Pets - cat, guinea pig, dog\n2) Colors – red | blue",
        "- **Pets**: cat, guinea pig, dog\n- **Colors:** red, blue",
        "Pets: cat,\n  guinea pig, dog\nColors: red,\nblue",
        "Pets:\ncat\nguinea pig\ndog\nColors:\nred\nblue",
        "Pets:\n\n•\tcat\n\n•\tguinea pig\n\n•\tdog\n\nColors:\n\n•\tred\n\n•\tblue",
        "## Pets\n- cat\n- guinea pig\n- dog\n\n**Colors**\n* red\n* blue",
        "Pets\ncat\nguinea pig\ndog\n\nColors\nred\nblue",
        "Pets\ncat, guinea pig, dog\nColors\nred, blue",
        "Pets\n\ncat, guinea pig, dog\n\nColors\n\nred, blue",
        "Pets: “cat”, “guinea pig”, “dog”\nColors: 'red', 'blue'",
        '[groups]\nPets = ["cat", "guinea pig", "dog"]\n"Colors" = [\n  "red",\n  "blue",\n]',
        '{"Pets": ["cat", "guinea pig", "dog"], "Colors": ["red", "blue"]}',
        "{\n 'Pets': ['cat', 'guinea pig', 'dog'],\n 'Colors': ['red', 'blue'],\n}",
        "Pets\tColors\ncat\tred\nguinea pig\tblue\ndog\t\n",
        "word\tgroup\ncat\tPets\nred\tColors\nguinea pig\tPets\ndog\tPets\nblue\tColors",
        "```\nPets: cat, guinea pig, dog\n---\nColors: red, blue\n```",
        "| Group | Words |\n|---|:--|\n| Pets | cat, guinea pig, dog |\n| Colors | red, blue |",
        "| Pets | Colors |\n|---|---|\n| cat | red |\n| guinea pig | blue |\n| dog | |",
        "My list\nword,group,x\ncat,Pets,1\nguinea pig,Pets\ndog,Pets\nred,Colors\nblue,Colors",
        "Pets,cat\nPets,guinea pig\nPets,dog\nColors,red\nColors,blue",
        "Pets: cat, guinea pig\nColors: red, blue\npets: dog",
    ],
)
def test_each_way_to_type_them_gives_the_same_groups(text):
    assert list(read_typed(text).groups.items()) == list(GROUPS.items())


@pytest.mark.parametrize(
    "text",
    ["cat, dog\nred, blue", "cat\ndog\n\nred\nblue"],
)
def test_groups_without_names_get_numbers(text):
    assert read_typed(text).groups == {"group 1": ["cat", "dog"], "group 2": ["red", "blue"]}


def test_words_keep_their_own_punctuation():
    text = 'odd: c++, #tag, rock \'n\' roll, "Washington, D.C.", "3:1", می\u200cروم, U.S.'
    words = ["c++", "#tag", "rock 'n' roll", "Washington, D.C.", "3:1", "می\u200cروم", "U.S."]
    assert read_typed(text).groups == {"odd": words}


def test_a_column_of_names_or_phrases_has_no_heading():
    assert read_typed("Paris\nRome\nOslo\n\nnew york\nsan diego\nlos angeles").groups == {
        "group 1": ["Paris", "Rome", "Oslo"],
        "group 2": ["new york", "san diego", "los angeles"],
    }


def test_and_before_the_last_word_parts_it_and_says_so_unless_it_is_quoted():
    typed = read_typed('a: rock and roll, jazz, fish and chips\nb: tea, "salt and pepper"')
    assert typed.groups == {
        "a": ["rock and roll", "jazz", "fish", "chips"],
        "b": ["tea", "salt and pepper"],
    }
    assert typed.parted == ["fish and chips"]


def test_a_table_can_be_read_either_way():
    table = "Pets\tcat\tguinea pig\tdog\nColors\tred\tblue\t"
    assert read_typed(table, by_rows=True) == (GROUPS, True, ())


def test_any_groups_come_back_from_their_text_and_any_text_is_read():
    chance = random.Random(0)
    pieces = [*"ab猫ق.,;:=-\"'“”[]{}()#*•1、", " ", " and ", "1. "]

    def text(most):
        return " ".join("".join(chance.choices(pieces, k=chance.randint(0, most))).split())

    for _ in range(500):
        names = [f"{text(4).replace(',', '')}n{at}".strip() for at in range(chance.randint(1, 3))]
        groups = {" ".join(name.split()): [text(5) or "x" for _ in range(3)] for name in names}
        assert read_typed(as_typed(groups)).groups == groups
        noise = chance.choice("\n\t").join(text(12) + chance.choice("\n\t ") for _ in range(5))
        assert all(name and all(words) for name, words in read_typed(noise).groups.items())
