"""What every floor needs: errors, checks of plain arguments, and the wording of messages."""

from bedlam_rules.base.arguments import (
    LARGEST_NUMBER,
    as_int,
    as_number,
    as_python,
    bad_setup,
    check_number,
    check_seed,
    check_type,
)
from bedlam_rules.base.errors import BedlamError, ErrorCode, Problem, RuleError, ThemeError
from bedlam_rules.base.text import (
    closest,
    counted,
    fold,
    is_control,
    is_invisible,
    listed,
    looks,
    name_of,
    names_starting,
    printable,
    quote,
    suggest,
)
