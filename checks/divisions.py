"""A gdb script: runs the program, and prints each division that it executes with the operands.

Valgrind does not report a division of secrets, whose time depends on them. Two runs with different
secrets must print the same lines.
"""

import re
import subprocess

import gdb

DIVISION = re.compile(r"\s*([0-9a-f]+):\s+i?div([bwlq]?)\s+(\S+)")
MEMORY = re.compile(r"(-?0x[0-9a-f]+)?\((%\w+)(?:,(%\w+),(\d))?\)")
C_TYPES = {"b": "char", "w": "short", "l": "int", "q": "long"}


def expression(suffix: str, operand: str) -> str:
    """An operand in objdump's syntax as an expression in gdb's."""
    memory = MEMORY.fullmatch(operand)
    if memory:
        offset, base, index, scale = memory.groups("0")
        operand = f"*({C_TYPES[suffix]} *)((long){base} + {offset} + {index} * {scale})"
    return re.sub(r"%(r\d+)b", r"%\1l", operand).replace("%", "$")


class Division(gdb.Breakpoint):
    def __init__(self, address: int, divisor: str) -> None:
        super().__init__(f"*{address}", internal=True)
        self.divisor = divisor
        self.seen: set[tuple[str, int, int]] = set()

    def stop(self) -> bool:
        divisor = gdb.parse_and_eval(self.divisor)
        dividend = int(gdb.parse_and_eval("$rax")) % 256 ** max(divisor.type.sizeof, 2)
        self.seen.add((gdb.newest_frame().name(), dividend, int(divisor)))
        return False


def main() -> None:
    program = gdb.current_progspace().filename
    listing = subprocess.check_output(["objdump", "-d", "--no-show-raw-insn", program], text=True)
    linked_main = re.findall(r"^([0-9a-f]+) <main>:", listing, re.MULTILINE)[0]
    gdb.execute("set breakpoint always-inserted on")
    gdb.execute("starti", to_string=True)
    base = int(gdb.parse_and_eval("(long)&main")) - int(linked_main, 16)
    found = filter(None, map(DIVISION.match, listing.splitlines()))
    sites = [Division(base + int(site[1], 16), expression(site[2], site[3])) for site in found]
    # Anything but a clean exit, such as a breakpoint that cannot read its operands, fails the check.
    gdb.execute("continue", to_string=True)
    for site in sites:
        for function, dividend, divisor in sorted(site.seen):
            print(f"division: {function} at {site.location}: {dividend} / {divisor}")
    print("exit:", gdb.convenience_variable("_exitcode"))


main()
