# This is the program that runs on a SPIKE Prime hub, under MicroPython. The driver pastes it into the REPL without its
# comment lines, and then types one call of serve() on each line. hal/spike/protocol.hpp has the same numbers.
#
# Motors have power only during a call, and a call lasts for at most SLICE_MS. So they stop soon after the host goes
# quiet, although the program never reads its input.
import time

import color_sensor
import device
import hub
import motor

TYPE_CHECKING = False  # The hub has no module for types.
if TYPE_CHECKING:
    from typing import Any, Iterator, Sequence

HELLO, PORTS, ROTATE, GO_ON, STOP, BEEP, TAKE_RUN = range(7)
DONE, RUNNING, STALLED, DEADLINE, STOPPED, INTERRUPTED, UNPLUGGED = range(7)
NO_WORK, STROKE, LOOK = range(3)
X, Y, PLIERS, SENSOR = hub.port.A, hub.port.B, hub.port.C, hub.port.D

SLICE_MS = 300
LONGEST_PAUSE_MS = 500
STEER_MS = 5
SAMPLE_MS = 10
NAP_MS = 20
WATCH_MS = 5000
ARRIVED_DEGREES = 1
FULL_LIGHT = 1023 * 16


def checksum(numbers: "Sequence[int]") -> int:
    total = 1
    for number in numbers:
        total = (total * 31 + number) % 9973
    return total


def since(start: int) -> int:
    return time.ticks_diff(time.ticks_ms(), start)


def device_id(port: int) -> int:
    try:
        return device.id(port)
    except OSError:
        return 0


class Axis:
    def __init__(self, port: int, degrees: int, most_percent: int, coast_ms: int) -> None:
        self.port = port
        self.sign = -1 if degrees < 0 else 1
        self.goal = abs(degrees)
        self.most_percent = most_percent
        self.coast_ms = coast_ms
        self.start = motor.relative_position(port)
        self.running = degrees != 0
        self.stalled = False
        self.done = self.furthest = self.still_ms = 0
        self.speed = 0.0

    # Returns the power for the next moment. `powered_ms` leaves out any pause between two slices.
    def steer(self, step_ms: int, powered_ms: int, stall_ms: int) -> float:
        done = self.sign * (motor.relative_position(self.port) - self.start)
        self.speed += (done - self.done - self.speed * step_ms) / (step_ms + 8)
        self.done = done
        self.still_ms = 0 if done > self.furthest else self.still_ms + powered_ms
        self.furthest = max(self.furthest, done)
        left = self.goal - done
        self.stalled = left > ARRIVED_DEGREES and self.still_ms >= stall_ms
        self.running = left > ARRIVED_DEGREES and not self.stalled
        beyond_coasting = left - self.speed * self.coast_ms
        if not self.running or beyond_coasting <= 0:
            return 0
        # The power rises while the motor stands still, so that friction cannot hold it short of its goal.
        return self.sign * min(10 + 3 * beyond_coasting + 0.6 * self.still_ms, self.most_percent)

    def report(self) -> list[int]:
        count = motor.relative_position(self.port)
        return [count - self.start, count, int(self.stalled)]


class Plotter:
    def __init__(self) -> None:
        self.number = 0
        self.reply = [DONE]
        self.duties: dict[int, int] = {}
        self.axes: list[Axis] = []
        self.means = [0, 0, 0]
        self.job: "Iterator[int] | None" = None
        self.began = self.paused_at = self.deadline_ms = self.step_ms = self.pause_ms = 0
        self.held = self.pressed = False

    # The fields are the call's number, its kind, its arguments and a checksum. A call that is typed twice runs once.
    def serve(self, *fields: int) -> None:
        if checksum(fields[:-1]) != fields[-1]:
            return
        number, kind = fields[:2]
        if kind == HELLO or number != self.number:
            self.number, self.reply = number, [INTERRUPTED]
            calls: "Any" = (self.hello, self.ports, self.rotate, self.go_on, self.stop, self.beep, self.take_run)
            try:
                self.reply = calls[kind](*fields[2:-1])
            except OSError:
                self.reply = [UNPLUGGED]
            except KeyboardInterrupt:
                self.brake()  # The interrupt may have come in the middle of the last brake.
                return
        reply = [number] + self.reply
        try:
            print("ttt", *(reply + [checksum(reply)]))
            if self.reply[0] != RUNNING:
                self.watch_buttons()
        except KeyboardInterrupt:
            pass

    def hello(self) -> list[int]:
        self.job = None
        self.brake()
        self.ignore_buttons()
        self.pressed = False
        return [DONE, hub.battery_voltage()]

    def ports(self) -> list[int]:
        return [DONE] + [device_id(port) for port in (X, Y, PLIERS, SENSOR)]

    def beep(self, hertz: int, length_ms: int) -> list[int]:
        hub.sound.beep(hertz, length_ms, 100)
        return [DONE]

    def take_run(self) -> list[int]:
        self.note_buttons()
        pressed, self.pressed = self.pressed, False
        return [DONE, int(pressed)]

    def ignore_buttons(self) -> None:
        self.held = bool(hub.button.pressed(hub.button.LEFT) or hub.button.pressed(hub.button.RIGHT))

    def note_buttons(self) -> None:
        was_held = self.held
        self.ignore_buttons()
        self.pressed = self.pressed or (self.held and not was_held)

    # The hub only tells whether a button is down now, so it is watched until the host interrupts with its next call.
    def watch_buttons(self) -> None:
        for _ in range(WATCH_MS // NAP_MS):
            time.sleep_ms(NAP_MS)
            self.note_buttons()

    def drive(self, port: int, percent: float) -> None:
        duty = int(100 * percent)
        if duty != self.duties.get(port):
            self.duties[port] = duty
            if duty:
                motor.set_duty_cycle(port, duty)
            else:
                motor.stop(port, stop=motor.BRAKE)

    def brake(self) -> None:
        for port in (X, Y, PLIERS):
            try:
                motor.stop(port, stop=motor.BRAKE)
            except OSError:
                pass
        self.duties = {}

    def rotate(self, *fields: int) -> list[int]:
        self.job = None
        self.axes = [Axis(X, *fields[0:3]), Axis(Y, *fields[3:6])]
        self.means = [0, 0, 0]
        self.deadline_ms = fields[6]
        self.began = self.paused_at = time.ticks_ms()
        self.job = self.rotation(*fields[7:])
        return self.go_on()

    def stop(self) -> list[int]:
        self.job = None
        self.brake()
        return self.report(STOPPED)

    def report(self, end: int) -> list[int]:
        return [end] + [field for axis in self.axes for field in axis.report()] + self.means

    # An exception, such as the host's interrupt, leaves the motors braked and the job forgotten.
    def go_on(self) -> list[int]:
        job, self.job = self.job, None
        self.pause_ms = since(self.paused_at)
        if job is None or self.pause_ms > LONGEST_PAUSE_MS:
            return [INTERRUPTED]
        try:
            end = self.run_slice(job)
        finally:
            self.brake()
        self.ignore_buttons()
        if end != RUNNING:
            return self.report(end)
        self.job, self.paused_at = job, time.ticks_ms()
        return [RUNNING]

    def run_slice(self, job: "Iterator[int]") -> int:
        began = last = time.ticks_ms()
        self.step_ms += self.pause_ms
        while since(self.began) + STEER_MS < self.deadline_ms:
            if since(began) >= SLICE_MS:
                return RUNNING
            try:
                nap_ms = next(job)
            except StopIteration:
                return STALLED if self.axes[0].stalled or self.axes[1].stalled else DONE
            time.sleep_ms(max(1, min(nap_ms, self.deadline_ms - STEER_MS - since(self.began))))
            self.step_ms, self.pause_ms, last = since(last), 0, time.ticks_ms()
        return DEADLINE

    # A job yields how long it wants to sleep. It sets its powers anew each time, since a slice ends with a brake.
    def rotation(
        self, stall_ms: int, settle_ms: int, work: int, percent: int, work_ms: int, samples: int
    ) -> "Iterator[int]":
        self.step_ms = self.pause_ms = 0
        while self.axes[0].running or self.axes[1].running:
            for axis in self.axes:
                if axis.running:
                    self.drive(axis.port, axis.steer(self.step_ms, self.step_ms - self.pause_ms, stall_ms))
            yield STEER_MS
        yield from self.hold(0, settle_ms)
        if self.axes[0].stalled or self.axes[1].stalled:
            return
        if work == STROKE:
            yield from self.hold(percent, work_ms)
        elif work == LOOK:
            yield from self.measure(0, 0, (samples + 1) // 2)
            yield from self.hold(percent, work_ms)
            yield from self.measure(1, percent, samples)
            yield from self.hold(0, work_ms)
            yield from self.measure(2, 0, (samples + 1) // 2)

    def hold(self, percent: int, length_ms: int) -> "Iterator[int]":
        left_ms = length_ms
        while left_ms > 0:
            self.drive(PLIERS, percent)
            yield min(left_ms, NAP_MS)
            left_ms -= self.step_ms - (self.pause_ms if percent else 0)
            if percent and left_ms > 0:
                # The rubber band pulls the jaws back during a pause, faster than the motor moves them.
                left_ms = min(left_ms + 2 * self.pause_ms, length_ms)

    def measure(self, index: int, percent: int, samples: int) -> "Iterator[int]":
        total = 0
        for _ in range(samples):
            self.drive(PLIERS, percent)
            yield SAMPLE_MS
            total += color_sensor.reflection(SENSOR)
        self.means[index] = total * FULL_LIGHT // (100 * max(samples, 1))
