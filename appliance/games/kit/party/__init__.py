"""Implements `Game` for rule books in which a party of characters makes rolls.

A `GameDefinition` gives a game's sheet, rolls and actions, each a pure function from one `Party` to
the next. `PartyGame` adds the roster, the turn order, owed rolls, the events and the screens.
"""
