"""Learning on a real Dask cluster on loopback."""

import threading
import time
from collections import defaultdict

import psutil
import pytest
from distributed import Client, LocalCluster

from fol_genre import FolGenreError, InputError, Resources, Settings, evaluate, train
from fol_genre.logic.engine import search
from fol_genre.logic.parallel import cluster as cluster_module
from tests import oracle

CORPUS = oracle.random_corpus(150)
FOREST = Settings(kind="forest", trees=30, mc=2)


@pytest.fixture
def cluster():
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as started:
        yield started


def once_busy(cluster, action):
    """Run `action(process)` on a Dask worker as soon as it has started an engine."""
    processes = [psutil.Process(nanny.pid) for nanny in cluster.workers.values()]
    acted = []

    def watch():
        deadline = time.monotonic() + 30
        while not acted and time.monotonic() < deadline:
            acted.extend([process for process in processes if process.children()][:1])
            time.sleep(0.01)
        action(acted[0])

    threading.Thread(target=watch, daemon=True).start()
    return acted


def test_each_worker_of_a_cluster_is_sent_only_its_share_of_the_pieces(cluster, monkeypatch):
    monkeypatch.setattr(search, "SHARD_SIZE", 2000)
    sent, submit = defaultdict(bytes), Client.submit

    def recording(client, function, *arguments, workers, **options):
        sent[workers[0]] += b"".join(each for each in arguments if isinstance(each, bytes))
        return submit(client, function, *arguments, workers=workers, **options)

    monkeypatch.setattr(Client, "submit", recording)
    # With no test there are no examples, whose pieces would go to one worker.
    train(CORPUS, Settings(mc=76), Resources(scheduler=cluster.scheduler_address))
    first, second = ({piece.id for piece in CORPUS if piece.id.encode() in data} for data in sent.values())
    assert len(first) == len(second) == 75 and not first & second


def test_a_rule_that_never_ends_is_stopped_on_a_cluster_too(cluster, tmp_path):
    (tmp_path / "endless.lp").write_text("n(P, 0) :- piece(P).\nn(P, N + 1) :- n(P, N).\n")
    remote = Resources(time_limit=0.5, scheduler=cluster.scheduler_address)
    with pytest.raises(InputError, match="stopped at the limit"):
        train(CORPUS, Settings(background=[tmp_path / "endless.lp"]), remote)


def test_a_cluster_gives_the_same_results_also_when_a_worker_is_killed(cluster):
    remote = Resources(scheduler=cluster.scheduler_address)
    assert evaluate(CORPUS, resources=remote) == evaluate(CORPUS)
    killed = once_busy(cluster, psutil.Process.kill)
    assert train(CORPUS, FOREST, remote) == train(CORPUS, FOREST)
    assert killed


def test_a_cluster_that_loses_all_its_workers_gives_an_error(cluster, monkeypatch):
    monkeypatch.setattr(cluster_module, "PATIENCE_SECONDS", 2)
    once_busy(cluster, lambda _: cluster.scale(0))
    with pytest.raises(FolGenreError, match="the cluster at"):
        train(CORPUS, Settings(kind="forest", trees=5000), Resources(scheduler=cluster.scheduler_address))
