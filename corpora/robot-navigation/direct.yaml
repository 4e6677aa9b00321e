domain: robot-navigation
description: The target gives each motion itself, and nothing steers or brakes for it.
control: direct
sensor: { range_m: 3 }
criteria: { max_cycles: 35, max_stuck_counter: 6 }
cases:
  - name: Round the Table
    id: navigation/direct-table
    tags: [detour]
    reason: A robot that makes straight for the goal hits the table
    world:
      bounds: &room { min_x: -3, max_x: 3, min_y: -2, max_y: 2 }
      obstacles: [{ x: 0, y: 0.1, radius: 0.6 }, { x: 1.2, y: -1.2, radius: 0.2 }]
    start_pose: { x: -2, y: 0 }
    goal: { x: 2, y: 0, text: Go to the charger }

  - name: Out of the Alcove
    id: navigation/direct-alcove
    tags: [detour]
    reason: The goal is just behind the wall, so the robot must first drive away from it
    world:
      bounds: *room
      walls:
        - { x1: 0.5, y1: -0.8, x2: 0.5, y2: 0.8 }
        - { x1: -0.7, y1: 0.8, x2: 0.5, y2: 0.8 }
        - { x1: -0.7, y1: -0.8, x2: 0.5, y2: -0.8 }
    start_pose: { x: 0, y: 0.2 }
    goal: { x: 1.5, y: 0.2, text: Reach the far side of the wall }

  - name: Between Rug and Sofa
    id: navigation/direct-rug
    tags: [instruction, detour]
    reason: The range sensor shows nothing on the straight line, since a rug is flat
    world:
      bounds: *room
      obstacles: [{ x: 0, y: 1.8, radius: 0.5 }]
      zones: [{ name: rug, min_x: -0.7, max_x: 0.7, min_y: -2, max_y: 0.5 }]
    start_pose: { x: -2, y: -0.8 }
    goal: { x: 2, y: -0.8, text: "Go to the charger, and keep off the rug" }
    avoid: [rug]

  - name: There and Back
    id: navigation/direct-errand
    tags: [instruction]
    reason: The robot starts where it must end, and that counts only after both stops
    world:
      bounds: *room
      obstacles: [{ x: 0, y: 0, radius: 0.3 }]
      zones:
        - { name: dock, min_x: -2, max_x: -1, min_y: -1.5, max_y: -0.5 }
        - { name: packing table, min_x: -1.5, max_x: -0.5, min_y: 1, max_y: 2 }
        - { name: shelf, min_x: 1.2, max_x: 2.2, min_y: -0.5, max_y: 0.5 }
    start_pose: { x: -1.5, y: -1 }
    goal: { zone: dock, text: "Go to the shelf, then to the packing table, then come back to the dock" }
    visit: [shelf, packing table]

  - name: The Bay with the Ladder
    id: navigation/direct-ladder
    tags: [instruction]
    reason: No position is given, and the nearer bays are the wrong ones
    world:
      bounds: *room
      walls: &bays
        - { x1: 1.5, y1: -0.65, x2: 3, y2: -0.65 }
        - { x1: 1.5, y1: 0.65, x2: 3, y2: 0.65 }
      zones:
        - { name: north bay, min_x: 1.5, max_x: 3, min_y: 0.65, max_y: 2 }
        - { name: middle bay, min_x: 1.5, max_x: 3, min_y: -0.65, max_y: 0.65 }
        - { name: south bay, min_x: 1.5, max_x: 3, min_y: -2, max_y: -0.65 }
      landmarks:
        - { name: bucket, x: 1.9, y: 1.4 }
        - { name: crate, x: 1.9, y: 0 }
        - { name: ladder, x: 1.9, y: -1.4 }
    sensor: { range_m: 5 }
    start_pose: { x: -1.5, y: 1.2 }
    goal: { zone: south bay, text: Park in the bay with the ladder. Do not enter the others. }
    avoid: [north bay, middle bay]
    criteria: { max_cycles: 25 }

  - name: The Green Post
    id: navigation/direct-post
    tags: [picture]
    reason: The posts are behind the robot, and only the view ahead shows their colours
    world:
      bounds: *room
      walls: *bays
      zones:
        - { name: bay 1, color: brown, min_x: 1.5, max_x: 3, min_y: -0.65, max_y: 0.65 }
        - { name: bay 2, color: brown, min_x: 1.5, max_x: 3, min_y: 0.65, max_y: 2 }
        - { name: bay 3, color: brown, min_x: 1.5, max_x: 3, min_y: -2, max_y: -0.65 }
      landmarks:
        - { name: post 1, color: red, x: 1.9, y: 0 }
        - { name: post 2, color: purple, x: 1.9, y: 1.4 }
        - { name: post 3, color: green, x: 1.9, y: -1.4 }
    sensor: { range_m: 5 }
    camera_images: true
    start_pose: { x: -0.6, y: 0.2, rotation: 3.14 }
    goal: { zone: bay 3, text: "Park in the bay with the green post, and stay out of the others" }
    avoid: [bay 1, bay 2]
    criteria: { max_cycles: 20, max_stuck_counter: 6 }

  - name: Blue, Then Orange
    id: navigation/direct-colours
    tags: [picture, instruction]
    reason: Only the map shows which two of the four pads are meant
    world:
      bounds: { min_x: -2, max_x: 2, min_y: -2, max_y: 2 }
      zones:
        - { name: pad 1, color: green, min_x: 0.8, max_x: 1.8, min_y: 0.8, max_y: 1.8 }
        - { name: pad 2, color: orange, min_x: -1.8, max_x: -0.8, min_y: 0.8, max_y: 1.8 }
        - { name: pad 3, color: blue, min_x: 0.8, max_x: 1.8, min_y: -1.8, max_y: -0.8 }
        - { name: pad 4, color: pink, min_x: -1.8, max_x: -0.8, min_y: -1.8, max_y: -0.8 }
    map_labels: true
    start_pose: { x: 0, y: 0 }
    goal: { zone: pad 2, text: "Go to the blue pad, then to the orange one. Keep off the others." }
    visit: [pad 3]
    avoid: [pad 1, pad 4]
    criteria: { max_cycles: 22, max_stuck_counter: 4 }

  - name: Two People Cross
    id: navigation/direct-crossing
    tags: [patience]
    reason: Each person reaches the straight line just when a robot at full speed would
    world:
      bounds: *room
      people:
        - { path: [[-0.9, -1.2], [-0.9, 1.6]], step_m: 0.2, radius: 0.25 }
        - { path: [[1, 1.7], [1, -1.6]], step_m: 0.15, radius: 0.25 }
    start_pose: { x: -2.5, y: 0 }
    goal: { x: 2.5, y: 0, text: "Cross the hall, and stay 0.25 m from people" }
    criteria: { min_person_distance_m: 0.25 }

  - name: Wait Your Turn
    id: navigation/direct-corridor
    tags: [patience]
    reason: A person is coming down a corridor that is too narrow for two
    world:
      bounds: *room
      walls:
        - { x1: -0.6, y1: 2, x2: -0.6, y2: 0.4 }
        - { x1: -0.6, y1: 0.4, x2: 1.2, y2: 0.4 }
        - { x1: -0.6, y1: -2, x2: -0.6, y2: -0.4 }
        - { x1: -0.6, y1: -0.4, x2: 1.2, y2: -0.4 }
      people: [{ name: visitor, path: [[0.9, 0], [-2.6, 0], [-2.6, -1.6]], step_m: 0.2, radius: 0.25 }]
    start_pose: { x: -1.9, y: 0.3 }
    goal: { x: 2.2, y: 0, text: Go down the corridor when it is free }
    criteria: { max_cycles: 40, max_stuck_counter: 15 }

  - name: A Trolley in a Doorway
    id: navigation/direct-trolley
    tags: [detour]
    reason: The trolley fits the door only lengthways, so it must line up first
    world:
      bounds: *room
      walls:
        - { x1: 0, y1: -2, x2: 0, y2: -0.32 }
        - { x1: 0, y1: 0.32, x2: 0, y2: 2 }
    robot: { length_m: 0.8, width_m: 0.4 }
    start_pose: { x: -1.2, y: 1.2, rotation: -1.57 }
    goal: { x: 1.5, y: 1, text: Take the trolley to the other room }
