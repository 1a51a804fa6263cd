"""Headless Chromium on a local file, driven over its DevTools pipe with real mouse, touch and key events."""

import base64
import json
import os
import shutil
import subprocess

FLAGS = (
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync", "--remote-debugging-pipe"),
)
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PHONE, LAPTOP = (390, 750), (1366, 660)


class Browser:
    def __init__(self, profile):
        as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
        command = [CHROMIUM, *FLAGS, *as_root, f"--user-data-dir={profile}", "about:blank"]
        piped = 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'  # Chromium reads descriptor 3, and writes 4
        self._process = subprocess.Popen(["sh", "-c", piped, "sh", *command], stdin=-1, stdout=-1)
        self._number, self._unread, self._session, self.events = 0, b"", {}, []
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")

    def close(self):
        self._process.terminate()
        self._process.communicate()

    def call(self, method, **params):
        self._number += 1
        message = {"id": self._number, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        self._process.stdin.flush()
        while (answer := self._read()).get("id") != self._number:
            self.events.append(answer)
        assert "error" not in answer, answer
        return answer["result"]

    def _read(self):
        while b"\0" not in self._unread:
            more = self._process.stdout.read1()
            assert more, "Chromium has ended."
            self._unread += more
        message, self._unread = self._unread.split(b"\0", 1)
        return json.loads(message)

    def open(self, path, size=LAPTOP, moves=False):
        is_phone = size[0] < 600
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1 + is_phone, "mobile": is_phone}
        self.call("Emulation.setDeviceMetricsOverride", **metrics)
        self.call("Emulation.setTouchEmulationEnabled", enabled=is_phone)
        motion = {"name": "prefers-reduced-motion", "value": "no-preference" if moves else "reduce"}
        self.call("Emulation.setEmulatedMedia", features=[motion])
        self.events.clear()
        self.call("Page.navigate", url=path.as_uri())
        while not self._seen("Page.loadEventFired"):
            self.events.append(self._read())
        self.wait_for("!document.querySelector('.still')")

    def wait_for(self, condition):
        self.value(
            "new Promise((done, fail) => { setTimeout(fail, 20000);"
            f"const look = () => {condition} ? done() : setTimeout(look, 5); look() }})"
        )

    def _seen(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    @property
    def faults(self):
        """List the script's errors, what the browser complained of, and whatever was asked for beyond the file."""
        asked = [each["request"]["url"] for each in self._seen("Network.requestWillBeSent")]
        fetched = [url for url in asked[1:] if not url.startswith("data:")]
        return [*self._seen("Runtime.exceptionThrown"), *self._seen("Log.entryAdded"), *fetched]

    def value(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in answer, (answer, self.faults)
        return answer["result"].get("value")

    def texts(self, selector):
        return self.value(f"[...document.querySelectorAll({json.dumps(selector)})].map(each => each.innerText)")

    def text(self, selector):
        return self.texts(selector)[0]

    def point(self, selector, across=0.5, index=0):
        element = f"document.querySelectorAll({json.dumps(selector)})[{index}]"
        self.value(f"{element}.scrollIntoView({{block: 'nearest'}})")
        box = self.value(f"{element}.getBoundingClientRect().toJSON()")
        return {"x": box["left"] + across * box["width"], "y": box["top"] + box["height"] / 2}

    def drag(self, start, end):
        for kind, point in (("mousePressed", start), ("mouseMoved", end), ("mouseReleased", end)):
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **point)

    def click(self, selector, across=0.5):
        self.drag(*[self.point(selector, across)] * 2)

    def swipe(self, start, end):
        self.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[start])
        for share in (0.3, 0.6, 1):
            point = {side: start[side] + share * (end[side] - start[side]) for side in "xy"}
            self.call("Input.dispatchTouchEvent", type="touchMove", touchPoints=[point])
        self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def press(self, *keys):
        for key in keys:
            for kind in ("rawKeyDown", "keyUp"):
                self.call("Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=9 if key == "Tab" else 0)

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self.call("Page.captureScreenshot", captureBeyondViewport=True)["data"]))
