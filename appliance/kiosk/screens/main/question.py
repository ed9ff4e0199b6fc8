"""Draws the table's question in the result's place, with each answer one tap away."""

import math
from functools import partial

from appliance.games.values import Kind
from appliance.games.views import Spotlight
from appliance.kiosk.components import widgets
from appliance.kiosk.components.widgets import Key
from appliance.kiosk.drawing import sprites, theme
from appliance.kiosk.drawing.box import Box, count_fitting
from appliance.kiosk.drawing.canvas import Canvas
from appliance.kiosk.drawing.theme import AMBER, GAP, INK, PAD, TOUCH
from appliance.kiosk.navigator import Navigator
from appliance.kiosk.screens.correction import Correction
from appliance.kiosk.screens.paged import KeyList
from appliance.kiosk.screens.type_dice import d6_keys
from appliance.table.inputs import Choose, Correct
from appliance.table.view import Question
from vision.dice import Doubt

_LEAST_FOR_PROMPT = 84
_RESULT_HEIGHT = 62


def panel(canvas: Canvas, box: Box, navigator: Navigator, question: Question) -> None:
    canvas.plate(box, theme.PANEL, AMBER, 0, 2)
    stripe, box = box.cut_top(8, 0)
    canvas.draw(sprites.hazard_stripes, stripe, AMBER, theme.VOID)
    box = box.inset(PAD - 2, PAD - 2)
    keys = [
        Key(answer.label, navigator.sender(Choose(key=answer.key)), swatch=answer.colour)
        for answer in question.answers
    ]
    # Where the question is about a die's kind, its value is no answer.
    marks = (m for m in navigator.view.marks if not (m.unsorted and m.doubt is Doubt.COLOUR))
    ringed = next((mark for mark in marks if mark.id == question.die), None)
    has_face_keys = ringed is not None and ringed.shapes == (6,)
    if ringed and not has_face_keys:
        keys.insert(-1, Key("Another face", navigator.opener(Correction, ringed)))
    for_faces = TOUCH + 16 if has_face_keys else 0
    most_rows = count_fitting(box.h - _LEAST_FOR_PROMPT - for_faces, TOUCH)
    across = 1 if len(keys) <= min(2, most_rows) and not ringed else max(1, min(2, len(keys)))
    if len(keys) > across * most_rows:
        more = Key("More answers", navigator.opener(KeyList, question.prompt, keys), "more")
        keys = [*keys[: across * most_rows - 1], more]
    if keys:
        answers, box = box.cut_bottom(math.ceil(len(keys) / across) * (TOUCH + GAP) - GAP)
        for cell, key in zip(answers.grid(len(keys), across), keys, strict=True):
            widgets.button(canvas, cell, key)
    if ringed and has_face_keys:
        faces, box = box.cut_bottom(TOUCH + 10)
        d6_keys(canvas, faces, ringed.kind, partial(_correct, navigator, ringed.id, ringed.kind))
    spot = navigator.view.spotlight
    if spot.figure and spot.caption and box.h - _RESULT_HEIGHT >= _room_for(canvas, question, box):
        line, box = box.cut_top(_RESULT_HEIGHT, 0)
        _result_so_far(canvas, line.inset(GAP, 0), spot)
    canvas.text(question.prompt, box.inset(GAP, 0), theme.LEAD._replace(size=28))


def _room_for(canvas: Canvas, question: Question, box: Box) -> float:
    return canvas.height_of(question.prompt, theme.LEAD, box.w - 2 * GAP) + GAP


def _result_so_far(canvas: Canvas, box: Box, spot: Spotlight) -> None:
    rule, box = box.cut_bottom(1, 2)
    canvas.plate(rule, theme.RAISED)
    figure, caption = box.cut_left(min(canvas.width_of(spot.figure, theme.NUMBER), box.w / 2), PAD)
    canvas.text(spot.figure, figure, theme.NUMBER, INK[spot.tone], may_cut=True)
    canvas.text(spot.caption, caption, theme.TITLE, INK[spot.tone], may_cut=True)


def _correct(navigator: Navigator, die: int, kind: Kind, value: int) -> None:
    navigator.send(Correct(die=die, value=value, kind=kind))
