"""A visitor without a browser: it speaks Streamlit's websocket protocol to a server on loopback."""

import asyncio
import json
import time
import urllib.request
import zlib
from collections import defaultdict

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

# This client has no cookies to prove an upload with.
SERVER_OPTIONS = ("--server.enableXsrfProtection=false",)
PATIENCE = 300  # seconds
WIDGETS = ("slider", "file_uploader", "button", "download_button", "bidi_component")
FOLLOWER = "follower"
DRAG_SECONDS, AHEAD = 0.6, 0.2  # AHEAD is as in follower.js


def megabytes(server):
    return psutil.Process(server.process.pid).memory_info().rss / 2**20


class Client:
    def __init__(self, server, page="", query=""):
        self.server, self.page, self.query = server, page, query
        self.widgets, self.fragments, self.errors, self.received = {}, {}, [], 0
        self.page_hash, self.frames, self.followed = "", defaultdict(set), []

    async def __aenter__(self):
        address = f"ws://127.0.0.1:{self.server.port}/_stcore/stream"
        self.socket = await connect(address, max_size=None, compression=None, proxy=None)
        self.first_run = await self.run()
        return self

    async def __aexit__(self, *_):
        await self.socket.close()

    async def run(self, key=None, **value):
        """Rerun, with a new value for one widget. Returns the seconds until the page is whole."""
        request = BackMsg()
        state = request.rerun_script
        state.query_string, state.page_name = self.query, self.page
        state.page_script_hash = self.page_hash
        if key:
            state.fragment_id = self.fragments[key]
            state.widget_states.widgets.add(**{"id": self.widgets[key].id} | value)
        if key != FOLLOWER:
            self.widgets.clear()
        began = time.perf_counter()
        await self.socket.send(request.SerializeToString())
        is_drawn = key == FOLLOWER  # if not, an answer to the follower may still be on its way
        while True:
            message = await self._receive()
            is_drawn |= message.delta.new_element.HasField("heading")
            finished = is_drawn and message.WhichOneof("type") == "script_finished"
            if finished and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                return time.perf_counter() - began

    async def _receive(self):
        async with asyncio.timeout(PATIENCE):
            packed = await self.socket.recv()
        message, self.received = ForwardMsg.FromString(packed), self.received + len(packed)
        match message.WhichOneof("type"):
            case "new_session" if message.new_session.initialize.session_id:
                self.session = message.new_session.initialize.session_id
            case "navigation":
                self.page_hash = message.navigation.page_script_hash
            case "page_info_changed":
                self.query = message.page_info_changed.query_string
            case "delta" if message.delta.WhichOneof("type") == "new_element":
                kind = message.delta.new_element.WhichOneof("type")
                element = getattr(message.delta.new_element, kind)
                if kind == "exception" or (kind == "alert" and element.format == element.ERROR):
                    self.errors.append(str(element))
                elif kind in WIDGETS:
                    key = element.id.split("-", 2)[2]
                    key = element.label if key == "None" else key
                    self.widgets[key], self.fragments[key] = element, message.delta.fragment_id
        return message

    async def slide(self, key, share):
        """Move a slider to a share of its way, from 0 to 1."""
        slider = self.widgets[key]
        if slider.options:
            option = slider.options[round(share * (len(slider.options) - 1))]
            return await self.run(key, string_array_value={"data": [option]})
        value = slider.min + slider.step * round(share * (slider.max - slider.min) / slider.step)
        return await self.run(key, double_array_value={"data": [round(value, 10)]})

    async def drag(self, key, share):
        """Take a slider there, asking for frames on the way as follower.js does, and release it.

        Returns the seconds from the release to the whole page. `followed` notes, for each moment
        of the drag, whether the frame under the hand had come.
        """
        slider, began = self.follower()["sliders"][key], time.perf_counter()
        count, have = slider["stops"], self.frames[key, slider["edition"]]

        def under_the_hand():
            way = min((time.perf_counter() - began) / DRAG_SECONDS, 1)
            return round(slider["at"] + way * (share * (count - 1) - slider["at"]))

        async def ask_ahead():
            while True:
                at = under_the_hand()
                stops = sorted(set(range(count)) - have, key=lambda stop: abs(stop - at))
                if stops and abs(stops[0] - at) <= AHEAD * count:
                    have.update(await self.ask(key=key, edition=slider["edition"], stops=stops))
                await asyncio.sleep(1 / 60)

        asking = asyncio.create_task(ask_ahead())
        while time.perf_counter() < began + DRAG_SECONDS:
            await asyncio.sleep(0.05)
            self.followed.append(under_the_hand() in have)
        if not asking.cancel():
            asking.result()
        await asyncio.wait([asking])
        return await self.slide(key, share)

    async def ask(self, **request):
        """The stops whose frames came."""
        trigger = f"$$STREAMLIT_INTERNAL_KEY_{self.widgets[FOLLOWER].id}__events"
        event = json.dumps([{"event": "request", "value": request}])
        await self.run(FOLLOWER, id=trigger, json_trigger_value=event)
        count = len(self.follower()["changes"])
        assert count
        return request["stops"][:count]

    def follower(self):
        return json.loads(zlib.decompress(self.widgets[FOLLOWER].bytes))

    async def press(self, key):
        """A button, given by its key or else its label. One that downloads builds its file."""
        if not (file := getattr(self.widgets[key], "deferred_file_id", None)):
            return await self.run(key, trigger_value=True)
        request = {"session_id": self.session, "deferred_file": {"file_id": file}}
        await self.socket.send(BackMsg(backend_operation_request=request).SerializeToString())
        while not (message := await self._receive()).HasField("backend_operation_response"):
            pass
        assert message.backend_operation_response.deferred_file.url

    async def calculate(self):
        """Press each button that starts a long job, until the page is whole."""
        while waiting := [key for key in self.widgets if key.startswith("start-")]:
            await self.press(waiting[0])

    async def upload(self, content):
        key = next(key for key in self.widgets if key.startswith("file-"))
        boundary = b"--no-table-holds-this-line"
        part = b'Content-Disposition: form-data; name="file"; filename="table.csv"'
        request = urllib.request.Request(
            f"{self.server.url}/_stcore/upload_file/{self.session}/{key}",
            b"\r\n".join([boundary, part, b"", content, boundary + b"--", b""]),
            {"Content-Type": f"multipart/form-data; boundary={boundary[2:].decode()}"},
            method="PUT",
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        (await asyncio.to_thread(direct.open, request, timeout=PATIENCE)).close()
        file = {"name": "table.csv", "size": len(content), "file_id": key}
        return await self.run(key, file_uploader_state_value={"uploaded_file_info": [file]})
