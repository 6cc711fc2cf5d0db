# A follow camera for Godot 3 that camscope can tune:
#     camscope walk.csv --exec "godot3-server -s follow_camera.gd"
extends SceneTree

const PARAMETERS := {
	"distance": {"default": 6, "min": 1, "max": 20},
	"height": {"default": 2.5, "min": 0, "max": 10},
	"lag": {"default": 0.4, "min": 0, "max": 2},
}

var eye := Vector3()
var last_time := NAN


func step(frame: Dictionary) -> Dictionary:
	var player := Vector3(frame["in.player.x"], frame["in.player.y"], frame["in.player.z"])
	var goal := player + Vector3(0, frame.height, frame.distance)
	var kept := 0.0
	if frame.lag > 0 and not is_nan(last_time):
		kept = exp((last_time - frame.time) / frame.lag)
	eye = goal.linear_interpolate(eye, kept)
	last_time = frame.time
	var target := player + Vector3.UP
	return {"eye": [eye.x, eye.y, eye.z], "look_at": [target.x, target.y, target.z], "fov": 50}


func _init() -> void:
	print(to_json({"parameters": PARAMETERS}))
	# Godot 3 cannot read its standard input, but a child of it can. Requests never wait for answers.
	var requests := []
	var _status := OS.execute("cat", [], true, requests)
	for line in PoolStringArray(requests).join("").split("\n", false):
		print(to_json(step(parse_json(line))))
	quit()
