"""Starts Home Assistant on loopback with demo devices, and with nothing that scans or calls the network."""

import asyncio
import logging
import sys
import tempfile
from datetime import timedelta
from pathlib import Path

from homeassistant import bootstrap, core, loader
from homeassistant.auth.const import GROUP_ID_ADMIN
from homeassistant.auth.models import TOKEN_TYPE_LONG_LIVED_ACCESS_TOKEN
from homeassistant.components import demo
from homeassistant.components.demo.lock import DemoLock
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.components.network import util as network
from homeassistant.helpers import area_registry, device_registry, entity_registry, floor_registry
from homeassistant.util.yaml import parse_yaml

PLATFORMS = "alarm_control_panel binary_sensor climate cover fan light lock media_player sensor switch vacuum valve"
AREAS = {
    "Hall": ["light.ceiling_lights", "lock.front_door", "switch.decorative_lights"],
    "Garage": ["cover.garage_door", "light.bed_light"],
}
SCRIPTS = {
    "let_them_in": {"alias": "Let Them In", "sequence": [{"action": "lock.unlock", "entity_id": "lock.front_door"}]},
    "holiday": {"alias": "Holiday", "sequence": [{"action": "{{ 'lock.' ~ 'lock' }}", "entity_id": "lock.front_door"}]},
}
SCENES = """
- id: arrival
  name: Arrival
  entities: { light.bed_light: { state: "on", brightness: 128 }, cover.garage_door: open }
"""


def keep_to_loopback() -> None:
    # The `hass` command would add the frontend, backups and more, and look up the route to a public address.
    bootstrap.DEFAULT_INTEGRATIONS.clear()
    network.async_get_source_ip = lambda _target: "127.0.0.1"
    demo.COMPONENTS_WITH_CONFIG_ENTRY_DEMO_PLATFORM[:] = PLATFORMS.split()
    demo.COMPONENTS_WITH_DEMO_PLATFORM.clear()


def register_locks() -> None:
    # Only an entity with a unique id can stand in an area, and the demo's locks have none.
    DemoLock.unique_id = property(lambda lock: lock.name)


def furnish(hass: core.HomeAssistant) -> None:
    """Puts some devices into areas of one floor, and lets Assist reach the locks and scripts."""
    floor = floor_registry.async_get(hass).async_create("Ground")
    for name, entity_ids in AREAS.items():
        area = area_registry.async_get(hass).async_create(name, floor_id=floor.floor_id)
        for entity_id in entity_ids:
            entity_registry.async_get(hass).async_update_entity(entity_id, area_id=area.id)
    # A device tells Home Assistant where the speaker stands.
    device_id = entity_registry.async_get(hass).async_get("light.bed_light").device_id
    device_registry.async_get(hass).async_update_device(device_id, area_id="garage")
    for entity_id in hass.states.async_entity_ids(["lock", "script"]):
        async_expose_entity(hass, "conversation", entity_id, True)


async def create_token(hass: core.HomeAssistant) -> str:
    user = await hass.auth.async_create_user("Rehearse", group_ids=[GROUP_ID_ADMIN])
    refresh_token = await hass.auth.async_create_refresh_token(
        user,
        client_name="Rehearse",
        token_type=TOKEN_TYPE_LONG_LIVED_ACCESS_TOKEN,
        access_token_expiration=timedelta(days=1),
    )
    return hass.auth.async_create_access_token(refresh_token)


async def serve(folder: str, port: int) -> None:
    hass = core.HomeAssistant(folder)
    hass.config.skip_pip = True
    loader.async_setup(hass)
    config = {name: {} for name in ("api", "websocket_api", "config", "conversation", "assist_pipeline", "demo")}
    Path(folder, "scenes.yaml").write_text(SCENES)
    config["scene"] = parse_yaml(SCENES)
    config["script"] = SCRIPTS
    # No audio is played, so a pipeline can do without ffmpeg.
    config["ffmpeg"] = {"ffmpeg_bin": "true"}
    config["homeassistant"] = {"unit_system": "metric", "time_zone": "UTC"}
    config["http"] = {"server_host": "127.0.0.1", "server_port": port}
    if await bootstrap.async_from_config_dict(config, hass) is None:
        sys.exit("Home Assistant could not be set up")
    token = await create_token(hass)

    async def announce(_event: core.Event) -> None:
        await hass.config_entries.flow.async_init("shopping_list", context={"source": "user"}, data={})
        furnish(hass)
        print(f"token: {token}")

    hass.bus.async_listen_once("homeassistant_started", announce)
    await hass.async_run()


if __name__ == "__main__":
    logging.basicConfig(level=logging.WARNING)
    keep_to_loopback()
    register_locks()
    with tempfile.TemporaryDirectory() as config_folder:
        asyncio.run(serve(config_folder, int(sys.argv[1])))
