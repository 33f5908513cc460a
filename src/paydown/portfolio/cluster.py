"""Runs jobs on Dask's distributed scheduler. Only this file touches Dask."""

import logging
import signal
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from importlib.metadata import version
from pathlib import Path

import dask.config
from distributed import Client, Future, KilledWorker, LocalCluster, as_completed, get_worker

from paydown.core.errors import PaydownError
from paydown.core.pool import safe_imports
from paydown.engine.checkout import Options
from paydown.portfolio.model import Job, Outcome, failed
from paydown.portfolio.task import run_job

_CONNECT_SECONDS = 10
_LOCAL = {
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
    "distributed.worker.profile.enabled": False,
    "distributed.scheduler.worker-ttl": None,  # a busy worker is not a lost one, and a dead one drops its socket
    "distributed.scheduler.worker-saturation": 1.0,
    "distributed.scheduler.allowed-failures": 1,
    "distributed.admin.tick.interval": "1s",
    "distributed.admin.tick.limit": "1h",
}


@contextmanager
def connect(scheduler: str | None, workers: int) -> Iterator[Client]:
    """To an existing scheduler, or else to a cluster on loopback that ends with this block."""
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    with ExitStack() as stack:
        address = scheduler or stack.enter_context(_local_cluster(workers))
        try:
            client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise PaydownError(f"Cannot reach a Dask scheduler at {address}: {error}") from None
        yield stack.enter_context(client)


def run_jobs(
    client: Client, jobs: Mapping[Job, Outcome | None], options: Options, tell: Callable[[str], None]
) -> Iterator[tuple[Job, Outcome]]:
    """As they finish. Each job comes with its outcome in an earlier run, if it has one."""

    def submit(job: Job) -> "Future[Outcome]":
        return client.submit(_work, job, options, jobs[job], version("paydown"), pure=False)

    if not client.nthreads():
        tell("Waiting for a worker to join the scheduler.")
    futures, suspects = {submit(job): job for job in jobs}, []
    for future in as_completed(futures, loop=client.loop):
        job = futures.pop(future)
        if outcome := _outcome(future):
            yield job, outcome
        else:
            suspects.append(job)
    for job in suspects:  # Dask blames every job that a dead worker held, so each gets a try on its own
        yield job, _outcome(submit(job)) or failed(job, "Its workers kept dying, perhaps for lack of memory.")


def _outcome(future: "Future[Outcome]") -> Outcome | None:
    try:
        outcome: Outcome = future.result()
    except KilledWorker:
        return None
    except PaydownError:
        raise
    except Exception as error:  # jobs catch their own errors, so this one is the cluster's
        raise PaydownError(
            f"The cluster failed: {error!r}. The scheduler and every worker need this Paydown with its "
            "`portfolio` extra. Run the command again to resume."
        ) from None
    return outcome


def _work(job: Job, options: Options, earlier: Outcome | None, wanted_version: str) -> Outcome:
    if (own := version("paydown")) != wanted_version:
        raise PaydownError(f"A worker has Paydown {own}, not {wanted_version}. Install one version on all.")
    return run_job(job, options, earlier, Path(get_worker().local_directory))


@contextmanager
def _local_cluster(workers: int) -> Iterator[LocalCluster]:
    with (
        dask.config.set(_LOCAL),
        safe_imports(),
        tempfile.TemporaryDirectory(prefix="paydown-", ignore_cleanup_errors=True) as scratch,
        _start_cluster(workers, scratch) as cluster,
    ):
        yield cluster


def _start_cluster(workers: int, scratch: str) -> LocalCluster:
    """Ctrl-C would give a traceback in each worker. They ignore it, and this process ends them."""
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)  # inherited by the workers while they start
    try:
        return LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            host="127.0.0.1",
            security=True,  # with keys of its own; whoever can reach a Dask port can run code
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
            memory_limit=None,
            local_directory=scratch,
            silence_logs=logging.CRITICAL,
            preload=[__name__],
        )
    finally:
        signal.signal(signal.SIGINT, usual)


def dask_setup(worker: object) -> None:
    """Dask calls this in each local worker. Unlike an ignored signal, a handler is not handed down to git."""
    signal.signal(signal.SIGINT, lambda number, frame: None)
