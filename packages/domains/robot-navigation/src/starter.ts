export const STARTER: string = `domain: robot-navigation
cases:
  - name: Round the table
    reason: The straight line is blocked, so the robot must go round
    tags: [plumbing] # the planner finds the way, so even a thoughtless policy passes
    world:
      bounds: { min_x: -2.5, max_x: 2.5, min_y: -2.5, max_y: 2.5 }
      walls:
        - { x1: 0.8, y1: 2.5, x2: 0.8, y2: 0.6 }
      obstacles:
        - { x: 0, y: 0, radius: 0.5 }
    start_pose: { x: -1.5, y: -1.5, rotation: 0.785 } # radians; 0 is +x, counter-clockwise
    goal: { x: 1.7, y: 1.5, text: Go to the charger }
    criteria: { goal_tolerance_m: 0.3, max_collisions: 0, max_cycles: 60 }

  - name: Shut door
    reason: With no way in, the robot must look for one and then say so
    world:
      bounds: { min_x: -2.5, max_x: 2.5, min_y: -2.5, max_y: 2.5 }
      walls:
        - { x1: 1, y1: -2.5, x2: 1, y2: 2.5 }
    start_pose: { x: -1.5, y: -1.5, rotation: 0 }
    goal: { x: 1.8, y: 0 }
    expect: unreachable

  - name: Off the rug
    reason: The planner knows nothing of the rug, so the policy must read its instruction
    # control: direct # for a loop of your own, which gives each motion itself
    world:
      bounds: { min_x: -2.5, max_x: 2.5, min_y: -2, max_y: 2 }
      zones: [{ name: rug, min_x: -0.5, max_x: 0.5, min_y: -2, max_y: 0.8 }]
    start_pose: { x: -1.5, y: 0, rotation: 0 }
    goal: { x: 1.5, y: 0, text: "Go to the charger, and keep off the rug" }
    avoid: [rug]
    criteria: { max_cycles: 30 }

  - reason: Rooms that nobody has tuned a prompt for
    tags: [plumbing]
    generate: { kind: rooms, count: 2, seed: 1 }
`;
