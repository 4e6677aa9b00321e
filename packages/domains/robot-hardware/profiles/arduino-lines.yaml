# A plain Arduino sketch: one command a line, and one line in answer.
board: A line-based Arduino sketch
baud: 115200
boot_ms: 2000 # opening the port resets most Arduinos
status: { send: STATUS, answer: "POS {left_steps} {right_steps} {running} {emergency}" }
stop: STOP
reset: RESET
set_speed_limit: "LIMIT {max_speed}"
moves:
  move_steps: { send: "MOVE {left} {right} {speed}", answer: "OK {left} {right} {speed}" }
  move_cm: { send: "DRIVE {cm} {speed}", answer: "OK {left_steps} {right_steps}" }
  rotate_deg: { send: "TURN {degrees} {speed}", answer: "OK {arc_steps}" }
ok: OK
error: "ERR {error}"
drivetrain: { steps_per_revolution: 4096, wheel_diameter_cm: 6, wheel_base_cm: 10, acceleration: 512 }
limits: { max_speed: 1024, max_steps: 40960, heartbeat_ms: 2000 }
