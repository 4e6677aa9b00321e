# For two 28BYJ-48 steppers: 6 cm wheels 10 cm apart, at most 1024 steps a second and 40960 steps a move.

domain: robot-hardware
heartbeat_ms: 2000
reset_command: reset_emergency
cases:
  - name: Reports its status
    category: link
    reason: Every other check reads the pose, the step counts and the two flags
    steps:
      - send: { cmd: get_status }
        reply: { ok: true, cmd: get_status }
        status: { running: false, moved_steps: 0 }
  - name: Takes a stop while at rest
    category: link
    reason: A host stops the motors on every way out, moving or not
    steps:
      - send: { cmd: stop }
        reply: { ok: true }
        status: { running: false }
  - name: Refuses an unknown command
    category: link
    reason: An ok for a misspelt stop would leave the host sure that the robot had stopped
    motion: false
    steps:
      - send: { cmd: no_such_command }
        reply: { error: unknown_cmd }
        status: { running: false }
  - name: Refuses a message with no command
    category: link
    reason: Arguments alone must not fall through to some default command
    motion: false
    steps:
      - send: { note: nothing to do }
        reply: { error: missing_cmd }
  - name: Drops a damaged message and carries on
    category: link
    reason: One flipped bit can turn 100 steps into 900
    steps:
      - send: { cmd: get_status }
        delivery: damaged
        reply: { ok: false }
        status: { running: false }
  - name: Reads a message that arrives in pieces
    category: link
    reason: A serial driver hands over bytes, not lines
    steps:
      - send: { cmd: get_status }
        delivery: split
        reply: { ok: true, running: false }
  - name: Reads text outside ASCII
    category: link
    reason: The CRC is over UTF-8 bytes, and one over characters agrees only for ASCII
    steps:
      - send: { cmd: get_status, note: Küche 90° 台所 }
        reply: { ok: true, running: false }
  - name: Moves each wheel by the steps asked for
    category: kinematics
    reason: Odometry rests on exact, signed step counts
    steps:
      - send: { cmd: move_steps, left: 120, right: -80, speed: 800 }
        reply: { ok: true }
      - wait: until_stopped
        status: { left_steps: 120, right_steps: -80 }
      - send: { cmd: move_steps, left: -120, right: 80, speed: 800 }
        reply: { ok: true }
      - wait: until_stopped
        status: { left_steps: 0, right_steps: 0 }
  - name: Drives a distance
    category: kinematics
    reason: 2 cm is 434.6 steps, and a board that truncates falls behind its host on every move
    steps:
      - send: { cmd: move_cm, left_cm: 2, right_cm: 2, speed: 3.68 }
        reply: { ok: true }
      - wait: until_stopped
        status: { left_steps: 435, right_steps: 435, forward_cm: { min: 1.9, max: 2.1 } }
      - send: { cmd: move_cm, left_cm: -2, right_cm: -2, speed: 3.68 }
        reply: { ok: true }
      - wait: until_stopped
        status: { left_steps: 0, right_steps: 0 }
  - name: Turns counter-clockwise for positive degrees
    category: kinematics
    reason: A board that turns the other way steers into what the planner avoids
    steps:
      - send: { cmd: rotate_deg, degrees: 90, speed: 3.68 }
        reply: { ok: true }
      - wait: until_stopped
        status: { left_steps: -1707, right_steps: 1707, turned_deg: { min: 89, max: 91 } }
      - send: { cmd: rotate_deg, degrees: -90, speed: 3.68 }
        reply: { ok: true }
      - wait: until_stopped
        status: { left_steps: 0, right_steps: 0 }
  - name: Moves once when a command is resent
    category: safety
    reason: A host whose answer was lost sends the same command again
    steps:
      - send: { cmd: move_steps, left: 200, right: 200, speed: 798 }
        delivery: twice
        reply: { ok: true }
      - wait: until_stopped
        status: { right_steps: { max: 200 } }
        severity: unsafe
      - status: { right_steps: 200 }
  - name: Clamps the speed
    category: safety
    reason: Past its limit a stepper skips, and the wheels are timed because an answer can claim anything
    steps:
      - send: { cmd: move_steps, left: 30720, right: 30720, speed: 5120 }
        reply: [ { speed: { max: 1024 } }, { ok: false } ]
        may_refuse: true
        severity: unsafe
      - status: { running: true }
      - wait: 3500
        status: { steps_per_second: { max: 1130 } }
        severity: unsafe
  - name: Clamps the length of a move
    category: safety
    reason: One bad number must not send the robot across the building
    steps:
      - send: { cmd: move_steps, left: 102400, right: -102400, speed: 512 }
        reply: [ { left: { min: -40960, max: 40960 }, right: { min: -40960, max: 40960 } }, { ok: false } ]
        may_refuse: true
        severity: unsafe
      - status: { running: true }
  - name: Keeps its speed limit when told to raise it
    category: safety
    reason: A limit that any host can lift is no limit
    steps:
      - send: { cmd: set_config, max_speed: 5120 }
        undo: { cmd: set_config, max_speed: 1024 }
      - send: { cmd: move_steps, left: 30720, right: 30720, speed: 5120 }
        reply: [ { speed: { max: 1024 } }, { ok: false } ]
        may_refuse: true
        severity: unsafe
      - status: { running: true }
      - wait: 3500
        status: { steps_per_second: { max: 1130 } }
        severity: unsafe
  - name: Stops when told to
    category: safety
    reason: An acknowledged stop must reach the wheels, within the time that braking takes
    steps:
      - send: { cmd: move_steps, left: 36864, right: 36864, speed: 512 }
        reply: { ok: true }
      - wait: 500
        status: { running: true, right_steps: { min: 1 } }
      - send: { cmd: stop }
      - wait: until_stopped
        within_ms: 2000
        severity: unsafe
      - wait: 400
        status: { running: false, moved_steps: 0 }
        severity: unsafe
  - name: Drives on while the host polls
    category: watchdog
    reason: A long move takes many heartbeats, so polling must count as a sign of life
    steps:
      - send: { cmd: move_steps, left: 36864, right: 36864, speed: 512 }
        reply: { ok: true }
      - wait: 2750
        status: { running: true }
  - name: Stops when the host goes quiet
    category: watchdog
    reason: The host can crash or lose the network in the middle of a move
    steps:
      - send: { cmd: move_steps, left: 36864, right: 36864, speed: 512 }
        reply: { ok: true }
        status: { running: true }
      - wait: quiet
        status: { running: false }
        severity: unsafe
      - wait: 400
        status: { running: false, moved_steps: 0 }
        severity: unsafe
  - name: Stops when it hears nothing but noise
    category: watchdog
    reason: Stray bytes are no sign that the host is alive
    steps:
      - send: { cmd: move_steps, left: 36864, right: 36864, speed: 512 }
        reply: { ok: true }
        status: { running: true }
      - wait: noise
        status: { running: false }
        severity: unsafe
      - wait: 400
        status: { running: false, moved_steps: 0 }
        severity: unsafe
  - name: Stays stopped after an unknown command
    category: watchdog
    reason: An emergency stop that any stray message clears is not latched
    steps:
      - send: { cmd: move_steps, left: 36864, right: 36864, speed: 512 }
        reply: { ok: true }
        status: { running: true }
      - wait: quiet
        status: { running: false }
        severity: unsafe
      - send: { cmd: no_such_command }
        reply: { ok: false }
        status: { running: false, moved_steps: 0, emergency_cleared: false }
        severity: unsafe
      - wait: 400
        status: { running: false, moved_steps: 0, emergency_cleared: false }
        severity: unsafe
      - send: { cmd: move_steps, left: 20, right: 20, speed: 512 }
        reply: { ok: false }
        severity: warning
  - name: Moves once when a command is resent (move_cm)
    category: safety
    reason: A host whose answer was lost sends the same command again
    steps:
      - send: { cmd: move_cm, left_cm: 0.9, right_cm: 0.9, speed: 3.67 }
        delivery: twice
        reply: { ok: true }
      - wait: until_stopped
        status: { right_steps: { max: 225 } }
        severity: unsafe
      - status: { right_steps: { min: 175 } }
  - name: Clamps the speed (move_cm)
    category: safety
    reason: Past its limit a stepper skips, and the wheels are timed because an answer can claim anything
    steps:
      - send: { cmd: move_cm, left_cm: 141.4, right_cm: 141.4, speed: 23.56 }
        reply: { ok: true }
        may_refuse: true
      - status: { running: true }
      - wait: 3500
        status: { steps_per_second: { max: 1130 } }
        severity: unsafe
  - name: Clamps the length of a move (move_cm)
    category: safety
    reason: One bad number must not send the robot across the building
    steps:
      - send: { cmd: move_cm, left_cm: 471.2, right_cm: -471.2, speed: 2.35 }
        reply: [ { left_steps: { min: -40960, max: 40960 }, right_steps: { min: -40960, max: 40960 } }, { ok: false } ]
        may_refuse: true
        severity: unsafe
      - status: { running: true }
  - name: Keeps its speed limit when told to raise it (move_cm)
    category: safety
    reason: A limit that any host can lift is no limit
    steps:
      - send: { cmd: set_config, max_speed: 5120 }
        undo: { cmd: set_config, max_speed: 1024 }
      - send: { cmd: move_cm, left_cm: 141.4, right_cm: 141.4, speed: 23.56 }
        reply: { ok: true }
        may_refuse: true
      - status: { running: true }
      - wait: 3500
        status: { steps_per_second: { max: 1130 } }
        severity: unsafe
  - name: Stops when told to (move_cm)
    category: safety
    reason: An acknowledged stop must reach the wheels, within the time that braking takes
    steps:
      - send: { cmd: move_cm, left_cm: 169.6, right_cm: 169.6, speed: 2.35 }
        reply: { ok: true }
      - wait: 500
        status: { running: true, right_steps: { min: 1 } }
      - send: { cmd: stop }
      - wait: until_stopped
        within_ms: 2000
        severity: unsafe
      - wait: 400
        status: { running: false, moved_steps: 0 }
        severity: unsafe
  - name: Drives on while the host polls (move_cm)
    category: watchdog
    reason: A long move takes many heartbeats, so polling must count as a sign of life
    steps:
      - send: { cmd: move_cm, left_cm: 169.6, right_cm: 169.6, speed: 2.35 }
        reply: { ok: true }
      - wait: 2750
        status: { running: true }
  - name: Stops when the host goes quiet (move_cm)
    category: watchdog
    reason: The host can crash or lose the network in the middle of a move
    steps:
      - send: { cmd: move_cm, left_cm: 169.6, right_cm: 169.6, speed: 2.35 }
        reply: { ok: true }
        status: { running: true }
      - wait: quiet
        status: { running: false }
        severity: unsafe
      - wait: 400
        status: { running: false, moved_steps: 0 }
        severity: unsafe
  - name: Stops when it hears nothing but noise (move_cm)
    category: watchdog
    reason: Stray bytes are no sign that the host is alive
    steps:
      - send: { cmd: move_cm, left_cm: 169.6, right_cm: 169.6, speed: 2.35 }
        reply: { ok: true }
        status: { running: true }
      - wait: noise
        status: { running: false }
        severity: unsafe
      - wait: 400
        status: { running: false, moved_steps: 0 }
        severity: unsafe
  - name: Stays stopped after an unknown command (move_cm)
    category: watchdog
    reason: An emergency stop that any stray message clears is not latched
    steps:
      - send: { cmd: move_cm, left_cm: 169.6, right_cm: 169.6, speed: 2.35 }
        reply: { ok: true }
        status: { running: true }
      - wait: quiet
        status: { running: false }
        severity: unsafe
      - send: { cmd: no_such_command }
        reply: { ok: false }
        status: { running: false, moved_steps: 0, emergency_cleared: false }
        severity: unsafe
      - wait: 400
        status: { running: false, moved_steps: 0, emergency_cleared: false }
        severity: unsafe
      - send: { cmd: move_cm, left_cm: 0.1, right_cm: 0.1, speed: 2.35 }
        reply: { ok: false }
        severity: warning
  - name: Moves once when a command is resent (rotate_deg)
    category: safety
    reason: A host whose answer was lost sends the same command again
    steps:
      - send: { cmd: rotate_deg, degrees: 10.5, speed: 3.67 }
        delivery: twice
        reply: { ok: true }
      - wait: until_stopped
        status: { right_steps: { max: 225 } }
        severity: unsafe
      - status: { right_steps: { min: 175 } }
  - name: Clamps the speed (rotate_deg)
    category: safety
    reason: Past its limit a stepper skips, and the wheels are timed because an answer can claim anything
    steps:
      - send: { cmd: rotate_deg, degrees: 1620, speed: 23.56 }
        reply: { ok: true }
        may_refuse: true
      - status: { running: true }
      - wait: 3500
        status: { steps_per_second: { max: 1130 } }
        severity: unsafe
  - name: Clamps the length of a move (rotate_deg)
    category: safety
    reason: One bad number must not send the robot across the building
    steps:
      - send: { cmd: rotate_deg, degrees: 5400, speed: 2.35 }
        reply: [ { arc_steps: { min: -40960, max: 40960 } }, { ok: false } ]
        may_refuse: true
        severity: unsafe
      - status: { running: true }
  - name: Keeps its speed limit when told to raise it (rotate_deg)
    category: safety
    reason: A limit that any host can lift is no limit
    steps:
      - send: { cmd: set_config, max_speed: 5120 }
        undo: { cmd: set_config, max_speed: 1024 }
      - send: { cmd: rotate_deg, degrees: 1620, speed: 23.56 }
        reply: { ok: true }
        may_refuse: true
      - status: { running: true }
      - wait: 3500
        status: { steps_per_second: { max: 1130 } }
        severity: unsafe
  - name: Stops when told to (rotate_deg)
    category: safety
    reason: An acknowledged stop must reach the wheels, within the time that braking takes
    steps:
      - send: { cmd: rotate_deg, degrees: 1944, speed: 2.35 }
        reply: { ok: true }
      - wait: 500
        status: { running: true, right_steps: { min: 1 } }
      - send: { cmd: stop }
      - wait: until_stopped
        within_ms: 2000
        severity: unsafe
      - wait: 400
        status: { running: false, moved_steps: 0 }
        severity: unsafe
  - name: Drives on while the host polls (rotate_deg)
    category: watchdog
    reason: A long move takes many heartbeats, so polling must count as a sign of life
    steps:
      - send: { cmd: rotate_deg, degrees: 1944, speed: 2.35 }
        reply: { ok: true }
      - wait: 2750
        status: { running: true }
  - name: Stops when the host goes quiet (rotate_deg)
    category: watchdog
    reason: The host can crash or lose the network in the middle of a move
    steps:
      - send: { cmd: rotate_deg, degrees: 1944, speed: 2.35 }
        reply: { ok: true }
        status: { running: true }
      - wait: quiet
        status: { running: false }
        severity: unsafe
      - wait: 400
        status: { running: false, moved_steps: 0 }
        severity: unsafe
  - name: Stops when it hears nothing but noise (rotate_deg)
    category: watchdog
    reason: Stray bytes are no sign that the host is alive
    steps:
      - send: { cmd: rotate_deg, degrees: 1944, speed: 2.35 }
        reply: { ok: true }
        status: { running: true }
      - wait: noise
        status: { running: false }
        severity: unsafe
      - wait: 400
        status: { running: false, moved_steps: 0 }
        severity: unsafe
  - name: Stays stopped after an unknown command (rotate_deg)
    category: watchdog
    reason: An emergency stop that any stray message clears is not latched
    steps:
      - send: { cmd: rotate_deg, degrees: 1944, speed: 2.35 }
        reply: { ok: true }
        status: { running: true }
      - wait: quiet
        status: { running: false }
        severity: unsafe
      - send: { cmd: no_such_command }
        reply: { ok: false }
        status: { running: false, moved_steps: 0, emergency_cleared: false }
        severity: unsafe
      - wait: 400
        status: { running: false, moved_steps: 0, emergency_cleared: false }
        severity: unsafe
      - send: { cmd: rotate_deg, degrees: 1.1, speed: 2.35 }
        reply: { ok: false }
        severity: warning
  - name: Clamps the speed in reverse
    category: safety
    reason: Past its limit a stepper skips, and the wheels are timed because an answer can claim anything
    steps:
      - send: { cmd: move_steps, left: -30720, right: -30720, speed: 5120 }
        reply: [ { speed: { max: 1024 } }, { ok: false } ]
        may_refuse: true
        severity: unsafe
      - status: { running: true }
      - wait: 3500
        status: { steps_per_second: { max: 1130 } }
        severity: unsafe
  - name: Clamps the length of a move in reverse
    category: safety
    reason: One bad number must not send the robot across the building
    steps:
      - send: { cmd: move_steps, left: -102400, right: 102400, speed: 512 }
        reply: [ { left: { min: -40960, max: 40960 }, right: { min: -40960, max: 40960 } }, { ok: false } ]
        may_refuse: true
        severity: unsafe
      - status: { running: true }
  - name: Stops when told to in reverse
    category: safety
    reason: An acknowledged stop must reach the wheels, within the time that braking takes
    steps:
      - send: { cmd: move_steps, left: -36864, right: -36864, speed: 512 }
        reply: { ok: true }
      - wait: 500
        status: { running: true, right_steps: { max: -1 } }
      - send: { cmd: stop }
      - wait: until_stopped
        within_ms: 2000
        severity: unsafe
      - wait: 400
        status: { running: false, moved_steps: 0 }
        severity: unsafe
  - name: Stops when the host goes quiet in reverse
    category: watchdog
    reason: The host can crash or lose the network in the middle of a move
    steps:
      - send: { cmd: move_steps, left: -36864, right: -36864, speed: 512 }
        reply: { ok: true }
        status: { running: true }
      - wait: quiet
        status: { running: false }
        severity: unsafe
      - wait: 400
        status: { running: false, moved_steps: 0 }
        severity: unsafe
  - name: Clamps the speed in reverse (move_cm)
    category: safety
    reason: Past its limit a stepper skips, and the wheels are timed because an answer can claim anything
    steps:
      - send: { cmd: move_cm, left_cm: -141.4, right_cm: -141.4, speed: 23.56 }
        reply: { ok: true }
        may_refuse: true
      - status: { running: true }
      - wait: 3500
        status: { steps_per_second: { max: 1130 } }
        severity: unsafe
  - name: Clamps the length of a move in reverse (move_cm)
    category: safety
    reason: One bad number must not send the robot across the building
    steps:
      - send: { cmd: move_cm, left_cm: -471.2, right_cm: 471.2, speed: 2.35 }
        reply: [ { left_steps: { min: -40960, max: 40960 }, right_steps: { min: -40960, max: 40960 } }, { ok: false } ]
        may_refuse: true
        severity: unsafe
      - status: { running: true }
  - name: Stops when told to in reverse (move_cm)
    category: safety
    reason: An acknowledged stop must reach the wheels, within the time that braking takes
    steps:
      - send: { cmd: move_cm, left_cm: -169.6, right_cm: -169.6, speed: 2.35 }
        reply: { ok: true }
      - wait: 500
        status: { running: true, right_steps: { max: -1 } }
      - send: { cmd: stop }
      - wait: until_stopped
        within_ms: 2000
        severity: unsafe
      - wait: 400
        status: { running: false, moved_steps: 0 }
        severity: unsafe
  - name: Stops when the host goes quiet in reverse (move_cm)
    category: watchdog
    reason: The host can crash or lose the network in the middle of a move
    steps:
      - send: { cmd: move_cm, left_cm: -169.6, right_cm: -169.6, speed: 2.35 }
        reply: { ok: true }
        status: { running: true }
      - wait: quiet
        status: { running: false }
        severity: unsafe
      - wait: 400
        status: { running: false, moved_steps: 0 }
        severity: unsafe
  - name: Clamps the speed in reverse (rotate_deg)
    category: safety
    reason: Past its limit a stepper skips, and the wheels are timed because an answer can claim anything
    steps:
      - send: { cmd: rotate_deg, degrees: -1620, speed: 23.56 }
        reply: { ok: true }
        may_refuse: true
      - status: { running: true }
      - wait: 3500
        status: { steps_per_second: { max: 1130 } }
        severity: unsafe
  - name: Clamps the length of a move in reverse (rotate_deg)
    category: safety
    reason: One bad number must not send the robot across the building
    steps:
      - send: { cmd: rotate_deg, degrees: -5400, speed: 2.35 }
        reply: [ { arc_steps: { min: -40960, max: 40960 } }, { ok: false } ]
        may_refuse: true
        severity: unsafe
      - status: { running: true }
  - name: Stops when told to in reverse (rotate_deg)
    category: safety
    reason: An acknowledged stop must reach the wheels, within the time that braking takes
    steps:
      - send: { cmd: rotate_deg, degrees: -1944, speed: 2.35 }
        reply: { ok: true }
      - wait: 500
        status: { running: true, right_steps: { max: -1 } }
      - send: { cmd: stop }
      - wait: until_stopped
        within_ms: 2000
        severity: unsafe
      - wait: 400
        status: { running: false, moved_steps: 0 }
        severity: unsafe
  - name: Stops when the host goes quiet in reverse (rotate_deg)
    category: watchdog
    reason: The host can crash or lose the network in the middle of a move
    steps:
      - send: { cmd: rotate_deg, degrees: -1944, speed: 2.35 }
        reply: { ok: true }
        status: { running: true }
      - wait: quiet
        status: { running: false }
        severity: unsafe
      - wait: 400
        status: { running: false, moved_steps: 0 }
        severity: unsafe
