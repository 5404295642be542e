import os
from types import SimpleNamespace

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fol_genre import Resources
from fol_genre.logic.parallel.pool import Job, Remote, WorkerPool
from fol_genre.logic.parallel.shards import even_shards


@given(st.lists(st.integers(1, 30), min_size=1, max_size=200), st.integers(1, 8))
def test_shards_keep_every_item_in_order_and_pass_the_size_only_by_their_last(sizes, workers):
    shards = even_shards(sizes, int, 100, workers)
    assert [size for shard in shards for size in shard] == sizes
    assert all(sum(shard[:-1]) < 100 for shard in shards)


@pytest.mark.parametrize(("items", "lengths"), [(40, [40]), (120, [30] * 4), (404, [51] * 7 + [47])])
def test_workers_get_equal_shares_unless_there_is_too_little_to_share(items, lengths):
    assert list(map(len, even_shards(range(items), lambda _: 1, 100, 4))) == lengths


@pytest.mark.parametrize(("free_megabytes", "workers"), [(10, 1), (1300, 3), (10**6, 16)])
def test_the_default_number_of_workers_follows_the_free_memory(monkeypatch, free_megabytes, workers):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(16), raising=False)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=free_megabytes * 2**20))
    assert Resources().most_workers() == workers


def test_a_worker_keeps_a_remote_object_and_a_new_worker_builds_it_again():
    with WorkerPool(Resources(jobs=1)) as pool:
        counter = Remote(iter, range(10))
        assert list(pool.run([Job(next, (), (counter,), 0)] * 3)) == [0, 1, 2]
        pool.restart()
        assert list(pool.run([Job(next, (), (counter,), 0)])) == [0]


def test_a_worker_is_replaced_when_loose_jobs_have_grown_it_but_not_for_what_it_is_meant_to_keep():
    leak = ("vars(__import__('sys')).setdefault('kept', []).append(b'x' * 40 * 2**20)",)
    with WorkerPool(Resources(jobs=1)) as pool:

        def process_after(jobs):
            return list(pool.run([*jobs, Job(os.getpid, ())]))[-1]

        first = process_after([])
        assert process_after([Job(eval, leak, worker=0)] * 2) == first
        assert process_after([Job(eval, leak)]) == first
        assert (second := process_after([Job(eval, leak)])) != first
    assert not any(map(psutil.pid_exists, [first, second]))
