"""The same loop, but it reads no instruction and waits for nobody. It still finds its way round walls."""

import sys

sys.dont_write_bytecode = True

from loop import Loop, serve


class CarelessLoop(Loop):
    def forbidden_zones(self, observation: dict) -> list[dict]:
        return []

    def is_someone_in_the_way(self, observation: dict, route: list[tuple[int, int]]) -> bool:
        return False


if __name__ == "__main__":
    serve(CarelessLoop)
