"""Draws a reading onto its picture."""

import cv2

from vision.dice import Kind, Picture, Reading

_SURE, _STRESS = (255, 220, 90), (40, 190, 255)
_DOUBT = (200, 60, 255)
_BLACK = (0, 0, 0)


def annotate(picture: Picture, reading: Reading) -> Picture:
    """A copy with each die ringed and labelled: `6`, `S6`, `gear 1`, `d20:17`, and any doubt."""
    marked = picture.copy()
    marks = [(spot.x, spot.y, spot.width, spot.doubt.value, _DOUBT) for spot in reading.spots]
    for die in reading.dice:
        kind = {Kind.BASE: "", Kind.STRESS: "S"}.get(die.kind, f"{die.kind} ")
        label = f"{kind}{die.label} {die.doubt or ''}".strip()
        sure = _STRESS if die.kind is Kind.STRESS else _SURE
        marks.append((die.x, die.y, die.width, label, sure if die.sure else _DOUBT))
    size = max(picture.shape) / 1500
    pen = max(1, round(2 * size))
    for x, y, width, _, colour in marks:
        cv2.circle(marked, (round(x), round(y)), round(width * 0.68), colour, pen, cv2.LINE_AA)
    for x, y, width, label, colour in marks:
        (wide, tall), _ = cv2.getTextSize(label, cv2.FONT_HERSHEY_DUPLEX, size, 1)
        left = max(0, min(round(x - wide / 2), picture.shape[1] - wide))
        foot = max(tall, round(y - width * 0.68 + tall / 2))
        corners = (left - pen, foot - tall - pen), (left + wide + pen, foot + 2 * pen)
        cv2.rectangle(marked, *corners, colour, cv2.FILLED)
        font = cv2.FONT_HERSHEY_DUPLEX
        cv2.putText(marked, label, (left, foot), font, size, _BLACK, max(1, pen - 1), cv2.LINE_AA)
    return marked
