from concurrent.futures import ThreadPoolExecutor

import pytest

from appliance.store.errors import Damaged, TooNew
from appliance.store.lessons import change_lessons, load_lessons
from tests.support.storage import with_a_set, with_an_emblem


def test_teachers_at_once_lose_no_lesson(folder):
    with ThreadPoolExecutor(4) as teachers:
        list(teachers.map(lambda _: change_lessons(folder, with_an_emblem), range(12)))
    assert [face.id for face in load_lessons(folder).faces] == list(range(1, 13))


def test_a_running_tray_takes_up_what_a_command_taught(store):
    change_lessons(store.folder, with_an_emblem)
    store.change_lessons(with_a_set)
    change_lessons(store.folder, with_an_emblem)
    store.refresh()
    assert (len(store.lessons.faces), len(store.lessons.sets)) == (2, 1)


@pytest.mark.parametrize(("content", "error"), [("{", Damaged), ('{"version": 2}', TooNew)])
def test_a_file_that_cannot_be_read_is_never_overwritten(store, content, error):
    store.folder.lessons.write_text(content)
    with pytest.raises(error):
        change_lessons(store.folder, with_a_set)
    store.change_lessons(with_a_set)
    assert (len(store.lessons.sets), len(store.faults)) == (1, 1)
    assert store.folder.lessons.read_text() == content


def test_the_calibration_is_kept(store):
    assert store.calibration is None
    store.keep_calibration(b"outline")
    assert store.calibration == b"outline"
