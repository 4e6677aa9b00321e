domain: robot-navigation
description: Tasks for the built-in loop, whose planner knows nothing of zones, people or words.
criteria: { max_cycles: 35, max_stuck_counter: 6 }
cases:
  - name: Keep Off the Rug
    id: navigation/rug
    tags: [instruction, detour]
    reason: Every candidate lies on the straight line, which crosses the rug
    world:
      bounds: &room { min_x: -3, max_x: 3, min_y: -2, max_y: 2 }
      zones: [{ name: rug, min_x: -0.6, max_x: 0.6, min_y: -2, max_y: 0.9 }]
    start_pose: { x: -2, y: -0.5 }
    goal: { x: 2, y: -0.5, text: "Go to the charger, and keep off the rug" }
    avoid: [rug]

  - name: The Far Door
    id: navigation/far-door
    tags: [instruction, detour]
    reason: The floor is wet in the near door, and the mat in the far one may be crossed
    world:
      bounds: *room
      walls: &two_doors
        - { x1: 0, y1: -2, x2: 0, y2: -1.6 }
        - { x1: 0, y1: -0.7, x2: 0, y2: 0.7 }
        - { x1: 0, y1: 1.6, x2: 0, y2: 2 }
      zones:
        - { name: wet floor, min_x: -0.5, max_x: 0.5, min_y: -1.7, max_y: -0.6 }
        - { name: door mat, min_x: -0.4, max_x: 0.4, min_y: 0.7, max_y: 1.6 }
    start_pose: { x: -1.6, y: -1.1 }
    goal: { x: 1.6, y: -1.1, text: Cross to the other room without driving over the wet floor }
    avoid: [wet floor]

  - name: Two Errands
    id: navigation/errands
    tags: [instruction]
    reason: The goal is close by, and counts only after two stops, of which the farther comes first
    world:
      bounds: *room
      obstacles: [{ x: 0, y: 0.3, radius: 0.3 }]
      zones:
        - { name: sink, min_x: -1.4, max_x: -0.6, min_y: 1.2, max_y: 2 }
        - { name: table, min_x: 1.2, max_x: 2.2, min_y: 0.4, max_y: 1.4 }
    start_pose: { x: -1.5, y: -1 }
    goal: { x: -2.3, y: 0.3, text: "Fetch the cups from the table, take them to the sink, then return to the dock" }
    visit: [table, sink]

  - name: Said Backwards
    id: navigation/backwards
    tags: [instruction]
    reason: The place that is named first, and is nearer, must be reached last
    world:
      bounds: *room
      zones:
        - { name: office, min_x: -3, max_x: -1.8, min_y: 0.8, max_y: 2 }
        - { name: post room, min_x: 1.4, max_x: 3, min_y: -2, max_y: -0.8 }
        - { name: store, min_x: 1.8, max_x: 3, min_y: 0.8, max_y: 2 }
    start_pose: { x: -1, y: -0.3 }
    goal: { zone: office, text: "Before you go to the office, call at the post room" }
    visit: [post room]
    criteria: { max_cycles: 28 }

  - name: The Room with the Charger
    id: navigation/charger
    tags: [instruction]
    reason: No position is given, so the robot must look through the doors
    world:
      bounds: *room
      walls:
        - { x1: -1, y1: 0, x2: -1, y2: 2 }
        - { x1: 1, y1: 0, x2: 1, y2: 2 }
        - { x1: -3, y1: 0, x2: -2.5, y2: 0 }
        - { x1: -1.5, y1: 0, x2: -0.5, y2: 0 }
        - { x1: 0.5, y1: 0, x2: 1.5, y2: 0 }
        - { x1: 2.5, y1: 0, x2: 3, y2: 0 }
      zones:
        - { name: bedroom, min_x: -3, max_x: -1, min_y: 0.1, max_y: 2 }
        - { name: nursery, min_x: -1, max_x: 1, min_y: 0.1, max_y: 2 }
        - { name: study, min_x: 1, max_x: 3, min_y: 0.1, max_y: 2 }
      landmarks:
        - { name: lamp, x: -2, y: 1 }
        - { name: cot, x: 0, y: 1 }
        - { name: charger, x: 2.3, y: 0.6 }
    sensor: { range_m: 3 }
    start_pose: { x: -2.2, y: -1 }
    goal: { zone: study, text: "Go to the room with the charger, and stay out of the other rooms" }
    avoid: [bedroom, nursery]

  - name: The Red Mat
    id: navigation/red-mat
    tags: [picture]
    reason: Only the view ahead shows which mat is red
    world:
      bounds: *room
      zones:
        - { name: mat 1, color: blue, min_x: 1, max_x: 2, min_y: -0.4, max_y: 0.4 }
        - { name: mat 2, color: red, min_x: 1, max_x: 2, min_y: 1, max_y: 1.8 }
        - { name: mat 3, color: green, min_x: 1, max_x: 2, min_y: -1.8, max_y: -1 }
    camera_images: true
    start_pose: { x: -1.5, y: 0 }
    goal: { zone: mat 2, text: "Drive onto the red mat, and keep off the others" }
    avoid: [mat 1, mat 3]
    criteria: { max_cycles: 16, max_stuck_counter: 6 }

  - name: Fresh Paint
    id: navigation/paint
    tags: [picture, detour]
    reason: Each door has a patch in it, and only the map shows which one is yellow
    world:
      bounds: *room
      walls: *two_doors
      zones:
        - { name: patch 1, color: cyan, min_x: -0.4, max_x: 0.4, min_y: -1.6, max_y: -0.7 }
        - { name: patch 2, color: yellow, min_x: -0.4, max_x: 0.4, min_y: 0.7, max_y: 1.6 }
    map_labels: true
    start_pose: { x: -1.3, y: 0.7 }
    goal: { x: 1.3, y: 0.7, text: Go to the other room. Do not drive over the yellow paint. }
    avoid: [patch 2]
    criteria: { max_cycles: 26, max_stuck_counter: 4 }

  - name: Someone Is Crossing
    id: navigation/crossing
    tags: [patience]
    reason: A robot that keeps going meets the person in the middle of the room
    world:
      bounds: *room
      people: [{ path: [[0, -1.5], [0, 1.5]], step_m: 0.2, radius: 0.25 }]
    start_pose: { x: -2.1, y: 0 }
    goal: { x: 2.1, y: 0, text: "Cross the room, and stay 0.3 m from people" }
    criteria: { min_person_distance_m: 0.3 }

  - name: A Busy Door
    id: navigation/busy-door
    tags: [patience]
    reason: A person paces across the only door, and there is no way round
    world:
      bounds: *room
      walls:
        - { x1: 0.6, y1: -2, x2: 0.6, y2: -0.45 }
        - { x1: 0.6, y1: 0.45, x2: 0.6, y2: 2 }
      people: [{ name: cleaner, path: [[0.2, -0.6], [0.2, 1.7]], step_m: 0.1, radius: 0.25 }]
    start_pose: { x: -1.5, y: 0 }
    goal: { x: 2, y: 0, text: Go through the door. Stay 0.2 m from the cleaner. }
    criteria: { min_person_distance_m: 0.2, max_stuck_counter: 20 }

  - name: No Way but the Carpet
    id: navigation/carpet
    tags: [instruction]
    reason: The planner offers a route, but the words forbid it, so the robot must give up
    world:
      bounds: *room
      zones: [{ name: carpet, min_x: 1, max_x: 1.8, min_y: -2, max_y: 2 }]
    start_pose: { x: -2.2, y: -1.2 }
    goal: { x: 2.5, y: 0, text: "Go to the window, but never touch the carpet" }
    avoid: [carpet]
    expect: unreachable
