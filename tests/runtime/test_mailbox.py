import threading

import pytest

from appliance.games.game import Refusal
from appliance.runtime.mailbox import Mailbox


def fail(error):
    def job():
        raise error

    return job


def test_no_error_ends_the_thread_and_every_queued_job_is_done_before_it_stops():
    mailbox, stop, errors = Mailbox(), threading.Event(), []
    refused, broken = mailbox.call(fail(Refusal("no"))), mailbox.call(fail(KeyError("bug")))
    mailbox.call(stop.set)
    last = mailbox.call(lambda: "done")
    mailbox.serve(stop, tick=lambda: None, on_error=lambda: errors.append("told"))
    assert isinstance(refused.exception(), Refusal)
    assert isinstance(broken.exception(), KeyError)
    assert (last.result(), errors) == ("done", ["told"])


def test_draining_shows_a_test_the_error():
    mailbox = Mailbox()
    mailbox.call(fail(KeyError("bug")))
    with pytest.raises(KeyError):
        mailbox.drain()
