domain: robot-navigation
description: One flat, under each way of sensing it.
world:
  bounds: { min_x: 0, max_x: 6, min_y: 0, max_y: 4 }
  walls:
    - { x1: 2, y1: 0, x2: 2, y2: 2.8 }
    - { x1: 4, y1: 1.2, x2: 4, y2: 4 }
  obstacles:
    - { x: 3, y: 2, radius: 0.25 }
  beacons:
    - { name: hall, x: 2.5, y: 3.7 }
    - { name: dock, x: 5.5, y: 3.5 }
criteria: { max_cycles: 100, max_stuck_counter: 10 }
cases:
  - name: Camera Only
    id: navigation/camera
    tags: [plumbing]
    reason: A 60° view leaves most of the floor unseen at each step
    sensor: { kind: camera }
    start_pose: &start { x: 0.8, y: 0.8, rotation: 0 }
    goal: &dock { x: 5.2, y: 3.2, text: Return to the dock }

  - name: Noise and Drift
    id: navigation/noise
    tags: [plumbing]
    reason: Walls blur and odometry slips, until a beacon comes into view
    sensor: { noise_m: 0.01, drift: 0.01 }
    start_pose: *start
    goal: *dock
