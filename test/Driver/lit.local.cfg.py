"""Shorthands for the tests of the command."""

import os

inputs = os.path.join(os.path.dirname(__file__), "Inputs")
config.substitutions += [
    # Runs the command, and prints its two streams and then its exit status.
    ("%run", """sh -c 'warplint "$@" 2>&1; echo "status $?"' warplint"""),
    # Unpacks the test's files into a folder of their own, and enters it.
    ("%unpack", "rm -rf %t && split-file %s %t && cd %t"),
    ("%faulty", os.path.join(inputs, "faulty.cu")),
]
