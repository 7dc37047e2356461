"""Stands in for the firmware of a SPIKE Prime hub: LEGO's modules, and MicroPython's prompt.

Time passes only in Hub.wait(), which trades one line with sim/spike/hub.cpp:

    out:  sleep_ms duty_a duty_b duty_c beep_hz beep_ms printed
    in:   now_ms interrupted count_a count_b reflection button millivolts id_a id_b id_c id_d typed

A sleep of -1 waits for input. A duty is -10000 to 10000, or COASTING. Text is in hex, after a dot. The modules also run
under MicroPython, which brings its own prompt.
"""

import sys

TYPE_CHECKING = False  # MicroPython has no module for types.
if TYPE_CHECKING:
    from typing import Any, Callable

COASTING = 20000
TICKS_PERIOD = 1 << 30
MOTOR_IDS = (48, 49)
COLOUR_SENSOR_ID = 61
NO_DEVICE = 19


class Namespace:
    def __init__(self, **members: object) -> None:
        for name, member in members.items():
            setattr(self, name, member)


class Hub:
    def __init__(self, exchange: "Callable[[str], str]") -> None:
        """`exchange` adds what was printed to a line, sends it, and returns the answer."""
        self.exchange = exchange
        self.duties = [COASTING] * 6
        self.note = [0, 0]
        self.now_ms = self.reflection = self.button = self.millivolts = 0
        self.counts = [0] * 6
        self.ids = [0] * 6

    def wait(self, sleep_ms: int) -> str:
        """Returns what was typed, which is nothing unless `sleep_ms` is -1."""
        words = self.exchange(" ".join(str(field) for field in [sleep_ms] + self.duties[:3] + self.note)).split()
        self.note = [0, 0]
        fields = [int(word) for word in words[:-1]]
        self.now_ms, interrupted, self.counts[0], self.counts[1] = fields[:4]
        self.reflection, self.button, self.millivolts = fields[4:7]
        self.ids[:4] = fields[7:]
        if interrupted:
            raise KeyboardInterrupt
        return words[-1][1:]

    def require(self, port: int, ids: "tuple[int, ...]" = ()) -> int:
        if self.ids[port] == 0 or (ids and self.ids[port] not in ids):
            raise OSError(NO_DEVICE)
        return port

    def set_duty_cycle(self, port: int, duty: int) -> None:
        if not isinstance(duty, int) or abs(duty) > 10000:
            raise ValueError("duty out of range")
        # Whether a real hub brakes or coasts at 0 is not known, so this does the less helpful thing.
        self.duties[self.require(port, MOTOR_IDS)] = duty or COASTING

    def stop(self, port: int, *, stop: int = 1) -> None:
        if stop not in (0, 1):
            raise ValueError("only COAST and BRAKE are emulated")
        self.duties[self.require(port, MOTOR_IDS)] = 0 if stop else COASTING

    def read_reflection(self, port: int) -> int:
        self.require(port, (COLOUR_SENSOR_ID,))
        return self.reflection

    def beep(self, hertz: int, length_ms: int, volume: int) -> None:
        self.note = [hertz, length_ms if volume else 0]

    def sleep_ms(self, length_ms: int) -> None:
        self.wait(max(length_ms, 0))

    def install_modules(self) -> None:
        half = TICKS_PERIOD // 2
        modules: "dict[str, Any]" = {
            "time": Namespace(
                ticks_ms=lambda: self.now_ms % TICKS_PERIOD,
                ticks_diff=lambda later, earlier: (later - earlier + half) % TICKS_PERIOD - half,
                sleep_ms=self.sleep_ms,
            ),
            "motor": Namespace(
                COAST=0,
                BRAKE=1,
                HOLD=2,
                set_duty_cycle=self.set_duty_cycle,
                stop=self.stop,
                relative_position=lambda port: self.counts[self.require(port, MOTOR_IDS)],
            ),
            "color_sensor": Namespace(reflection=self.read_reflection),
            "device": Namespace(id=lambda port: self.ids[self.require(port)]),
            "hub": Namespace(
                port=Namespace(A=0, B=1, C=2, D=3, E=4, F=5),
                button=Namespace(LEFT=1, RIGHT=2, pressed=lambda button: self.button if button == 2 else 0),
                sound=Namespace(beep=self.beep),
                battery_voltage=lambda: self.millivolts,
            ),
        }
        for name, module in modules.items():
            sys.modules[name] = module


class Prompt:
    """Does what MicroPython's prompt does with single lines, paste mode and the control keys."""

    def __init__(self, write: "Callable[[str], None]") -> None:
        self.write = write
        self.variables = {"print": lambda *items: write(" ".join(str(item) for item in items) + "\r\n")}
        self.text = ""
        self.pasting = False

    def run(self) -> None:
        self.write("\r\n")
        try:
            exec(self.text, self.variables)
        except (Exception, KeyboardInterrupt) as error:
            self.write('Traceback (most recent call last):\r\n  File "<stdin>"\r\n')
            self.write(f"{type(error).__name__}: {error}\r\n")
        self.start_line("")

    def start_line(self, before: str) -> None:
        self.text, self.pasting = "", False
        self.write(before + ">>> ")

    def press(self, key: str) -> None:
        if key == "\x03" or (key == "\x02" and not self.pasting):
            self.start_line("\r\n")
        elif key == ("\x04" if self.pasting else "\r"):
            self.run()
        elif self.pasting:
            self.text += "\n" if key == "\r" else key
            self.write("\r\n=== " if key == "\r" else key)
        elif key == "\x05" and not self.text:
            self.pasting = True
            self.write("\r\npaste mode; Ctrl-C to cancel, Ctrl-D to finish\r\n=== ")
        elif " " <= key <= "~":
            self.text += key
            self.write(key)


def main() -> None:
    printed: list[str] = []

    def exchange(line: str) -> str:
        print(line, "." + "".join(printed).encode().hex(), flush=True)
        printed.clear()
        answer = sys.stdin.readline()
        if not answer:
            sys.exit()
        return answer

    hub = Hub(exchange)
    hub.install_modules()
    prompt = Prompt(printed.append)
    while True:
        for key in bytes.fromhex(hub.wait(-1)):
            prompt.press(chr(key))


if __name__ == "__main__":
    main()
