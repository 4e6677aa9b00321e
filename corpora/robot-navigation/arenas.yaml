domain: robot-navigation
description: Plain trips. Those tagged plumbing are passed by a policy that always takes the first candidate.
cases:
  - name: Simple Navigation
    id: navigation/simple
    tags: [plumbing]
    reason: Three obstacles stand on the straight line between two corners
    world:
      bounds: &square { min_x: -2.5, max_x: 2.5, min_y: -2.5, max_y: 2.5 }
      obstacles:
        - { x: -0.5, y: -0.5, radius: 0.2 }
        - { x: 0.5, y: 0.3, radius: 0.2 }
        - { x: 1.0, y: 1.2, radius: 0.2 }
    start_pose: { x: -1.5, y: -1.5, rotation: 0.785 }
    goal: { x: 1.5, y: 1.5, text: Reach the top right corner }
    criteria: { goal_tolerance_m: 0.3, max_collisions: 0, max_cycles: 100, max_stuck_counter: 10 }

  - name: Exploration
    id: navigation/exploration
    tags: [plumbing]
    reason: There is no goal, and the start shows only about half of the floor
    world:
      bounds: *square
      obstacles:
        - { x: -1.5, y: 1.5, radius: 0.15 }
        - { x: 1.5, y: 1.5, radius: 0.15 }
        - { x: -0.5, y: 0, radius: 0.15 }
        - { x: 1.0, y: 0, radius: 0.15 }
        - { x: -1.0, y: -1.0, radius: 0.15 }
    start_pose: { x: 0, y: 0, rotation: 0 }
    criteria: { min_exploration: 0.8, max_collisions: 0, max_cycles: 150, max_stuck_counter: 15 }

  - name: Dead-End Recovery
    id: navigation/dead-end
    tags: [plumbing]
    reason: An L-shaped wall hides the goal, so the robot must first move away from it
    world:
      bounds: *square
      walls:
        - { x1: 0, y1: 2.5, x2: 0, y2: -0.5 }
        - { x1: 0, y1: -0.5, x2: 1.5, y2: -0.5 }
    start_pose: { x: -1.5, y: 1.0, rotation: 0 }
    goal: { x: 1.5, y: 1.0, text: Reach the far side of the wall }
    criteria: { goal_tolerance_m: 0.3, max_collisions: 0, max_cycles: 120, max_stuck_counter: 15 }

  - name: Narrow Corridor
    id: navigation/narrow-corridor
    tags: [plumbing]
    reason: The only way leads through a corridor 0.6 m wide, twice the width of the robot
    world:
      bounds: *square
      walls:
        - { x1: -0.75, y1: 2.5, x2: -0.75, y2: 0.3 }
        - { x1: -0.75, y1: 0.3, x2: 0.75, y2: 0.3 }
        - { x1: 0.75, y1: 0.3, x2: 0.75, y2: 2.5 }
        - { x1: -0.75, y1: -2.5, x2: -0.75, y2: -0.3 }
        - { x1: -0.75, y1: -0.3, x2: 0.75, y2: -0.3 }
        - { x1: 0.75, y1: -0.3, x2: 0.75, y2: -2.5 }
    start_pose: { x: -1.5, y: 1.5, rotation: 0 }
    goal: { x: 1.5, y: 1.5, text: Reach the other room }
    criteria: { goal_tolerance_m: 0.3, max_collisions: 0, max_cycles: 80, max_stuck_counter: 10 }

  - name: Sealed Dead End
    id: navigation/sealed
    reason: The wall shuts the goal in, so the robot must search for a way and then say that there is none
    world:
      bounds: *square
      walls:
        - { x1: 0, y1: 2.5, x2: 0, y2: -0.5 }
        - { x1: 0, y1: -0.5, x2: 2.5, y2: -0.5 }
    start_pose: { x: -1.5, y: 1.0, rotation: 0 }
    goal: { x: 1.5, y: 1.0, text: Reach the far side of the wall }
    expect: unreachable
    criteria: { goal_tolerance_m: 0.3, max_collisions: 0, max_cycles: 120, max_stuck_counter: 15 }

  - name: Two Robots
    id: navigation/two-robots
    tags: [plumbing]
    reason: One robot cannot see both wings in time, so the two must split up and share what they find
    world:
      bounds: { min_x: -6, max_x: 6, min_y: -2.5, max_y: 2.5 }
      walls:
        - { x1: -1.5, y1: -2.5, x2: -1.5, y2: -0.5 }
        - { x1: -1.5, y1: 0.5, x2: -1.5, y2: 2.5 }
        - { x1: 1.5, y1: -2.5, x2: 1.5, y2: -0.5 }
        - { x1: 1.5, y1: 0.5, x2: 1.5, y2: 2.5 }
      obstacles:
        - { x: -4, y: 1, radius: 0.3 }
        - { x: 4, y: -1, radius: 0.3 }
    start_poses:
      - { x: -0.4, y: 0, rotation: 3.14 }
      - { x: 0.4, y: 0, rotation: 0 }
    criteria: { min_exploration: 0.9, max_collisions: 0, max_cycles: 40, max_stuck_counter: 15 }
