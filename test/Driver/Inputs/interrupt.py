"""interrupt.py COMMAND...: checks that no process outlives an interrupted or killed run."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

for ending in (signal.SIGINT, signal.SIGKILL):
    run = subprocess.Popen(
        sys.argv[1:],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    children = Path(f"/proc/{run.pid}/task/{run.pid}/children")
    while run.poll() is None and not children.read_text():
        time.sleep(0.01)
    os.kill(run.pid, ending)
    # The pipe closes only when the last process that holds it has gone.
    run.communicate()
    assert run.returncode == -ending, run.returncode
