"""Plays the worlds and commands of one JSON file in ir-sim, and writes what happened to another."""

import json
import math
import multiprocessing
import sys
import tempfile

import irsim
import numpy as np
import shapely

# ir-sim moves in straight steps and tests only where each ends, so a motion is cut into short steps, and into
# shorter ones as the gap to the nearest thing closes.
SHORTEST_M, LONGEST_M, MOST_RADIANS = 0.001, 0.1, 0.1
# One lidar has our 180 beams, and two more are turned a little to each side.
LIDAR_TURNS = [math.radians(degrees) for degrees in (-0.25, 0, 0.25)]
LIMITS = {"vel_min": [-100, -100], "vel_max": [100, 100]}


def disc(x: float, y: float, radius: float) -> dict:
    return {"shape": {"name": "circle", "radius": radius}, "state": [x, y, 0]}


def config_of(case: dict) -> dict:
    world, robot, start = case["world"], case["robot"], case["start_pose"]
    left, right, bottom, top = (world["bounds"][key] for key in ("min_x", "max_x", "min_y", "max_y"))
    lines = [[[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]]]
    lines += [[[wall["x1"], wall["y1"]], [wall["x2"], wall["y2"]]] for wall in world["walls"]]
    shape = (
        {"name": "circle", "radius": robot["radius_m"]}
        if "radius_m" in robot
        else {"name": "rectangle", "length": robot["length_m"], "width": robot["width_m"]}
    )
    lidar = {"name": "lidar2d", "range_max": case["sensor"]["range_m"], "angle_range": math.radians(358), "number": 180}
    lidars = [{**lidar, "offset": [0, 0, turn]} for turn in LIDAR_TURNS]
    state = [start["x"], start["y"], start["rotation"]]
    return {
        "world": {"step_time": 1, "collision_mode": "unobstructed"},
        "robot": [{"kinematics": {"name": "diff"}, "shape": shape, "state": state, "sensors": lidars, **LIMITS}],
        "obstacle": [
            *(disc(*one["path"][0], one["radius"]) for one in world["people"]),
            *(disc(**one) for one in world["obstacles"]),
            *({"shape": {"name": "linestring", "vertices": line}, "state": [0, 0, 0]} for line in lines),
        ],
    }


class Play:
    def __init__(self, case: dict) -> None:
        with tempfile.NamedTemporaryFile("w", suffix=".yaml") as file:
            json.dump(config_of(case), file)
            file.flush()
            self.env = irsim.make(file.name, display=False, disable_all_plot=True, log_level="CRITICAL")
        self.robot = self.env.robot
        self.walks = case["world"]["people"]
        self.people = self.env.obstacle_list[: len(self.walks)]
        self.solids = self.env.obstacle_list[len(self.walks) :]
        self.reach = math.hypot(case["robot"].get("length_m", 0), case["robot"].get("width_m", 0)) / 2

    def step(self, linear: float, angular: float) -> None:
        self.robot.step(np.array([[linear], [angular]]), sensor_step=False)

    def touches(self, time: float) -> bool:
        for person, walk in zip(self.people, self.walks):
            first, last = np.array(walk["path"])
            x, y = first + (last - first) / np.linalg.norm(last - first) * walk["step_m"] * time
            person.set_state([x, y, 0])
        return any(self.robot.check_collision(person) for person in self.people)

    def move(self, linear: float, angular: float, time: float, duration: float) -> tuple[bool, bool]:
        """Whether it hit something solid, in which case the move is taken back, and whether it touched a person."""
        before, touched = self.robot.state.copy(), False
        travel = abs(linear) + abs(angular) * self.reach + duration * sum(walk["step_m"] for walk in self.walks)
        done = 0.0
        self.touches(time)
        while done < 1:
            gap = shapely.distance(self.robot.geometry, [one.geometry for one in self.env.obstacle_list]).min()
            metres = min(LONGEST_M, max(SHORTEST_M, gap)) if not touched else 5 * SHORTEST_M
            share = min(1 - done, metres / max(travel, 1e-9), MOST_RADIANS / max(abs(angular), 1e-9))
            done += share + 1e-15
            # Half the turn on each side of the drive, so that the steps follow the arc.
            if linear and angular:
                self.step(0, angular * share / 2)
                self.step(linear * share, angular * share / 2)
            else:
                self.step(linear * share, angular * share)
            if any(self.robot.check_collision(solid) for solid in self.solids):
                self.robot.set_state(before)
                return True, touched
            touched = touched or self.touches(time + duration * done)
        return False, touched

    def cycle(self, time: int, command: dict) -> dict:
        if "linear" in command:
            hit, touched = self.move(command["linear"], command["angular"], time, 1)
        else:
            hit, touched = self.move(0, command["turn"], time, 0)
            if not hit:
                hit, later = self.move(command["drive"], 0, time, 1)
                touched = touched or later
        if hit:
            touched = self.move(0, 0, time, 1)[1] or touched
        self.env.build_tree()
        self.robot.sensor_step()
        ranges = np.column_stack([lidar.get_scan()["ranges"] for lidar in self.robot.sensors]).round(4).tolist()
        return {"hit": hit, "touched": touched, "pose": self.robot.state[:3, 0].tolist(), "ranges": ranges}


def play_world(world: dict) -> list[dict]:
    play = Play(world["case"])
    return [play.cycle(time, command) for time, command in enumerate(world["commands"])]


def main() -> None:
    with open(sys.argv[1]) as source, multiprocessing.Pool(4) as pool:
        played = pool.map(play_world, json.load(source), chunksize=5)
    with open(sys.argv[2], "w") as output:
        output.write(json.dumps(played))


if __name__ == "__main__":
    main()
