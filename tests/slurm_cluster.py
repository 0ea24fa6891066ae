"""A one-node Slurm cluster on loopback, wholly inside one directory and apart from any other."""

import getpass
import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager

import psutil

DAEMONS = ("munged", "slurmctld", "slurmd")
ACCOUNTING_PROGRAMS = ("slurmdbd", "mariadbd", "mariadb-install-db")
ACCOUNT = "0123"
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
GresTypes=gpu
NodeName=node NodeHostname={host} NodeAddr=127.0.0.1 CPUs=2 RealMemory=16000 Gres=gpu:1
PartitionName=other Nodes=node Default=YES State=DOWN
PartitionName=main Nodes=node State=UP
PartitionName=cards Nodes=node State=UP
"""
ACCOUNTING = """\
AccountingStorageType=accounting_storage/slurmdbd
AccountingStorageHost=127.0.0.1
AccountingStoragePort={ports[2]}
AccountingStoragePass={root}/munge.socket
AccountingStorageEnforce=associations
"""
DATABASE = """\
DbdHost={host}
DbdAddr=127.0.0.1
DbdPort={ports[2]}
CommunicationParameters=NoInAddrAny
SlurmUser={user}
AuthInfo=socket={root}/munge.socket
PidFile={root}/slurmdbd.pid
StorageType=accounting_storage/mysql
StorageHost=127.0.0.1
StoragePort={ports[3]}
"""


def is_installed(*, accounting):
    programs = *DAEMONS, "sbatch", *ACCOUNTING_PROGRAMS * accounting
    return all(shutil.which(name, path=SEARCH_PATH) for name in programs)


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
def cluster(root, *, accounting):
    """Yields a directory of Slurm's commands, to put first on the PATH.

    They name the config themselves, because Snakemake clears SLURM_CONF for its jobs.
    """
    config, commands = root / "slurm.conf", root / "bin"
    details = {
        "host": socket.gethostname().split(".")[0],
        "user": getpass.getuser(),
        "root": root,
        "ports": [_free_port() for _ in range(4)],
    }
    config.write_text((CONFIG + ACCOUNTING * accounting).format(**details))
    (root / "gpu0").touch()  # stands for a device
    (root / "gres.conf").write_text(f"Name=gpu File={root}/gpu0\n")
    commands.mkdir()
    for name in (*CLIENTS, *DAEMONS, *ACCOUNTING_PROGRAMS * accounting):
        real = shutil.which(name, path=SEARCH_PATH)
        (commands / name).write_text(f'#!/bin/sh\nSLURM_CONF="{config}" exec "{real}" "$@"\n')
        (commands / name).chmod(0o755)
    for name, secret in [("munge.key", os.urandom(64).hex()), ("slurmdbd.conf", DATABASE)]:
        (root / name).write_text(secret.format(**details))
        (root / name).chmod(0o600)
    daemons = []

    def start(name, *arguments):
        log = stack.enter_context((root / f"{name}.log").open("w"))
        daemons.append(psutil.Popen([commands / name, *arguments], stdout=log, stderr=log))
        stack.enter_context(daemons[-1])
        stack.callback(daemons[-1].terminate)

    def ask(name, *arguments):
        return subprocess.run([commands / name, *arguments], capture_output=True, text=True).stdout

    def addresses(daemon):
        return [each.laddr.ip for each in daemon.net_connections() if each.status == "LISTEN"]

    with ExitStack() as stack:
        files = [f"--{kind}-file={root}/munge.{kind}" for kind in ("key", "pid", "seed")]
        start("munged", "--foreground", "--force", f"--socket={root}/munge.socket", *files)
        wait_for((root / "munge.socket").exists)
        if accounting:
            own = "--no-defaults", f"--user={details['user']}", f"--datadir={root}/database"
            where = "--bind-address=127.0.0.1", f"--port={details['ports'][3]}"
            ask("mariadb-install-db", *own, "--skip-test-db", "--force")
            start("mariadbd", *own, *where, f"--socket={root}/db.socket", "--skip-grant-tables")
            wait_for((root / "db.socket").exists)
            start("slurmdbd", "-D")
            wait_for(lambda: addresses(daemons[-1]))
            ask("sacctmgr", "-i", "add", "cluster", "test")
            ask("sacctmgr", "-i", "add", "account", ACCOUNT)
            ask("sacctmgr", "-i", "add", "user", details["user"], f"account={ACCOUNT}")
        start("slurmctld", "-D")
        start("slurmd", "-D", "-N", "node")
        wait_for(lambda: "idle" in ask("sinfo", "--noheader"), seconds=60)
        assert all(ip.startswith("127.") for daemon in daemons for ip in addresses(daemon))
        stack.callback(wait_for, lambda: not ask("squeue", "--noheader"))
        stack.callback(ask, "scancel", "--user", details["user"])
        yield commands
