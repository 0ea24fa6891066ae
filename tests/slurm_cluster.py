"""A one-node Slurm cluster on loopback, wholly inside one directory and apart from any other."""

import getpass
import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager

DAEMONS = ("munged", "slurmctld", "slurmd")
CLIENTS = (
    "sbatch",
    "srun",
    "squeue",
    "scancel",
    "sinfo",
    "scontrol",
    "sacct",
    "sacctmgr",
    "sshare",
)
SEARCH_PATH = f"{os.environ['PATH']}:/usr/sbin"

CONFIG = """\
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={ports[0]}
SlurmdPort={ports[1]}
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={root}/munge.socket
StateSaveLocation={root}
SlurmdSpoolDir={root}/spool
SlurmctldPidFile={root}/slurmctld.pid
SlurmdPidFile={root}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0
ReturnToService=2
NodeName=node NodeHostname={host} NodeAddr=127.0.0.1 CPUs=2 RealMemory=16000
PartitionName=other Nodes=node Default=YES State=DOWN
PartitionName=main Nodes=node State=UP
"""


def is_installed():
    return all(shutil.which(name, path=SEARCH_PATH) for name in (*DAEMONS, "sbatch"))


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (answer := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.2)
    return answer


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def cluster(root):
    """Yields a directory of Slurm's commands, to put first on the PATH.

    They name the config themselves, because Snakemake clears SLURM_CONF for its jobs.
    """
    config, commands = root / "slurm.conf", root / "bin"
    details = {"host": socket.gethostname().split(".")[0], "user": getpass.getuser()}
    config.write_text(CONFIG.format(root=root, ports=[_free_port(), _free_port()], **details))
    commands.mkdir()
    for name in (*CLIENTS, *DAEMONS):
        real = shutil.which(name, path=SEARCH_PATH)
        (commands / name).write_text(f'#!/bin/sh\nSLURM_CONF="{config}" exec "{real}" "$@"\n')
        (commands / name).chmod(0o755)
    (root / "munge.key").write_bytes(os.urandom(128))
    (root / "munge.key").chmod(0o600)

    def start(name, *arguments):
        log = stack.enter_context((root / f"{name}.log").open("w"))
        daemon = stack.enter_context(
            subprocess.Popen([commands / name, *arguments], stdout=log, stderr=log)
        )
        stack.callback(daemon.terminate)

    def ask(name, *arguments):
        return subprocess.run([commands / name, *arguments], capture_output=True, text=True).stdout

    with ExitStack() as stack:
        files = [f"--{kind}-file={root}/munge.{kind}" for kind in ("key", "pid", "seed")]
        start("munged", "--foreground", "--force", f"--socket={root}/munge.socket", *files)
        wait_for((root / "munge.socket").exists)
        start("slurmctld", "-D")
        start("slurmd", "-D", "-N", "node")
        wait_for(lambda: "idle" in ask("sinfo", "--noheader"), seconds=60)
        stack.callback(ask, "scancel", "--user", details["user"])
        yield commands
