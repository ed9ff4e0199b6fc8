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
