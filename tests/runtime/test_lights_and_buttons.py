from appliance.games.views import Light


def press(tray, name):
    pin = tray.gpio.pin(getattr(tray.harness.store.settings.pins, name))
    pin.drive_low()
    pin.drive_high()
    tray.harness.run_jobs()


def test_the_push_button_pushes_and_the_gms_button_puts_the_led_out(tray):
    tray.throw(base=[6, 2], stress=[1])
    press(tray, "push_button")
    tray.throw(base=[3], stress=[2], after=100)
    assert tray.led.state
    press(tray, "gm_button")
    assert (tray.led.state, tray.view().light) == (False, Light.OFF)


def test_the_push_button_says_when_there_is_nothing_to_push(tray):
    press(tray, "push_button")
    assert tray.view().notice.text == "There is no roll to push."


def test_an_owed_check_is_lit_again_after_a_restart(tray):
    tray.throw(base=[6], stress=[1])
    tray.push(stress=[2])
    tray.restart()
    assert tray.led.state
