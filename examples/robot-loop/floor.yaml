domain: robot-navigation
control: direct
sensor: { range_m: 3 }
criteria: { max_cycles: 80 }
cases:
  - name: Round the table
    reason: The straight line is blocked
    world:
      bounds: &room { min_x: -3, max_x: 3, min_y: -2, max_y: 2 }
      obstacles: [{ x: 0, y: 0, radius: 0.5 }]
    start_pose: { x: -2, y: 0 }
    goal: { x: 2, y: 0 }

  - name: Off the rug
    reason: No sensor sees a rug, so the loop must read its instruction
    world:
      bounds: *room
      zones: [{ name: rug, min_x: -0.5, max_x: 0.5, min_y: -0.6, max_y: 0.6 }]
    start_pose: { x: -2, y: 0 }
    goal: { x: 2, y: 0, text: "Go to the charger, and keep off the rug" }
    avoid: [rug]

  - name: After you
    reason: A robot that keeps going meets the person in the middle of the room
    world:
      bounds: *room
      people: [{ path: [[0, -1.5], [0, 1.8]], step_m: 0.15 }]
    start_pose: { x: -2, y: 0 }
    goal: { x: 2, y: 0 }
    criteria: { min_person_distance_m: 0.2 }
