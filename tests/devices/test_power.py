from appliance.devices import power


def test_only_an_installed_tray_asks_to_be_switched_off(tmp_path, monkeypatch):
    monkeypatch.delenv(power.REQUEST_FILE, raising=False)
    assert not power.can_power_off()
    monkeypatch.setenv(power.REQUEST_FILE, str(tmp_path / "power-off"))
    assert power.can_power_off()
    power.power_off()
    assert (tmp_path / "power-off").exists()
