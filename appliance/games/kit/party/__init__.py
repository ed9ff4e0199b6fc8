"""A ready-made `Game` for rule books in which a party of characters makes rolls.

A game describes itself in a `Book`: its sheet, its rolls and its actions, each a pure function from
one `Party` to the next. `PartyGame` adds the roster, the turn order, the queue of owed rolls, the
events for the journal and the screens.
"""
