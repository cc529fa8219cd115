"""The rules of the game, as pure functions over frozen values.

Clause numbers in this package, such as 3.7, are those of ``docs/rules.md``.
Attributes with a leading underscore are shared within the library and closed to its users.
"""
