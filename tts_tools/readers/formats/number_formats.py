"""Shows a stored number as its Excel format would: `50%`, `007`, `+2`, `$1.50`, or a date."""

import functools
import re
from datetime import datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

BUILT_IN = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    9: "0%",
    10: "0.00%",
    12: "# ?/?",
    13: "# ??/??",
    37: "#,##0;(#,##0)",
    38: "#,##0;(#,##0)",
    39: "#,##0.00;(#,##0.00)",
    40: "#,##0.00;(#,##0.00)",
} | dict.fromkeys((*range(14, 23), *range(27, 37), 45, 46, 47, *range(50, 59)), "yyyy-mm-dd")

_TOKEN = re.compile(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]|general|[#0?][#0?,]*(?:\.[#0?]*)?|.', re.I)


def general(number: float) -> str:
    """Ten digits, as a spreadsheet shows by default, so that 0.1 + 0.2 is 0.3."""
    if number.is_integer() and abs(number) < 1e15:
        return str(int(number))
    return f"{number:.10g}"


@functools.lru_cache(maxsize=256)
def is_date_format(code: str) -> bool:
    return any(re.fullmatch(r"[ymdhs]|\[[hms]+\]", token, re.I) for token in _TOKEN.findall(code))


def date_text(moment: datetime) -> str:
    return moment.date().isoformat() if moment.time() == time() else f"{moment:%Y-%m-%d %H:%M}"


def serial_date_text(days: float, from_1904: bool) -> str:
    if not 0 <= days < 2_900_000:
        return general(days)
    epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)
    moment = epoch + timedelta(seconds=round(days * 86_400))
    return f"{moment.hour}:{moment:%M}" if days < 1 else date_text(moment)


@functools.lru_cache(maxsize=4096)
def formatted(number: float, code: str) -> str:
    """The number in its format, or in the general one where the format is an exotic one."""
    if re.search(r"\[[<>=]|E[+-]|@", code.split(";")[0], re.I) or not abs(number) < 1e15:
        return general(number)
    if re.search(r"[?#]/[?\d]", code):
        return _fraction(number)
    sections = code.split(";")
    index = 1 if number < 0 and len(sections) > 1 else 2 if number == 0 and len(sections) > 2 else 0
    tokens = _TOKEN.findall(sections[index])
    digits = [token for token in tokens if token[0] in "#0?" or token.lower() == "general"]
    if len(digits) != 1:
        return general(number)  # A zero shown as a dash or hidden must still count as 0.
    shown = _digits(abs(number) * (100 if "%" in tokens else 1), digits[0])
    text = "".join(shown if token == digits[0] else _literal(token) for token in tokens).strip()
    return f"-{text}" if number < 0 and index == 0 else text


def _digits(number: float, pattern: str) -> str:
    if pattern.lower() == "general":
        return general(float(number))
    whole, _, decimals = pattern.partition(".")
    step = Decimal(1).scaleb(-len(decimals[:15]))
    rounded = Decimal(f"{number:.15g}").quantize(step, ROUND_HALF_UP, Context(prec=40))
    before, _, after = f"{rounded:{',' if ',' in whole else ''}f}".partition(".")
    after = after.rstrip("0").ljust(decimals.count("0"), "0")
    return before.zfill(whole.count("0")) + (f".{after}" if after else "")


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if token[0] in "[_*":
        return ""
    return token[1:] if token[0] == "\\" else token.strip('"')


def _fraction(number: float) -> str:
    whole, part = divmod(Fraction(abs(number)).limit_denominator(99), 1)
    text = " ".join(str(piece) for piece in (whole, part) if piece) or "0"
    return f"-{text}" if number < 0 else text
