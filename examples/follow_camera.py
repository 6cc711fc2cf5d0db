"""A follow camera that camscope can tune: camscope walk.csv --exec "python3 follow_camera.py" """

import json
import math
import sys

PARAMETERS = {
    "distance": {"default": 6, "min": 1, "max": 20},
    "height": {"default": 2.5, "min": 0, "max": 10},
    "lag": {"default": 0.4, "min": 0, "max": 2, "help": "Seconds to close 63% of the gap"},
}
print(json.dumps({"parameters": PARAMETERS}))

eye: list[float] = []
last_time = 0.0
for line in sys.stdin:
    frame = json.loads(line)
    x, y, z = frame["in.player.x"], frame["in.player.y"], frame["in.player.z"]
    goal = [x, y + frame["height"], z + frame["distance"]]
    if eye and frame["lag"] > 0:
        kept = math.exp((last_time - frame["time"]) / frame["lag"])
        eye = [to + (now - to) * kept for now, to in zip(eye, goal)]
        why = f"The eye trails its goal by {math.dist(eye, goal):.2f}"
    else:
        eye = goal
        why = "The eye is put on its goal"
    last_time = frame["time"]
    print(json.dumps({"eye": eye, "look_at": [x, y + 1, z], "fov": 50, "why": [why]}))
