def test_rent_and_lad_are_billed_as_each_week_ends(gm):
    rook = gm["Rook"].id
    gm.act("gm/housing", who=rook, tier="Suburbia", lad=True)
    gm.act("gm/shifts", shifts=27)
    assert gm["Rook"].credits == 500
    assert gm.page("gm/shifts").sections[0].stats[2].value == "1 shift"

    gm.act("gm/shifts")
    assert (gm["Rook"].credits, gm["Vesper"].credits) == (200, 500)
    assert gm.page("gm/shifts").sections[1].rows[0].tags == ("LAD", "Cannot pay")

    gm.act("gm/shifts", shifts=28)
    assert (gm["Rook"].credits, gm["Rook"].debt) == (0, 100)


def test_the_ledger_shows_this_shifts_duty(gm):
    gm.act("gm/duties", who=gm["Rook"].id, night="Asleep", morning="On duty")
    duties = []
    for _ in range(5):
        duties.append(gm.page("gm/shifts").sections[1].rows[0].note)
        gm.act("gm/shifts")
    assert duties == ["Asleep", "On duty", "Off duty", "Off duty", "Asleep"]


def test_weeks_that_pass_at_once_each_bear_their_own_date(gm):
    gm.act("gm/housing", who=gm["Rook"].id, tier="Downtown")
    gm.act("gm/shifts", shifts=60)
    assert [line.minute // (24 * 60) for line in gm["Rook"].ledger] == [7, 14]


def test_next_shift_asks_before_it_ends_a_fight(gm):
    assert gm.page("gm/shifts").sections[0].buttons[0].type == "do"
    gm.act("fight")
    button = gm.page("gm/shifts").sections[0].buttons[0]
    assert button.type == "fill"
    assert "This ends the fight" in gm.form(button.action, **button.entries).preview


def test_next_shift_can_go_ahead_when_it_breaks_a_bleeding_operative(gm):
    gm.act("tracks", who=gm["Rook"].id, health=1)
    gm.act("condition", who=gm["Rook"].id, condition="Bleeding")
    button = gm.page("gm/shifts").sections[0].buttons[0]
    assert button.type == "fill"
    gm.act(button.action, **button.entries, anyway=True)
    assert gm.state.minute == 6 * 60


def test_a_squad_is_asked_about_rent_and_lad_until_it_has_answered(gm):
    def is_asked():
        return "Rent and LAD?" in [each.label for each in gm.page("squad").sections[0].buttons]

    gm.act("gm/squad-bills", who=(gm["Rook"].id,))
    assert is_asked()
    gm.act("gm/squad-bills", tier="Squat", lad=False)
    assert not is_asked()
    gm.act("gm/shifts", shifts=28)
    assert (gm["Rook"].credits, gm["Vesper"].credits) == (400, 500)
