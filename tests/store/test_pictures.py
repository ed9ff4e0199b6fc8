from appliance.store.pictures import Pictures


def test_pictures_outlast_a_restart(folder):
    pictures = Pictures(folder.pictures)
    pictures.put("roll-1", b"jpeg")
    pictures.close()
    assert Pictures(folder.pictures).get("roll-1") == b"jpeg"


def test_a_key_names_only_a_picture_in_the_folder(folder):
    folder.pictures.mkdir(parents=True)
    (folder.root / "other.jpg").write_bytes(b"jpeg")
    assert [Pictures(folder.pictures).get(key) for key in ("../other", "gone", "")] == [None] * 3
