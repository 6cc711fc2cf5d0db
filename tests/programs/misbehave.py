"""A camera program that goes wrong on frame 5, in the way that its argument names."""

import os
import signal
import subprocess
import sys
import time

mode = sys.argv[1]
print('{"parameters": {"height": 2}}', flush=True)
for frame, _ in enumerate(sys.stdin):
    if frame == 5:
        print("about to go wrong", file=sys.stderr, flush=True)
        if mode == "crash":
            os.kill(os.getpid(), signal.SIGSEGV)
        elif mode == "exit":
            sys.exit(3)
        elif mode == "nonsense":
            print("hello")
        elif mode == "text":
            print('{"eye": ["a", 1, 2], "look_at": [0, 0, 0]}')
        elif mode == "flood":
            while True:
                print("x" * 65536, end="")
        elif mode == "noisy":
            while True:
                print("about to go wrong", file=sys.stderr)
        elif mode == "orphan":
            with open(sys.argv[2], "w", encoding="utf-8") as ids:
                print(os.getpid(), subprocess.Popen(["sleep", "100"]).pid, file=ids)
            time.sleep(100)
        else:
            time.sleep(100)
    print(f'{{"eye": [{frame}, 1, 2], "look_at": [0, 0, 0]}}', flush=True)
