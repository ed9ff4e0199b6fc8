import gc
import weakref

from appliance.runtime.run_kiosk import short_collections


class Loop:
    def __init__(self):
        self.itself = self


def is_walked(thing):
    return any(each is thing for each in gc.get_objects())


def test_what_start_up_made_is_not_walked_until_play_ends():
    rule_table = Loop()
    with short_collections():
        assert not is_walked(rule_table)
    assert is_walked(rule_table)


def test_garbage_from_start_up_and_from_play_is_still_freed():
    from_start_up = weakref.ref(Loop())
    with short_collections():
        from_play = weakref.ref(Loop())
        gc.collect()
        assert from_start_up() is None
        assert from_play() is None
