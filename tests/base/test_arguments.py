import pytest

from bedlam_rules.base import check_type


def test_a_value_of_another_type_is_told_every_type_that_would_do():
    with pytest.raises(TypeError, match=r"^expected a list or a tuple, not a str$"):
        check_type("Clown", list | tuple)
