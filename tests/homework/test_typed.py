import pytest
from hypothesis import given
from hypothesis import strategies as st

from highdims.base.errors import InputError
from highdims.homework.goals import Band, Number, about
from highdims.homework.typed import readings


@pytest.mark.parametrize(
    ("value", "unit", "texts"),
    [
        (0.45, "%", ["45", "45%", " 45 % ", "0.45", "0,45", ",45", "45,0%", "４５％", "9/20"]),
        (0.45, "", [".45", "45 percent", "≈0.45", "about 0.45.", "±45%", "+0.45", "4.5e-1"]),
        (-0.5, "", ["-0.5", "−0.5", "–0,5", "- .5", "-1/2", "−½"]),
        (3.7e-4, "", ["3.7E-4", "3,7·10⁻⁴", "3.7 x 10^-4", "3.7*10**(-4)", "3.7×10^−4", "0.00037"]),
        (12500, "dimensions", ["12,500", "12.500", "12 500", "12\u202f500", "12'500 dimensions"]),
        (1.25, "", ["1,250", "1.250", "1.25×", "1.25 times"]),
        (1234.5, "steps", ["1,234.5", "1.234,5 Steps"]),
    ],
)
def test_a_number_is_taken_as_people_type_it(value, unit, texts):
    for text in texts:
        assert about(value, 1e-6, unit).judge(text).right, text


@pytest.mark.parametrize(
    "text",
    ["", "1 2", "1.2.3", "3 million", "5k", "1/0", "nan", "1e999", "1-2", "2²", "1½", "9" * 99],
)
def test_what_is_not_one_plain_number_is_refused_and_not_guessed(text):
    with pytest.raises(InputError):
        readings(text)


def test_a_wrong_answer_with_two_readings_names_both():
    assert about(2000, 0.01).judge("1,500").said == (
        "1,500 is too low, but by less than a factor of 2. "
        "“1,500” can also mean 1.5, which is not right."
    )
    assert "can also mean 0.3%" in Number(0.45, 0.01, "%").judge("0.3").said
    assert not Number(0.45, 0.01, "%").judge("0.45%").right


def test_a_miss_tells_the_side_roughly_how_far_and_the_likely_slip():
    goal = about(10, 0.02, slips={100: "Take the root."})
    assert [goal.judge(text).said for text in ("10.2", "10.3", "4", "101", "−10", "0")] == [
        "10.2.",
        "10.3 is too high, but close.",
        "4 is too low, by a factor of 2 or more.",
        "101 is too high, by a factor of 10 or more. Take the root.",
        "−10 has the wrong sign.",
        "0 is too low.",
    ]
    assert about(-0.4, 0.02).judge("-0.9").said == "−0.9 is too low, by a factor of 2 or more."
    band = Band.around(5, 0.2, 1, "%")
    assert str(band) == "between 4.8% and 5.2%"
    assert band.judged("It", 5.24).right
    assert band.judged("It", 4.5).said == "It is 4.5%, which is 0.3 points below what is asked."


@given(st.text("0123456789.,-−e%/×^ ⁻⁴x(", max_size=12))
def test_any_text_is_judged_or_refused_in_few_words(text):
    try:
        said = about(7, 0.1).judge(text).said
    except InputError as error:
        said = str(error)
    assert len(said) < 200
