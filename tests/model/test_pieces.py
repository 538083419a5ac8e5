from hypothesis import given
from hypothesis import strategies as st

from mnemo.model.pieces import SHORTEST_WINDOW, WINDOW, windows


def words(count):
    return ["▁word"] * count


def lengths(*lines):
    return [len(window) for window in windows(list(lines))]


def test_text_that_fits_is_one_window():
    assert lengths([*words(70), ".", *words(WINDOW - 71)]) == [WINDOW]


def test_a_window_ends_with_its_last_whole_sentence():
    assert lengths([*words(69), ".", *words(29), ".", *words(9), ",", *words(80)]) == [100, 90]


def test_a_chinese_sentence_ends_without_a_space():
    assert lengths(["字"] * 89 + ["。"] + ["字"] * 90) == [90, 90]


def test_a_line_ends_like_a_sentence():
    assert lengths(words(80), [], words(80)) == [80, 80]


def test_the_dot_in_a_file_name_ends_nothing():
    assert lengths([*words(79), ".", *words(20), "▁app", ".", "py", *words(60)]) == [80, 83]


def test_a_word_is_not_cut_in_two():
    assert lengths([*words(124), "▁pg", "Back", "Rest", *words(60)]) == [124, 63]


@given(st.lists(st.lists(st.tuples(st.sampled_from(["▁a", "b", ".", "。"]), st.integers(1, 90)))))
def test_windows_hold_every_piece_once_and_none_is_a_scrap(runs):
    lines = [[piece for piece, count in line for _ in range(count)] for line in runs]
    found = windows(lines)
    assert [piece for window in found for piece in window] == [p for line in lines for p in line]
    assert max(map(len, found)) <= WINDOW
    assert len(found) == 1 or min(map(len, found)) >= SHORTEST_WINDOW
