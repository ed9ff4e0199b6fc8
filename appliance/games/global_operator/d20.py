"""The d20, with Advantage and Disadvantage."""

from enum import StrEnum

from appliance.games.kit.party.roll import FaceValues, listed
from appliance.games.values import Dice
from appliance.games.views import Term


class Edge(StrEnum):
    NONE = "none"
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"

    @property
    def remark(self) -> str:
        return "" if self is Edge.NONE else f"With {self.capitalize()}: two dice a roll"

    def dice(self, rolls: int = 1) -> Dice:
        return Dice(count=rolls if self is Edge.NONE else 2 * rolls, sides=20)

    def kept(self, faces: FaceValues) -> FaceValues:
        """The die that counts for each roll."""
        if self is Edge.NONE:
            return faces
        choose = max if self is Edge.ADVANTAGE else min
        return tuple(map(choose, faces[::2], faces[1::2]))

    def term(self, faces: FaceValues) -> Term:
        label = "1d20" if self is Edge.NONE else f"{self.capitalize()} ({listed(faces)})"
        return Term(label=label, amount=self.kept(faces)[0])


def edge_of(*, advantage: bool, disadvantage: bool) -> Edge:
    if advantage == disadvantage:
        return Edge.NONE
    return Edge.ADVANTAGE if advantage else Edge.DISADVANTAGE
