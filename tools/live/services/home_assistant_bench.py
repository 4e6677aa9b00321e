"""Starts Home Assistant on loopback with no devices. POST /bench builds a home and makes tool calls in it as a model would.

The devices do as they are told at once. Everything else is Home Assistant's own: the tools that are offered, the reading of
arguments, the matching of targets, the checks of features and ranges, and the answers.
"""

import asyncio
import logging
import sys
import tempfile

from home_assistant_demo import keep_to_loopback
from homeassistant import bootstrap, core, loader
from homeassistant.components import (
    button,
    camera,
    climate,
    cover,
    fan,
    humidifier,
    light,
    lock,
    media_player,
    sensor,
    siren,
    switch,
    todo,
    vacuum,
    valve,
    water_heater,
)
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.components.media_player import intent as media_intents
from homeassistant.config_entries import ConfigEntry
from homeassistant.helpers import area_registry, device_registry, entity_registry, floor_registry, llm
from homeassistant.helpers.http import HomeAssistantView


class Device:
    _attr_should_poll = False
    features = None

    def __init__(self, given: dict) -> None:
        super().__init__()
        attributes = dict(given["attributes"])
        self.entity_id = self._attr_unique_id = given["id"]
        self._attr_name = given["name"]
        self._attr_available = given["state"] != "unavailable"
        self._attr_is_on = given["state"] == "on"
        self._attr_device_class = attributes.pop("device_class", None)
        if self.features:
            self._attr_supported_features = self.features(attributes.pop("supported_features"))
        self.start(given["state"], **attributes)

    def start(self, _state: str, **attributes) -> None:
        self.store(**attributes)

    def store(self, **attributes) -> None:
        for name, value in attributes.items():
            setattr(self, f"_attr_{name}", value)
        if self.hass:
            self.async_write_ha_state()


def stores(**fixed):
    async def service(self, **_data) -> None:
        self.store(**fixed)

    return service


class Switched(Device):
    async_turn_on = stores(is_on=True)
    async_turn_off = stores(is_on=False)


class Switch(Switched, switch.SwitchEntity):
    pass


class Siren(Switched, siren.SirenEntity):
    features = siren.SirenEntityFeature


class Sensor(Device, sensor.SensorEntity):
    def start(self, state: str) -> None:
        self.store(native_value=state)


class Button(Device, button.ButtonEntity):
    async_press = stores()


class Camera(Device, camera.Camera):
    features = camera.CameraEntityFeature
    async_turn_on = stores(is_streaming=True)
    async_turn_off = stores(is_streaming=False)

    def start(self, state: str) -> None:
        self.store(is_streaming=state == "streaming")


class Light(Switched, light.LightEntity):
    _attr_min_color_temp_kelvin = 1
    _attr_max_color_temp_kelvin = 40000

    def start(self, _state: str, supported_color_modes: list, **attributes) -> None:
        self.store(supported_color_modes=set(supported_color_modes), color_mode=supported_color_modes[0], **attributes)

    async def async_turn_on(self, color_temp=None, **data) -> None:
        mode = "rgb" if "rgb_color" in data else "color_temp" if "color_temp_kelvin" in data else self.color_mode
        self.store(is_on=True, color_mode=mode, **data)


class Fan(Device, fan.FanEntity):
    features = fan.FanEntityFeature
    is_on = property(lambda self: self._attr_is_on)
    async_turn_off = stores(is_on=False, percentage=0)

    async def async_turn_on(self, percentage=None, *_rest, **_data) -> None:
        self.store(is_on=percentage != 0, percentage=(self.percentage or 100) if percentage is None else percentage)


class Lock(Device, lock.LockEntity):
    async_lock = stores(is_locked=True)
    async_unlock = stores(is_locked=False)

    def start(self, state: str) -> None:
        self.store(is_locked=state == "locked")


class Cover(Device, cover.CoverEntity):
    features = cover.CoverEntityFeature
    is_closed = property(lambda self: self.current_cover_position == 0)
    async_open_cover = stores(current_cover_position=100)
    async_close_cover = stores(current_cover_position=0)
    async_stop_cover = stores()

    def start(self, _state: str, current_position: int) -> None:
        self.store(current_cover_position=current_position)

    async def async_set_cover_position(self, position: int) -> None:
        self.store(current_cover_position=position)


class Valve(Device, valve.ValveEntity):
    features = valve.ValveEntityFeature
    _attr_reports_position = True
    async_open_valve = stores(current_valve_position=100)
    async_close_valve = stores(current_valve_position=0)
    async_stop_valve = stores()

    def start(self, _state: str, current_position: int) -> None:
        self.store(current_valve_position=current_position)

    async def async_set_valve_position(self, position: int) -> None:
        self.store(current_valve_position=position)


class Climate(Device, climate.ClimateEntity):
    features = climate.ClimateEntityFeature
    _attr_temperature_unit = "°C"
    _attr_target_temperature_low = _attr_target_temperature_high = None

    def start(self, state: str, temperature=None, **attributes) -> None:
        self.store(hvac_mode=None if state == "unavailable" else state, target_temperature=temperature, **attributes)

    async def async_set_hvac_mode(self, hvac_mode: str) -> None:
        self.store(hvac_mode=hvac_mode)

    async def async_set_temperature(self, temperature: float, **_data) -> None:
        self.store(target_temperature=temperature)


class WaterHeater(Device, water_heater.WaterHeaterEntity):
    features = water_heater.WaterHeaterEntityFeature
    _attr_temperature_unit = "°C"
    async_turn_on = stores(current_operation="on")
    async_turn_off = stores(current_operation="off")

    def start(self, state: str) -> None:
        self.store(current_operation=state)


class Humidifier(Switched, humidifier.HumidifierEntity):
    features = humidifier.HumidifierEntityFeature
    _attr_mode = None

    def start(self, _state: str, humidity: int, **attributes) -> None:
        self.store(target_humidity=humidity, **attributes)

    async def async_set_humidity(self, humidity: int) -> None:
        self.store(target_humidity=humidity)

    async def async_set_mode(self, mode: str) -> None:
        self.store(mode=mode)


class Vacuum(Device, vacuum.StateVacuumEntity):
    features = vacuum.VacuumEntityFeature
    async_start = stores(activity="cleaning")
    async_return_to_base = stores(activity="returning")

    def start(self, state: str) -> None:
        self.store(activity=state)


class Player(Device, media_player.MediaPlayerEntity):
    features = media_player.MediaPlayerEntityFeature
    async_turn_off = stores(state="off")
    async_media_play = stores(state="playing")
    async_media_pause = stores(state="paused")

    def start(self, state: str, **attributes) -> None:
        self.store(state=state, **attributes)

    async def async_turn_on(self) -> None:
        self.store(state="on" if self.state == "off" else self.state)

    async def async_media_next_track(self) -> None:
        self.store(media_track=self.media_track + 1)

    async def async_media_previous_track(self) -> None:
        self.store(media_track=self.media_track - 1)

    async def async_set_volume_level(self, volume: float) -> None:
        self.store(volume_level=round(volume, 2))

    async def async_mute_volume(self, mute: bool) -> None:
        self.store(is_volume_muted=mute)

    async def async_search_media(self, query) -> media_player.SearchMedia:
        title = query.search_query
        found = media_player.BrowseMedia(
            media_class="music", media_content_id=title, media_content_type="music", title=title, can_play=True, can_expand=False
        )
        return media_player.SearchMedia(result=[found])

    async def async_play_media(self, media_type: str, media_id: str, **_data) -> None:
        self.store(state="playing", media_title=media_id)


class Todo(Device, todo.TodoListEntity):
    extra_state_attributes = property(
        lambda self: {"items": [item.summary for item in self.todo_items if item.status == "needs_action"]}
    )

    def start(self, _state: str, items: list) -> None:
        self.store(todo_items=[todo.TodoItem(text, f"uid{at}", "needs_action") for at, text in enumerate(items)])

    async def async_create_todo_item(self, item: todo.TodoItem) -> None:
        item.uid = f"uid{len(self.todo_items)}"
        self.store(todo_items=[*self.todo_items, item])

    async def async_update_todo_item(self, item: todo.TodoItem) -> None:
        self.store(todo_items=[item if own.uid == item.uid else own for own in self.todo_items])


KINDS = {
    "button": Button,
    "camera": Camera,
    "climate": Climate,
    "cover": Cover,
    "fan": Fan,
    "humidifier": Humidifier,
    "light": Light,
    "lock": Lock,
    "media_player": Player,
    "sensor": Sensor,
    "siren": Siren,
    "switch": Switch,
    "todo": Todo,
    "vacuum": Vacuum,
    "valve": Valve,
    "water_heater": WaterHeater,
}


class Bench(HomeAssistantView):
    url = "/bench"
    name = "bench"
    requires_auth = False

    def __init__(self, hass: core.HomeAssistant, entry: ConfigEntry) -> None:
        self.hass = hass
        self.entry = entry
        self.devices = []

    async def post(self, request):
        """Takes { home, calls: [{ name, arguments, speakerArea? }] }, and gives each call's answer and the states after it."""
        given = await request.json()
        speakers = await self.build(given["home"])
        return self.json([await self.call(call, speakers.get(call.get("speakerArea"))) for call in given["calls"]])

    async def build(self, home: dict) -> dict:
        hass = self.hass
        floors, areas = floor_registry.async_get(hass), area_registry.async_get(hass)
        devices, entities = device_registry.async_get(hass), entity_registry.async_get(hass)
        for device in self.devices:
            await device.async_remove(force_remove=True)
            entities.async_remove(device.entity_id)
        for area in list(areas.async_list_areas()):
            areas.async_delete(area.id)
        for floor in list(floors.async_list_floors()):
            floors.async_delete(floor.floor_id)
        # New handlers, so that Assist forgets what it paused in the last home.
        await media_intents.async_setup_intents(hass)
        await hass.async_block_till_done()

        for floor in home["floors"]:
            floors.async_create(floor["name"], aliases=set(floor["aliases"]))
        speakers = {}
        for area in home["areas"]:
            areas.async_create(area["name"], aliases=set(area["aliases"]), floor_id=area.get("floor"))
            speaker = devices.async_get_or_create(config_entry_id=self.entry.entry_id, identifiers={("bench", area["id"])})
            speakers[area["id"]] = devices.async_update_device(speaker.id, area_id=area["id"]).id
        self.devices = [KINDS[given["id"].split(".")[0]](given) for given in home["entities"]]
        for device, given in zip(self.devices, home["entities"]):
            await hass.data["entity_components"][given["id"].split(".")[0]].async_add_entities([device])
            entities.async_update_entity(given["id"], area_id=given.get("area"), aliases=set(given["aliases"]))
            async_expose_entity(hass, "conversation", given["id"], given["exposed"])
        await hass.async_block_till_done()
        return speakers

    async def call(self, call: dict, device_id: str | None) -> dict:
        context = llm.LLMContext("bench", core.Context(), "en", "conversation", device_id)
        api = await llm.async_get_api(self.hass, "assist", context)
        try:
            result = await api.async_call_tool(llm.ToolInput(call["name"], call["arguments"]))
        except Exception as error:  # A model is told of any of them.
            result = {"error": type(error).__name__}
        await self.hass.async_block_till_done()
        states = [self.hass.states.get(device.entity_id) for device in self.devices]
        return {
            "tools": [tool.name for tool in api.tools],
            "result": result,
            "states": {own.entity_id: {"state": own.state, "attributes": own.attributes} for own in states},
        }


async def serve(folder: str, port: int) -> None:
    hass = core.HomeAssistant(folder)
    hass.config.skip_pip = True
    loader.async_setup(hass)
    config = {name: {} for name in ("intent", "conversation", *KINDS)}
    config["homeassistant"] = {"unit_system": "metric", "time_zone": "UTC"}
    config["http"] = {"server_host": "127.0.0.1", "server_port": port}
    if await bootstrap.async_from_config_dict(config, hass) is None:
        sys.exit("Home Assistant could not be set up")
    # A device, which tells where the speaker stands, must belong to a config entry.
    entry = (await hass.config_entries.flow.async_init("sun", context={"source": "user"}, data={}))["result"]
    hass.http.register_view(Bench(hass, entry))
    hass.bus.async_listen_once("homeassistant_started", lambda _event: print("ready"))
    logging.disable(logging.CRITICAL)
    await hass.async_run()


if __name__ == "__main__":
    logging.basicConfig(level=logging.WARNING)
    keep_to_loopback()
    with tempfile.TemporaryDirectory() as config_folder:
        asyncio.run(serve(config_folder, int(sys.argv[1])))
