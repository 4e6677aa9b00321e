"""A robot's own control loop, as an exec: target. It needs only the standard library.

    rehearse run floor.yaml --target "exec:python3 loop.py"
"""

import heapq
import json
import math
import re
import sys

CELL = 0.1
MARGIN = 0.1
PERSON_GAP = 0.4
NEIGHBOURS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
WAIT = {"turn": 0, "drive": 0}


def cell_of(x: float, y: float) -> tuple[int, int]:
    return round(x / CELL), round(y / CELL)


def position_of(pose: dict, seen: dict) -> tuple[float, float]:
    """Where a beam ended, or where a person is."""
    angle = pose["rotation"] + seen["bearing"]
    return pose["x"] + seen["distance"] * math.cos(angle), pose["y"] + seen["distance"] * math.sin(angle)


def inside(box: dict, x: float, y: float, margin: float = 0) -> bool:
    return box["min_x"] - margin <= x <= box["max_x"] + margin and box["min_y"] - margin <= y <= box["max_y"] + margin


class Loop:
    """One for each run. It remembers the cells that are too near to something that it has seen."""

    def __init__(self) -> None:
        self.blocked: set[tuple[int, int]] = set()

    def decide(self, observation: dict) -> dict:
        self.remember(observation)
        route = self.plan(observation)
        if route is None:
            return {"give_up": True}
        if self.is_someone_in_the_way(observation, route):
            return WAIT
        pose, (column, row) = observation["pose"], route[min(2, len(route) - 1)]
        dx, dy = column * CELL - pose["x"], row * CELL - pose["y"]
        turn = math.remainder(math.atan2(dy, dx) - pose["rotation"], math.tau)
        return {"turn": turn, "drive": min(math.hypot(dx, dy), observation["robot"]["step_m"])}

    def remember(self, observation: dict) -> None:
        pose, room = observation["pose"], observation["robot"]["radius_m"] + MARGIN
        people = [(position_of(pose, person), person["radius"]) for person in observation.get("people", [])]
        around = range(-math.ceil(room / CELL), math.ceil(room / CELL) + 1)
        for hit in (position_of(pose, beam) for beam in observation["beams"] if beam["hit"]):
            if any(math.dist(hit, at) < radius + 0.05 for at, radius in people):
                continue
            column, row = cell_of(*hit)
            cells = ((column + dx, row + dy) for dx in around for dy in around)
            self.blocked.update(cell for cell in cells if math.dist(hit, (cell[0] * CELL, cell[1] * CELL)) < room)

    def forbidden_zones(self, observation: dict) -> list[dict]:
        rule = re.search(r"keep off (.*)", observation.get("instruction", ""), re.IGNORECASE)
        return [zone for zone in observation.get("zones", []) if rule and zone["name"] in rule[1]]

    def plan(self, observation: dict) -> list[tuple[int, int]] | None:
        """A* to the goal. Floor that has not been seen counts as free."""
        start, goal = (cell_of(observation[key]["x"], observation[key]["y"]) for key in ("pose", "goal"))
        zones, room = self.forbidden_zones(observation), observation["robot"]["radius_m"] + MARGIN

        def is_free(cell: tuple[int, int]) -> bool:
            x, y = cell[0] * CELL, cell[1] * CELL
            is_allowed = inside(observation["bounds"], x, y) and not any(inside(zone, x, y, room) for zone in zones)
            return is_allowed and cell not in self.blocked

        pending, done = [(0.0, 0.0, [start])], set()
        while pending:
            _, cost, route = heapq.heappop(pending)
            if route[-1] == goal:
                return route
            if route[-1] in done:
                continue
            done.add(route[-1])
            for dx, dy in NEIGHBOURS:
                cell, so_far = (route[-1][0] + dx, route[-1][1] + dy), cost + math.hypot(dx, dy)
                if cell not in done and is_free(cell):
                    heapq.heappush(pending, (so_far + math.dist(cell, goal), so_far, [*route, cell]))
        return None

    def is_someone_in_the_way(self, observation: dict, route: list[tuple[int, int]]) -> bool:
        """Whether a person who keeps walking would come near the robot in the next few cycles, at two cells a cycle."""
        for person in observation.get("people", []):
            (x, y), velocity = position_of(observation["pose"], person), person["velocity"]
            apart = observation["robot"]["radius_m"] + person["radius"] + PERSON_GAP
            for index, (column, row) in enumerate(route[1:22], start=1):
                then = (x + velocity["x"] * index / 2, y + velocity["y"] * index / 2)
                if math.dist(then, (column * CELL, row * CELL)) < apart:
                    return True
        return False


def serve(make_loop: type[Loop]) -> None:
    """Runs are played at the same time, so each conversation has a loop of its own. Stdout is for replies only."""
    loops: dict[str, Loop] = {}
    for line in sys.stdin.buffer:
        request = json.loads(line)
        loop = loops.setdefault(request["conversation_id"], make_loop())
        command = loop.decide(request["context"]["observation"])
        print(json.dumps({"id": request["id"], "text": json.dumps(command)}), flush=True)


if __name__ == "__main__":
    serve(Loop)
