from hypothesis import assume, given, strategies as st

from bedlam_rules import Theme, ThemeError, dump_theme, parse_theme
from tests.builders import ANY_THEME


@given(ANY_THEME)
def test_a_dumped_theme_parses_to_itself(theme):
    assert parse_theme(dump_theme(theme)) == theme


@given(
    st.text(
        st.characters(exclude_categories=["Cc", "Cs"]) | st.sampled_from("\\\"'ex#["), min_size=1
    )
)
def test_any_legal_name_survives_as_a_value_and_as_a_key(name):
    try:
        theme = Theme.from_data(
            {"name": name, "pictures": [name, "b", "c"], "symbols": {name: name}}
        )
    except ThemeError:
        assume(False)
    assert parse_theme(dump_theme(theme)) == theme
