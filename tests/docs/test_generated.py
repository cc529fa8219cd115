import pytest

from tests.docs.generated import DOCS, MAKERS


@pytest.mark.parametrize("name", MAKERS)
def test_what_is_made_from_the_code_is_up_to_date(name):
    is_fresh = (DOCS / name).read_text(encoding="utf-8") == MAKERS[name]()
    assert is_fresh, "run: make docs"
