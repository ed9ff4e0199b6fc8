from concurrent.futures import ThreadPoolExecutor

import pytest

from appliance.store.errors import Damaged, TooNew
from appliance.store.lessons import change_lessons, load_lessons
from tests.support.storage import with_a_set, with_an_emblem


def test_teachers_at_once_lose_no_lesson(folder):
    with ThreadPoolExecutor(4) as teachers:
        list(teachers.map(lambda _: change_lessons(folder, with_an_emblem), range(12)))
    assert [face.id for face in load_lessons(folder).faces] == list(range(1, 13))


def test_a_running_tray_takes_up_what_a_command_taught(shelf):
    change_lessons(shelf.folder, with_an_emblem)
    shelf.change_lessons(with_a_set)
    change_lessons(shelf.folder, with_an_emblem)
    shelf.refresh()
    assert (len(shelf.lessons.faces), len(shelf.lessons.sets)) == (2, 1)


@pytest.mark.parametrize(("content", "error"), [("{", Damaged), ('{"version": 2}', TooNew)])
def test_a_file_that_cannot_be_read_is_never_overwritten(shelf, content, error):
    shelf.folder.lessons.write_text(content)
    with pytest.raises(error):
        change_lessons(shelf.folder, with_a_set)
    shelf.change_lessons(with_a_set)
    assert (len(shelf.lessons.sets), len(shelf.faults)) == (1, 1)
    assert shelf.folder.lessons.read_text() == content


def test_the_calibration_is_kept(shelf):
    assert shelf.calibration is None
    shelf.keep_calibration(b"outline")
    assert shelf.calibration == b"outline"
