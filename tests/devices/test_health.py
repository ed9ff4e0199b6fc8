from itertools import count

from appliance.devices.health import TOO_HOT, UNDER_VOLTAGE, Health
from tests.support.sysfs import Sysfs


def test_heat_is_a_fault_until_the_pi_has_properly_cooled(tmp_path):
    pi = Sysfs(tmp_path)
    health = Health(tmp_path, count(step=5).__next__)
    for celsius, faults in [(78, ()), (81, (TOO_HOT,)), (78, (TOO_HOT,)), (70, ())]:
        pi.heat(celsius)
        assert health.faults() == faults


def test_a_moment_of_under_voltage_is_shown_for_a_minute(tmp_path):
    pi = Sysfs(tmp_path)
    health = Health(tmp_path, count(step=25).__next__)
    pi.sag(True)
    assert health.faults() == (UNDER_VOLTAGE,)
    pi.sag(False)
    assert [health.faults() for _ in range(3)] == [(UNDER_VOLTAGE,), (UNDER_VOLTAGE,), ()]


def test_a_warm_laptop_is_no_fault(tmp_path):
    Sysfs(tmp_path, model="A laptop").heat(90)
    assert Health(tmp_path).faults() == ()
